import codecs
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blooms_learn import Best, BloomsError, Capture, Kill, Live, Save, Survive, Win, load_puzzles
from blooms_learn.engine.budget import Allowance
from blooms_learn.files.disk import File
from blooms_learn.puzzles.file import MOST_PUZZLES, puzzles_text
from blooms_learn.puzzles.loader import find_puzzle, load_puzzle_set, puzzle_set_from
from blooms_learn.puzzles.table import puzzle_table, read_puzzle_table
from tests.puzzles.examples import CORNER, SAMPLE, SAMPLE_PUZZLES, SAMPLE_TEXT, edited, loaded
from tests.support.cases import SAMPLES


def refusal(content):
    with pytest.raises(BloomsError) as caught:
        loaded(content)
    return str(caught.value)


def test_a_key_that_is_given_twice_is_a_fault_of_its_puzzle_and_hides_no_other():
    faults = refusal(SAMPLE_TEXT + "\n[[puzzle]]\nturns = 1\nTurns = 2\n[[puzzle]]\n")
    assert "puzzle number 6: the key 'turns' is given twice" in faults
    assert "puzzle number 7: 'id' is missing" in faults


def test_the_sample_of_format_1_loads():
    found = load_puzzle_set(SAMPLE)
    assert (found.title, found.unsettled) == ("One of each", ())
    assert {puzzle.id: puzzle.goal for puzzle in found.puzzles} == {
        "corner": Capture(marked=["b1"], turns=2),
        "six": Capture(stones=6, turns=1),
        "way-out": Save(marked=["c6", "d7"], turns=1),
        "three-eyes": Live(marked=["a1"], turns=1),
        "last-stone": Win(turns=2),
    }
    first, *_, last = found.puzzles
    assert (first.title, first.themes, first.difficulty) == ("In the corner", ("net", "cut"), 3)
    assert (first.position.to_move, first.position.score, first.position.target) == (2, (0, 0), 15)
    assert (last.position.score, last.position.target) == ((19, 18), 20)


AS_TYPED = {
    "byte-order mark": codecs.BOM_UTF8 + SAMPLE_TEXT.encode(),
    "UTF-16": SAMPLE_TEXT.encode("utf-16"),
    "UTF-16 with no mark": SAMPLE_TEXT.encode("utf-16-be"),
    "Windows line ends": SAMPLE_TEXT.replace("\n", "\r\n").encode(),
    "old Mac line ends": SAMPLE_TEXT.replace("\n", "\r"),
    "tabs": SAMPLE_TEXT.replace(" = ", "\t=\t").replace(" . ", "\t.\t"),
    "no-break spaces": SAMPLE_TEXT.replace(" ", "\u00a0"),
    "blank lines": SAMPLE_TEXT.replace("\n", "\n \n"),
    "keys in capitals": re.sub(r"(?m)^\w+ =", lambda key: key[0].upper(), SAMPLE_TEXT),
    "one heading in capitals": edited(("[[puzzle]]", "[[Puzzle]]")),
    "headings in single brackets": SAMPLE_TEXT.replace("[[puzzle]]", "[puzzle]"),
    "headings in the plural": SAMPLE_TEXT.replace("[[puzzle]]", "[[puzzles]]"),
    "values in any case": edited(('"capture"', '"Capture"'), ('"b1"', '"B1"'), ("Y R . K", "y r . k"), ("net", "NET")),
    "one mark without a list": edited(('["b1"]', '"b1"')),
    "two marks without a list": edited(('["c6", "d7"]', '"c6, d7"')),
    "themes without a list": edited(('["net", "cut"]', '"Net, cut"')),
    "B for black": edited(("Y R . K", "Y R . B"), ("Kd3", "Bd3")),
    "a solution in words": edited(("Tc1 Kd3", "black d3 and teal c1")),
    "an empty solution": edited(("Tc1 Kd3", "")),
    "numbers in quotes": edited(("turns = 2", 'turns = "2"'), ("[19, 18]", '["19", "18"]')),
    "a hyphen in a key": edited(("to_move", "to-move")),
    "curly quotes": re.sub(r'"([^"\n]+)"', "\u201c\\1\u201d", SAMPLE_TEXT),
    "curly quotes round the board": edited(('"""', "\u201c\u201c\u201c"), ('"""', "\u201d\u201d\u201d")),
    "rows in a list": edited(('"..../...../.RR.../', '["....", ".....", ".RR...", "'), ('/.KY."', '/.KY."]')),
    "inside a Markdown fence": f"```toml\n{SAMPLE_TEXT}```\n",
    "no format line": edited(("format = 1\n", "")),
}


@pytest.mark.parametrize("way", AS_TYPED)
def test_a_file_as_people_type_and_save_it_reads_like_the_clean_one(way):
    assert loaded(AS_TYPED[way]) == SAMPLE_PUZZLES


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("turns = 2", "turns = 1", "puzzle 'corner': no solution"),
        ("Tc1 Kd3", "Tc1 Kc2", "puzzle 'corner': the stated solution Tc1 Kc2 is wrong"),
        ("Ta1 Ke6", "Te6 Ka1", "puzzle 'way-out': the stated solution Te6 Ka1 is wrong"),
        ("Tc1 Kd3", "Tb1", "puzzle 'corner': the stated solution 'Tb1' cannot be played: b1 is taken"),
        ("marked", "makred", "puzzle 'corner': unknown key 'makred'; did you mean 'marked'?"),
        ('"capture"', '"captrue"', "puzzle 'corner': unknown goal 'captrue'; did you mean 'capture'?"),
        ('"net"', '"nett"', "puzzle 'corner': unknown theme 'nett'; did you mean 'net'?"),
        ("  Y R . K .", "  Y R . K", "puzzle 'corner': row b has 4 spaces"),
        ('["b1"]', '["a1"]', "puzzle 'corner': a1 is marked, but there is no stone on it"),
        ('["b1"]', '["b9"]', "puzzle 'corner': b9 is not a space"),
        ("to_move = 2", "to_move = 1", "puzzle 'corner': the marked stone at b1 is yellow"),
        ("to_move = 2", "to_move = 3", "puzzle 'corner': 'to_move' must be 1 (yellow and red) or 2"),
        ("to_move = 2", "", "puzzle 'corner': 'to_move' is missing"),
        ("turns = 2", "turns = 4", "puzzle 'corner': 'turns' must be a whole number from 1 to 3"),
        ("turns = 2", "turns = true", "puzzle 'corner': 'turns' must be a whole number"),
        ("difficulty = 3", "difficulty = 0", "puzzle 'corner': 'difficulty' must be a whole number from 1 to 5"),
        ('id = "six"', "", "puzzle number 2: 'id' is missing"),
        ('"six"', '"Corner"', "puzzle 'Corner': duplicate id: 'Corner' is already the id of puzzle number 1"),
        ("stones = 6", 'stones = 6\nmarked = "c1"', "puzzle 'six': a capture needs either"),
        ('"save"', '"save"\nstones = 2', "puzzle 'way-out': 'stones' goes with the goal capture"),
        ('"win"', '"win"\nmarked = "a1"', "puzzle 'last-stone': the goal win has no marked stones"),
        ("[19, 18]", "[20, 18]", "puzzle 'last-stone': the game is over"),
        ("[19, 18]", "19", "puzzle 'last-stone': the score is two numbers"),
        ("format = 1", "format = 3", "this file has format 3, newer than the 2 known here"),
        ("title", "titel", "unknown key 'titel'; did you mean 'title'?"),
    ],
)
def test_a_fault_is_named_with_its_file_place_and_cause(old, new, message):
    assert refusal(edited((old, new))).startswith(f"mine.toml: {message}")


def test_all_the_faults_are_reported_at_once():
    text = edited(
        ("title", "titel"),
        ("  Y R . K .", "  Y R . K"),
        ("turns = 2", "turns = 9"),
        ("stones = 6", "stones = 7"),
        ('"way-out"', '"six"'),
        ("Ta1 Ke6", "Ta1"),
    )
    lines = refusal(text).splitlines()
    causes = ["titel", "row b", "'turns'", "no solution", "duplicate id", "Ta1 is wrong"]
    assert [cause in line for cause, line in zip(causes, lines, strict=True)] == [True] * 6


def test_a_puzzle_with_a_misspelt_score_is_not_also_said_to_have_no_solution():
    assert "no solution" not in refusal(edited(("score", "scroe")))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "has no puzzles"),
        ("format = 1", "has no puzzles"),
        ('{"cells": []}', "looks like JSON"),
        ('kind = "homework"\n[[puzzle]]', "not a puzzle file, but homework"),
        (b"%PDF-1.4", "this is a PDF"),
        ('id = "a"\nboard = "..."', "[[puzzle]] is missing"),
        (edited(('"capture"', "capture")), "line 8"),
        (SAMPLE_TEXT[: SAMPLE_TEXT.index("Y R . K")], "cut off"),
        ("puzzle = 3", "must be a table"),
        ("x = " + "[" * 5000, "nests values"),
        ("[[puzzle]]\n" * (MOST_PUZZLES + 1), "more than the limit of 20,000"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_is_no_puzzle_file_is_refused_by_name(content, message):
    said = refusal(content)
    assert said.startswith("mine.toml")
    assert message in said


def test_a_puzzle_that_runs_out_of_time_is_kept_and_called_unsettled():
    found = puzzle_set_from(File("mine.toml", edited(("Tc1 Kd3", "Tc1 Kc2"))), Allowance(0))
    assert found.puzzles == SAMPLE_PUZZLES
    assert "corner" in found.unsettled


def test_no_time_limit_does_not_mean_no_proof():
    with pytest.raises(BloomsError, match="no solution"):
        puzzle_set_from(File("mine.toml", edited(("turns = 2", "turns = 1"))), Allowance(None))


def test_a_folder_gives_its_files_in_order_but_not_hidden_copies(tmp_path):
    (tmp_path / "week 2").mkdir()
    (tmp_path / ".ipynb_checkpoints").mkdir()
    (tmp_path / "week 2" / "B.TOML").write_text(SAMPLE_TEXT.replace('id = "', 'id = "b-'))
    for name in ("a.toml", "._a.toml", ".ipynb_checkpoints/a.toml", "notes.txt"):
        (tmp_path / name).write_text(SAMPLE_TEXT)
    ids = [puzzle.id for puzzle in SAMPLE_PUZZLES]
    assert [puzzle.id for puzzle in load_puzzles(tmp_path)] == ids + [f"b-{name}" for name in ids]


def test_an_id_may_be_used_once_in_a_folder(tmp_path):
    for name in ("a.toml", "b.toml"):
        (tmp_path / name).write_text(SAMPLE_TEXT)
    with pytest.raises(BloomsError, match=r"b\.toml: puzzle 'six': duplicate id.*number 2 of .*a\.toml"):
        load_puzzles(str(tmp_path))


def test_a_path_with_nothing_to_load_is_refused(tmp_path):
    with pytest.raises(BloomsError, match="this folder has no puzzle files"):
        load_puzzles(tmp_path)
    with pytest.raises(BloomsError, match="there is no such file"):
        load_puzzles(tmp_path / "lost.toml")
    with pytest.raises(BloomsError, match="not the name of a file"):
        load_puzzles(3)


def test_a_puzzle_is_found_by_its_id_in_any_case():
    assert find_puzzle(" CORNER ", SAMPLE_PUZZLES) == CORNER
    with pytest.raises(BloomsError, match="no puzzle with the id 'edge'"):
        find_puzzle("edge", SAMPLE_PUZZLES)


def test_a_table_is_read_without_a_proof():
    impossible = replace(CORNER, goal=Capture("b1", turns=1))
    assert read_puzzle_table(puzzle_table(impossible)) == impossible


@given(st.lists(st.tuples(st.integers(0, len(SAMPLE_TEXT)), st.integers(0, 12), st.text(max_size=4)), max_size=3))
def test_a_damaged_file_loads_or_is_refused_by_name(damage):
    text = SAMPLE_TEXT
    for start, length, insert in damage:
        text = text[:start] + insert + text[start + length :]
    try:
        assert all(puzzle.solutions() for puzzle in loaded(text))
    except BloomsError as fault:
        assert all(line.startswith("mine.toml") for line in str(fault).split("\n"))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.dates(),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text(max_size=3), values, max_size=2),
)


def plainly(value):
    """Its words and numbers, without the spelling that a reader may forgive."""
    return (
        re.findall(r"[^\W_]+", re.sub(r"\.0\b", "", " ".join(map(str, value if isinstance(value, list) else [value]))))
        if value
        else []
    )


@pytest.mark.parametrize("key", puzzle_table(CORNER))
@given(value=VALUES | st.integers(0, 30) | st.lists(st.integers(0, 9), min_size=2, max_size=2))
def test_any_value_under_any_key_is_read_faithfully_or_refused(key, value):
    clean = puzzle_table(CORNER)
    try:
        found = puzzle_table(read_puzzle_table(clean | {key: value}))
    except BloomsError as refusal:
        assert str(refusal)
    else:
        assert found | {key: clean[key]} == clean
        defaults = {"score": [0, 0], "target": 15, "title": "0"}
        assert plainly(found[key] or (value not in (None, "", []) and defaults.get(key))) == plainly(
            value if value != 0 else "0"
        )


def test_format_2_holds_the_goals_with_no_turns_and_is_the_only_one_written():
    puzzles = load_puzzles(SAMPLES / "puzzles-2.toml")
    assert [puzzle.goal for puzzle in puzzles] == [Kill("b1"), Survive("b1"), Best("b1")]
    assert puzzles_text(puzzles, "Goals with no turns") == (SAMPLES / "puzzles-2.toml").read_text()
    assert puzzles_text(load_puzzles(SAMPLES / "puzzles-1.toml")).startswith("format = 2\n")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('goal = "kill"', 'goal = "kill"\nturns = 2', "the goal kill has no number of turns"),
        ("Y T T Y Y . .", "Y T T . . . .", "the marked stones are not shut in"),
    ],
)
def test_a_siege_that_could_never_be_judged_is_refused_with_the_cause(tmp_path, old, new, cause):
    (tmp_path / "mine.toml").write_text((SAMPLES / "puzzles-2.toml").read_text().replace(old, new))
    with pytest.raises(BloomsError, match=cause):
        load_puzzles(tmp_path / "mine.toml")
