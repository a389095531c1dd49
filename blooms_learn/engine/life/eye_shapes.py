"""Eye shapes as sets of axial cells."""

from collections.abc import Iterable, Sequence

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
    return min(_from_its_corner(map(symmetry.cell, given)) for symmetry in BOARD_SYMMETRIES)


def cells_in_order(eyes: Iterable[Sequence[Cell]]) -> list[Cell]:
    """The cells of `eyes`, in the order in which the atlas numbers them."""
    ordered = []
    for eye in sorted(eyes, key=lambda eye: (len(eye), standard_form(eye))):
        symmetry = min(BOARD_SYMMETRIES, key=lambda each: _from_its_corner(map(each.cell, eye)))
        ordered += sorted(eye, key=symmetry.cell)
    return ordered


def _from_its_corner(cells: Iterable[Cell]) -> EyeShape:
    form = sorted(cells)
    return tuple((q - form[0][0], r - form[0][1]) for q, r in form)


def standard_eyes(eyes: Iterable[Iterable[Cell]]) -> tuple[EyeShape, ...]:
    return tuple(sorted(map(standard_form, eyes), key=lambda shape: (len(shape), shape)))


def is_connected(cells: set[Cell]) -> bool:
    reached = {min(cells)}
    while beyond := border(reached) & cells:
        reached |= beyond
    return reached == cells


def is_ring(shape: EyeShape) -> bool:
    """Whether the shape goes right round a stone. Within seven spaces, it can go round only one."""
    return any(neighbours(cell) <= set(shape) for cell in border(shape))
