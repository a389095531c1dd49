"""Clicks through every lesson. The same lesson runs in this process, to say what to click and what should follow."""

from playwright.sync_api import expect

from blooms_learn import Turn, host
from blooms_learn.course import lesson_files
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.features.lessons.steps.step import Touch
from blooms_learn.pupils.register import Register
from tests.features.lessons.learner import Click, answering, entries_of, every_lesson, open_lesson
from tests.support.board import BoardOnPage
from tests.support.visitor import SCREENS

_HEIGHT_AND_HIDDEN_WORDS = """stage => {
  const parts = stage.querySelectorAll(".blooms-head, .blooms-board, .blooms-bar");
  const boxes = [...parts].map((part) => part.getBoundingClientRect());
  const said = stage.querySelector(".blooms-said");
  return [Math.max(...boxes.map((box) => box.bottom)) - boxes[0].top, said.scrollHeight - said.clientHeight];
}"""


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


def click_through(path, open_page, fetch_data, monkeypatch):
    screen = SCREENS[int(path.name[:2]) % 2]
    page, twin = open_page(path.stem, viewport=screen), open_lesson(path)
    monkeypatch.setattr(twin._standing, "record", lambda *_: None)  # only the page may record the lesson
    steps = page.locator(".blooms-step")
    expect(steps).to_have_count(len(entries_of(twin)))
    for number, entry in enumerate(entries_of(twin)):
        step = steps.nth(number)
        step.scroll_into_view_if_needed()
        board = BoardOnPage(step)
        board.expect_painted(entry.step.position.stones | entry.step.signs.get("pending", {}))
        for action in answering(entry):
            click(board, action)
            expect(step).to_contain_text(entry.panel.note.text)
            height, hidden = board.panel.evaluate(_HEIGHT_AND_HIDDEN_WORDS)
            assert height <= screen[1] and hidden <= 1, (entry.step.question, action)
    expect(page.get_by_text("Lesson complete!")).to_be_visible()
    expect(page.locator(".blooms-problem:not(:empty), .site-fault")).to_have_count(0)
    fetch_data(page)
    assert Register(host.data_folder()).store.load().lessons == {path.stem}


def test_a_reload_keeps_the_steps_done_and_the_place_on_the_page(open_page, course, monkeypatch):
    path = lesson_files()[0]
    page, twin = open_page(path.stem), open_lesson(path)
    monkeypatch.setattr(twin._standing, "record", lambda *_: None)
    for number, entry in enumerate(entries_of(twin)[:3]):
        step = page.locator(".blooms-step").nth(number)
        step.scroll_into_view_if_needed()
        for action in answering(entry):
            click(BoardOnPage(step), action)
            expect(step).to_contain_text(entry.panel.note.text)
    done = sum(entry.done for entry in entries_of(twin))
    page.reload()
    expect(page.locator(".blooms-done")).to_have_count(done)
    expect(step).to_be_in_viewport()
    page.get_by_role("link", name="Learn", exact=True).click()
    expect(page.get_by_text(f"{done} of 10 steps")).to_be_visible()


def test_a_reload_keeps_a_step_that_is_half_done(open_page, course):
    path = lesson_files()[3]
    page, entries = open_page(path.stem), entries_of(open_lesson(path))
    number = next(n for n, entry in enumerate(entries) if isinstance(entry.step, Solve) and entry.step.goal.turns == 2)
    step = page.locator(".blooms-step").nth(number)
    step.scroll_into_view_if_needed()
    click(BoardOnPage(step), next(answering(entries[number])))
    stones = entries[number].panel.activity.view().position.stones
    BoardOnPage(step).expect_painted(stones)
    page.reload()
    expect(BoardOnPage(step).button("Start again")).to_be_visible()
    BoardOnPage(step).expect_painted(stones)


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
