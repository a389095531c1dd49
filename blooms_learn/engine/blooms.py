"""Blooms as masks, remembered: a search meets the same stones of one colour again and again."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

from blooms_learn.rules.colours import PLAYER_COLOURS
from blooms_learn.rules.grid import bits, grid
from blooms_learn.rules.position import Position, player_masks, stone_masks
from blooms_learn.rules.turn import Turn, trusted_turn

MaskedBloom = tuple[int, int, int]  # its stones, its halo (every space beside it, empty or not), and its size
Pair = tuple[int, int]  # a turn: where the mover's first and second colour go, or 0 for no stone

_REMEMBERED = 2048  # for each size of board


@cache
def bloom_finder(size: int) -> Callable[[int], tuple[MaskedBloom, ...]]:
    """A function from the stones of one colour to their blooms."""
    board = grid(size)

    @lru_cache(maxsize=_REMEMBERED)
    def described(bloom: int) -> MaskedBloom:
        return bloom, board.around(bloom), bloom.bit_count()

    @lru_cache(maxsize=_REMEMBERED)
    def blooms(stones: int) -> tuple[MaskedBloom, ...]:
        return tuple(map(described, board.groups(stones)))

    return blooms


def biggest_haul(blooms: Iterable[MaskedBloom], empty: int) -> int:
    """The most stones of `blooms` that one turn can capture, as a mask."""
    by_liberties: dict[int, int] = {}
    for bloom, halo, _ in blooms:
        if (liberties := halo & empty).bit_count() <= 2:
            by_liberties[liberties] = by_liberties.get(liberties, 0) | bloom
    # Two stones fill either both liberties of some bloom, or two last liberties, each on its own.
    best = best_alone = 0
    for liberties, stones in by_liberties.items():
        lowest = liberties & -liberties
        if liberties != lowest:
            haul = stones | by_liberties.get(lowest, 0) | by_liberties.get(liberties ^ lowest, 0)
        elif liberties:
            haul = stones | best_alone
            if stones.bit_count() > best_alone.bit_count():
                best_alone = stones
        else:
            continue
        if haul.bit_count() > best.bit_count():
            best = haul
    return best | by_liberties.get(0, 0)


def every_pair(near: int, empty: int) -> Iterator[Pair]:
    """Every turn on the `empty` spaces, those that stay within `near` first."""
    spaces = [*bits(empty & near), *bits(empty & ~near)]
    for index, space in enumerate(spaces):
        for other in (*spaces[:index], 0):
            yield space, other
            yield other, space


def turns_from_pairs(position: Position, pairs: Iterable[Pair]) -> Iterator[Turn]:
    """The mover's turns for `pairs`, less those of two stones if the board is empty."""
    first_colour, second_colour = PLAYER_COLOURS[position.to_move]
    opening, name_of = not any(stone_masks(position)), grid(position.size).name_of
    for first, second in pairs:
        if not second:
            yield trusted_turn((first_colour, name_of[first]))
        elif not first:
            yield trusted_turn((second_colour, name_of[second]))
        elif not opening:
            yield trusted_turn((first_colour, name_of[first]), (second_colour, name_of[second]))


def blooms_of(position: Position, player: int) -> tuple[MaskedBloom, ...]:
    blooms, (first, second) = bloom_finder(position.size), player_masks(position, player)
    return blooms(first) + blooms(second)
