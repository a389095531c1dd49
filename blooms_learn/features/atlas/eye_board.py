"""A set of eyes laid out on a real board, with one yellow bloom filling all the rest as their wall."""

from collections.abc import Sequence
from itertools import count

from blooms_learn.engine.life.eye_game import EMPTY, Filling, Placement
from blooms_learn.engine.life.eye_shapes import Cell, EyeShape, border
from blooms_learn.rules.colours import COLOURS
from blooms_learn.rules.diagram import stones_from_colours
from blooms_learn.rules.grid import SMALLEST_SIDE, grid
from blooms_learn.rules.position import Position, empty_mask, stone_masks
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES
from blooms_learn.rules.turn import Turn

_NO_TARGET = 1000


class EyeBoard:
    """`cells` and `spaces` say where the eyes' spaces lie, in the order in which an `EyeGame` numbers them."""

    def __init__(self, eyes: Sequence[EyeShape]) -> None:
        self.size, self.cells = next((size, cells) for size in count(SMALLEST_SIDE) if (cells := _fitted(eyes, size)))
        self.spaces = [grid(self.size).name_at[cell] for cell in self.cells]

    def position(self, filling: Filling, to_move: int) -> Position:
        """Built without the usual checks: here a side that has nowhere to play may play elsewhere."""
        stones = dict.fromkeys(grid(self.size).bit_of.keys() - self.spaces, "Y")
        stones |= {space: COLOURS[held - 1] for space, held in zip(self.spaces, filling, strict=True) if held != EMPTY}
        return Position(self.size, stones_from_colours(self.size, stones), to_move, (0, 0), _NO_TARGET)

    def after_the_fall(self, filling: Filling) -> Position:
        """The board once the attacker has captured the wall, and any of the defender's stones that are fenced too."""
        fenced, board = self.position(filling, 1), grid(self.size)
        yellow, red, teal, black = stone_masks(fenced)
        yellow, red = (stones ^ board.fenced(stones, empty_mask(fenced)) for stones in (yellow, red))
        return Position(self.size, (yellow, red, teal, black), 1, (0, 0), _NO_TARGET)

    def placement(self, turn: Turn | None) -> Placement:
        stones = turn.stones if turn else ()
        return tuple((COLOURS.index(colour) + 1, self.spaces.index(space)) for colour, space in stones)

    def turn(self, placement: Placement) -> Turn | None:
        return Turn((COLOURS[colour - 1], self.spaces[space]) for colour, space in placement) if placement else None


def _fitted(eyes: Sequence[EyeShape], size: int) -> list[Cell]:
    """The eyes' cells, clear of the edge and of each other, and near the middle; none if they do not fit."""
    free = set(grid(size - 1).name_at)
    places: dict[int, list[Cell]] = {}
    for number in sorted(range(len(eyes)), key=lambda number: -len(eyes[number])):
        forms = [[symmetry.cell(cell) for cell in eyes[number]] for symmetry in BOARD_SYMMETRIES]
        moved = (
            [(q + to_q - form[0][0], r + to_r - form[0][1]) for q, r in form]
            for form in forms
            for to_q, to_r in sorted(free)
        )
        fitting = [cells for cells in moved if free.issuperset(cells)]
        if not fitting:
            return []
        # With company to come, the first eye leaves the middle free.
        middle = -2 if len(eyes) > 1 and not places else 0
        places[number] = min(fitting, key=lambda cells: sum((2 * q + r - middle) ** 2 + 4 * r * r for q, r in cells))
        free -= {*places[number], *border(places[number])}
    return [cell for number in range(len(eyes)) for cell in places[number]]
