"""The demonstration that a page has open: every change goes through here, to be saved and to be undone."""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from blooms_learn.engine.solver.goals import Goal, Win
from blooms_learn.errors import BloomsError
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.file import demonstration_text
from blooms_learn.features.demonstration.set_up import SetUp
from blooms_learn.features.demonstration.shelf import Shelf
from blooms_learn.features.demonstration.sketch import Sketch
from blooms_learn.features.demonstration.slide import Slide

_MOST_UNDONE = 300


class Desk:
    """`unsaved` is the reason why the latest change could not be kept, until it is kept or downloaded."""

    def __init__(self) -> None:
        self.shelf = Shelf()
        self.demonstration = Demonstration()
        self.unsaved = ""
        self.earlier: deque[Demonstration] = deque(maxlen=_MOST_UNDONE)  # what undoing goes back to
        self._run: object = None

    @property
    def slide(self) -> Slide:
        return self.demonstration.slide

    def change(self, changed: Demonstration | Slide | None, run: object = None) -> None:
        """Take up `changed`, if there is one. Changes in the same `run`, such as typing, are undone together."""
        if changed is None:
            return
        before = self.demonstration
        self.demonstration = before.with_slide(changed) if isinstance(changed, Slide) else changed
        if self.demonstration != before:
            if run is None or run != self._run:
                self.earlier.append(before)
            self._save()
        self._run = run

    def undo(self) -> None:
        self.demonstration, self._run = self.earlier.pop(), None
        self._save()

    def step(self, direction: str) -> None:
        """Go "next" or "back" through the demonstration, or "up" or "down" to another variation of the same turn."""
        self.shelf.notice = ""
        if direction in ("next", "back"):
            self.change(self.demonstration.forward() if direction == "next" else self.demonstration.back())
        else:
            variations = self.slide.variations()
            place = variations.index(self.slide.at) + (1 if direction == "down" else -1)
            self.change(self.slide.showing(variations[place % len(variations)]))

    @property
    def board(self) -> SetUp:
        """The position on show, as a set-up."""
        return SetUp.of(self.slide.step.position) if self.slide.at and self.slide.step.position else self.slide.set_up

    def lay_out(self, board: SetUp) -> None:
        """Turns that were played depend on their set-up, so a slide that has any is left as it is, for a new one."""
        demonstration = self.demonstration
        if len(self.slide.steps) > 1:
            demonstration = demonstration.with_new(self.slide.snapshot())
        slide = demonstration.slide
        if board.size != slide.set_up.size:
            slide = slide.with_step(drawing=Sketch(), goal=None)
        slide = slide.with_step(position=board.position, goal=_on_remaining_stones(slide.step.goal, board))
        self.change(demonstration.with_slide(replace(slide, set_up=board)))

    def open(self, name: str) -> None:
        self._check_nothing_is_lost()
        self._take_up(self.shelf.open(name))

    def start(self, demonstration: Demonstration) -> None:
        """Open a demonstration that is not on the shelf, and keep it there unless it is blank."""
        self._check_nothing_is_lost()
        if name := self.shelf.find(demonstration):
            self.open(name)
        else:
            self.shelf.start_afresh()
            self._take_up(demonstration)
            if demonstration != Demonstration():
                self._save()

    def download(self) -> str:
        """The file's text. From now on the teacher has a copy."""
        if not self.unsaved:
            self.shelf.note_download()
        self.unsaved = ""
        return demonstration_text(self.demonstration)

    @property
    def query(self) -> dict[str, str]:
        """The parameters of an address that `resume` brings back to this place."""
        demonstration = self.demonstration
        steps = "-".join(str(demonstration.slides[index].at) for index in demonstration.on_screen)
        return {"open": self.shelf.name, "slide": str(demonstration.current + 1), "step": steps}

    def resume(self, query: Mapping[str, str]) -> None:
        """Open what the address names or, if it names nothing, what was changed last."""
        if name := query.get("open") or self.shelf.latest():
            self.open(name.strip().lower())
        slides = self.demonstration.slides
        with suppress(ValueError):
            if 0 <= (current := int(query.get("slide") or 1) - 1) < len(slides):
                self.change(replace(self.demonstration, current=current))
                steps = map(int, query.get("step", "").split("-"))
                for index, at in zip(self.demonstration.on_screen, steps, strict=False):
                    if at < len(slides[index].steps):
                        self.change(self.demonstration.with_slide(slides[index].showing(at), index))

    def _take_up(self, demonstration: Demonstration) -> None:
        self.demonstration, self._run = demonstration, None
        self.earlier.clear()

    def _check_nothing_is_lost(self) -> None:
        if self.unsaved:
            raise BloomsError("this demonstration could not be saved here: download it, under Save, before you go on")

    def _save(self) -> None:
        try:
            self.shelf.save(self.demonstration)
            self.unsaved = ""
        except BloomsError as refusal:
            self.unsaved = str(refusal)


def _on_remaining_stones(goal: Goal | None, board: SetUp) -> Goal | None:
    if goal is None or isinstance(goal, Win) or not goal.marked:
        return goal
    marked = tuple(space for space in goal.marked if space in board.stones)
    return replace(goal, marked=marked) if marked else None
