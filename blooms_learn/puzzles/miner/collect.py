"""The last stage: keeping the puzzles that are new, each in the file as soon as it is found."""

from collections.abc import Hashable
from functools import cache

from blooms_learn.engine.solver.goals import Best
from blooms_learn.files.disk import PathLike
from blooms_learn.puzzles.file import append_puzzle, entries_so_far
from blooms_learn.puzzles.loader import load_puzzles
from blooms_learn.puzzles.puzzle import Puzzle, puzzle_id
from blooms_learn.rules.colours import owner
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import empty_mask
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES


class MinedFile:
    """A puzzle file that takes no puzzle which it, or the library, has already."""

    def __init__(self, path: PathLike) -> None:
        self._path = path
        self.added = 0
        entries = entries_so_far(path)
        self._ids = {entry.id.casefold() for entry in entries} | {puzzle.id for puzzle in load_puzzles()}
        self._shapes = {shape_of(entry.puzzle) for entry in entries if entry.puzzle} | _shapes_in_the_library()

    def add(self, puzzle: Puzzle) -> bool:
        """Whether the puzzle was new."""
        shape = shape_of(puzzle)
        if puzzle.id in self._ids or shape in self._shapes:
            return False
        append_puzzle(self._path, puzzle)
        self._ids.add(puzzle.id)
        self._shapes.add(shape)
        self.added += 1
        return True


@cache
def _shapes_in_the_library() -> frozenset[Hashable]:
    return frozenset(map(shape_of, load_puzzles()))


def shape_of(puzzle: Puzzle) -> Hashable:
    """The marked stones, their liberties and what touches those, however turned and wherever on the board.

    Two puzzles of one shape feel like the same puzzle, whatever lies farther off.
    """
    position, board = puzzle.position, grid(puzzle.position.size)
    if isinstance(puzzle.goal, Best):  # which is about the whole board, and the score
        return puzzle_id(position), position.score[:: 1 if position.to_move == 1 else -1]
    if not puzzle.goal.marked:
        return puzzle_id(position)
    marked = board.mask(puzzle.goal.marked)
    near = board.names(board.spread(marked | board.spread(marked) & empty_mask(position)))
    mover = position.to_move
    sides = {space: "own" if owner(colour) == mover else "other" for space, colour in position.stones.items()}
    sides |= dict.fromkeys(puzzle.goal.marked, "marked")
    cells = [(board.axial[space], sides.get(space, "empty")) for space in near]
    views = ([(symmetry.cell(cell), side) for cell, side in cells] for symmetry in BOARD_SYMMETRIES)
    return type(puzzle.goal).__name__, min(map(_from_its_corner, views))


def _from_its_corner(cells: list[tuple[tuple[int, int], str]]) -> tuple[tuple[int, int, str], ...]:
    (left, bottom), _ = min(cells)
    return tuple(sorted((q - left, r - bottom, side) for (q, r), side in cells))
