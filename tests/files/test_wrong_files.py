"""Each kind of file, opened in each place where it does not belong."""

import re
import tracemalloc
from functools import partial

import pytest

from blooms_learn import BloomsError
from blooms_learn.features.demonstration.sources import read_anything
from blooms_learn.features.homework.assignment import homework_notebook, read_homework
from blooms_learn.features.homework.hand_in import read_hand_in
from blooms_learn.files.disk import File
from blooms_learn.files.opening import text_of
from blooms_learn.pupils.progress import read_progress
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
    "homework": (read_homework, {"homework", "a puzzle file", "a notebook"}),
    "progress": (read_progress, {"a progress file"}),
    "puzzles": (puzzle_set_from, {"a puzzle file"}),
    "tries": (partial(read_hand_in, homework=HOMEWORK), {"a pupil's tries"}),
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("kind", FILES)
def test_a_file_is_read_where_it_belongs_and_named_everywhere_else(kind, reader):
    read, takes = READERS[reader]
    if kind in takes:
        assert read(File("upload", FILES[kind]))
    else:
        with pytest.raises(BloomsError, match=f"^upload: this is not .*, but {kind}; .*$"):
            read(File("upload", FILES[kind]))


def test_homework_copied_from_a_web_page_reads_like_the_file():
    assert read_homework(File("pasted", f"\n```toml\n{FILES['homework']}```\n")) == HOMEWORK


@pytest.mark.parametrize("heading", ["[[puzzles]]", "[Puzzle]", "  [[ PUZZLE ]]"])
@pytest.mark.parametrize(
    ("reader", "kind"), [("puzzles", "a puzzle file"), ("homework", "homework"), ("demonstration", "a demonstration")]
)
def test_every_format_forgives_the_same_slips(reader, kind, heading):
    read, clean = READERS[reader][0], FILES[kind]
    typed = re.sub(r'"([^"\n]+)"', "\u201c\\1\u201d", clean.replace("[[puzzle]]", heading)).replace("= true", "= Yes")
    assert read(File("upload", f"```\n{typed}```".encode("utf-16"))) == read(File("upload", clean))


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(("lines", "cause"), [(10_000_000, "limit of 1,000,000 lines"), (200_000, "upload: ")])
def test_a_flood_of_short_lines_is_refused_in_little_memory(reader, lines, cause):
    read, file = READERS[reader][0], File("upload", b"\xe9\n" * lines)
    text_of(file.content[:1000])  # chardet loads its tables once
    tracemalloc.start()
    try:
        with pytest.raises(BloomsError, match=cause):
            read(file)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
