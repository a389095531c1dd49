"""Every file that a teacher gives is marked, or is named with the reason."""

import csv
import json
import os
from dataclasses import replace
from io import StringIO

import pytest

from blooms_learn import Live, Position, Puzzle, load_puzzles
from blooms_learn.engine.budget import Allowance
from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import (
    homework_in_link,
    homework_notebook,
    homework_text,
    read_homework,
    set_homework,
)
from blooms_learn.features.homework.hand_in import hand_in_text, read_hand_in
from blooms_learn.features.homework.marking import mark_files
from blooms_learn.features.homework.page import MarkingPage
from blooms_learn.features.homework.reports import marks_csv
from blooms_learn.files.disk import File, file_at, files_under, write_whole
from blooms_learn.files.notebooks import code_cell, notebook_text
from tests.features.homework.homework_class import HOMEWORK, best_line, handed_in
from tests.files.test_archives import zipped
from tests.support.cases import SAMPLES
from tests.support.user import SERVED_AT, labelled, on_page, query_of, settle, shared, use

SOLVED = handed_in("Pupil 2", {1: [best_line(HOMEWORK.puzzles[0])]})
FORMAT_1, FORMAT_2 = (file_at(SAMPLES / f"tries-{version}.json") for version in (1, 2))
GIVEN_OUT = File("week.toml", homework_text(HOMEWORK))


def table(marks):
    return {row.pupil: list(map(str, row.marks)) for row in marks.rows}


def added(*files, panel=None):
    panel = panel or on_page(MarkingPage, {}).marking
    use(panel.form, "Add pupils' files", files)
    return panel


@pytest.mark.parametrize("version", [2, 3])
def test_the_later_samples_are_marked_and_the_newest_is_written_the_same(version):
    homework, file = read_homework(file_at(SAMPLES / "homework-3.toml")), file_at(SAMPLES / f"tries-{version}.json")
    assert table(mark_files(homework, [file])) == {"Pupil 1": ["solved on try 3", "wrong"]}
    assert (hand_in_text(homework, read_hand_in(file, homework)).encode() == file.content) == (version == 3)


def test_tries_of_format_1_that_were_stored_again_in_format_2_keep_their_order():
    line = " / ".join(map(str, best_line(HOMEWORK.puzzles[0])))
    turns = [
        {"id": "", "time": "2000-01-01T00:00:00Z", "puzzle": HOMEWORK.keys[0], "line": it}
        for it in ("Ta2", "Ta1", line)
    ]
    file = File("a", json.dumps(json.loads(FORMAT_2.content) | {"id": "", "turns": turns}))
    assert [str(wrong) for (wrong,) in mark_files(HOMEWORK, [file]).rows[0].marks[0].mistakes] == ["Ta2", "Ta1"]


def test_a_zip_is_opened_and_each_stray_in_it_is_named():
    archive = zipped(
        "class.zip", {"Pupil 1/t.json": FORMAT_1.content, "Pupil 2/t.json": SOLVED.content, "Pupil 3/t.pdf": b"%PDF"}
    )
    marks = mark_files(HOMEWORK, [archive])
    assert list(table(marks)) == ["Pupil 1", "Pupil 2"]
    assert marks.faults == ("class.zip/Pupil 3/t.pdf: this is a PDF, not a plain text file",)


@pytest.mark.parametrize("file", [FORMAT_1, FORMAT_2], ids=["format 1", "format 2"])
@pytest.mark.parametrize("place", range(3))
def test_adding_a_puzzle_voids_no_hand_in(file, place):
    puzzles, expected = list(HOMEWORK.puzzles), table(mark_files(HOMEWORK, [file]))["Pupil 1"]
    puzzles.insert(place, load_puzzles()[0])
    expected.insert(place, "not tried")
    marks = mark_files(set_homework("Week 1, longer", puzzles, True), [file])
    assert (table(marks), marks.faults) == ({"Pupil 1": expected}, ())


def test_tries_at_a_puzzle_that_was_taken_out_are_named_and_the_rest_are_marked():
    marks = mark_files(set_homework("Shorter", HOMEWORK.puzzles[1:]), [File("a", FORMAT_2.content), SOLVED])
    assert table(marks) == {"Pupil 1": ["wrong"]}
    assert "for other homework ('Week 1')" in marks.faults[0]
    assert marks.faults[1] == "a: its tries at one puzzle that this homework does not have were left out"


@pytest.mark.parametrize("tries", [SOLVED, FORMAT_1], ids=["newest", "oldest"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("is_open", [True, False])
def test_a_stray_puzzle_file_does_not_replace_the_homework(order, is_open, tries):
    panel, stray = on_page(MarkingPage, {}).marking, File("stray.toml", (SAMPLES / "puzzles-1.toml").read_bytes())
    if is_open:
        use(panel.form, "Open the homework file", [GIVEN_OUT])
    added(*[stray, tries, *[GIVEN_OUT] * (not is_open)][::order], panel=panel)
    summary, fault = panel.note.text.split("\n")
    assert (summary, fault.split(":")[0]) == ("Marked the work of one pupil.", "stray.toml")


def test_homework_that_was_kept_only_as_a_notebook_is_marked_and_not_run(tmp_path):
    assert read_homework(File("week.ipynb", homework_notebook(HOMEWORK))) == HOMEWORK
    assert added(SOLVED, File("week.ipynb", homework_notebook(HOMEWORK))).note.text == "Marked the work of one pupil."
    code = notebook_text([code_cell(f"homework = open({str(tmp_path / 'ran')!r}, 'w')")])
    with pytest.raises(BloomsError, match="holds no homework"):
        read_homework(File("other.ipynb", code))
    assert not (tmp_path / "ran").exists()


def test_the_marking_and_the_setting_survive_a_reload():
    page = on_page(MarkingPage, {})
    panel, setting = page.marking, page.setting
    added(GIVEN_OUT, SOLVED, panel=panel)
    use(setting.chooser.naming, "Title", "Week 2")
    use(setting.chooser.filters, "How many", "3")
    use(setting.options, "Turn the boards differently for each pupil", True)
    again = on_page(MarkingPage, query_of(page))
    marking_again, setting_again = again.marking, again.setting
    settle()
    assert "Pupil 2" in marking_again.table.value
    assert marking_again.table.value == panel.table.value
    assert setting_again._file("toml") == setting._file("toml")


@pytest.fixture
def on_a_school_server(monkeypatch):
    monkeypatch.setenv("VOILA_REQUEST_URL", SERVED_AT)


@pytest.mark.usefixtures("on_a_school_server")
def test_homework_of_which_only_the_link_was_copied_is_marked_later_from_the_list_or_the_link(tmp_path, monkeypatch):
    def set_by_link(query):
        return shared(on_page(MarkingPage, query).setting.form, "Copy a link to it")

    link, retest = (set_by_link({"title": "Nets", "count": 2, "seed": 1}) for _ in range(2))
    homework = homework_in_link(link)
    assert homework.keys == homework_in_link(retest).keys and homework.id != homework_in_link(retest).id
    tries, later = handed_in("Pupil 1", {}, homework), on_page(MarkingPage, {}).marking
    _, latest, first = labelled(later.form)["Homework that you set"].options
    use(later.form, "Homework that you set", latest)
    assert "another time that these puzzles were set" in added(tries, panel=later).note.text
    use(later.form, "Homework that you set", first)
    assert later.note.text == "Marked the work of one pupil."
    monkeypatch.setenv("BLOOMS_LEARN_DATA", str(tmp_path / "another computer"))
    elsewhere = added(tries)
    assert "Homework that you set" not in labelled(elsewhere.form)
    use(elsewhere.form, "Or paste its link", link)
    assert elsewhere.note.text == "Marked the work of one pupil."


@pytest.mark.usefixtures("on_a_school_server")
def test_homework_that_cannot_be_kept_is_given_out_and_the_teacher_is_told(data_folder):
    write_whole(data_folder / "homework", "a file in the way")
    page = on_page(MarkingPage, {})
    assert homework_in_link(shared(page.setting.form, "Copy a link to it")).puzzles
    assert "could not be kept here" in page.marking.note.problem


def test_marking_that_is_stopped_says_what_it_left_unsettled():
    stone = Position.start(10).play("Yj10").play("Ta1")
    homework = set_homework("", [Puzzle("1", stone, Live("j10", turns=3))])
    allowance = Allowance(10)
    allowance.stop()
    marks = mark_files(homework, [handed_in("Pupil 1", {1: ["Yj11 Rj9"]}, homework)], allowance)
    assert table(marks) == {"Pupil 1": ["unsettled"]}
    assert "no time to settle a turn by Pupil 1 at 1" in marks.faults[0]


def test_no_cell_is_a_formula_where_the_separator_is_a_semicolon():
    homework = set_homework("", [replace(HOMEWORK.puzzles[0], title="a;=1+1;b; @c")])
    text = marks_csv(mark_files(homework, [handed_in("x;=1+1;", {}, homework)])).decode("utf-8-sig")
    assert list(csv.reader(StringIO(text)))[1][0] == "x;=1+1;"
    cells = [cell for row in csv.reader(StringIO(text), delimiter=";") for cell in row]
    assert [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))] == []


@pytest.mark.skipif(os.name != "posix", reason="Windows lets few users make links")
def test_no_folder_of_hand_ins_is_passed_over(tmp_path, monkeypatch):
    def scan(folder, scandir=os.scandir):
        if str(folder).endswith("locked"):
            raise PermissionError(13, "Permission denied", folder)
        return scandir(folder)

    for folder in ("class/locked", "elsewhere"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "elsewhere/late.json").touch()
    (tmp_path / "class/linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "class")
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scan)
        late, locked = files_under(tmp_path / "class", lambda suffix: suffix == ".json")
        with pytest.raises(BloomsError, match=r"locked: .*Permission denied"):
            file_at(locked)
    assert late.name == "late.json"
