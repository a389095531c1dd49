"""Ways to turn, mirror and recolour a board that leave the game the same."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

from blooms_learn.rules.colours import COLOURS, opponent
from blooms_learn.rules.diagram import stones_from_colours
from blooms_learn.rules.grid import bits, grid
from blooms_learn.rules.position import Position, stone_masks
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

    def turns(self, turns: Iterable[Turn], size: int) -> tuple[Turn, ...]:
        return tuple(self.turn(turn, size) for turn in turns)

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


def standard_view(position: Position, turn: Turn | None = None, marked: Collection[str] = ()) -> Symmetry:
    """The symmetry that takes every view of a position to the same one, with player 1 to move.

    A search depends on the order of the spaces and colours, so one that must not depend on the view is made there.
    If the position is itself symmetric, the `marked` spaces and then the `turn` choose among its `standard_views`.
    """
    size, views = position.size, standard_views(position)
    if len(views) == 1:
        return views[0]

    def image(view: Symmetry) -> tuple[list[str], Turn | None]:
        return sorted(view.space(space, size) for space in marked), turn and view.turn(turn, size)

    return min(views, key=image)


@lru_cache(maxsize=512)
def standard_views(position: Position) -> tuple[Symmetry, ...]:
    """Every symmetry that puts `position` in its standard view: just one, unless it is symmetric."""
    colourings = RECOLOURINGS[:4] if position.to_move == 1 else RECOLOURINGS[4:]
    stones = [list(bits(mask)) for mask in stone_masks(position)]
    images: dict[tuple[int, ...], list[Symmetry]] = {}
    for way, moved in _moved_bits(position.size).items():
        masks = [sum(map(moved.__getitem__, each)) for each in stones]
        for colours in colourings:
            image = tuple(masks[colours.index(colour)] for colour in COLOURS)
            images.setdefault(image, []).append(Symmetry(way.sixths, way.mirrored, colours))
    return tuple(images[max(images)])


@cache
def _moved_bits(size: int) -> dict[Symmetry, dict[int, int]]:
    bit_of = grid(size).bit_of
    return {way: {bit: bit_of[way.space(name, size)] for name, bit in bit_of.items()} for way in BOARD_SYMMETRIES}
