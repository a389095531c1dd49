"""Working out a puzzle's themes and difficulty."""

from collections.abc import Sequence
from dataclasses import replace

from blooms_learn.puzzles.difficulty import difficulty_of
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.solved import Solved
from blooms_learn.puzzles.themes import themes_of
from blooms_learn.rules.turn import Turn


def tagged(puzzle: Puzzle, solutions: Sequence[Turn] | None = None) -> Puzzle:
    """The puzzle with the themes and difficulty that its solutions show. It is solved unless they are given."""
    solved = Solved(puzzle.position, puzzle.goal, solutions or puzzle.solutions())
    return replace(puzzle, themes=themes_of(solved), difficulty=difficulty_of(solved))
