"""A lesson's step, asked of a class: what a pupil sees and hears."""

import pytest
from playwright.sync_api import expect

from blooms_learn import host
from blooms_learn.course import course
from blooms_learn.features.demonstration.sources import lesson_slides
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.question import Question
from tests.features.live_class.room import board_of, joined, pupils_page, seen
from tests.features.live_class.test_browser import open_as_teacher
from tests.support.board import BoardOnPage, control
from tests.support.senses import sounds, with_recorders
from tests.support.servers import LiveClass
from tests.support.visitor import wait_for_page

_SMALLEST_SPACE = 24  # pixels, the least target that WCAG 2.2 allows
_OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(".blooms-said")]
  .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)
  .map((it) => it.className)"""


def questions():
    """Each with the address of its slide."""
    for lesson in course():
        for number, slide in enumerate(lesson_slides(lesson), start=1):
            if (question := Question.on(slide)).lesson:
                yield f"open={lesson.name}&slide={number}", question


def wordiest_of_each_kind():
    def room(each):
        return len(each[1].words) + sum(len(label) + 10 for label in each[1].choices.values())

    return {(type(it.step), it.step.shows_score): (at, it) for at, it in sorted(questions(), key=room)}.values()


def test_nothing_of_the_answer_shows_before_the_reveal():
    classroom = Classroom(host.data_folder())
    [seat] = joined(classroom, "Pupil A")
    page = pupils_page(classroom, seat)
    for _, question in wordiest_of_each_kind():
        step, right = question.step, question.judged("")
        classroom.ask(question)
        before = seen(page)
        assert board_of(page).scene.but(standing=None) == step.scene().but(standing=None)
        classroom.answer(seat, classroom.round, step.whole_answer())
        for text in before, seen(page):
            assert not any(words and words in text for words in (right.headline, right.why, step.then)), step.question
            assert not {"right", "wrong"} & {*text.splitlines()}
        assert board_of(page).scene.stones == step.position.stones
        classroom.reveal()
        assert "right" in seen(page).splitlines()


def expect_to_fit(board, question):
    stage = board.panel
    assert stage.page.evaluate(_OVERFLOWING) == [], question.words
    shown = stage.locator(".blooms-text, .blooms-form > button, .blooms-board").filter(visible=True)
    for part in shown.all():
        expect(part, question.words).to_be_in_viewport(ratio=0.99, timeout=2000)
    assert stage.locator(".blooms-primary").filter(visible=True).count() <= 1
    assert board.board.locator("button").first.bounding_box()["width"] >= _SMALLEST_SPACE


@pytest.fixture
def live(tmp_path):
    with LiveClass(tmp_path) as live:
        yield live
        assert "Traceback" not in live.log()


def pupil(visitor, live, screen):
    page = with_recorders(visitor.new_page(viewport=screen))
    page.goto(f"{live.base}#{live.code}")
    page.get_by_label("Your name").fill(f"Pupil {screen[0]}")
    page.keyboard.press("Enter")
    expect(page.get_by_text("A question will come here")).to_be_visible()
    return page


def ask(projector, address):
    projector.goto(f"{projector.url.partition('?')[0]}?door=hidden&{address}")
    control(wait_for_page(projector), "Ask the class").click()


def test_every_kind_of_step_fits_a_pupils_screen(visitor, live):
    projector = open_as_teacher(visitor, live)
    pupils = [pupil(visitor, live, screen) for screen in ((1366, 650), (390, 664))]
    for address, question in wordiest_of_each_kind():
        ask(projector, address)
        for page in pupils:
            expect(page.get_by_text(question.words)).to_be_visible()
            expect_to_fit(board := BoardOnPage(page), question)
            if question.takes_turns or question.step.takes_touches:
                board.board.locator('[data-holds=""]').first.click()
                main = board.button("Confirm turn" if question.takes_turns else "Send my answer")
                expect_to_fit(board, question)
            else:
                main = page.locator(".blooms-choices > button").last
            main.click()
            expect(board.button("Change my answer")).to_be_visible()
            expect_to_fit(board, question)
        projector.keyboard.press("PageDown")
        for page in pupils:
            expect(page.locator('.blooms-said > :is([data-tone="right"], [data-tone="wrong"])')).to_be_visible()
            expect_to_fit(BoardOnPage(page), question)
        control(projector, "Done").click()


def test_a_class_starts_muted_and_a_pupil_may_switch_the_sounds_on(visitor, live):
    projector, page = with_recorders(open_as_teacher(visitor, live)), pupil(visitor, live, (390, 664))
    ask(projector, next(address for address, question in questions() if question.takes_turns))
    empty = BoardOnPage(page).board.locator('[data-holds=""]')
    empty.first.click()
    assert sounds(page) == []
    BoardOnPage(page).button("Mute the sounds").click()
    page.reload()
    empty.last.click()
    assert sounds(page) == ["stone"]
    control(projector, "Cancel the question").click()
    expect(control(projector, "Ask the class")).to_be_visible()
    BoardOnPage(projector).board.locator('[data-holds=""]').first.click()
    assert sounds(projector) == []
