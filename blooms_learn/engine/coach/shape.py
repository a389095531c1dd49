"""How a stone stands on an open board. The opening is measured, taught and reviewed in these terms."""

from collections.abc import Iterable
from itertools import combinations

from blooms_learn.rules.colours import COLOURS, opponent, owner
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, empty_mask, player_masks, stone_masks

FAR = 3  # steps: there are two spaces or more between
MUCH_ROOM = 3  # spaces


def is_opening(position: Position) -> bool:
    return 2 * len(position.empty) >= len(position.spaces)


def ring(size: int, space: str) -> int:
    """The edge is ring 1, and the centre is ring `size`."""
    q, r = grid(size).axial[space]
    return size - max(abs(q), abs(r), abs(q + r))


def partner(colour: str) -> str:
    return COLOURS[COLOURS.index(colour) ^ 1]


def steps_to(position: Position, space: str, colour: str) -> int | None:
    """From `space` to the nearest other stone of `colour`, up to `FAR`. None if there is no such stone."""
    board = grid(position.size)
    reach = board.bit_of[space]
    if not (stones := stone_masks(position)[COLOURS.index(colour)] & ~reach):
        return None
    for steps in range(1, FAR):
        if (reach := board.spread(reach)) & stones:
            return steps
    return FAR


def is_in_a_clump(position: Position, space: str) -> bool:
    """Whether the stone makes a triangle with two more of its colour."""
    stones = position.stones
    beside = [at for at in position.neighbours(space) if stones.get(at) == stones[space]]
    return any(first in position.neighbours(second) for first, second in combinations(beside, 2))


def ways_to_join(position: Position, space: str) -> tuple[str, ...]:
    """The empty spaces on which one stone would join the bloom on `space` to another."""
    stones, bloom = position.stones, position.bloom(space)
    return tuple(
        gap
        for gap in position.liberties(space)
        if any(stones.get(at) == stones[space] and at not in bloom for at in position.neighbours(gap))
    )


def room(position: Position, player: int, without: Iterable[str] = ()) -> int:
    return room_mask(position, player, without).bit_count()


def room_mask(position: Position, player: int, without: Iterable[str] = ()) -> int:
    """The empty spaces that are nearer to `player`'s stones than to the opponent's, by way of empty spaces.

    The stones on the spaces `without` are left out.
    """
    board = grid(position.size)
    left = empty_mask(position) | board.mask(without)
    own, other = (sum(player_masks(position, each)) & ~left for each in (player, opponent(player)))
    nearer = 0
    while own:
        own, other = board.spread(own) & left, board.spread(other) & left
        nearer, left = nearer | own & ~other, left & ~(own | other)
    return nearer


def enemies_beside(position: Position, space: str) -> int:
    stones = position.stones
    return sum(at in stones and owner(stones[at]) != owner(stones[space]) for at in position.neighbours(space))
