"""Homework that has lessons in it."""

import pytest

from blooms_learn import host
from blooms_learn.cli import main
from blooms_learn.features.homework.assignment import homework_text, read_homework, set_homework
from blooms_learn.features.homework.hand_in import read_hand_in
from blooms_learn.features.homework.marking import mark_files
from blooms_learn.features.homework.page import HomeworkPage
from blooms_learn.features.homework.reports import marks_csv
from blooms_learn.files.disk import File, file_at
from blooms_learn.pupils.progress_store import ProgressStore
from blooms_learn.pupils.pupil import Pupil
from tests.features.homework.homework_class import HOMEWORK
from tests.releases.observe import problems_on, text_of
from tests.support.user import labelled, on_page, use


@pytest.mark.parametrize("puzzles", [(), HOMEWORK.puzzles], ids=["alone", "with puzzles"])
def test_the_hand_in_tells_of_those_lessons_and_no_others(puzzles):
    homework = set_homework("Week 1", puzzles, False, "5f3a9c01", ["1", "02-capture"])
    page = on_page(HomeworkPage, read_homework(File("week.toml", homework_text(homework))), "")
    use(page.opening, "Your name", "Sam")
    assert "Lesson 2" in text_of(page.widget) and not problems_on(page.widget)
    for lesson in ("01-rules", "03-two-stones"):
        ProgressStore(host.data_folder(), Pupil("Sam")).finish_lesson(lesson)
    file = File(*labelled(page.closing)["Download my tries"].action())
    assert [event.lesson for event in read_hand_in(file, homework).lessons] == ["01-rules"]
    headings, row = marks_csv(mark_files(homework, [file])).decode("utf-8-sig").splitlines()[:2]
    assert '"Lesson 1","Lesson 2"' in headings and '"done","not begun"' in row


def test_the_command_sets_lessons_and_refuses_one_that_there_is_not(tmp_path, capsys):
    assert main(["homework", "set", "--lesson", "99", "-o", str(tmp_path / "a.toml")]) == 1
    assert "99" in capsys.readouterr().err and not (tmp_path / "a.toml").exists()
    assert main(["homework", "set", "--lesson", "2", "--lesson", "07-sacrifice", "-o", str(tmp_path / "a.toml")]) == 0
    assert read_homework(file_at(tmp_path / "a.toml")).lessons == ("02-capture", "07-sacrifice")
    assert "two lessons" in capsys.readouterr().out
