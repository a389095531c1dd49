"""What the engine makes of one turn. A proof comes before an estimate."""

from dataclasses import dataclass, replace
from functools import lru_cache

from blooms_learn.engine.player.search import Node, Search
from blooms_learn.engine.player.state import State, turn_of
from blooms_learn.engine.player.tactics import forced_win, widest_win, wins_by_force
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, lead_of
from blooms_learn.rules.symmetry import Symmetry
from blooms_learn.rules.turn import Turn

_LINE_LENGTH = 5
_SUREST_ESTIMATE = 0.999


@dataclass(frozen=True)
class RatedTurn:
    """After `turn`: its player's `chance` of winning and expected final `lead`, and the `line` of best play.

    If it `is_proven`, the line ends the game, and the lead is the one that it ends with.
    """

    turn: Turn
    chance: float
    lead: float
    line: tuple[Turn, ...]
    is_proven: bool = False

    def seen_in(self, view: Symmetry, size: int) -> "RatedTurn":
        return replace(self, turn=view.turn(self.turn, size), line=view.turns(self.line, size))


@lru_cache(maxsize=2048)
def rated_afresh(position: Position, turn: Turn, lines: int) -> RatedTurn:
    """With no `lines`, it is the network's opinion at a glance."""
    after = position.play(turn)
    if after.winner:
        return _proven(position, turn, ())
    search = Search(State.of(after))
    search.explore(0 if forced_win(after) else lines)
    if wins_by_force(position, turn):
        return _proven(position, turn, _line(after, search, _LINE_LENGTH))
    return rated_by(search, search.root, position, turn)


def rated_by(search: Search, end: Node, position: Position, turn: Turn) -> RatedTurn:
    """`end` is where `turn` leads in the search."""
    after, chance = position.play(turn), min(max(1 - end.chance, 1 - _SUREST_ESTIMATE), _SUREST_ESTIMATE)
    if win := forced_win(after):
        return _proven(position, turn, (win, *_line(after.play(win), search, _LINE_LENGTH - 1)))
    return RatedTurn(turn, chance, -end.lead, _line(after, search, _LINE_LENGTH))


def standing(end: Node) -> float:
    """The other player's chance after a turn. Between turns that are as good as won or lost, the margin decides."""
    return end.chance + 0.05 * end.worth


def _proven(position: Position, turn: Turn, line: tuple[Turn, ...]) -> RatedTurn:
    end, mover = Game(position, (turn, *line)).position, position.to_move
    return RatedTurn(turn, float(end.winner == mover), float(lead_of(end, mover)), line, is_proven=True)


def _line(position: Position, search: Search, length: int) -> tuple[Turn, ...]:
    """Where the search has not been, the line goes on with the network's first choice."""
    line: list[Turn] = []
    while len(line) < length and not position.winner:
        if not (turn := widest_win(position)):
            search.reach_a_turn(node := search.node(State.of(position)))
            turn = turn_of(position, next(iter(node.turns().values())))
        line.append(turn)
        position = position.play(turn)
    return tuple(line)
