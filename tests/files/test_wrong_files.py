"""Each kind of file, opened in each place where it does not belong."""

import pytest

from blooms_learn import BloomsError
from blooms_learn.features.demonstration.sources import read_anything
from blooms_learn.features.homework.assignment import read_homework
from blooms_learn.features.homework.hand_in import read_hand_in
from blooms_learn.features.homework.notebook import homework_notebook
from blooms_learn.pupils.progress_file import read_progress
from blooms_learn.puzzles.loader import puzzle_set_from
from blooms_learn.records.games import read_game
from tests.features.homework.homework_class import HOMEWORK
from tests.support.cases import SAMPLES

FILES = {
    "a demonstration": (SAMPLES / "demonstration-1.toml").read_text(),
    "a game of Blooms": (SAMPLES / "game-1.txt").read_text(),
    "homework": (SAMPLES / "homework-1.toml").read_text(),
    "a progress file": (SAMPLES / "progress-1.json").read_text(),
    "a puzzle file": (SAMPLES / "puzzles-1.toml").read_text(),
    "a pupil's tries": (SAMPLES / "tries-1.json").read_text(),
    "a notebook": homework_notebook(HOMEWORK),
}
# Each reader, and the kinds that it takes.
READERS = {
    "demonstration": (read_anything, {"a demonstration", "a puzzle file", "a game of Blooms"}),
    "game": (read_game, {"a game of Blooms"}),
    "homework": (read_homework, {"homework", "a puzzle file"}),
    "progress": (lambda text, name: read_progress(text.encode(), name), {"a progress file"}),
    "puzzles": (puzzle_set_from, {"a puzzle file"}),
    "tries": (lambda text, name: read_hand_in(text.encode(), name, HOMEWORK), {"a pupil's tries"}),
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("kind", FILES)
def test_a_file_is_read_where_it_belongs_and_named_everywhere_else(kind, reader):
    read, takes = READERS[reader]
    if kind in takes:
        assert read(FILES[kind], "upload")
    else:
        with pytest.raises(BloomsError, match=f"^upload: this is not .*, but {kind}; .*$"):
            read(FILES[kind], "upload")


def test_homework_copied_from_a_web_page_reads_like_the_file():
    assert read_homework(f"\n```toml\n{FILES['homework']}```\n", "pasted") == HOMEWORK
