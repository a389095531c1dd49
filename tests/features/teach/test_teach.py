"""The Teach page, and the plans' links."""

import re
from urllib.parse import urlsplit

import pytest

from blooms_learn import Best, host, teach_page
from blooms_learn.course import lesson_named
from blooms_learn.features.homework.page import MarkingPage
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.question import Question
from blooms_learn.features.teach.plans import Ways, links_of, plans
from blooms_learn.host.machine import STARTS_CLASSES
from tests.features.live_class.room import do, projector, teachers_page
from tests.releases.observe import problems_on, text_of
from tests.support.user import on_page, query_of, viewed

every_plan = pytest.mark.parametrize("number", range(1, 11))


@pytest.mark.parametrize(
    ("variable", "words"),
    [
        (STARTS_CLASSES, "Start the live class"),
        ("BINDER_LAUNCH_HOST", "cannot reach your part of this server"),
        ("JUPYTERHUB_SERVICE_PREFIX", "cannot reach your part of this server"),
        ("ANYTHING_ELSE", "shown by Jupyter"),
    ],
)
def test_a_class_starts_from_the_page_or_the_page_says_why_not(monkeypatch, variable, words):
    monkeypatch.setenv(variable, "/")
    text = text_of(viewed(teach_page()))
    assert words in text and ("<button" in text) == (variable == STARTS_CLASSES)
    assert len({*re.findall(r"\?plan=\d+", text)}) == len(plans()) == 10


def test_a_plan_that_there_is_not_is_refused():
    assert "The plan must be" in problems_on(viewed(teach_page(), "plan=11"))[0]


@every_plan
def test_a_plan_fits_a_meeting_and_asks_only_slides_that_are_questions(number):
    plan = plans()[number - 1]
    slides = projector(Classroom(host.data_folder()), f"open={plan.slides}").board.desk.demonstration.slides
    words = " ".join(part.words for part in plan.part)
    assert 30 <= plan.minutes <= 40 and f"Week {number}: " in text_of(viewed(teach_page(), f"plan={number}"))
    named = re.findall(r"(?i)(\w+) slides? (\d+)(?: (to|and) (\d+))?", words)
    for verb, first, joint, last in named:
        for place in range(int(first), int(last) + 1) if joint == "to" else map(int, filter(None, (first, last))):
            assert Question.on(slides[place - 1]).goal != Best() or verb.lower() not in ("ask", "class")
    assert named


@every_plan
def test_a_plans_links_open_its_slides_its_set_and_its_homework(number):
    plan, classroom = plans()[number - 1], Classroom(host.data_folder())
    query = {key: urlsplit(link).query for key, link in links_of(number, Ways("?", "?", "?", "?", True)).items()}
    screen = projector(classroom, f"door=hidden&{query['slides']}")
    assert plan.slides in query_of(screen).values() and not problems_on(screen.widget)
    do(teachers_page(classroom, query["set"]), "Give it to the class")
    do(teachers_page(classroom, query["homework"]), "Set it as homework")
    given, homework = (round.homework for round in classroom.rounds)
    assert (given.title, len(given.puzzles), len(homework.puzzles)) == (f"Week {number}", plan.count, 6)
    assert not {*given.keys} & {*homework.keys}
    assert [lesson_named(name).number for name in homework.lessons] == plan.lessons
    assert on_page(MarkingPage, query["homework"]).setting.homework.lessons == homework.lessons
