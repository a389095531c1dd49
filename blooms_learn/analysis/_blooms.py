"""Blooms as masks, remembered: a search meets the same stones of one colour again and again."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import combinations_with_replacement

from blooms_learn.rules._grid import bits, grid

Bloom = tuple[int, int, int]  # its stones, its halo (every space beside it, empty or not), and how many stones it has
Pair = tuple[int, int]  # a turn: where the mover's first and second colour go, or 0 for no stone

_REMEMBERED = 2048  # for each size of board


@cache
def bloom_finder(size: int) -> Callable[[int], tuple[Bloom, ...]]:
    """A function from the stones of one colour to their blooms."""
    board = grid(size)

    @lru_cache(maxsize=_REMEMBERED)
    def described(bloom: int) -> Bloom:
        return bloom, board.around(bloom), bloom.bit_count()

    @lru_cache(maxsize=_REMEMBERED)
    def blooms(stones: int) -> tuple[Bloom, ...]:
        return tuple(map(described, board.groups(stones)))

    return blooms


def biggest_haul(blooms: Iterable[Bloom], empty: int) -> int:
    """The most stones of `blooms` that one turn can capture, as a mask."""
    weak = [(bloom, halo & empty) for bloom, halo, _ in blooms if (halo & empty).bit_count() <= 2]
    # Two stones fill either both liberties of some bloom, or the last liberty of up to two.
    last = {0, *(liberties for _, liberties in weak if liberties.bit_count() == 1)}
    fillings = {liberties for _, liberties in weak} | {a | b for a, b in combinations_with_replacement(last, 2)}
    hauls = (sum(bloom for bloom, liberties in weak if not liberties & ~filled) for filled in sorted(fillings))
    return max(hauls, key=int.bit_count)


def every_pair(near: int, empty: int) -> Iterable[Pair]:
    """Every turn on the `empty` spaces, those that stay within `near` first."""
    spaces = [*bits(empty & near), *bits(empty & ~near)]
    for index, space in enumerate(spaces):
        for other in (*spaces[:index], 0):
            yield space, other
            yield other, space
