"""Write this folder's data. It uses the internals of commit 10ff7d9, so it runs only with that on PYTHONPATH."""

import os
import shutil
import sys
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from blooms_learn import Game, Position, load_puzzles
from blooms_learn.features.demonstration.shelf import Shelf
from blooms_learn.features.homework.assignment import homework_text, set_homework
from blooms_learn.features.homework.hand_in import HandIn
from blooms_learn.features.homework.kept import keep_tries, remember_homework
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.files.archives import keep_open
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.progress import GameReviewed, HalfWay, Hinted, LessonFinished, StepDone, StreakPuzzle, Try
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.pupils.register import Register

DATA = Path(__file__).resolve().parent / "data"
NOW, WRONG = datetime(2026, 3, 2, 9, tzinfo=UTC), datetime(2036, 1, 1, tzinfo=UTC)


def record_pupils(puzzle):
    register, game = Register(), Game(Position.start(4, 12), ["Yd4", "Tc3 Ke3"])
    for name, lesson in [("\u0130pek", "01-rules"), ("ipek", "02-capture"), ("\u3164", "01-rules")]:
        register.choose(Pupil(name))
        register.store.record(LessonFinished(lesson, time=NOW))
    register.choose(Pupil("Pupil 1"))
    for event in [
        StepDone("02-capture", "d17c65af05", 7, time=NOW),
        Hinted(puzzle.id, time=NOW),
        Try(puzzle.id, "helped", puzzle.themes, puzzle.difficulty, time=WRONG),
        StreakPuzzle(puzzle.id, 2, 3, True, time=NOW),
        HalfWay(puzzle.id, 0, tuple(puzzle.solutions()[:1]), time=NOW),
        Try(puzzle.id, "failed", puzzle.themes, puzzle.difficulty, time=NOW),
        GameReviewed("1", 2, ("rescue",), (31,), time=NOW),
    ]:
        register.store.record(event)
    register.games.save(PlayedGame(game.concede(), level=2, seed=1))
    register.games.save(PlayedGame(game, teaching=True, seed=2))


def record_teaching(puzzles):
    for title in ("Kept", "Removed"):
        shelf = Shelf()
        shelf.save(replace(shelf.open("three-eyes"), title=title))
    shelf.remove(shelf.name)
    homework, hand_in = set_homework("Homework 2", puzzles, True), HandIn(Pupil("Pupil 1"))
    wrong = next(turn for turn in puzzles[0].position.turns() if turn not in puzzles[0].solutions())
    for turn in (wrong, puzzles[0].solutions()[0]):
        hand_in = hand_in.with_turn(homework.keys[0], (turn,))
    remember_homework(homework)
    keep_tries(homework, hand_in)
    keep_open(File("homework.toml", homework_text(homework)))
    classroom = Classroom()
    seat, _secret = classroom.join(classroom.code, "\u2800")
    classroom.give(homework)
    classroom.keep_tries(classroom.round, seat, homework, replace(hand_in, pupil=Pupil(seat.name), id=seat.id))


if __name__ == "__main__":
    if FileKind.PROGRESS.newest_format != 2:
        sys.exit("This records commit 10ff7d9: put a checkout of it on PYTHONPATH.")
    shutil.rmtree(DATA, ignore_errors=True)
    os.environ["BLOOMS_LEARN_DATA"] = str(DATA)
    short = [puzzle for puzzle in load_puzzles() if puzzle.goal.turns == 1][:2]
    record_pupils(short[0])
    record_teaching(short)
