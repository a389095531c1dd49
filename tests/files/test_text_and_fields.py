import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blooms_learn import BloomsError
from blooms_learn.files.fields import Fields, parse_json, parse_toml
from blooms_learn.files.store import set_aside, write_whole
from blooms_learn.files.text import LARGEST_FILE, decode, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_is_the_same_however_it_was_saved(encoding, line_end):
    assert decode(f"title\u00a0= café{line_end}x".encode(encoding), "a.txt") == "title = café\nx"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"%PDF-1.4", "a PDF"), (b"PK\x03\x04", "zip archive"), (b"abcdef\0", "not a text file")],
)
def test_a_file_of_another_kind_is_named(data, cause):
    with pytest.raises(BloomsError, match=f"a.txt: .*{cause}"):
        decode(data, "a.txt")


def test_a_file_over_the_limit_is_refused():
    with pytest.raises(BloomsError, match="limit of 20 MB"):
        decode(b" " * (LARGEST_FILE + 1), "a.txt")


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(BloomsError, match="no such file"):
        read_text(tmp_path / "gone")
    with pytest.raises(BloomsError, match="a folder, not a file"):
        read_text(tmp_path)


def test_curly_quotes_work_as_quotes_and_stay_inside_a_title():
    text = 'id = \u201cone\u201d\ntitle = "The \u201cnet\u201d"\nmarked = [\u201cd4\u201d, \u201ce5\u201d]'
    assert parse_toml(text, "a") == {"id": "one", "title": "The \u201cnet\u201d", "marked": ["d4", "e5"]}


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
        (parse_json, " ", "empty"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_broken_syntax_is_explained(parse, text, cause):
    with pytest.raises(BloomsError, match=cause):
        parse(text, "a")


@settings(max_examples=300)
@given(st.binary() | st.text('ab=[]{}"\u201c\u201d.,:1\n #').map(str.encode), st.sampled_from([parse_json, parse_toml]))
def test_any_bytes_are_read_or_refused_by_name(data, parse):
    try:
        parse(decode(data, "sample"), "sample")
    except BloomsError as refusal:
        assert str(refusal).startswith("sample")


def test_keys_and_values_are_read_as_people_type_them():
    fields = Fields({"To Move": "2", "MARKED": "d4", "id": 7})
    assert (fields.required("to_move", int), fields.several("marked", str), fields.required("id", str)) == (
        2,
        ["d4"],
        "7",
    )


def test_faults_in_a_table_name_their_cause():
    with pytest.raises(BloomsError, match="unknown key 'tunrs'; did you mean 'turns'"):
        Fields({"tunrs": 2}).allow_only(["turns", "goal"])
    with pytest.raises(BloomsError, match="'turns' must be a whole number, not True"):
        Fields({"turns": True}).required("turns", int)
    with pytest.raises(BloomsError, match="format 2, newer than"):
        Fields({"format": 2}).check_format(1)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    write_whole(tmp_path / "a.txt", "old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(BloomsError, match="No space left"):
        write_whole(tmp_path / "a.txt", "new")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a.txt": "old"}


def test_setting_aside_never_overwrites(tmp_path):
    for content in ("first", "second"):
        write_whole(tmp_path / "a.txt", content)
        set_aside(tmp_path / "a.txt")
    assert sorted(file.read_text() for file in tmp_path.iterdir()) == ["first", "second"]


def test_a_key_that_json_repeats_is_refused_and_not_dropped():
    with pytest.raises(BloomsError, match="mine: the key 'events' is given twice"):
        parse_json('{"events": [1], "pupil": "Guest", "events": []}', "mine")
