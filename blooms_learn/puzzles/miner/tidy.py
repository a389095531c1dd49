"""Stage four: taking away what does not matter, from the outside in, until the board is easy to read.

Whole blooms go first, and the players lose stones about evenly, so that what is left still looks like a game.
"""

from contextlib import suppress
from functools import partial

from blooms_learn.engine.life.living import stones_in_danger
from blooms_learn.errors import BloomsError
from blooms_learn.puzzles.miner.prove import MOST_BLOOMS, Rejected, is_lopsided, proven
from blooms_learn.puzzles.solved import Solved
from blooms_learn.rules.grid import bits
from blooms_learn.rules.position import set_up, stone_masks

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


def _without(solved: Solved, piece: int, key_stone: bool) -> Solved:
    position = solved.position
    yellow, red, teal, black = (stones & ~piece for stones in stone_masks(position))
    smaller = set_up(position.size, (yellow, red, teal, black), position.to_move, position.score, position.target)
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
