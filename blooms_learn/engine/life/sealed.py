"""Finding the atlas's fights on a real board: blooms that have no liberties but their own empty eyes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from blooms_learn.engine.life.atlas import Status, atlas
from blooms_learn.engine.life.eye_shapes import MOST_SPACES, border, cells_in_order, neighbours, standard_eyes
from blooms_learn.rules.grid import Grid


class Sealed(NamedTuple):
    """`wall` and `vital_points` are masks. The `status` supposes that the stones round the wall are not captured."""

    wall: int
    status: Status
    vital_points: int


def sealed_blooms(board: Grid, colours: Iterable[int], empty: int) -> Iterator[Sealed]:
    for wall in _walls(board, colours, empty):
        inside = board.flood(board.around(wall) & empty, empty)
        if not 0 < inside.bit_count() <= MOST_SPACES or board.around(inside) & ~wall:
            continue
        eyes = [[board.axial[space] for space in board.names(eye)] for eye in board.groups(inside)]
        # At the edge, a space that would be a liberty in the atlas may not touch the wall.
        outer = [cell for eye in eyes for cell in eye if neighbours(cell) & border(eye)]
        entry = atlas().get(standard_eyes(eyes))
        if entry and not board.mask(board.name_at[cell] for cell in outer) & ~board.around(wall):
            spaces = [board.name_at[cell] for cell in cells_in_order(eyes)]
            yield Sealed(wall, entry.status, board.mask(spaces[index] for index in entry.vital_points))


def _walls(board: Grid, colours: Iterable[int], empty: int) -> Iterator[int]:
    """The blooms with no liberty beside another colour. A search asks this of every state."""
    for stones in colours:
        shared = board.spread(board.everywhere ^ empty ^ stones) & empty
        hopeful = stones & ~board.flood(board.spread(shared) & stones, stones)
        yield from board.groups(hopeful)
