"""Where a fight for life takes place: the marked stones, and all that they can reach without crossing a fence."""

from typing import NamedTuple

from blooms_learn.engine.blooms import bloom_finder
from blooms_learn.engine.budget import Undecided
from blooms_learn.engine.life.living import EYES_TO_LIVE, eye_masks, living_mask
from blooms_learn.language import tr
from blooms_learn.rules.grid import Grid

MOST_EMPTY = 10
FENCE_LIBERTIES, FENCE_ROOM = 5, 12  # outside the arena: a fence's liberties, and the empty spaces that they lead to


class NotShutIn(Undecided):
    """More time would not help."""


class Arena(NamedTuple):
    """Masks: the `spaces` of the fight, empty or not, and the stones of either side that are `safe` round it."""

    spaces: int
    safe: int


def arena_round(board: Grid, marks: int, owners: tuple[int, int], attackers: tuple[int, int]) -> Arena:
    """An attacker's bloom with room outside is taken to stand, as is any that has three eyes outside.

    Every other bloom that the fight touches is part of it, and so are that bloom's liberties.
    """
    blooms, empty = bloom_finder(board.size), board.everywhere ^ sum(owners) ^ sum(attackers)
    own_living, living = living_mask(board, *owners), living_mask(board, *attackers)
    walls = [(bloom, halo) for stones in (*owners, *attackers) for bloom, halo, _ in blooms(stones)]
    walls = [(bloom, halo) for bloom, halo in walls if bloom & (own_living | sum(attackers)) and not bloom & marks]

    def stands(bloom: int, halo: int, outside: int) -> bool:
        side = own_living if bloom & own_living else living
        if bloom & side and sum(not eye & ~outside for eye in eye_masks(board, halo, side)) >= EYES_TO_LIVE:
            return True
        liberties = halo & empty & outside
        has_room = liberties.bit_count() >= FENCE_LIBERTIES and board.flood(liberties, empty).bit_count() >= FENCE_ROOM
        return has_room and not bloom & own_living

    while True:
        spaces = board.flood(marks, board.everywhere ^ sum(bloom for bloom, _ in walls))
        if (spaces & empty).bit_count() > MOST_EMPTY:
            raise NotShutIn(
                tr(
                    "I could not settle this: the marked stones are not shut in, with at most {most} empty spaces, "
                    "by stones that are safe themselves",
                    most=MOST_EMPTY,
                )
            )
        weak = [(bloom, halo) for bloom, halo in walls if halo & spaces and not stands(bloom, halo, ~spaces)]
        if not weak:
            return Arena(spaces, sum(bloom for bloom, _ in walls))
        walls = [wall for wall in walls if wall not in weak]
