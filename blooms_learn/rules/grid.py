"""The hexagonal board as bits of an integer.

Bit `row * width + column` is a space, with row 0 at the bottom. Each row starts half a space left of the one below, so
a space's neighbours lie 1, `width` and `width + 1` bits away on either side. One column is never used: it keeps a shift
from wrapping into the next row. Rising bits run a1, a2, ... b1, b2, ...
"""

from collections.abc import Iterable, Iterator
from functools import cache
from string import ascii_lowercase

from blooms_learn.errors import BloomsError, quoted, whole_number
from blooms_learn.language import tr

SMALLEST_SIDE, LARGEST_SIDE = 3, 10
_THE_SIDE = tr("the side of the board")


def bits(mask: int) -> Iterator[int]:
    """Each set bit of `mask` as a mask of its own, lowest first."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


class Grid:
    """The spaces of a board of one size. A "mask" is a set of them."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.width = 2 * size
        self.rows: list[list[str]] = []  # from the bottom
        self.bit_of: dict[str, int] = {}
        self.axial: dict[str, tuple[int, int]] = {}  # (q, r) from the centre; q runs right, and r up and right
        reach = size - 1
        for row in range(2 * size - 1):
            self.rows.append([])
            for number, column in enumerate(range(max(0, row - reach), min(2 * reach, row + reach) + 1), start=1):
                name = f"{ascii_lowercase[row]}{number}"
                self.rows[row].append(name)
                self.bit_of[name] = 1 << (row * self.width + column)
                self.axial[name] = (column - row, row - reach)
        self.name_of = {bit: name for name, bit in self.bit_of.items()}
        self.name_at = {cell: name for name, cell in self.axial.items()}
        self.everywhere = sum(self.name_of)
        self.neighbours = {bit: self.around(bit) for bit in self.name_of}

    def space(self, name: object) -> str:
        """The name of a space as it is printed, from the name as somebody typed it."""
        tidy = name.strip().lower() if isinstance(name, str) else ""
        if tidy not in self.bit_of:
            if isinstance(name, tuple | list):
                raise BloomsError(f"{quoted(name)} is not one space: for a bloom, give any of its spaces, as bloom[0]")
            shown = tidy if tidy.isalnum() and len(tidy) < 6 else quoted(name)
            raise BloomsError(tr("{space} is not a space on a board of side {side}", space=shown, side=self.size))
        return tidy

    def mask(self, names: Iterable[str]) -> int:
        return sum({self.bit_of[self.space(name)] for name in names})

    def names(self, mask: int) -> tuple[str, ...]:
        return tuple(self.name_of[bit] for bit in bits(mask))

    def spread(self, mask: int) -> int:
        """`mask` and every space beside it."""
        mask |= mask << 1
        mask |= mask << self.width
        return (mask | mask >> self.width + 1) & self.everywhere

    def around(self, mask: int) -> int:
        """The spaces beside `mask` and outside it."""
        return self.spread(mask) & ~mask

    def flood(self, seed: int, within: int) -> int:
        """The parts of `within` that are connected to `seed`, which lies inside it."""
        width, diagonal = self.width, self.width + 1
        while seed != within:
            grown = seed | seed << 1
            grown |= grown << width
            grown = (grown | grown >> diagonal) & within
            if grown == seed:
                break
            seed = grown
        return seed

    def groups(self, mask: int) -> Iterator[int]:
        """The connected parts of `mask`: for the stones of one colour, its blooms."""
        while mask:
            group = self.flood(mask & -mask, mask)
            yield group
            mask ^= group

    def fenced(self, stones: int, empty: int) -> int:
        """Those of `stones`, all of one colour, whose bloom has no liberty."""
        return stones ^ self.flood(stones & self.spread(empty), stones)


@cache
def grid(size: int) -> Grid:
    return Grid(size)


def checked_size(size: object) -> int:
    return whole_number(size, _THE_SIDE, SMALLEST_SIDE, LARGEST_SIDE)
