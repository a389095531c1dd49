"""A whole demonstration: its slides in order, and the puzzles that were made in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from blooms_learn.errors import BloomsError
from blooms_learn.features.demonstration.set_up import SetUp
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.language import figure, tr
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.words import numbered_until_free

MOST_SLIDES = MOST_PUZZLES_MADE = 500
MOST_STEPS = 10_000
LONGEST_TITLE = 200
LONGEST_COMMENT = 2_000

BLANK_SLIDE = Slide.of(SetUp())


@dataclass(frozen=True)
class Demonstration:
    """`current` is the slide in use, and is no part of the content."""

    title: str = ""
    slides: tuple[Slide, ...] = (BLANK_SLIDE,)
    puzzles: tuple[Puzzle, ...] = ()
    current: int = field(default=0, compare=False)

    def __post_init__(self) -> None:
        check_counts(len(self.slides), sum(len(slide.steps) - 1 for slide in self.slides), len(self.puzzles))

    @property
    def slide(self) -> Slide:
        return self.slides[self.current]

    @property
    def on_screen(self) -> range:
        """The slide in use, with the one that it stands beside if there is one."""
        left = self.current - self.slide.beside
        return range(left, left + 2 if self.slides[left + 1 :] and self.slides[left + 1].beside else left + 1)

    def with_slide(self, slide: Slide, index: int | None = None) -> "Demonstration":
        index = self.current if index is None else index
        return replace(self, slides=(*self.slides[:index], slide, *self.slides[index + 1 :]))

    def opened_at(self, index: int) -> "Demonstration":
        """Slides that come on screen do so at their start, so that they give nothing away."""
        opened = replace(self, current=index)
        for shown in opened.on_screen:
            if shown not in self.on_screen:
                opened = opened.with_slide(self.slides[shown].showing(0), shown)
        return opened

    def forward(self) -> "Demonstration | None":
        if slide := self.slide.forward():
            return self.with_slide(slide)
        return self.opened_at(self.current + 1) if self.current + 1 < len(self.slides) else None

    def back(self) -> "Demonstration | None":
        if slide := self.slide.back():
            return self.with_slide(slide)
        return replace(self, current=self.current - 1) if self.current else None

    def with_new(self, slide: Slide) -> "Demonstration":
        """`slide` comes after those on screen, and is in use."""
        place = self.on_screen.stop
        return replace(self, slides=(*self.slides[:place], slide, *self.slides[place:]), current=place)

    def with_taken(self, slide: Slide) -> "Demonstration":
        """As `with_new`, except that a blank slide is filled."""
        if replace(self.slide, beside=False) == BLANK_SLIDE:
            return self.with_slide(replace(slide, beside=self.slide.beside))
        return self.with_new(slide)

    def side_by_side(self) -> "Demonstration":
        """Put a copy of the position beside it or, if two slides share the screen, give each a screen of its own."""
        if len(self.on_screen) == 1:
            return self.with_new(replace(self.slide.snapshot(), beside=True))
        right = self.on_screen[1]
        return self.with_slide(replace(self.slides[right], beside=False), right)

    @property
    def can_join(self) -> bool:
        """Whether this slide and the one before each have a screen of their own."""
        return self.current > 0 and len(self.on_screen) == 1 and not self.slides[self.current - 1].beside

    def without_slide(self) -> "Demonstration":
        slides = self._parted([self.current])
        del slides[self.current]
        return replace(self, slides=tuple(slides) or (BLANK_SLIDE,), current=max(0, min(self.current, len(slides) - 1)))

    def moved(self, by: int) -> "Demonstration":
        """The slide changes places with its neighbour. Two that share a screen swap sides; other pairs are parted."""
        here, there = self.current, self.current + by
        slides = list(self.slides) if there in self.on_screen else self._parted([here, there])
        slides[here], slides[there] = (
            replace(slides[there], beside=slides[here].beside),
            replace(slides[here], beside=slides[there].beside),
        )
        return replace(self, slides=tuple(slides), current=there)

    def _parted(self, indices: Iterable[int]) -> list[Slide]:
        """The slides, with none of `indices` sharing a screen."""
        parted = {index + after for index in indices for after in (0, 1)}
        return [replace(slide, beside=False) if index in parted else slide for index, slide in enumerate(self.slides)]


def free_title(title: str, taken: Iterable[str]) -> str:
    """`title`, with a number after it if it is taken."""
    return numbered_until_free(title, taken, f"{{:.{LONGEST_TITLE - 8}}} ({{}})")


def check_counts(slides: int, turns: int, puzzles: int) -> None:
    limits = (
        (slides, MOST_SLIDES, tr("a demonstration holds at most {most} slides, and this would have {number}")),
        (turns, MOST_STEPS, tr("a demonstration holds at most {most} turns, and this would have {number}")),
        (puzzles, MOST_PUZZLES_MADE, tr("a demonstration holds at most {most} puzzles, and this would have {number}")),
    )
    for number, most, refusal in limits:
        if number > most:
            raise BloomsError(refusal.format(most=figure(most), number=figure(number)))
