"""An estimate of how hard a puzzle is, from how much there is to search. Nobody has rated puzzles by playing them."""

import math
from collections import Counter
from itertools import permutations

from blooms_learn.engine.coach.solved import Solved
from blooms_learn.engine.coach.stakes import stake_of
from blooms_learn.engine.solver.goals import Best, Capture, Unlimited
from blooms_learn.language import tr_in
from blooms_learn.rules.grid import bits

DIFFICULTY_NAMES = {
    1: tr_in("difficulty", "Beginner"),
    2: tr_in("difficulty", "Easy"),
    3: tr_in("difficulty", "Medium"),
    4: tr_in("difficulty", "Hard"),
    5: tr_in("difficulty", "Very hard"),
}
EASIEST, HARDEST = min(DIFFICULTY_NAMES), max(DIFFICULTY_NAMES)

_POINTS_A_LEVEL = 2
FEW_STONES = 16
_STONES_AT_A_GLANCE, _MANY_ANSWERS = 25, 3
_POINTS_A_TURN = 2
_POINTS_FOR_A_WEAK_STONE = 1


def difficulty_of(solved: Solved) -> int:
    if isinstance(solved.goal, Best):
        return _of_judgement(solved)
    return min(HARDEST, EASIEST + int(difficulty_points(solved) // _POINTS_A_LEVEL))


def _of_judgement(solved: Solved) -> int:
    """There is nothing to count, since a whole board has to be judged. That is easy only if a proof settles it."""
    stones, has_many_answers = len(solved.position.stones), len(solved.solutions) >= _MANY_ANSWERS
    if stones <= FEW_STONES and stake_of(solved.position, solved.solutions):
        return 1 if has_many_answers else 2
    return 3 if has_many_answers else 4 if stones <= _STONES_AT_A_GLANCE else 5


def difficulty_points(solved: Solved) -> float:
    """A point for each doubling of the tries it takes to hit an answer, and more for depth and for surprise."""
    turns = solved.goal.turns
    if isinstance(solved.goal, Unlimited):
        turns = 1 if all(answer.ends_it for answer in solved.answers) else 2
    depth = _POINTS_A_TURN * (turns - 1)
    surprise = turns > 1 and all(answer.weak(liberties=1) for answer in solved.answers)
    return math.log2(_tries_to_an_answer(solved)) + depth + _POINTS_FOR_A_WEAK_STONE * surprise


def _tries_to_an_answer(solved: Solved) -> float:
    """Turns for each answer, among those that are no farther from the obvious spaces than the nearest answer is."""
    steps = steps_from_the_obvious(solved)
    distances = Counter(sum(steps[space] for space in bits(answer.placed)) for answer in solved.answers)
    reach = min(distances)
    near = [step for step in steps.values() if step <= reach]
    tries = 0
    if any(len(answer.turn.stones) == 1 for answer in solved.answers):
        tries += len(near)
    if not tries or all(len(turn.stones) == 1 for turn in solved.solutions):  # nobody tries a lone stone first
        tries += sum(1 for here, there in permutations(near, 2) if here + there <= reach)
    return max(1, tries / distances[reach])


def _obvious_spaces(solved: Solved) -> int:
    """Where anyone looks first: at the marked blooms' liberties, and at those of weak enemy blooms that matter."""
    if not solved.marked:
        return _liberties_of_weak_enemies(solved, solved.board.everywhere, solved.goal.turns + 1) or solved.empty
    obvious = solved.liberties
    if not isinstance(solved.goal, Capture):
        obvious |= _liberties_of_weak_enemies(solved, solved.board.around(solved.marked), 2)
    return obvious or solved.empty


def _liberties_of_weak_enemies(solved: Solved, reaching: int, most: int) -> int:
    found = 0
    for bloom in solved.blooms:
        liberties = solved.board.spread(bloom) & solved.empty
        if bloom & solved.enemy & reaching and liberties.bit_count() <= most:
            found |= liberties
    return found


def steps_from_the_obvious(solved: Solved) -> dict[int, int]:
    """How many steps each empty space is from those where anyone looks first."""
    start = _obvious_spaces(solved)
    steps = dict.fromkeys(bits(start & solved.empty), 0)
    reached, step = start, 0
    while ring := solved.board.around(reached):
        reached, step = reached | ring, step + 1
        steps |= dict.fromkeys(bits(ring & solved.empty), step)
    return steps
