"""What a picture of the board shows, as plain data. Screen and paper are painted from the same scene."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats
from blooms_learn.engine.player.analysis import Analysis
from blooms_learn.engine.player.doom import doomed_stones
from blooms_learn.language import tr_in
from blooms_learn.rules.position import Position, captured_stones
from blooms_learn.rules.turn import stones_by_space

MARK_NAMES = {
    "circle": tr_in("mark", "circle"),
    "triangle": tr_in("mark", "triangle"),
    "square": tr_in("mark", "square"),
    "cross": tr_in("mark", "cross"),
}
MARK_SHAPES = tuple(MARK_NAMES)
_YOU = Seats(you=1).names[0]


@dataclass(frozen=True)
class Standing:
    """What the scoring track shows."""

    score: tuple[int, int]
    target: int
    to_move: int
    winner: int | None = None
    names: tuple[str, str] = TWO_PLAYERS.names
    in_play: bool = True  # whether the next turn is going to be played

    @property
    def active(self) -> int | None:
        """The player who has won, or who is to play."""
        return self.winner or (self.to_move if self.in_play else None)

    def caption(self, player: int) -> str:
        """The player's name, and whether they have won or are to play."""
        name = self.names[player - 1]
        if player != self.active:
            return name
        if name == _YOU:
            return tr_in("track", "You won") if self.winner else tr_in("track", "You to play")
        if self.winner:
            return tr_in("track", "{name} won", name=name)
        return tr_in("track", "{name} to play", name=name)


@dataclass(frozen=True)
class Scene:
    """Collections hold names of spaces; mappings go from a space to a colour letter, unless they say otherwise."""

    size: int
    stones: Mapping[str, str] = field(default_factory=dict)  # any stones at all, legal or not
    standing: Standing | None = None

    last: Collection[str] = ()  # the stones of the last turn
    captured: Mapping[str, str] = field(default_factory=dict)  # the stones that it took
    pending: Mapping[str, str] = field(default_factory=dict)  # placed, but not yet confirmed
    suggested: Mapping[str, str] = field(default_factory=dict)  # a hint, or a better turn

    marked: Collection[str] = ()  # the stones that a goal is about
    touched: Collection[str] = ()  # a bloom that the user has picked out
    area: Collection[str] = ()  # where to look
    liberties: Collection[str] = ()
    eyes: Collection[str] = ()
    alive: Collection[str] = ()
    danger: Collection[str] = ()
    doomed: Collection[str] = ()
    counts: Mapping[str, int] = field(default_factory=dict)  # a small number on a stone

    marks: Mapping[str, str] = field(default_factory=dict)  # one of MARK_SHAPES
    labels: Mapping[str, str] = field(default_factory=dict)  # up to three characters
    arrows: Collection[tuple[str, str]] = ()

    coordinates: bool = True
    for_print: bool = False  # a white board, and a letter on each stone

    def but(self, **changes: Any) -> "Scene":
        return replace(self, **changes)


def scene_of(
    position: Position,
    previous: Position | None = None,
    names: tuple[str, str] = TWO_PLAYERS.names,
    in_play: bool = True,
    **extras: Any,
) -> Scene:
    """The scene of `position`. Given the one a turn before, it shows that turn and its captures."""
    stones = position.stones
    standing = Standing(position.score, position.target, position.to_move, position.winner, names, in_play)
    scene = Scene(position.size, stones, standing)
    if previous is not None:
        last = tuple(sorted(stones.keys() - previous.stones.keys()))
        scene = scene.but(last=last, captured=captured_stones(previous, position))
    return scene.but(**extras)


def analysis_signs(analysis: Analysis) -> dict[str, Any]:
    return {
        "suggested": stones_by_space(analysis.turns[0].turn.stones),
        "doomed": doomed_stones(analysis.position, analysis.doomed),
    }
