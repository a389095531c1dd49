"""Stage four: taking away what does not matter, from the outside in, until the board is easy to read.

From a game, whole blooms go first, and the players lose stones about evenly, so that what is left still looks like one.
A composed shape is stripped bare.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from blooms_learn.engine.answers import meets_goal, solutions
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.engine.life.living import stones_in_danger
from blooms_learn.engine.solver.goals import Win
from blooms_learn.errors import BloomsError
from blooms_learn.puzzles.miner.prove import MOST_BLOOMS, Rejected, budget_for, is_lopsided, proven
from blooms_learn.rules.grid import bits
from blooms_learn.rules.position import Position, set_up, stone_masks

_COMFORTABLE_STONES = {1: 12, 2: 17, 3: 17}  # by turns, on side 4
_MORE_STONES_A_SIDE = 3
_STONES_WORTH_A_STEP = 3


def tidied(solved: Solved, key_stone: bool = False) -> Solved:
    """A puzzle with the same answers and no more stones. Each step is proven afresh."""
    for pieces in (_spare_blooms, _outlying_stones):
        tried: set[int] = set()
        while untried := [piece for piece in pieces(solved) if piece not in tried]:
            piece = max(untried, key=partial(_dispensability, solved))
            tried.add(piece)
            with suppress(Rejected, BloomsError):
                solved = _without(solved, piece, key_stone)
    return solved


def stripped(solved: Solved) -> Solved:
    """With every stone gone that does not matter, which is one whose loss leaves the answers as they are."""
    for bloom in solved.blooms:
        solved = _if_spare(solved, bloom) or solved
    while smaller := next(without_a_spare_stone(solved), None):
        solved = smaller
    return solved


def without_a_spare_stone(solved: Solved) -> Iterator[Solved]:
    stones = sorted(bits(solved.own | solved.enemy), key=partial(_dispensability, solved), reverse=True)
    return filter(None, (_if_spare(solved, stone) for stone in stones))


def _if_spare(solved: Solved, piece: int) -> Solved | None:
    goal, marks = solved.goal, solved.marked & ~piece
    with suppress(BloomsError):  # no such position, or no proof of it
        if piece & solved.marked and not isinstance(goal, Win):
            if any(len(list(solved.board.groups(bloom & marks))) != 1 for bloom in solved.marked_blooms):
                return None
            goal = replace(goal, marked=solved.board.names(marks))
        smaller, wanted = _less(solved.position, piece), [answer.turn for answer in solved.answers]
        if all(meets_goal(smaller, goal, turn, budget_for(goal)) for turn in wanted):
            limit = None if len(wanted) < len(solved.solutions) else len(wanted) + 1
            simpler = Solved(smaller, goal, solutions(smaller, goal, budget_for(goal), limit))
            return simpler if [answer.turn for answer in simpler.answers] == wanted else None
    return None


def _less(position: Position, piece: int) -> Position:
    yellow, red, teal, black = (stones & ~piece for stones in stone_masks(position))
    return set_up(position.size, (yellow, red, teal, black), position.to_move, position.score, position.target)


def _without(solved: Solved, piece: int, key_stone: bool) -> Solved:
    position, smaller = solved.position, _less(solved.position, piece)
    if is_lopsided(smaller) and not is_lopsided(position):
        return solved
    simpler = proven(smaller, solved.goal, key_stone)
    return simpler if _outcomes(simpler) == _outcomes(solved) else solved


def _outcomes(solved: Solved) -> list[tuple[object, int]]:
    return [(answer.turn, answer.captured) for answer in solved.answers]


def _spare_blooms(solved: Solved) -> list[int]:
    """Blooms away from the fight. Once the board is clear enough, only those that would distract by being in danger."""
    position, fight = solved.position, _fight(solved)
    blooms = [bloom for bloom in solved.blooms if not bloom & fight]
    if _is_crowded(solved):
        return blooms
    in_danger = solved.board.mask(stones_in_danger(position, 1) | stones_in_danger(position, 2))
    return [bloom for bloom in blooms if bloom & in_danger and solved.marked]


def _outlying_stones(solved: Solved) -> list[int]:
    """Stones away from the fight that their bloom can lose without falling apart."""
    if not _is_crowded(solved):
        return []
    board, fight = solved.board, _fight(solved)
    return [
        stone
        for bloom in solved.blooms
        for stone in bits(bloom & ~fight)
        if board.neighbours[stone] & solved.empty and len(list(board.groups(bloom ^ stone))) <= 1
    ]


def _is_crowded(solved: Solved) -> bool:
    position = solved.position
    comfortable = _COMFORTABLE_STONES[solved.goal.turns] + _MORE_STONES_A_SIDE * (position.size - 4)
    return len(position.stones) > comfortable or len(solved.blooms) > MOST_BLOOMS


def _fight(solved: Solved) -> int:
    """The marked and the captured stones with the fence round them, and the answer's spaces."""
    answer = solved.answers[0]
    return solved.board.spread(solved.marked | answer.captured) | answer.placed


def _dispensability(solved: Solved, piece: int) -> float:
    """Higher for what is farther from the fight, and for the player who has more stones."""
    steps, reached = 0, _fight(solved)
    while not reached & piece:
        steps, reached = steps + 1, solved.board.spread(reached)
    lead = solved.own.bit_count() - solved.enemy.bit_count()
    return steps + (lead if piece & solved.own else -lead) / _STONES_WORTH_A_STEP
