from dataclasses import dataclass, field
from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blooms_learn import BloomsError
from blooms_learn.files.disk import LARGEST_FILE, File, file_at, write_whole
from blooms_learn.files.kinds import FileKind, NewerFormat
from blooms_learn.files.old_formats import in_newest_format
from blooms_learn.files.opening import opened
from blooms_learn.files.syntax import parse_json, parse_toml
from blooms_learn.files.tables import read_table
from blooms_learn.puzzles.loader import unproven_set
from tests.support.cases import SAMPLES

PUZZLES = (SAMPLES / "puzzles-1.toml").read_text()


def read(data):
    with opened(File("a.txt", data), FileKind.PUZZLES) as content:
        return content.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_was_saved(encoding, line_end):
    assert read(f"title\u00a0= café{line_end}x = 1{line_end}".encode(encoding)) == "title = café\nx = 1\n"


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        *((title, "cp1252") for title in ["Søren", "François", "Åsa", "Hélène", "£5", "Zoë\u2019s net", "Größe"]),
        ("Łapanie kamieni żółtych", "cp1250"),
    ],
)
def test_one_title_in_a_long_file_is_enough_to_show_its_encoding(title, encoding):
    text = PUZZLES.replace("One of each", title)
    assert title in text
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize(("title", "encoding"), [("Захват в два хода", "cp1251"), ("二手で取る練習", "cp932")])
def test_two_titles_show_another_script(title, encoding):
    text = PUZZLES.replace("One of each", title).replace("In the corner", title)
    assert read(text.encode(encoding)) == text


def test_utf_8_is_known_however_late_its_first_accent_comes():
    text = PUZZLES * 500 + "# Zoë"
    assert read(text.encode()) == text


@pytest.mark.parametrize("dot", "\N{MIDDLE DOT}\N{BULLET}")
def test_a_diagram_of_a_word_processors_dots_is_read_in_utf_8_and_never_as_another_board(dot):
    text, clean = PUZZLES.replace(" .", f" {dot}"), unproven_set(File("a.toml", PUZZLES))
    assert unproven_set(File("a.toml", text.encode())) == clean
    with pytest.raises(BloomsError, match="a space is Y, R, T, K or a dot"):
        unproven_set(File("a.toml", text.encode("cp1252")))


def test_a_file_may_end_with_the_mark_of_dos():
    assert read(PUZZLES.encode() + b"\x1a") == PUZZLES


def test_only_the_fence_round_a_file_is_taken_away():
    inside = '\ntitle = """\n```python\nx\n```\n"""\n'
    assert read(f"\n```toml{inside}```\n") == f"\n{inside}"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"%PDF-1.4", "a PDF"), (b"PK\x03\x04", "zip archive"), (b"abcdef\0", "not a text file")],
)
def test_a_file_of_another_kind_is_named(data, cause):
    with pytest.raises(BloomsError, match=f"a.txt: .*{cause}"):
        read(data)


def test_a_file_over_the_limit_is_refused():
    with pytest.raises(BloomsError, match="limit of 20 MB"):
        read(b" " * (LARGEST_FILE + 1))


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(BloomsError, match="no such file"):
        file_at(tmp_path / "gone")
    with pytest.raises(BloomsError, match="a folder, not a file"):
        file_at(tmp_path)


def test_curly_quotes_work_as_quotes_and_stay_inside_a_title():
    text = 'id = \u201cone\u201d\ntitle = "The \u201cnet\u201d"\nmarked = [\u201cd4\u201d, \u201ce5\u201d]'
    assert parse_toml(text) == {"id": "one", "title": "The \u201cnet\u201d", "marked": ["d4", "e5"]}


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (parse_toml, "a = 1\ngoal = capture", "line 2 .*text needs quotes"),
        (parse_toml, "a = 1\na = 2\n", "line 2 .*given twice"),
        (parse_toml, 'board = """\n...', "ends too soon"),
        (parse_toml, "a = " + "[" * 5000, "nests values"),
        (parse_toml, "a." * 100_000 + "a = 1", "nests values"),
        (parse_json, '{"a": fal', "cut off"),
        (parse_json, "[" * 60 + "]" * 60, "nests values"),
        (parse_json, "9" * 5000, "too long"),
        (parse_json, '{"a": [1, ]}', "line 1, .*comma"),
        (parse_json, " ", "empty"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_broken_syntax_is_explained(parse, text, cause):
    with pytest.raises(BloomsError, match=cause):
        parse(text)


@settings(max_examples=300)
@given(st.binary() | st.text('ab=[]{}"\u201c\u201d.,:1\n #').map(str.encode), st.sampled_from([parse_json, parse_toml]))
def test_any_bytes_are_read_or_refused_by_name(data, parse):
    try:
        with opened(File("sample", data), FileKind.GAME) as content:
            parse(content.text)
    except BloomsError as refusal:
        assert str(refusal).startswith("sample")


@dataclass
class Sample:
    to_move: Annotated[int, range(1, 3)]
    marked: list[str] = field(default_factory=list)
    id: str = ""
    shown: bool = False


def test_keys_and_values_are_read_as_people_type_them():
    assert read_table({"To Move": "2", "MARKED": "d4", "id": 7, "shown": "Yes"}, Sample) == Sample(2, ["d4"], "7", True)


@pytest.mark.parametrize(
    ("table", "causes"),
    [
        ({"to_mvoe": 2}, ["unknown key 'to_mvoe'; did you mean 'to_move'?", "'to_move' is missing"]),
        ({"to_move": True}, ["'to_move' must be a whole number, not True"]),
        (
            {"to_move": 3, "marked": ["d4", []], "shown": "perhaps"},
            [
                "'to_move' must be a whole number from 1 to 2, not 3",
                "each of 'marked' must be text in quotes, not []",
                "'shown' must be true or false, not 'perhaps'",
            ],
        ),
        ({"to_move": 1, "To-Move": 2}, ["the key 'to_move' is given twice"]),
        (7, ["this must be a table of named values, not 7"]),
    ],
)
def test_every_fault_in_a_table_is_named_once_with_its_cause(table, causes):
    with pytest.raises(BloomsError) as refusal:
        read_table(table, Sample)
    assert str(refusal.value).split("\n") == causes


def test_a_newer_format_is_refused_before_its_keys_are_looked_at():
    with pytest.raises(NewerFormat, match="format 3, newer than"):
        in_newest_format({"format": 3, "anything": 0}, FileKind.PUZZLES)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    write_whole(tmp_path / "a.txt", "old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(BloomsError, match="No space left"):
        write_whole(tmp_path / "a.txt", "new")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a.txt": "old"}


def test_a_key_that_json_repeats_is_refused_and_not_dropped():
    with pytest.raises(BloomsError, match="the key 'events' is given twice"):
        parse_json('{"events": [1], "pupil": "Guest", "events": []}')
