"""Rate the library's unrated puzzles by how simulated solvers do on them: `python -m tools.rate_puzzles`.

A solver thinks of turns one after another, the tempting ones sooner, and reads each until it is refuted. It solves the
puzzle if it reads a right turn to the end before its reading runs out. Each grade of solver reads twice as much as the
grade below. A puzzle's rating is the one at which those grades would be expected to score as they did.

Run it after adding puzzles, and commit `blooms_learn/puzzles/ratings.txt`. Most take a few hundredths of a second.
It keeps what it has done if it is interrupted. `--afresh` rates them all again, which moves pupils' ratings too.
"""

import argparse
import math
import zlib
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from blooms_learn.engine.answers import solutions
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.engine.coach.stakes import goal_for, stake_of, stakes
from blooms_learn.engine.player.analysis import usual_lines
from blooms_learn.engine.player.evaluation import opinions
from blooms_learn.engine.player.inputs import Array
from blooms_learn.engine.player.state import State, spaces, turn_of
from blooms_learn.engine.solver.goals import Best, Goal, Unlimited
from blooms_learn.engine.solver.solutions import is_proven_turn
from blooms_learn.files.disk import write_whole
from blooms_learn.puzzles.difficulty import steps_from_the_obvious
from blooms_learn.puzzles.loader import load_puzzles
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.ratings import RATINGS_FILE, rating_of_difficulty, simulated_ratings
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

GRADES = np.arange(-8, 28)  # a grade's reading is 2 ** grade; the ends lie far beyond any puzzle
_RATING_OF_GRADE_0, _A_GRADE = 500, 150
_SOLVERS = 200  # of each grade
_A_STEP_AWAY = 0.25  # how tempting a space is, beside one that is a step nearer to the obvious ones
_A_WEAK_STONE = 0.15  # how tempting a stone with one liberty or none is, if the opponent will get to answer it
_VAGUENESS = 2  # flattens the network's suggestions, since it is not told the goal
_ONE_STONE = 0.15  # the share of thought that goes to turns of one stone
_TURNS_MEASURED = 4  # of the wrong ones; the rest are taken to need as much reading as those do on average
_MOST_WORK = 20_000  # positions, for one turn
_TURNS_IN_A_LINE = 5


def rate(puzzle: Puzzle) -> int:
    """The same on every run."""
    rating = rating_from(shares_solved(puzzle))
    if isinstance(puzzle.goal, Best) and puzzle.difficulty:
        # The solvers borrow the instinct of the network that set these answers, so they are only half believed.
        return round((rating + rating_of_difficulty(puzzle.difficulty)) // 2, -1)
    return rating


def shares_solved(puzzle: Puzzle) -> Array:
    """For each of the grades."""
    solved = Solved(puzzle.position, puzzle.goal, solutions(puzzle.position, puzzle.goal))
    appeal, answers = _appeal_of_turns(solved), set(solved.solutions)
    right = [turn for turn in appeal if turn in answers]
    wrong = [turn for turn in appeal if turn not in answers]
    luck = np.random.default_rng(zlib.crc32(puzzle.id.encode()))
    # Each turn comes to mind after a random wait, which is shorter the more it appeals.
    until_an_answer = luck.exponential(1 / sum(appeal[turn] for turn in right), (_SOLVERS, 1))
    chances = -np.expm1(-until_an_answer * [appeal[turn] for turn in wrong])
    tried_first = (luck.random(chances.shape) < chances).sum(axis=1)
    reading = _reader(solved)
    to_refute = np.mean([reading(turn) for turn in wrong[:_TURNS_MEASURED]] or [0])
    needed = tried_first * to_refute + reading(right[0])
    return np.array([np.mean(needed <= 2.0**grade) for grade in GRADES])


def rating_from(shares: Array) -> int:
    solvers = _RATING_OF_GRADE_0 + _A_GRADE * GRADES

    def expected_misses(rating: int) -> float:
        return float(np.sum(1 / (1 + 10 ** ((solvers - rating) / 400))))

    ratings = range(0, int(solvers[-1]), 10)
    return ratings[bisect_left(ratings, float(np.sum(1 - shares)), key=expected_misses)]


def _appeal_of_turns(solved: Solved) -> dict[Turn, float]:
    """Of every turn, the most tempting first. Half of a stone's is nearness, and half is the network's instinct too."""
    position, steps = solved.position, _where_to_look(solved)
    every = spaces(position.size)
    near = np.array([_A_STEP_AWAY ** steps[space] if space in steps else 0 for space in every] * 2)
    logits = opinions([State.of(position)]).logits[0, :-1].astype(float)
    instinct = near * np.exp((logits - logits.max()) / _VAGUENESS)
    shares = (near / near.sum() + instinct / instinct.sum()) / 2
    stones = {turn_of(position, [step]).stones[0]: float(share) for step, share in enumerate(shares) if share}

    if solved.goal.turns > 1 and not isinstance(solved.goal, Unlimited):
        for colour, space in stones:
            if len(position.play(Turn([(colour, space)])).liberties(space)) <= 1:
                stones[colour, space] *= _A_WEAK_STONE

    def appeal(turn: Turn) -> float:
        first, *second = (stones[stone] for stone in turn.stones)
        return 4 * (1 - _ONE_STONE) * first * second[0] if second else _ONE_STONE * first

    return dict(sorted(((turn, appeal(turn)) for turn in position.turns()), key=lambda pair: -pair[1]))


def _where_to_look(solved: Solved) -> dict[int, int]:
    """Each empty space's steps from an obvious one. In a judgement, any bloom whose fate is open draws the eye."""
    position = solved.position
    others = map(goal_for, stakes(position)) if isinstance(solved.goal, Best) else ()
    steps = [steps_from_the_obvious(it) for it in (solved, *(Solved(position, goal, ()) for goal in others))]
    return {space: min(each[space] for each in steps) for space in steps[0]}


def _reader(solved: Solved) -> Callable[[Turn], float]:
    """How much reading settles a turn.

    In a judgement every bloom is looked at, and every open fight is read. If the answer turns on none of those fights,
    it takes a search of the whole board as well.
    """
    position = solved.position
    if not isinstance(solved.goal, Best):
        return partial(_reading, position, solved.goal)
    fights = [goal_for(stake) for stake in stakes(position)]
    search = 0 if stake_of(position, solved.solutions) else math.sqrt(usual_lines(position) * _TURNS_IN_A_LINE)
    return lambda turn: len(solved.blooms) + search + sum(_reading(position, goal, turn) for goal in fights)


def _reading(position: Position, goal: Goal, turn: Turn) -> float:
    """The root of the positions that the engine looks at, since people pass over most of those."""
    budget = Budget(work=_MOST_WORK)
    with suppress(Undecided):
        is_proven_turn(position, goal, turn, budget)
    return math.sqrt(1 + budget.spent)


def main() -> None:
    parser = argparse.ArgumentParser(description="Rate the library's puzzles that have no rating.")
    parser.add_argument("--afresh", action="store_true", help="rate them all again")
    afresh, library = parser.parse_args().afresh, load_puzzles()
    # A withdrawn puzzle keeps its rating, since pupils' tries at it still count.
    ratings = dict(simulated_ratings())
    unrated = [puzzle for puzzle in library if afresh or puzzle.id not in ratings]
    try:
        for puzzle in unrated:
            ratings[puzzle.id] = rate(puzzle)
    finally:
        write_whole(RATINGS_FILE, "".join(f"{name} {rating}\n" for name, rating in sorted(ratings.items())))
    print(f"Rated {len(unrated)} of the {len(library)} puzzles.")


if __name__ == "__main__":
    main()
