"""Whether the natural turns all fail: those nearest the marked stones, and those that the network thinks of first."""

from collections import defaultdict
from contextlib import suppress

from blooms_learn.engine.answers import first_solution
from blooms_learn.engine.arrays import np
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.engine.player.evaluation import exp, opinions
from blooms_learn.engine.player.inputs import Array
from blooms_learn.engine.player.state import State, spaces, turn_of
from blooms_learn.engine.solver.goals import Goal
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

NATURAL_TURNS = 20

_FIRST_STONES = 12  # that the network follows up, besides those of the answers
_WORK_FOR_A_LOOK = 10_000


def may_surprise(position: Position, goal: Goal) -> bool:
    """A quick sieve. The solver tries near turns first, so the first answer that it finds is seldom far."""
    with suppress(Undecided):
        if answer := first_solution(position, goal, Budget(work=_WORK_FOR_A_LOOK)):
            return nearer_turns(Solved(position, goal, [answer])) >= NATURAL_TURNS
    return False


def is_surprising(solved: Solved) -> bool:
    return nearer_turns(solved) >= NATURAL_TURNS and likelier_turns(solved) >= NATURAL_TURNS


def nearer_turns(solved: Solved) -> int:
    """How many turns are nearer the marked stones than any solution is, by their stones' mean distance."""
    if not solved.marked:
        return 0
    steps = {space: _distance(solved, space) for space in solved.position.empty}
    reach = min(steps[turn.spaces[0]] + steps[turn.spaces[-1]] for turn in solved.solutions)
    near = [step for step in steps.values() if step < reach]
    # A lone stone counts as its space twice over, and has two colourings, as a pair has.
    return sum(here + there < reach for here in near for there in near) + sum(2 * step < reach for step in near)


def likelier_turns(solved: Solved) -> int:
    """At least so many turns are likelier than any solution, to the network at a glance."""
    position, start = solved.position, State.of(solved.position)
    [firsts] = _odds([start])
    answers = solved.board.mask(space for turn in solved.solutions for space in turn.spaces)
    followed = {step for step, space in enumerate(spaces(position.size) * 2) if space & answers}
    steps = sorted(followed.union(np.argsort(-firsts, kind="stable")[:_FIRST_STONES].tolist()))
    odds: dict[Turn, float] = defaultdict(float)
    for first, seconds in zip(steps, _odds([start.after(step) for step in steps]), strict=True):
        for second in np.flatnonzero(seconds).tolist():
            odds[turn_of(position, (first, second))] += firsts[first] * seconds[second]
    likeliest = max(odds[turn] for turn in solved.solutions)
    return sum(1 for chance in odds.values() if chance > likeliest)


def _distance(solved: Solved, space: str) -> int:
    steps, reached = 0, solved.board.bit_of[space]
    while not reached & solved.marked:
        steps, reached = steps + 1, solved.board.spread(reached)
    return steps


def _odds(states: list[State]) -> Array:
    logits = opinions(states).logits.astype(float)
    weights = np.where(np.isfinite(logits), exp(logits - logits.max(1, keepdims=True)), 0)
    return weights / weights.sum(1, keepdims=True)
