"""Eye shapes as sets of axial cells, and the list of all that there are."""

from collections.abc import Iterable, Iterator
from functools import cache

from blooms_learn.rules.symmetry import BOARD_SYMMETRIES

Cell = tuple[int, int]
EyeShape = tuple[Cell, ...]

MOST_SPACES = 7  # in all the eyes of one wall

_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def neighbours(cell: Cell) -> set[Cell]:
    return {(cell[0] + q, cell[1] + r) for q, r in _STEPS}


def border(cells: Iterable[Cell]) -> set[Cell]:
    """The cells beside `cells` and outside them."""
    inside = set(cells)
    return {other for cell in inside for other in neighbours(cell)} - inside


def standard_form(cells: Iterable[Cell]) -> EyeShape:
    """The one form that a shape has however it is moved, turned or mirrored."""
    given = list(cells)
    forms = (sorted(map(symmetry.cell, given)) for symmetry in BOARD_SYMMETRIES)
    return min(tuple((q - form[0][0], r - form[0][1]) for q, r in form) for form in forms)


def standard_order(shapes: Iterable[EyeShape]) -> tuple[EyeShape, ...]:
    return tuple(sorted(shapes, key=lambda shape: (len(shape), shape)))


def is_connected(cells: set[Cell]) -> bool:
    reached = {min(cells)}
    while beyond := border(reached) & cells:
        reached |= beyond
    return reached == cells


def is_ring(shape: EyeShape) -> bool:
    """Whether the shape goes right round a stone. Within seven spaces, it can go round only one."""
    return any(neighbours(cell) <= set(shape) for cell in border(shape))


def eye_sets(spaces: int, smallest: EyeShape = ()) -> Iterator[tuple[EyeShape, ...]]:
    """Every set of eyes with `spaces` in all, in standard form and order, and without rings."""
    if not spaces:
        yield ()
    for size in range(1, spaces + 1):
        for shape in _shapes(size):
            if (size, shape) >= (len(smallest), smallest) and not is_ring(shape):
                yield from ((shape, *rest) for rest in eye_sets(spaces - size, shape))


@cache
def _shapes(size: int) -> list[EyeShape]:
    if size == 1:
        return [((0, 0),)]
    return sorted({standard_form((*shape, cell)) for shape in _shapes(size - 1) for cell in border(shape)})
