"""What all modes share."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from blooms_learn.engine.budget import Allowance
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.ui.controls import Controls
from blooms_learn.ui.voice import Tone

_Result = TypeVar("_Result")


class Screen(Protocol):
    """What a mode may ask of the page, which shows the mode afresh after every event."""

    def think(self, work: Callable[[], _Result], done: Callable[[_Result], object]) -> None:
        """Do `work` in the background. Its result is dropped if the board or the mode changes first."""

    def prove(self, work: Callable[[Allowance], _Result], done: Callable[[_Result], object]) -> None:
        """As `think`, for many searches, which the teacher may stop."""

    def analyse(
        self,
        work: Callable[[Callable[[float], None]], _Result],
        done: Callable[[_Result], object],
        is_quiet: bool = False,
    ) -> None:
        """As `think`, for a search that tells its share done, and so ends as soon as it is dropped."""

    def start_afresh(self) -> None:
        """Have the mode `forget` and `arrive`, as if the position were new."""

    def finish(self) -> None:
        """Go back to showing."""


class Message(NamedTuple):
    text: str = ""
    tone: Tone = "quiet"


class Mode:
    name: ClassVar[str]

    def __init__(self, desk: Desk, page: Screen) -> None:
        self.desk, self.page = desk, page

    @property
    def takes_turns(self) -> bool:
        """Whether touches put a turn together. If not, they go to `touch`."""
        return False

    @property
    def slide(self) -> Slide:
        """What the board in use shows."""
        return self.desk.slide

    def setter(self, attribute: str) -> Callable[[object], None]:
        """An action that only keeps its value: the page shows the mode afresh in any case."""
        return partial(setattr, self, attribute)

    def query(self) -> dict[str, str]:
        """What the address must carry, for `resume` to bring the mode back as it is."""
        return {}

    def resume(self, query: Mapping[str, str]) -> None:
        """Whatever is missing or makes no sense is passed over."""

    def touch(self, space: str) -> None:
        pass

    def forget(self) -> None:
        """The position or its goal has changed: drop whatever was about the one before."""

    def arrive(self) -> None:
        """Begin whatever is to be done for each position, unasked."""

    def leave(self) -> None:
        self.forget()

    def message(self) -> Message:
        return Message()

    def choices(self) -> Controls:
        """Controls that stand above the fields, as `controls` stand below them."""
        return {}

    def fields(self) -> Controls:
        return {}

    def controls(self) -> Controls:
        return {}

    def signs(self) -> dict[str, Any]:
        """More fields of the scene."""
        return {}
