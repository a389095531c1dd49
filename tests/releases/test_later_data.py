"""A data folder that commit 10ff7d9 wrote opens whole."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from blooms_learn.features.demonstration.shelf import Shelf
from blooms_learn.features.homework.assignment import read_homework
from blooms_learn.features.homework.kept import kept_tries, latest_homework
from blooms_learn.features.homework.marking import mark_files
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.trainer.picker import due_puzzles
from blooms_learn.files.archives import kept_open
from blooms_learn.files.disk import file_at
from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.pupils.register import Register

DATA = Path(__file__).parent / "10ff7d9/data"


@pytest.fixture(autouse=True)
def stored(data_folder):
    shutil.copytree(DATA, data_folder)
    yield
    assert list(data_folder.rglob("*damaged*")) == []


def test_every_pupil_has_their_own_progress(data_folder):
    register, lessons = Register(data_folder), {}
    for pupil in register.everyone()[1:]:
        register.choose(pupil)
        lessons[pupil.name] = sorted(register.store.load().lessons)
    assert lessons == {"\u0130pek": ["01-rules"], "ipek": ["02-capture"], "\u3164": ["01-rules"], "Pupil 1": []}


def test_events_that_a_wrong_clock_dated_keep_their_order_and_spoil_no_new_one(data_folder):
    now, register = datetime(2026, 4, 1, tzinfo=UTC), Register(data_folder)
    register.store.record(Try("new", "failed", time=now))
    progress = Register(data_folder).store.load()
    kinds = ["StepDone", "Hinted", "Try", "StreakPuzzle", "HalfWay", "Try", "GameReviewed", "Try"]
    assert ([type(event).__name__ for event in progress.events], progress.events[-1].time) == (kinds, now)
    assert due_puzzles(progress.tries, now) == [progress.tries[0].puzzle]


def test_the_games_and_demonstrations_are_there(data_folder):
    games = {saved.played.seed: saved.played for saved in Register(data_folder).games}
    assert {seed: (it.level, it.teaching, len(it.game.turns), it.game.conceded) for seed, it in games.items()} == {
        1: (2, False, 2, 1),
        2: (None, True, 2, None),
    }
    shelf = Shelf(data_folder)
    kept, (removed,) = shelf.open(shelf.latest()), shelf.removed()
    shelf.bring_back(removed)
    assert (kept.title, shelf.open(removed).title, shelf.open(removed).slides) == ("Kept", "Removed", kept.slides)


def test_the_homework_and_its_tries_are_there(data_folder):
    homework, (opened,) = latest_homework(data_folder), data_folder.glob("opened/*.zip")
    assert read_homework(*kept_open(data_folder, opened.stem)) == homework
    assert len(kept_tries(data_folder, homework, Pupil("Pupil 1")).turns) == 2
    (row,) = mark_files(homework, map(file_at, DATA.glob("homework/*.json"))).rows
    assert [str(mark) for mark in row.marks] == ["solved on try 2", "not tried"]


def test_the_class_goes_on(data_folder):
    classroom = Classroom(data_folder)
    (seat,) = classroom.pupils
    assert (seat.name, len(classroom.tries(*classroom.sets, seat).turns), classroom.keeper.trouble) == ("\u2800", 2, "")
