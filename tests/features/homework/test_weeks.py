"""One week's homework is never taken for another's."""

import json
import re
from urllib.parse import quote

import pytest

from blooms_learn import BloomsError, Turn, load_puzzles
from blooms_learn.features.homework.assignment import homework_in_link, homework_text, set_homework
from blooms_learn.features.homework.hand_in import HandIn, TriedTurn, read_hand_in
from blooms_learn.features.homework.kept import (
    homework_that_was_set,
    keep_set_homework,
    keep_tries,
    kept_homework,
    kept_tries,
)
from blooms_learn.features.homework.marking import mark_files
from blooms_learn.files.disk import File, write_whole
from blooms_learn.files.links import carried
from blooms_learn.pupils.pupil import Pupil
from tests.features.homework.homework_class import HOMEWORK, handed_in
from tests.support.cases import SAMPLES

PUZZLES = dict(zip("abcd", [*HOMEWORK.puzzles, *load_puzzles()[:2]], strict=True))
PUPIL = Pupil("Pupil 1")


def week(title, puzzles, id=""):
    return set_homework(title, [PUZZLES[letter] for letter in puzzles], id=id)


@pytest.mark.parametrize(
    ("first", "second", "is_marked"),
    [
        (("", "ab", "1"), ("", "cd", "2"), False),
        (("", "ab", "1"), ("", "ac", "2"), False),  # one puzzle came up again
        (("", "ab"), ("", "cd"), False),
        (("", "ab"), ("", "ac"), False),
        (("Homework", "ab"), ("Homework", "cd"), False),
        (("Nets", "ab", "1"), ("Nets", "ab", "2"), False),  # a retest
        (("Nets", "ab", "1"), ("Retest", "a", "2"), False),
        (("Nets", "ab", "1"), ("Nets", "abc", "2"), True),  # set again, with one more
        (("Nets", "ab", "1"), ("Mended", "ca", "1"), True),  # the file was edited
        (("Nets", "ab", "1"), ("", "ab"), True),  # the puzzle file that it was made from
    ],
    ids=str,
)
@pytest.mark.parametrize("tries", [{}, {1: ["Ta1"]}], ids=["no turn", "a turn"])
def test_tries_are_marked_only_against_a_version_of_their_own_homework(first, second, is_marked, tries):
    marks = mark_files(week(*second), [File("a.json", handed_in("Pupil 1", tries, week(*first)).content)])
    told = marks.remarks if is_marked else marks.faults
    assert (len(marks.rows), [line.startswith("a.json: these tries") for line in told]) == (is_marked, [True])


def test_a_page_names_the_file_of_other_tries_as_it_is_spelt():
    with pytest.raises(BloomsError) as refusal:
        read_hand_in(File("sam.json", handed_in("Sam", {}, week("Nets", "ab", "1")).content), week("Eyes", "cd", "2"))
    assert refusal.value.for_a_page() == "sam.json: these tries are for other homework ('Nets')"


def test_untitled_tries_of_format_2_are_not_marked_against_other_untitled_homework():
    table = json.loads((SAMPLES / "tries-2.json").read_text()) | {"title": "Blooms homework"}
    marks = mark_files(week("", "cd"), [File("a", json.dumps(table)), File("b", json.dumps(table | {"turns": []}))])
    assert (marks.rows, len(marks.faults)) == ((), 2)


@pytest.mark.parametrize("weeks", [(("Nets", "ab", "1"), ("Nets", "ab", "2")), (("Nets", "ab"), ("Retest", "ab"))])
def test_a_retest_starts_afresh_and_leaves_the_earlier_tries(weeks, data_folder):
    first, retest = (week(*each) for each in weeks)
    keep_tries(data_folder, first, HandIn(PUPIL).with_turn(first.keys[0], (Turn.parse("Ta1"),)))
    assert keep_tries(data_folder, retest, HandIn(PUPIL))[0].turns == ()
    assert len(kept_tries(data_folder, first, PUPIL).turns) == 1


def test_tries_that_were_stored_by_their_puzzles_alone_go_to_the_homework_of_their_title(data_folder):
    write_whole(
        data_folder / f"homework/{HOMEWORK.fingerprint}-{PUPIL.key}.json", (SAMPLES / "tries-2.json").read_text()
    )
    assert kept_tries(data_folder, set_homework("Retest", HOMEWORK.puzzles, True), PUPIL) is None
    assert len(kept_tries(data_folder, HOMEWORK, PUPIL).turns) == 5


def test_all_that_was_set_is_kept_and_listed_with_the_latest_first(data_folder):
    first, second = week("Nets", "ab", "1"), week('[[puzzle]] "x"', "c", "2")
    for homework in (first, first, second):
        keep_set_homework(data_folder, homework)
    listed = homework_that_was_set(data_folder)
    assert [kept_homework(data_folder, name) for name in listed] == [second, first]
    labels = [re.sub(r"\d+ \w+ \d{4}", "DATE", label) for label in listed.values()]
    assert labels == ['[[puzzle]] "x" (DATE, one puzzle)', "Nets (DATE, two puzzles)"]


def test_homework_is_read_from_its_link_however_that_was_passed_on():
    homework = week("Nets", "ab", "1")
    address = f"homework.ipynb?homework={carried(File('a', homework_text(homework)))}"
    binder = f"https://mybinder.org/v2/gh/a/b/HEAD?urlpath={quote(address, safe='')}"
    for link in (f"<http://host/{address}&fbclid=x>.", f"{address[:70]}\n {address[70:]}", binder, quote(binder)):
        assert homework_in_link(link) == homework
    for link, cause in ((address[:-9], "cut short"), ("http://host/homework.html", "not a link to homework")):
        with pytest.raises(BloomsError, match=cause):
            homework_in_link(link)


def test_namesakes_are_not_each_compared_with_every_other(monkeypatch):
    hashed, turn_hash = [], TriedTurn.__hash__
    files = [File(str(number), handed_in("Sam", {2: ["Ya1"]}).content) for number in range(200)]
    monkeypatch.setattr(TriedTurn, "__hash__", lambda turn: hashed.append(1) or turn_hash(turn))
    assert len(mark_files(HOMEWORK, files).rows) == 200 and len(hashed) < 200 * 20


def test_rows_are_in_alphabetical_order():
    names = ["Émile", "Pupil 2", "Pupil 10", "Zoe"]
    assert [row.pupil for row in mark_files(HOMEWORK, [handed_in(name, {}) for name in names[::-1]]).rows] == names
