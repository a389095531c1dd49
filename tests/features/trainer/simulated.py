"""A made-up library and a made-up learner, for the trainer's tests and for benchmarks/trainer_adapting.py."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count, product
from random import Random
from statistics import NormalDist

from blooms_learn import Capture, Position, Puzzle
from blooms_learn.features.trainer.modes import Practice
from blooms_learn.features.trainer.trainer import Trainer
from blooms_learn.pupils.progress import Progress
from blooms_learn.pupils.pupil import GUEST
from blooms_learn.puzzles.ratings import puzzle_rating

POSITION = Position.parse("""
      Y T .
     . . . .
    . . . . .
     . . . R
      . K .
""")
GOAL = Capture(marked=["e2"], turns=2)
THEME_IDS = ("last-liberties", "escape", "net", "cut", "throw-in")
NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC)


def made_up_library(each=20):
    """Labels on one position: picking reads nothing else."""
    labels = product(THEME_IDS, range(1, 6), range(each))
    return [Puzzle(f"{theme}-{level}-{n}", POSITION, GOAL, "", (theme,), level) for theme, level, n in labels]


class MemoryStore:
    pupil = GUEST

    def __init__(self):
        self.progress = Progress()

    def load(self):
        return self.progress

    def record(self, event):
        self.progress = self.progress.with_events([event])


def new_trainer(library, mode=None, seed=1, store=None, start=NEW_YEAR):
    """Its clock moves on a second whenever it is read."""
    times = (start + timedelta(seconds=second) for second in count())
    return Trainer(library, store or MemoryStore(), mode or Practice(), Random(seed), times.__next__)


@dataclass
class Learner:
    """Solves half the puzzles of difficulty `ability`. The curve is a normal one, unlike the trainer's own model."""

    ability: float
    weak_theme: str = ""

    def chance(self, puzzle):
        return NormalDist().cdf(self.ability - puzzle.difficulty - 2 * (self.weak_theme in puzzle.themes))

    def train(self, trainer, puzzles, seed=1):
        """The showings of so many puzzles, each with its result."""
        random, showings = Random(-seed), []
        for _ in range(puzzles):
            trainer.judged("solved" if random.random() < self.chance(trainer.showing.original) else "failed")
            showings.append(trainer.showing)
            trainer.go_on()
        return showings


class RatedLearner(Learner):
    """Its `ability` is a true rating, in every skill, and is 400 less at its weak theme."""

    def chance(self, puzzle):
        rating = puzzle_rating(puzzle.id, puzzle.difficulty) + 400 * (self.weak_theme in puzzle.themes)
        return 1 / (1 + 10 ** ((rating - self.ability) / 400))
