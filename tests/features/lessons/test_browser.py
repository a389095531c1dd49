"""Clicks through every lesson. The same lesson runs in this process, to say what to click and what should follow."""

import re
from itertools import islice

import pytest
from playwright.sync_api import expect

from blooms_learn import Turn, host
from blooms_learn.course import lesson_files
from blooms_learn.features.lessons.script import run_lesson, steps_of
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.features.lessons.steps.guess_game import GuessGame
from blooms_learn.features.lessons.steps.step import Touch
from blooms_learn.pupils.register import Register
from tests.features.lessons.learner import Click, act, doing, every_lesson, lesson_page
from tests.support.board import BoardOnPage, control
from tests.support.visitor import wait_for_page

SCREENS = [(1366, 650), (390, 664)]
_SMALLEST_SPACE = 24  # pixels, the least target that WCAG 2.2 allows
_WHAT_SCROLLS = """() => [...document.querySelectorAll("html, .blooms-lesson :is(.blooms-teaching, .blooms-said)")]
  .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)
  .map((it) => it.className || "page")"""


def expect_to_fit(page, where):
    assert page.evaluate(_WHAT_SCROLLS) == [], where
    for space in page.locator(".blooms-board [data-space]:visible").first.all():
        assert space.bounding_box()["width"] >= _SMALLEST_SPACE, where


def click(board, action):
    match action:
        case Touch(space):
            board.space(space).click()
        case Click(label):
            expect(board.button(label)).to_be_enabled()
            board.button(label).click()
        case Turn():
            board.play(action)


@every_lesson
def test_a_lesson_can_be_clicked_through_to_its_end(path, open_page, fetch_data, monkeypatch):
    click_through(path, open_page, fetch_data, monkeypatch)


def twin_of(path, monkeypatch, folder="twin"):
    """It keeps its progress apart, so that only the page can record the lesson."""
    with monkeypatch.context() as patch:
        patch.setenv("BLOOMS_LEARN_DATA", str(host.data_folder() / folder))
        return lesson_page(path)


def a_few_guesses(panel):
    """The rest are like them, and are played without a browser."""
    yield from islice(doing(panel), 4)
    act(panel, skip := Click("Skip to the end"))
    yield skip


def do_a_step(page, twin):
    board, panel = BoardOnPage(page), twin.slot.panel
    board.expect_text(re.escape(panel.step.question))
    board.expect_painted(panel.step.position.stones | panel.step.signs.get("pending", {}))
    for line in panel.step.teaching.splitlines():
        expect(page.locator(".blooms-teaching")).to_contain_text(line)
    expect(page.locator(".blooms-board")).to_have_count(1)
    own = page.viewport_size
    for size in (*({"width": width, "height": height} for width, height in SCREENS if width != own["width"]), own):
        page.set_viewport_size(size)
        expect_to_fit(page, (panel.step.question, size))
    for action in a_few_guesses(panel) if isinstance(panel.step, GuessGame) else doing(panel):
        click(board, action)
        board.expect_text(re.escape(panel.note.text))
        expect_to_fit(page, (panel.step.question, action))
    expect(page.locator(".blooms-bar > .blooms-primary").first).to_have_text("Continue")
    expect(page.locator(".blooms-then .blooms-text")).to_have_text(panel.step.then)
    expect_to_fit(page, panel.step.then)


def go_on(page, twin):
    control(page, "Continue").click()
    twin.slot.panel.form.use("onward")
    expect(page.locator('.blooms-strip > [aria-pressed="true"]')).to_have_attribute("data-key", twin._names[twin.place])


def click_through(path, open_page, fetch_data, monkeypatch):
    page, twin = open_page(path.stem, viewport=SCREENS[path.name[1] not in "02468"]), twin_of(path, monkeypatch)
    for _ in steps_of(run_lesson(path)):
        do_a_step(page, twin)
        go_on(page, twin)
    expect(page.get_by_text("Lesson complete!")).to_be_visible()
    expect_to_fit(page, "the end")
    expect(page.locator(".blooms-problem:not(:empty), .site-fault")).to_have_count(0)
    fetch_data(page)
    assert Register(host.data_folder()).store.load().lessons == {path.stem} - {"i-know-go"}


def test_a_reload_shows_how_a_step_was_done_and_continue_goes_to_the_next(open_page, monkeypatch):
    path = lesson_files()[3]
    page, twin = open_page(path.stem), twin_of(path, monkeypatch)
    while not isinstance(twin.slot.panel.step, Solve):
        do_a_step(page, twin)
        go_on(page, twin)
    do_a_step(page, twin)
    page.reload()
    BoardOnPage(page).expect_text(re.escape(twin.slot.panel.note.text))
    BoardOnPage(page).expect_painted(twin.slot.panel.board.scene.stones)
    page.get_by_role("link", name="Learn", exact=True).click()
    page.get_by_role("link", name="Continue with lesson 4").click()
    twin.slot.panel.form.use("onward")
    BoardOnPage(wait_for_page(page)).expect_text(re.escape(twin.slot.panel.step.question))


def test_another_tab_has_the_turn_and_the_stone_of_a_step_that_is_half_done(open_page, course, monkeypatch):
    path = lesson_files()[3]
    steps, twin = steps_of(run_lesson(path)), twin_of(path, monkeypatch)
    number = next(n for n, step in enumerate(steps, start=1) if isinstance(step, Solve) and step.goal.turns == 2)
    page = open_page(f"{path.stem}?step={number}")
    twin.strip.use(str(number))
    click(BoardOnPage(page), next(doing(twin.slot.panel)))
    stones = twin.slot.panel.board.scene.stones
    BoardOnPage(page).expect_painted(stones)
    BoardOnPage(page).space("g4").click()
    BoardOnPage(page).expect_painted(stones | {"g4": "Y"})
    other = BoardOnPage(open_page(f"{path.stem}?step={number}"))
    expect(other.button("Confirm turn")).to_be_visible()
    other.expect_painted(stones | {"g4": "Y"})


@pytest.mark.parametrize("end", ["lesson.finish()", "# That is all"])
def test_a_teachers_own_cells_go_with_the_step_that_follows_them(open_cells, end):
    opening = "from blooms_learn import *\nlesson, at = Lesson('mine'), Position.start(3).play('Yc3')"
    first, second = (f"lesson.count(at, '{what}', ask='How many {what}?')" for what in ("stones", "blooms"))
    page = open_cells("# Mine\n\nFirst words", opening, first, "print('An aside')", "# Part two", second, end)
    words = page.locator("main").get_by_text
    expect(page.locator(".blooms-teaching")).to_have_text("First words")
    expect(words("An aside")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.locator(".blooms-teaching")).to_have_text("Part two")
    expect(words("An aside")).to_be_visible()
    control(page, "The end").click()
    expect(words("You have two steps still to do")).to_be_visible()
    expect(words("An aside")).to_be_hidden()


def test_in_jupyterlab_an_edited_cell_takes_back_its_old_step(open_cells):
    opening = "from blooms_learn import *\nlesson, at = Lesson('mine'), Position.start(3).play('Yc3')"
    page = open_cells(opening, "lesson.count(at, 'stones', ask='Old?')", "lesson.finish()", host="lab")
    expect(page.get_by_text("Next to do: “Old?”")).to_be_visible()
    page.evaluate(
        """async () => {
        const notebook = window.jupyterapp.shell.currentWidget.content;
        notebook.widgets[1].model.sharedModel.setSource("lesson.count(at, 'blooms', ask='New?')");
        notebook.activeCellIndex = 1;
        await window.jupyterapp.commands.execute("notebook:run-cell");
    }"""
    )
    expect(page.get_by_text("0 of 1 steps. Next to do: “New?”")).to_be_visible()
