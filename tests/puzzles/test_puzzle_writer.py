import tomllib
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from blooms_learn import BloomsError, load_puzzles
from blooms_learn.files.disk import File
from blooms_learn.puzzles.file import add_puzzle, puzzles_text
from blooms_learn.puzzles.loader import puzzle_set_from
from tests.puzzles.examples import CORNER, SAMPLE_PUZZLES, SAMPLE_TEXT, loaded


def test_every_kind_of_goal_comes_back_as_it_was_written_and_no_answer_is():
    text = puzzles_text(SAMPLE_PUZZLES)
    assert loaded(text) == SAMPLE_PUZZLES
    assert ["solution" in table for table in tomllib.loads(text)["puzzle"]] == [False] * 5


def test_the_board_looks_like_a_board():
    assert f'board = """\n{CORNER.position}\n"""' in puzzles_text([CORNER])


@given(st.text())
@example('"""\n[[puzzle]]\n# \\ $x$ \u201cquoted\u201d')
@example(" no-break\u00a0space, \u200b, \r\n, \x7f, \x00, \U0001f338\x1a")
def test_a_title_comes_back_whatever_it_holds(title):
    puzzle = replace(CORNER, title=title)
    found = puzzle_set_from(File("mine.toml", puzzles_text([puzzle], title).encode()))
    assert (found.title, found.puzzles) == (title, (puzzle,))


def test_adding_starts_a_file_if_there_is_none(tmp_path):
    add_puzzle(tmp_path / "new.toml", CORNER)
    assert load_puzzles(tmp_path / "new.toml") == (CORNER,)


def test_adding_keeps_what_was_typed_and_finds_a_free_id(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(SAMPLE_TEXT + "# no line end", encoding="utf-16")
    added = [add_puzzle(file, replace(CORNER, title=title)) for title in ("Again", "Once more")]
    assert [puzzle.id for puzzle in added] == ["corner-2", "corner-3"]
    assert file.read_text(encoding="utf-8").startswith(SAMPLE_TEXT + "# no line end\n")
    assert load_puzzles(file) == (*SAMPLE_PUZZLES, *added)


def test_the_same_puzzle_is_not_added_twice(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(SAMPLE_TEXT)
    assert add_puzzle(file, replace(CORNER, id="other")) == CORNER
    assert file.read_text() == SAMPLE_TEXT


@pytest.mark.parametrize("text", ["Dear diary", "format = 3", "[project]\nname = 'x'", "puzzle = []", 'x = """open'])
def test_a_file_that_cannot_take_a_puzzle_is_left_alone(tmp_path, text):
    file = tmp_path / "other.toml"
    file.write_text(text)
    with pytest.raises(BloomsError, match=r"other\.toml"):
        add_puzzle(file, CORNER)
    assert file.read_text() == text
