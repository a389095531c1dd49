"""A sample of homework, and the files of pupils who have tried it."""

from blooms_learn.features.homework.assignment import read_homework
from blooms_learn.features.homework.hand_in import HandIn, hand_in_file
from blooms_learn.files.disk import File, file_at
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.rules.game import Game
from tests.support.cases import SAMPLES

HOMEWORK = read_homework(file_at(SAMPLES / "homework-1.toml"))


def best_line(puzzle):
    """A whole solution against the engine's replies, ending with the pupil's last turn."""
    first = puzzle.solutions()[0]
    line = (first, *puzzle.check(first).line)[: 2 * puzzle.goal.turns]  # a siege is played out further
    return line[: len(line) - 1 + len(line) % 2]


def handed_in(pupil, tries, homework=HOMEWORK):
    """The file of a pupil who played `tries`, which are written for the boards as they were set."""
    hand_in = HandIn(Pupil(pupil))
    for number, lines in tries.items():
        position = homework.puzzles[number - 1].position
        for line in lines:
            turns = Game(position, line.split("/") if isinstance(line, str) else line).turns
            hand_in = hand_in.with_turn(homework.keys[number - 1], turns)
    name, text = hand_in_file(homework, hand_in)
    return File(name, text.encode())
