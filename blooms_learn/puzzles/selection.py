"""Choosing puzzles for a worksheet or for homework."""

from collections.abc import Sequence
from random import Random

from blooms_learn.errors import BloomsError, whole_number
from blooms_learn.puzzles.difficulty import EASIEST, HARDEST
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.topics import topic_named

USUAL_COUNT = 6


def select_puzzles(
    puzzles: Sequence[Puzzle],
    theme: str = "",
    difficulty: int | None = None,
    count: int | None = None,
    seed: int | None = None,
) -> tuple[Puzzle, ...]:
    """Those that match, in their own order; or, with `count`, at most so many at random, the easiest first."""
    if theme:
        puzzles = list(filter(topic_named(theme).covers, puzzles))
    if difficulty is not None:
        whole_number(difficulty, "the difficulty", EASIEST, HARDEST)
        puzzles = [puzzle for puzzle in puzzles if puzzle.difficulty == difficulty]
    if not puzzles:
        raise BloomsError("no puzzle has that theme and difficulty: try another, or any")
    if count is None:
        return tuple(puzzles)
    drawn = Random(seed).sample(puzzles, min(whole_number(count, "the number of puzzles", 1), len(puzzles)))
    return tuple(sorted(drawn, key=lambda puzzle: puzzle.difficulty or 0))
