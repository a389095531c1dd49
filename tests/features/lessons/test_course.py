"""Every lesson of the course, read from its own notebook."""

import re

import nbformat
import pytest

from blooms_learn import Lesson, host
from blooms_learn.course import course, every_lesson_file, next_to_do
from blooms_learn.features.lessons.script import learnt_in, steps_of
from blooms_learn.features.lessons.steps.step import Press, Touch
from blooms_learn.pupils.register import Register
from blooms_learn.rules.grid import grid
from tests.features.lessons.claims import with_claims
from tests.features.lessons.learner import (
    answering,
    cells_of,
    entries_of,
    every_lesson,
    every_lesson_of_the_course,
    open_lesson,
)
from tests.support.user import labelled, viewed


def plain(text):
    return " ".join(text.replace("*", "").lower().split())


def test_the_course_has_its_twelve_lessons():
    assert [lesson.name for lesson in course()] == [
        "01-rules",
        "02-capture",
        "03-two-stones",
        "04-capture-in-two",
        "05-three-eyes",
        "06-big-eyes",
        "07-sacrifice",
        "08-one-colour",
        "09-doomed-stones",
        "10-in-the-way",
        "11-whole-game",
        "12-opening",
    ]


@every_lesson
def test_every_claim_is_proven_and_every_question_has_an_answer(path):
    with_claims(open_lesson(path)).check()


@every_lesson
def test_every_claim_quotes_the_lesson_and_none_is_in_the_learners_sight(path):
    assert not open_lesson(path)._claims
    lesson = with_claims(open_lesson(path))
    paragraphs = [cell.source for cell in cells_of(path, "markdown")]
    said = [f"{step.question} {step.then}" for step in steps_of(lesson)]
    text = plain(" ".join([*paragraphs, *said, *learnt_in(lesson)]))
    assert lesson._claims
    assert [claim.words for claim in lesson._claims.values() if plain(claim.words) not in text] == []


@every_lesson_of_the_course
def test_a_lesson_asks_one_question_has_five_steps_and_sums_up(path):
    paragraphs, lesson = cells_of(path, "markdown"), open_lesson(path)
    assert re.match(rf"# {int(path.name[:2])}\. .+\n\n\*\*[^?]+\?\*\*\n", paragraphs[0].source)
    assert lesson._name == path.stem
    assert sum(not entry.step.done for entry in entries_of(lesson)) >= 5
    assert 3 <= len(learnt_in(lesson)) <= 4
    assert any(
        getattr(link, "address", "").startswith("puzzles.ipynb?theme=") for link in labelled(lesson.links).values()
    )


@every_lesson
def test_loading_a_lesson_proves_nothing(path, monkeypatch):
    monkeypatch.setattr("blooms_learn.engine.budget.Budget.__init__", lambda *_, **__: pytest.fail("it searched"))
    assert all(entry.panel is None for entry in entries_of(open_lesson(path)))


@every_lesson
def test_right_answers_finish_a_lesson_and_only_then_is_it_recorded(path):
    lesson = open_lesson(path)
    for entry in entries_of(lesson):
        assert entry.step.done or not Register(host.data_folder()).store.load().lessons
        assert list(answering(entry)) or entry.step.done
    assert "Lesson complete" in lesson.ending.text
    assert Register(host.data_folder()).store.load().lessons == {path.stem} & {it.name for it in course()}


@every_lesson
def test_each_wrong_press_gets_a_reason_of_its_own_and_each_wrong_touch_a_cross(path):
    for step in (entry.step for entry in entries_of(open_lesson(path))):
        pressed = [step.after(Press(choice)) for choice in step.choices]
        reasons = [f"{after.remark} {after.why}" for after in pressed if after.correct is False]
        assert all(len(reason.split()) > 4 for reason in reasons), step.question
        assert len(set(reasons)) == len(reasons), step.question
        for space in grid(step.position.size).bit_of if step.takes_touches else ():
            if (after := step.after(Touch(space))).correct is False:
                assert len(after.remark.split()) > 4 and after.signs["marks"] == {space: "cross"}, step.question


@every_lesson
def test_a_lesson_reads_without_a_kernel_and_stores_no_widget(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    outputs = [output.data for cell in cells_of(path, "code") for output in cell.outputs]
    pictured = [data["text/plain"] for data in outputs if "image/png" in data]
    steps = [entry.step for entry in entries_of(open_lesson(path))]
    assert pictured == [f"{step.question}\n\n{step.position.diagram()}" for step in steps], "refresh the notebook"
    assert all(data.keys() <= {"text/plain", "image/png"} for data in outputs)
    assert "widgets" not in notebook.metadata


def test_each_lesson_links_to_the_next_and_the_last_to_a_game():
    endings = [viewed(Lesson(lesson.name).finish(), None).children[0].children[-1] for lesson in course()]
    onward = [links.controls["next"].address for links in endings]
    assert onward == [*(f"{lesson.name}.ipynb" for lesson in course()[1:]), "play.ipynb"]
    assert not Register(host.data_folder()).store.load().lessons


def test_the_lesson_for_go_players_is_short_and_leads_to_finding_a_level():
    lesson = open_lesson(every_lesson_file()[-1])
    assert len(steps_of(lesson)) <= 8
    assert lesson.links.controls["next"].address == "puzzles.ipynb?mode=placement"


def test_the_lesson_to_continue_with_follows_the_furthest_one_done():
    names = [lesson.name for lesson in course()]
    assert next_to_do([]).name == names[0]
    assert next_to_do([names[0], names[2]]).name == names[3]
    assert next_to_do([names[0], *names[2:]]).name == names[1]
    assert next_to_do(names) is None
