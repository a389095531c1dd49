"""Eye shapes as sets of axial cells."""

from collections.abc import Iterable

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
