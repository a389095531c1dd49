"""What goes on at a board, in plain Python. A `BoardPanel` shows it, and passes it what the user does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.controls import Controls
from blooms_learn.ui.voice import Thinker, Voice


@dataclass(frozen=True)
class View:
    """The board at one moment. `signs` are more fields of its scene."""

    position: Position
    previous: Position | None = None
    can_play: bool = False
    signs: Mapping[str, Any] = field(default_factory=dict)

    @staticmethod
    def of(game: Game, can_play: bool = False, **signs: Any) -> "View":
        return View(game.position, game.positions[-2] if game.turns else None, can_play, signs)


class Activity(ABC):
    """`parts` are what it needs beyond a question, a note and actions: "turn", "choices", "turns" or "footnote"."""

    parts: tuple[str, ...] = ("turn",)
    shows_score = True
    fight: tuple[str, ...] = ()  # the spaces that a large board may be cropped to
    question = footnote = ""
    rounds = 0  # add one to take back any stones that have not been confirmed
    refresh: Callable[[], object] = tuple  # call it when the view or the controls have changed

    def __init__(self, note: Voice) -> None:
        self.note, self.thinker = note, Thinker(note)

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def play(self, turn: Turn) -> None:
        """The turn is legal, and has been confirmed."""

    def touch(self, space: str) -> None:  # noqa: B027 - most boards take turns instead
        pass

    def choices(self) -> Controls:
        return {}

    def turns(self) -> Controls:
        return {}

    def actions(self) -> Controls:
        return {}
