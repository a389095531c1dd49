"""What goes on at a board. A `TurnBoard` shows it after every event, and passes on what the user does."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from blooms_learn.drawing.scene import Scene, scene_of
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.controls import Controls
from blooms_learn.ui.voice import Thinker, Tone, Voice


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

    @staticmethod
    def of_scene(scene: Scene) -> "View":
        """For a picture that nobody plays on, such as one of stones that no game can go on from."""
        return View(Position.start(scene.size), signs={key: it for key, it in vars(scene).items() if key != "size"})

    def scene(self) -> Scene:
        return scene_of(self.position, self.previous, **self.signs)


class TitledView(NamedTuple):
    """One of several boards. Where there is room for only one, it is the chosen."""

    title: str
    view: View
    is_chosen: bool


class Words(NamedTuple):
    text: str = ""
    tone: Tone = "quiet"
    why: str = ""


class Activity(ABC):
    takes_turns = True  # whether touches put a turn together; if not, they go to `touch`
    shows_score = True
    lists_turns = False  # whether any button shows a turn, so that notation can be asked for
    fight: tuple[str, ...] = ()  # the spaces that a large board may be cropped to
    question = footnote = ""
    rounds = 0  # add one to take back any stones that have not been confirmed

    def __init__(self, note: Voice, thinker: Thinker | None = None) -> None:
        self.note, self.thinker = note, thinker or Thinker(note)

    @abstractmethod
    def view(self) -> View: ...

    def play(self, turn: Turn) -> None:  # noqa: B027 - some boards take touches instead
        """The turn is legal, and has been confirmed."""

    def touch(self, space: str) -> None:  # noqa: B027 - most boards take turns instead
        pass

    def words(self) -> Words | None:
        """What the note says, if that follows from the state. With None, it keeps what was last said."""
        return None

    def panes(self) -> Sequence[TitledView]:
        """If there are any, they stand in for the board."""
        return ()

    def choices(self) -> Controls:
        return {}

    def turns(self) -> Controls:
        return {}

    def actions(self) -> Controls:
        return {}
