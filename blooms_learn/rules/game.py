"""A game: where it started, the turns since, and how it ended."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from blooms_learn.errors import BloomsError, list_of, quoted
from blooms_learn.language import tr
from blooms_learn.rules.colours import checked_player, opponent
from blooms_learn.rules.position import Position, checked_position
from blooms_learn.rules.showing import DrawsItself, stepping_board
from blooms_learn.rules.turn import Turn


@dataclass(frozen=True, init=False)
class Game(DrawsItself):
    """The `turns` played from `start`, and the player who `conceded`, if one did. Immutable.

    One who was `out_of_time` counts as having conceded. `positions` holds the start and the position after each turn.
    """

    start: Position
    turns: tuple[Turn, ...]
    conceded: int | None
    out_of_time: bool = field(repr=False)
    positions: tuple[Position, ...] = field(repr=False, compare=False)

    def __init__(
        self, start: Position, turns: Iterable[Turn | str] = (), conceded: int | None = None, out_of_time: bool = False
    ) -> None:
        played, positions = [], [checked_position(start)]
        for number, given in enumerate(list_of(turns, 'turns, such as ["Ye5", "Te3 Kc4"]'), start=1):
            try:
                turn = given if isinstance(given, Turn) else Turn.parse(given, positions[-1].to_move)
                positions.append(positions[-1].play(turn))
            except BloomsError as refusal:
                raise BloomsError(
                    *refusal.faults, at=tr("turn {number} ({text})", number=number, text=quoted(str(given)))
                ) from None
            played.append(turn)
        if conceded is not None:
            checked_player(conceded, tr("the player who concedes"))
            if winner := positions[-1].winner:
                raise BloomsError(tr("nobody can concede: player {winner} has already won", winner=winner))
        vars(self).update(start=start, turns=tuple(played), conceded=conceded, positions=tuple(positions))
        vars(self).update(out_of_time=bool(conceded and out_of_time))

    @property
    def position(self) -> Position:
        """The latest position."""
        return self.positions[-1]

    @property
    def winner(self) -> int | None:
        """Who reached the target, or was conceded to."""
        return opponent(self.conceded) if self.conceded else self.position.winner

    def play(self, turn: Turn | str) -> "Game":
        """The game with one more turn."""
        self._refuse_if_conceded()
        after = self.position.play(turn)
        played = turn if isinstance(turn, Turn) else Turn.parse(turn, self.position.to_move)
        return self._with((*self.turns, played), (*self.positions, after))

    def concede(self, player: int | None = None, out_of_time: bool = False) -> "Game":
        """The game given up by `player`, who is by default the one to move."""
        self._refuse_if_conceded()
        return Game(self.start, self.turns, self.position.to_move if player is None else player, out_of_time)

    def undo(self) -> "Game":
        """The game without its concession or, if there is none, without its last turn."""
        if not self.turns and not self.conceded:
            raise BloomsError(tr("there is no turn to take back"))
        kept = len(self.turns) - (not self.conceded)
        return self._with(self.turns[:kept], self.positions[: kept + 1])

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        return stepping_board(self)

    def _with(self, turns: tuple[Turn, ...], positions: tuple[Position, ...]) -> "Game":
        """These are known to be legal, and replaying them would make a long game take quadratic time."""
        game = Game(self.start)
        vars(game).update(turns=turns, positions=positions)
        return game

    def _refuse_if_conceded(self) -> None:
        if self.out_of_time:
            raise BloomsError(tr("the game is over: player {player} has lost on time", player=self.conceded))
        if self.conceded:
            raise BloomsError(tr("the game is over: player {player} has conceded", player=self.conceded))
