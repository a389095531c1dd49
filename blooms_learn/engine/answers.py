"""The turns that meet any goal: by proof where there is one, and by the engine's estimate for `Best`."""

import math

from blooms_learn.engine.budget import Budget
from blooms_learn.engine.player.analysis import Analysis, analysed, usual_lines
from blooms_learn.engine.solver import solutions as proofs
from blooms_learn.engine.solver.goals import Best, Better, Goal, check_goal, check_marks
from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.rules.position import Position, legal_turn
from blooms_learn.rules.turn import Turn

_LOST, _WON = 0.2, 0.9  # chances beyond which a cost says little
_SECOND_LOOK = 3  # times the usual search
_WORK_FOR_A_BATCH = 1000  # of lines, which take about as long as so many of the solver's positions


def solve(position: Position, goal: Goal, seconds: float = USUAL_SECONDS) -> list[Turn]:
    """Every first turn that meets `goal` against every defence, in sorted order.

    Raises `Undecided` if that is not settled within `seconds`: it never returns a part of the answer.
    For `Best`, which is an estimate, it gives the engine's favourites that are close enough, best first.
    """
    return solutions(position, goal, Budget(seconds))


def seconds_on_a_page(goal: Goal) -> float:
    """An estimate is a fixed amount of work, so a slow device takes longer, and gives the same answer."""
    return math.inf if isinstance(goal, Best) else USUAL_SECONDS


def solutions(position: Position, goal: Goal, budget: Budget | None = None, limit: int | None = None) -> list[Turn]:
    """As `solve`, but the search stops once it has `limit` turns."""
    if not isinstance(goal, Best):
        return proofs.proven_turns(position, goal, budget, limit)
    check_marks(position, goal)
    if position.winner:
        return []
    analysis = _analysis(position, budget)
    return [each.turn for each in analysis.turns if is_close(analysis, goal, each.turn)][:limit]


def first_solution(position: Position, goal: Goal, budget: Budget | None = None) -> Turn | None:
    """Some turn that meets `goal`, if there is one."""
    return next(iter(solutions(position, goal, budget, limit=1)), None)


def meets_goal(position: Position, goal: Goal, turn: Turn | str, budget: Budget | None = None) -> bool:
    """Under `Best`, a close call is never wrong: a turn that only just fails gets a longer search, and its benefit."""
    if not isinstance(goal, Best):
        return proofs.is_proven_turn(position, goal, turn, budget)
    check_goal(position, goal)
    analysis, turn = _analysis(position, budget), legal_turn(position, turn)
    if _is_ruled_out(analysis, goal, turn):
        return False
    if goal.close < analysis.cost(turn) < 2 * goal.close:
        analysis = _analysis(position, budget, _SECOND_LOOK)
    return analysis.cost(turn) <= goal.close


def is_close(analysis: Analysis, goal: Best, turn: Turn) -> bool:
    """Whether `turn` meets `goal` with no second look."""
    return analysis.cost(turn) <= goal.close and not _is_ruled_out(analysis, goal, turn)


def _is_ruled_out(analysis: Analysis, goal: Best, turn: Turn) -> bool:
    """By a proof or, where every turn has much the same chance, by the points that it loses."""
    is_decided = analysis.chance <= _LOST or analysis.rated(turn).chance >= _WON
    counts_points = is_decided or (isinstance(goal, Better) and goal.is_about_points)
    loses_too_many = counts_points and analysis.points_lost(turn) > goal.most_points(analysis.position.size)
    return loses_too_many or bool(analysis.throw(turn))


def _analysis(position: Position, budget: Budget | None, times: int = 1) -> Analysis:
    spend = (budget or Budget()).spend
    return analysed(position, times * usual_lines(position), lambda _share: spend(_WORK_FOR_A_BATCH))
