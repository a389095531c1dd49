"""A data folder that release 1.0 wrote opens whole."""

import csv
import shutil

import pytest

from blooms_learn.cli import main
from tests.releases.observe import RELEASE, give_name, problems_on, recorded, stones_on, text_of, visit

BOARDS = recorded("stored-boards")
(DEMONSTRATION,) = (f"demonstration.ipynb?open={file.stem}" for file in RELEASE.glob("data/demonstrations/*.toml"))
WORDS = {
    "play.ipynb": ["A game to 12", "level 2", "b1, teal, last turn", "You to play, with yellow and red"],
    "demonstration.ipynb": ["Slide 1 of 2", "First slide"],
    f"{DEMONSTRATION}&slide=1&step=0": ["Comment on the start.", "d4, yellow, triangle", "e3, empty, A"],
    f"{DEMONSTRATION}&slide=1&step=1": ["Comment on the first turn.", "a1, empty, circle"],
    f"{DEMONSTRATION}&slide=1&step=2": ["Comment on the second turn."],
    f"{DEMONSTRATION}&slide=2&step=0": ["Second slide", "Comment on the second slide.", "3 to 4", "target is 9"],
}


@pytest.fixture(autouse=True)
def stored(data_folder):
    shutil.copytree(RELEASE / "data", data_folder)


def check_shown(page, folder, *phrases):
    text = text_of(page)
    assert problems_on(page) == []
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert "damaged" not in text
    assert list(folder.rglob("*damaged*")) == []


def test_the_last_chosen_pupil_has_their_progress(data_folder):
    check_shown(visit("index.ipynb"), data_folder, "Pupil 2", "Continue with lesson 3", "two puzzles solved")
    results = (
        "tried four puzzles",
        "help</h2><p><b>2<",
        "best streak is 2",
        "liberties</span> <small>weak, 2 of 4",
    )
    check_shown(visit("puzzles.ipynb?mode=progress"), data_folder, "Pupil 2", *results)
    # The view of the last try is kept too, or the board would count as turned.
    page = visit("puzzles.ipynb?puzzle=3xfjm4r&view=3")
    check_shown(page, data_folder, "you needed a hint for this one")
    assert "turned or mirrored" not in text_of(page)


def test_the_other_pupil_has_their_progress(data_folder):
    (data_folder / "progress/last-pupil.txt").write_text("Pupil 1\n", "utf-8")
    check_shown(visit("index.ipynb"), data_folder, "Pupil 1", "Continue with lesson 2", "one puzzle solved")
    check_shown(visit("puzzles.ipynb?puzzle=mzpg3cr"), data_folder, "Pupil 1", "you missed this one")


@pytest.mark.parametrize("address", WORDS)
def test_the_game_and_the_demonstration_are_as_they_were_left(address, data_folder):
    page = visit(address)
    check_shown(page, data_folder, *WORDS[address])
    assert stones_on(page) == BOARDS[address]


def test_a_pupil_goes_on_with_the_latest_homework(data_folder):
    page = visit("homework.ipynb")
    give_name(page, "Pupil 1")
    check_shown(page, data_folder, "Homework 1", "Pupil 1 has solved 1 of 3", "1 \N{CHECK MARK}", "2 \N{BALLOT X}")
    assert stones_on(page) == BOARDS["homework.ipynb"]


def test_every_try_at_the_homework_is_marked(data_folder, tmp_path):
    folder, table = data_folder / "homework", tmp_path / "marks.csv"
    (tries,) = folder.glob("*.json")
    assert main(["homework", "mark", str(folder / "latest.toml"), str(tries), "--csv", str(table)]) == 0
    (row,) = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    marks = [row[column] for column in ("Pupil", "Puzzle 1", "Puzzle 2", "Puzzle 3")]
    assert marks == ["Pupil 1", "solved on try 2", "wrong", "not tried"]
