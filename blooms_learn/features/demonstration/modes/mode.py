"""What all modes share."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, Protocol, TypeVar

from blooms_learn.features.demonstration.address import SlideAddress
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.words import WAYS, warning_words
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.activity import Activity, View, Words
from blooms_learn.ui.controls import Button, Controls
from blooms_learn.ui.visit import Visit
from blooms_learn.ui.voice import Thinker, Voice

_Result = TypeVar("_Result")


def slide_view(slide: Slide, can_play: bool = False, signs: Mapping[str, Any] = {}) -> View:
    if not slide.step.position:
        return View.of_scene(slide.scene().but(**signs))
    return View(slide.position, slide.previous, can_play, {**slide.scene_fields(), **signs})


class Screen(Protocol):
    """What a mode may ask of the page. The `thinker`'s result is dropped if the board or the mode changes first."""

    desk: Desk
    visit: Visit
    thinker: Thinker

    @property
    def note(self) -> Voice: ...

    def start_afresh(self) -> None:
        """Have the mode `forget` and `arrive`, as if the position were new."""

    def go_to(self, address: SlideAddress) -> None:
        """Take up the mode that this names, until it finishes."""

    def finish(self) -> None:
        """Go back to showing."""


class Mode(Activity):
    """An activity at the desk's slide. It is one of several on its page, which also has room for its `fields`."""

    name: ClassVar[str]
    takes_turns, lists_turns = False, True
    holds_the_board = False  # whether it shows a board of its own, with the demonstration out of sight
    looks: Mapping[str, bool] = {}  # classes for the screen

    def __init__(self, page: Screen) -> None:
        super().__init__(page.note, page.thinker)
        self.desk, self.page = page.desk, page

    def view(self) -> View:
        return slide_view(self.slide, self.desk.slide.step.position is not None, self.signs())

    def play(self, turn: Turn) -> None:
        self.desk.change(self.desk.slide.played(turn))

    def step(self, direction: str) -> None:
        """For a clicker: "next", "back", "up" or "down"."""
        self.desk.step(direction)

    def steps(self) -> Controls:
        whole = self.desk.demonstration
        ways = {"back": whole.back(), "next": whole.forward()}
        return {way: Button(WAYS[way], partial(self.step, way), bool(to), icon=way) for way, to in ways.items()}

    def needs_the_score(self, slide: Slide) -> bool:
        return slide.is_about_the_score

    def warning(self) -> str:
        """What the teacher must know."""
        return warning_words(self.desk)

    def think(self, work: Callable[[], _Result], done: Callable[[_Result], object]) -> None:
        self.thinker.start(work, done, failed=self.forget)

    @property
    def slide(self) -> Slide:
        """What the board in use shows."""
        return self.desk.slide

    def setter(self, attribute: str) -> Callable[[object], None]:
        """An action that only keeps its value: the page shows the mode afresh in any case."""
        return partial(setattr, self, attribute)

    def query(self) -> dict[str, str]:
        """The fields that the address must carry, for `resume` to bring the mode back as it is."""
        return {}

    def resume(self, address: SlideAddress) -> None:
        """Whatever is missing or makes no sense is passed over."""

    def forget(self) -> None:
        """The position or its goal has changed: drop whatever was about the one before."""

    def arrive(self) -> None:
        """Begin whatever is to be done for each position, unasked."""

    def leave(self) -> None:
        self.forget()

    def words(self) -> Words:
        return Words()

    def fields(self) -> Controls:
        """They stand below its `choices`, and above its `actions`."""
        return {}

    def signs(self) -> dict[str, Any]:
        """More fields of the scene."""
        return {}
