"""Ways to turn, mirror and recolour a board that leave the game the same."""

from dataclasses import dataclass
from itertools import product

from blooms_learn.rules.colours import COLOURS, opponent
from blooms_learn.rules.diagram import stones_from_colours
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn


@dataclass(frozen=True)
class Symmetry:
    """Mirror left to right if `mirrored`, turn by `sixths`, and let Y R T K become the letters of `colours`."""

    sixths: int = 0
    mirrored: bool = False
    colours: str = COLOURS

    def cell(self, cell: tuple[int, int]) -> tuple[int, int]:
        q, r = cell
        if self.mirrored:
            q = -q - r
        for _ in range(self.sixths):
            q, r = -r, q + r
        return q, r

    def space(self, name: str, size: int) -> str:
        board = grid(size)
        return board.name_at[self.cell(board.axial[board.space(name)])]

    def colour(self, colour: str) -> str:
        return self.colours[COLOURS.index(colour)]

    def turn(self, turn: Turn, size: int) -> Turn:
        return Turn((self.colour(colour), self.space(space, size)) for colour, space in turn.stones)

    def position(self, position: Position) -> Position:
        size, to_move, score = position.size, position.to_move, position.score
        moved = {self.space(space, size): self.colour(colour) for space, colour in position.stones.items()}
        if self.colours[0] in "TK":
            to_move, score = opponent(to_move), (score[1], score[0])
        return Position(size, stones_from_colours(size, moved), to_move, score, position.target)

    def inverse(self) -> "Symmetry":
        colours = "".join(COLOURS[self.colours.index(colour)] for colour in COLOURS)
        return Symmetry(self.sixths if self.mirrored else -self.sixths % 6, self.mirrored, colours)


BOARD_SYMMETRIES = tuple(Symmetry(sixths, mirrored) for mirrored, sixths in product((False, True), range(6)))
RECOLOURINGS = ("YRTK", "RYTK", "YRKT", "RYKT", "TKYR", "KTYR", "TKRY", "KTRY")
