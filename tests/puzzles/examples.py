"""The sample puzzle file, and small tools that the puzzle tests share."""

from blooms_learn import Position, solve
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.files.disk import File
from blooms_learn.puzzles.loader import puzzle_set_from, unproven_puzzles
from tests.support.cases import SAMPLES

SAMPLE = SAMPLES / "puzzles-1.toml"
SAMPLE_TEXT = SAMPLE.read_text(encoding="utf-8")
SAMPLE_PUZZLES = unproven_puzzles(SAMPLE)
CORNER = SAMPLE_PUZZLES[0]


def edited(*changes):
    """The sample's text with each (old, new) pair replaced once."""
    text = SAMPLE_TEXT
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def loaded(content):
    return puzzle_set_from(File("mine.toml", content)).puzzles


def solved(diagram, to_move, goal, score=(0, 0)):
    position = Position.parse(diagram, to_move, score)
    answers = solve(position, goal)
    assert answers
    return Solved(position, goal, answers)
