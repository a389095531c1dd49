"""The turns that meet any goal: by proof where there is one, and by the engine's estimate for `Best`."""

import math
from collections.abc import Callable
from itertools import islice

from blooms_learn.engine.budget import Budget
from blooms_learn.engine.player.analysis import Analysis, analysed, usual_analysis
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
    For `Best`, which is an estimate, they are best first: all of them in the library and the lessons, and elsewhere
    those among the engine's five favourites.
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
    contenders = _analysis(position, budget).contenders
    return list(islice((turn for turn in contenders if meets_goal(position, goal, turn, budget)), limit))


def first_solution(position: Position, goal: Goal, budget: Budget | None = None) -> Turn | None:
    """Some turn that meets `goal`, if there is one."""
    return next(iter(solutions(position, goal, budget, limit=1)), None)


def meets_goal(position: Position, goal: Goal, turn: Turn | str, budget: Budget | None = None) -> bool:
    if not isinstance(goal, Best):
        return proofs.is_proven_turn(position, goal, turn, budget)
    check_goal(position, goal)
    turn = legal_turn(position, turn)
    return is_accepted(deciding_analysis(position, goal, turn, budget), goal, turn)


def deciding_analysis(position: Position, goal: Best, turn: Turn, budget: Budget | None = None) -> Analysis:
    """The usual one, whose figures every page shows, unless its grade is in doubt and a longer one overturns it."""
    analysis = _analysis(position, budget)
    if analysis.ratings or _is_ruled_out(analysis, goal, turn) or not goal.is_in_doubt(analysis.cost(turn)):
        return analysis
    longer = analysed(position, _SECOND_LOOK * analysis.lines, _spending(budget))
    return analysis if is_accepted(longer, goal, turn) == is_accepted(analysis, goal, turn) else longer


def is_accepted(analysis: Analysis, goal: Best, turn: Turn) -> bool:
    return analysis.cost(turn) <= goal.most_cost and not _is_ruled_out(analysis, goal, turn)


def _is_ruled_out(analysis: Analysis, goal: Best, turn: Turn) -> bool:
    """By a proof or, where every turn has much the same chance, by the points that it loses."""
    is_decided = analysis.chance <= _LOST or analysis.rated(turn).chance >= _WON
    counts_points = is_decided or (isinstance(goal, Better) and goal.is_about_points)
    loses_too_many = counts_points and analysis.points_lost(turn) > goal.most_points(analysis.position.size)
    return loses_too_many or bool(analysis.throw(turn))


def _analysis(position: Position, budget: Budget | None) -> Analysis:
    return usual_analysis(position, _spending(budget))


def _spending(budget: Budget | None) -> Callable[[float], None]:
    spend = (budget or Budget()).spend
    return lambda _share: spend(_WORK_FOR_A_BATCH)
