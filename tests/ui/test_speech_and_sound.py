"""Reading aloud and the sounds, in Chromium, with recorders for its speech and its loudspeaker."""

import re

from playwright.sync_api import expect

from blooms_learn import Capture
from blooms_learn.course import course, projector_address
from blooms_learn.features.lessons.script import course_steps
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.features.lessons.steps.turn_questions import Choose, PredictCaptures
from tests.hosting.test_every_page import axe_faults
from tests.support.board import BoardOnPage
from tests.support.senses import (
    FOREIGN,
    LOCAL,
    REMOTE,
    expect_speaking,
    sounds,
    speaker,
    speaking,
    voices_arrive,
    with_recorders,
)
from tests.support.visitor import SCREENS, wait_for_page

PUZZLE = """from blooms_learn import Capture, Position, Puzzle, show_puzzle
show_puzzle(Puzzle("mine", Position.parse("TT./YR../...../..../..."), Capture(["e1"])))"""
TASK, VERDICT = '.blooms-head > [data-tone="question"] .blooms-text', ".blooms-said > :first-child .blooms-text"


def recorded(page, *voices):
    with_recorders(page, *voices).reload()
    return BoardOnPage(wait_for_page(page))


def test_only_an_english_voice_on_the_device_is_used_and_it_may_come_late(open_cells):
    page = open_cells("# A puzzle", PUZZLE, viewport=SCREENS[1])
    page.evaluate("localStorage.setItem('blooms-prefers-reading', 'yes')")
    board = recorded(page, [])
    voices_arrive(page, REMOTE, FOREIGN)
    board.play("Ya1")
    expect(board.button("Try again")).to_be_visible()
    expect(speaker(page)).to_have_count(0)
    assert page.evaluate("spoken") == []

    voices_arrive(page, REMOTE, FOREIGN, LOCAL)
    speaker(page).click()
    speaker(page).click()
    expect_speaking(page, page.locator(TASK), page.locator(VERDICT))
    assert {voice for _, voice in page.evaluate("spoken")} == {LOCAL["name"]}
    task, button = page.locator(TASK).bounding_box(), speaker(page).bounding_box()
    assert task["y"] < button["y"] + button["height"] / 2 < task["y"] + 25, "it is on the task's first line"
    assert axe_faults(page) == []


def test_each_new_task_and_verdict_is_read_until_the_speaker_is_switched_off(open_page):
    page = open_page("puzzles?theme=last-liberties")
    board = recorded(page)
    task, verdict, why = page.locator(TASK), page.locator(VERDICT), page.locator(".blooms-said .blooms-why:visible")
    assert page.evaluate("spoken") == []
    speaker(page).click()
    expect_speaking(page, task)

    board.board.locator('[data-holds=""]').first.click()
    expect(board.button("Confirm turn")).to_be_visible()
    assert page.evaluate("spoken.length") == 1
    board.button("Confirm turn").click()
    expect(board.button("Try again")).to_be_visible()
    expect_speaking(page, verdict)
    page.get_by_role("button", name="Why?").click()
    expect_speaking(page, why)
    assert not re.search(r"\b[a-s]\d", page.evaluate("spoken.join()")) and re.search(
        r"\b[A-S]\d", page.evaluate("spoken.join()")
    )
    task.locator(".blooms-term").first.click()
    expect_speaking(page, page.locator(".blooms-meaning p"))
    page.keyboard.press("Escape")
    board.button("Try again").click()
    expect(verdict).to_be_empty()
    assert speaking(page) == []

    page.reload()
    expect(BoardOnPage(wait_for_page(page)).button("Hint")).to_be_visible()
    expect_speaking(page, task)
    page.evaluate("speaking.splice(0).forEach((it) => it.onerror({ error: 'not-allowed' }))")
    expect(speaker(page)).to_have_attribute("aria-pressed", "false")
    speaker(page).click()
    expect_speaking(page, task)
    speaker(page).click()
    assert speaking(page) == []
    board.button("Hint").click()
    expect(verdict).not_to_be_empty()
    assert speaking(page) == []


def test_of_a_notebooks_boards_only_the_one_in_use_is_read(open_cells):
    page = open_cells(PUZZLE, PUZZLE)
    first, second = recorded(page), BoardOnPage(page, 1)
    speaker(first.panel).click()
    expect_speaking(page, first.panel.locator(TASK))
    second.play("Ya1")
    expect(second.button("Try again")).to_be_visible()
    expect_speaking(page, second.panel.locator(VERDICT))


def test_a_stone_a_capture_and_a_success_are_heard_until_they_are_muted(open_cells):
    page = open_cells(PUZZLE)
    board = recorded(page)
    board.play("Ya1")
    board.button("Try again").click()
    assert {*sounds(page)} == {"stone"}
    board.play("Ye3 Rd3")
    expect(page.locator('[data-tone="right"]')).to_be_visible()
    assert sorted(sounds(page)) == ["capture", "stone", "stone", "success"]

    board.button("Mute the sounds").click()
    page.reload()
    BoardOnPage(wait_for_page(page)).play("Ye3 Rd3")
    expect(page.locator('[data-tone="right"]')).to_be_visible()
    assert sounds(page) == []


def test_a_lesson_is_read_step_by_step_and_a_step_that_comes_back_done_is_silent(open_page):
    lesson, number, step = next(
        (lesson, number, step)
        for lesson in course()
        for number, step in enumerate(course_steps(lesson), start=1)
        if type(step) is Solve and type(step.goal) is Capture and step.goal.turns == 1 and step.teaching
    )
    page = open_page(f"{lesson.name}?step={number}", viewport=SCREENS[1])
    board, teaching = recorded(page), page.locator(".blooms-teaching")
    speaker(page).click()
    expect_speaking(page, teaching, page.locator(TASK))
    board.play(step.whole_answer())
    expect(board.button("Continue")).to_be_visible()
    expect_speaking(page, page.locator(VERDICT), *[page.locator(".blooms-then .blooms-text")] * bool(step.then))
    assert {*sounds(page)} == {"stone", "capture", "success"}

    board.button("Continue").click()
    expect(page).to_have_url(re.compile(f"step=(?!{number}\\b)"))
    assert speaking(page) and not any(step.question.lower() in line.lower() for line in speaking(page))
    page.locator(".blooms-strip").get_by_role("button").nth(number - 1).click()
    expect(board.button("Continue")).to_be_visible()
    assert sounds(page) == []
    page.reload()
    expect(BoardOnPage(wait_for_page(page)).button("Continue")).to_be_visible()
    assert sounds(page) == []
    page.locator(".blooms-strip").get_by_role("button").last.click()
    expect(page.locator(".blooms-lesson-end .blooms-speaker")).to_be_visible()
    assert speaking(page)[0] == page.locator(".blooms-lesson-end .blooms-text").first.inner_text()


def test_choices_are_read_with_their_task_and_the_projector_sounds_its_answers(open_page):
    def first(fits):
        steps = ((it.name, *each) for it in course() for each in enumerate(course_steps(it), start=1))
        return next(each for each in steps if fits(each[2]))

    name, number, step = first(lambda step: type(step) is Choose)
    page = open_page(f"{name}?step={number}")
    recorded(page)
    speaker(page).click()
    assert [line.lower() for line in speaking(page)[-len(step.turns) :]] == [it.lower() for it in step.choices.values()]

    name, number, step = first(lambda step: type(step) is PredictCaptures and step.answer().choice)
    page.goto(page.url.replace(page.url.rpartition("/")[2], projector_address(name)) + f"&slide={number}")
    BoardOnPage(wait_for_page(page))
    for _ in range(1 + bool(step.teaching)):
        page.keyboard.press("PageDown")
    expect(page.locator('[data-tone="right"]')).to_be_visible()
    assert {"capture", "success"} <= {*sounds(page)} and page.evaluate("spoken") == []
    page.reload()
    expect(wait_for_page(page).locator('[data-tone="right"]')).to_be_visible()
    assert sounds(page) == []
