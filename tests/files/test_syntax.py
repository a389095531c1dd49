import re

import pytest
import tomli

from blooms_learn import BloomsError
from blooms_learn.errors import whole_number
from blooms_learn.features.demonstration.file import read_demonstration
from blooms_learn.files.disk import File
from blooms_learn.files.syntax import parse_toml
from blooms_learn.puzzles.loader import puzzle_set_from
from tests.support.cases import SAMPLES

PUZZLES = (SAMPLES / "puzzles-1.toml").read_text()


def faults(text):
    with pytest.raises(BloomsError) as refusal:
        puzzle_set_from(File("a", text))
    return [line.removeprefix("a: ") for line in str(refusal.value).split("\n")]


@pytest.mark.parametrize("curly", "\u201c\u201d")
def test_any_one_quote_may_be_curly(curly):
    places = [at for at, letter in enumerate(PUZZLES) if letter == '"']
    for at in places:
        assert parse_toml(PUZZLES[:at] + curly + PUZZLES[at + 1 :]) == parse_toml(PUZZLES), at


def test_a_curly_quote_is_mended_without_changing_the_text():
    text = 'a = "Sam\u2019s \u201cnet\u201d too\u201d\nb = "x\u201d # note\nc = "a \u201cnet\u201d"'
    assert parse_toml(text) == {"a": "Sam\u2019s \u201cnet\u201d too", "b": "x", "c": "a \u201cnet\u201d"}


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ('"In the corner"', '"In the corner', "line 7 .*closing quote is missing"),
        ('"In the corner"', '"In the \u201ccorner\u201d', "line 7 .*check its quotes"),
        ('["b1"]', '["b1"', "line 9 .*not closed"),
        ('   . . . .\n"""', "   . . . .", "line 14 .*not closed"),
        ("difficulty = 3", "difficulty: 3", "line 13 .*expected '='"),
        ("difficulty = 3", "turns = 3", "line 13 .*given twice"),
    ],
)
def test_a_fault_of_syntax_hides_no_other_and_causes_none(right, wrong, fault):
    text = PUZZLES.replace(right, wrong).replace('"save"', "save").replace('"live"', '"lvie"')
    expected = [fault, "line 3. .*text needs quotes", "puzzle number 1: it was not checked", "puzzle number 3: it was"]
    expected.append("puzzle 'three-eyes': unknown goal 'lvie'")
    for line, pattern in zip(faults(text), expected, strict=True):
        assert re.match(pattern, line)


def test_faults_of_syntax_are_listed_up_to_a_limit():
    found = faults("[[puzzle]]\nid = a\n" * 1000)
    assert [line.partition(" (")[0] for line in found[:-1]] == [f"line {2 * count}" for count in range(1, 21)]
    assert found[-1] == "the rest of the file was not checked"


@pytest.mark.parametrize("part", ["a.", "a . ", "a\t.\t", '"a".', "'a.b' . ", '"".', "\u201ca\u201d."])
@pytest.mark.parametrize("place", ["{}a = 1", "[{}a]", "[[ {}a ]]", "x = {{{}a = 1}}", "x = [{{y = 1, {}a = 1}}]"])
def test_a_key_of_many_parts_never_reaches_the_parser(part, place, monkeypatch):
    parsed, loads = [], tomli.loads
    monkeypatch.setattr(tomli, "loads", lambda text: parsed.append(loads(text)))
    with pytest.raises(BloomsError, match="nests values"):
        parse_toml(place.format(part * 900))
    assert not parsed


def test_dots_and_digits_in_a_text_are_only_text():
    text = "a . " * 100 + "9" * 200
    assert parse_toml(f'a = """\n{text}""" # {text}') == {"a": text}


@pytest.mark.parametrize(
    "number", ["0x" + "f" * 5000, "0o" + "7" * 5000, "0b" + "1" * 20_000, "9_" * 5000 + "9"], ids=len
)
def test_a_huge_number_is_refused(number):
    assert faults(f"format = {number}") == ["a number in the file is too long"]


def test_a_huge_number_can_be_named_in_a_refusal():
    with pytest.raises(BloomsError, match="from 3 to 10, not something too long"):
        whole_number(16**5000, "the side", 3, 10)


@pytest.mark.parametrize(
    ("word", "typed"), [("[[slide", "[[SL\u0130DE"), ("[[slide", "[[\u017flide"), ("title", "T\u0130TLE")]
)
def test_capitals_of_other_alphabets_are_the_same_letters(word, typed):
    text = (SAMPLES / "demonstration-1.toml").read_text()
    assert read_demonstration(File("a", text.replace(word, typed))) == read_demonstration(File("a", text))
