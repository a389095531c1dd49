"""The demonstration that a page has open: every change goes through here, to be saved and to be undone."""

from collections import deque
from dataclasses import replace
from pathlib import Path

from blooms_learn.engine.solver.goals import Best, Goal, Win
from blooms_learn.errors import BloomsError
from blooms_learn.features.demonstration.address import SlideAddress, at_place, looks_text, place_query, with_looks
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.file import demonstration_text
from blooms_learn.features.demonstration.made_puzzles import tied
from blooms_learn.features.demonstration.our_words import with_our_words
from blooms_learn.features.demonstration.set_up import SetUp
from blooms_learn.features.demonstration.shelf import Shelf, is_ready
from blooms_learn.features.demonstration.sketch import Sketch
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.language import tr

_MOST_UNDONE = 300
_BLANK = "new"  # in an address


class Desk:
    """`unsaved` is the reason why the latest change could not be kept, until it is kept or downloaded.

    A ready or blank demonstration gets a file at its first edit. Until then the address carries what is done to it.
    """

    def __init__(self, folder: Path) -> None:
        self.shelf = Shelf(folder)
        self.unsaved = ""
        self.earlier: deque[tuple[Demonstration, bool]] = deque(maxlen=_MOST_UNDONE)  # each with whether it was own
        self.demonstration = self._original = Demonstration()
        self._opened_as, self._is_own = "", False
        self._run: object = None
        self.openings = 0

    @property
    def slide(self) -> Slide:
        return self.demonstration.slide

    def change(self, changed: Demonstration | Slide | None, run: object = None, is_look: bool = False) -> None:
        """Take up `changed`, if there is one. Changes in the same `run`, such as typing, are undone together."""
        if changed is None:
            return
        before = self.demonstration
        self.demonstration = before.with_slide(changed) if isinstance(changed, Slide) else changed
        if self.demonstration != before:
            self.demonstration = tied(self.demonstration)
            if run is None or run != self._run:
                self.earlier.append((before, self._is_own))
            if not (self._is_own or is_look):
                self._make_own()
            self._save()
        self._run = run

    def look(self, slide: Slide | None) -> None:
        """A change of the switches, of a goal to ask about, or by the engine's play. It is not worth a copy."""
        self.change(slide, is_look=True)

    def undo(self) -> None:
        latest, was_own = self.demonstration, self._is_own
        (self.demonstration, self._is_own), self._run = self.earlier.pop(), None
        if was_own and not self._is_own:
            self.shelf.discard(latest)
            self.shelf.start_afresh(self._opened_as)
            self.unsaved = ""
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
            new = self.slide.snapshot()
            if name := self.slide.step.puzzle_id:  # the puzzle goes with its mended position
                new = replace(new.with_step(puzzle_id=name), title=self.slide.title)
            demonstration = demonstration.with_slide(self.slide.with_step(puzzle_id="")).with_new(new)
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
        demonstration = tied(demonstration)
        if demonstration != Demonstration() and (name := self.shelf.find(demonstration)):
            self.open(name)
        else:
            self.shelf.start_afresh()
            self._take_up(demonstration)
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
        looks = "" if self._is_own else looks_text(self.demonstration, self._original)
        return {"open": self.shelf.name or _BLANK, **place_query(self.demonstration), "looks": looks}

    def resume(self, address: SlideAddress) -> None:
        """Open what the address names or, if it names nothing, what was changed last."""
        try:
            if (name := (address.open or self.shelf.latest() or _BLANK).lower()) != _BLANK:
                self.open(name)
        except BloomsError as refusal:
            if address.open:
                raise
            self.shelf.notice = str(refusal)  # nobody asked for that one, so the board is still of use
        if not self._is_own:
            self.demonstration = with_looks(self.demonstration, address.looks)
        self.demonstration = at_place(self.demonstration, address)

    def _take_up(self, demonstration: Demonstration) -> None:
        self.demonstration = self._original = with_our_words(demonstration)
        self._opened_as, self._run = self.shelf.name, None
        self._is_own = not is_ready(self.shelf.name) and (bool(self.shelf.name) or demonstration != Demonstration())
        self.earlier.clear()
        self.openings += 1

    def _make_own(self) -> None:
        self._is_own, title = True, self._original.title
        if is_ready(self._opened_as):
            self.shelf.notice = tr("This is now your own copy. The ready one is unchanged.")
            if self.demonstration.title == title:
                self.demonstration = replace(self.demonstration, title=self.shelf.copy_title(title))
                notice = tr('This is now your own copy, "{title}". The ready one is unchanged.')
                self.shelf.notice = notice.format(title=self.demonstration.title)

    def _check_nothing_is_lost(self) -> None:
        if self.unsaved:
            raise BloomsError(
                tr("this demonstration could not be saved here: download it, under Save, before you go on")
            )

    def _save(self) -> None:
        if not self._is_own:
            return
        try:
            self.shelf.save(self.demonstration)
            self.unsaved = ""
        except BloomsError as refusal:
            self.unsaved = str(refusal)


def _on_remaining_stones(goal: Goal | None, board: SetUp) -> Goal | None:
    if goal is None or isinstance(goal, Win) or not goal.marked:
        return goal
    marked = tuple(space for space in goal.marked if space in board.stones)
    return replace(goal, marked=marked) if marked or isinstance(goal, Best) else None
