"""Quick estimates: who is winning at a glance or after a short search, and when a game is past saving."""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from blooms_learn.engine.player.analysis import analyse
from blooms_learn.engine.player.evaluation import opinions
from blooms_learn.engine.player.search import Search, lines_for
from blooms_learn.engine.player.state import State, turn_of
from blooms_learn.engine.player.tactics import forced_win, safe_turn, winning_turn
from blooms_learn.rules.colours import opponent, owner
from blooms_learn.rules.position import Position, lead_of, stones_to_win
from blooms_learn.rules.symmetry import standard_view
from blooms_learn.rules.turn import Turn

_HOPELESS, _WORTH_A_LOOK = 0.005, 0.02  # chances of winning
_MOST_OF_THE_WAY = 0.75
_LOOK = 200  # lines
_GLANCES_AT_ONCE = 16


class Look(NamedTuple):
    """From the mover's side. `turn` is the best that was seen."""

    chance: float
    lead: float
    turn: Turn | None = None


def glances(positions: Sequence[Position]) -> list[Look]:
    """With no looking ahead. The positions are all of one size."""
    known = {each: _proven(each) for each in positions if each.winner or winning_turn(each)}
    others = [each for each in positions if each not in known]
    for first in range(0, len(others), _GLANCES_AT_ONCE):
        batch = others[first : first + _GLANCES_AT_ONCE]
        said = opinions([State.of(each) for each in batch])
        known |= zip(batch, map(Look, said.chances.tolist(), said.leads.tolist()), strict=True)
    return [known[each] for each in positions]


def short_look(position: Position, lines: int) -> Look:
    """The same in every view."""
    if position.winner or forced_win(position):
        return _proven(position)
    view = standard_view(position)
    search = Search(State.of(standard := view.position(position)))
    search.explore(lines)
    search.reach_a_turn(search.root)
    end, steps = next(iter(search.root.turns().items()))
    return Look(1 - end.chance, -end.lead, view.inverse().turn(turn_of(standard, steps), position.size))


def _proven(position: Position) -> Look:
    """The game is over, or the mover wins within two turns."""
    if position.winner:
        return Look(float(position.winner == position.to_move), float(lead_of(position, position.to_move)))
    best = analyse(position).turns[0]
    return Look(best.chance, best.lead, best.turn)


def is_hopeless(position: Position) -> bool:
    """Whether a good player would concede: the next turn loses, or they have counted and no search finds a way out.

    The count is of the stones that they expect to lose, which must take the other player most of the way to the target.
    It is not needed if every turn that the search reaches is proven to lose.
    """
    if safe_turn(position) is None:
        return True
    mover = position.to_move
    own = [space for space, colour in position.stones.items() if owner(colour) == mover]
    enough = _MOST_OF_THE_WAY * stones_to_win(position, opponent(mover))
    if len(own) < enough or glances([position])[0].chance > _WORTH_A_LOOK:
        return False
    analysis = analyse(position, lines_for(position.size, _LOOK))
    doomed = analysis.doomed
    return not analysis.chance or (analysis.chance < _HOPELESS and fsum(doomed[space] for space in own) >= enough)
