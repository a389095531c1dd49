"""Estimates for the coach: who is winning, which turns are best, and when a game is past saving."""

from blooms_learn.engine.player.search import Branch, Search
from blooms_learn.engine.player.state import State, turn_of
from blooms_learn.engine.player.tactics import safe_turn, winning_turn
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

_GLANCE, _LOOK, _CHECK = 12, 200, 30  # lines: for a chance, to find good turns, and for each turn found
_HOPELESS = 0.01


def winning_chances(position: Position) -> float:
    """Player 1's estimated chance of winning, between two equal and practised players."""
    if position.winner:
        return float(position.winner == 1)
    chance = _movers_chance(position, _GLANCE)
    return chance if position.to_move == 1 else 1 - chance


def best_turns(position: Position, count: int = 3) -> list[tuple[Turn, float]]:
    """Up to `count` promising turns, best first, each with the mover's estimated chance of winning after it."""
    if position.winner:
        return []
    if win := winning_turn(position):
        return [(win, 1.0)]
    search = Search(State.of(position))
    search.explore(_LOOK)
    found: dict[Turn, tuple[Branch, ...]] = {}
    for branches in sorted(search.turns(), key=lambda branches: -branches[-1].visits):
        found.setdefault(turn_of(position, [branch.step for branch in branches]), branches)
    valued = []
    for turn, branches in list(found.items())[:count]:
        search.explore(_CHECK, *branches)
        valued.append((turn, branches[-1].chance))
    return sorted(valued, key=lambda pair: -pair[1])


def is_hopeless(position: Position) -> bool:
    """Whether the mover is proven to lose at the next turn, or is far behind with no chance that a search can find."""
    if safe_turn(position) is None:
        return True
    state = State.of(position)
    nearly_over = 4 * state.their_need <= min(position.target, 2 * state.my_need)
    return nearly_over and all(_movers_chance(position, lines) < _HOPELESS for lines in (_GLANCE, _LOOK))


def _movers_chance(position: Position, lines: int) -> float:
    if winning_turn(position):
        return 1.0
    search = Search(State.of(position))
    search.explore(lines)
    return (search.root.chance + sum(branch.total_chance for branch in search.root.branches)) / (1 + lines)
