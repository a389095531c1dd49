"""The task, the whole board, the verdict and the next action are in view together, on a phone and on a laptop."""

import pytest
from playwright.sync_api import expect

from blooms_learn import Best, Game, Position, host, load_puzzles
from blooms_learn.course import course
from blooms_learn.features.homework.kept import remember_homework
from blooms_learn.features.lessons.script import course_steps
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.register import Register
from tests.features.homework.homework_class import HOMEWORK
from tests.hosting.test_every_page import axe_faults
from tests.support.board import BoardOnPage, control
from tests.support.visitor import SCREENS

on_both_screens = pytest.mark.parametrize("screen", SCREENS, ids=["laptop", "phone"])

_SMALLEST_SPACE = 24  # pixels, the least target that WCAG 2.2 allows


def expect_one_screen(board, main_action):
    """Nothing here scrolls. Playwright takes what a scrolling box cuts off as out of view, too."""
    stage = board.panel
    primary = stage.locator(".blooms-bar > .blooms-primary").first
    expect(primary).to_have_text(main_action)
    words = stage.locator(".blooms-head .blooms-text, .blooms-said > :first-child .blooms-text").filter(visible=True)
    bar = stage.locator(".blooms-bar > button").filter(visible=True)
    for part in (*words.all(), board.board, *bar.all()):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert len({round(button.bounding_box()["y"]) for button in bar.all()}) == 1, "the bar is one row"
    assert board.board.locator("button").first.bounding_box()["width"] >= _SMALLEST_SPACE
    expect(stage.locator("[disabled], [aria-disabled]")).to_have_count(0)


def try_wrongly(board, space):
    board.space(space).click()
    expect_one_screen(board, "Confirm turn")
    board.button("Confirm turn").click()
    board.expect_text(r"No\. ")
    expect_one_screen(board, "Try again")


@on_both_screens
def test_the_trainer(open_page, screen):
    page = open_page("puzzles?mode=path", viewport=screen)
    control(page, "75").click()  # on the map, far down the page
    board = BoardOnPage(page)
    board.expect_text("The path, 75 of")
    expect(board.board).to_be_in_viewport(ratio=0.99)
    try_wrongly(board, board.board.locator('[data-holds=""]').first.get_attribute("data-space"))
    assert axe_faults(page) == []
    board.button("Next puzzle").click()
    board.expect_text("The path, 76 of")
    board.button("Show the answer").click()
    expect_one_screen(board, "Play the answer")


@on_both_screens
def test_a_lessons_step_which_then_leads_on(open_page, screen):
    steps = enumerate(course_steps(course()[1]), start=1)
    number, step = next((number, step) for number, step in steps if isinstance(step, Solve))
    page = open_page(f"02-capture?step={number}", viewport=screen)
    board = BoardOnPage(page)
    try_wrongly(board, "e1")
    board.button("Try again").click()
    board.play(step.whole_answer())
    expect_one_screen(board, "Continue")
    board.button("Continue").click()
    expect(page.get_by_text(course_steps(course()[1])[number].question)).to_be_in_viewport(ratio=1)
    expect(page.get_by_text(step.question)).to_be_hidden()


@on_both_screens
def test_a_game_and_its_review(open_page, screen):
    turns = ["Ya1", "Td4 Kc3", "Yg1 Rg4", "Td3 Ke4", "Ya4 Rd1", "Tc4 Ke3"]
    page = open_page("play", viewport=screen)
    expect_one_screen(BoardOnPage(page), "Start the game")
    Register(host.data_folder()).games.save(PlayedGame(Game(Position.start(4), turns), level=1))
    page.goto(page.url.partition("?")[0])
    board = BoardOnPage(page)
    board.space("b2").click()
    expect_one_screen(board, "Confirm turn")
    stone = board.button("2. teal d4 and black c3").locator(".blooms-small-stone").first
    letter = "it => getComputedStyle(it, '::before').content"
    assert stone.evaluate(letter) == '""'
    board.button("Write turns in notation").click()
    page.keyboard.press("Escape")
    assert stone.evaluate(letter) == '"T"'
    back = board.button("Back").bounding_box()
    board.button("Back").click()
    page.keyboard.press("ArrowLeft")
    board.expect_text("Turn 4 of 6")
    assert board.button("Back").bounding_box() == back, "a run of clicks must keep hitting it"
    expect_one_screen(board, "Back to now")
    board.button("Back to now").click()
    board.button("Concede").click()
    expect_one_screen(board, "Review the game")
    board.button("Review the game").click()
    review = BoardOnPage(page, 1)
    expect_one_screen(review, "Try it yourself")
    page.get_by_role("button", name="2. Turn").click()  # below the chart
    expect_one_screen(review, "Try it yourself")
    assert axe_faults(page) == []


@on_both_screens
def test_homework(open_page, screen):
    remember_homework(host.data_folder(), HOMEWORK)
    page = open_page("homework", viewport=screen)
    control(page, "Your name").fill("Pupil 1")
    page.keyboard.press("Enter")
    board = BoardOnPage(page)
    try_wrongly(board, board.board.locator('[data-holds=""]').first.get_attribute("data-space"))
    expect(control(page, "2")).to_be_in_viewport(ratio=1)


@on_both_screens
def test_both_outcomes_of_an_estimate_are_side_by_side_where_there_is_room(open_page, screen):
    puzzle = next(each for each in load_puzzles() if type(each.goal) is Best)
    wrong = next(turn for turn in puzzle.position.turns() if not puzzle.check(turn).correct)
    page = open_page(f"puzzles?puzzle={puzzle.id}&view=0", viewport=screen)
    board, is_wide = BoardOnPage(page), screen[0] > 1000
    board.play(wrong)
    board.button("Compare with the best turn").click()
    BoardOnPage(page, 2).expect_painted(puzzle.check(wrong).outcomes.best.positions[1])
    if not is_wide:
        board.button("What you played").click()
    BoardOnPage(page, 1).expect_painted(puzzle.position.play(wrong))
    boards = page.locator(".blooms-board").filter(visible=True)
    expect(boards).to_have_count(2 if is_wide else 1)
    for part in (*boards.all(), board.button("On one turn"), board.button("Try again"), page.get_by_text("Why?")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert axe_faults(page) == []
    board.button("Try again").click()
    board.expect_painted(puzzle.position)
