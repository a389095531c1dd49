"""The glossary's pictures are true, and its words explain themselves on a page."""

import re

import pytest
from playwright.sync_api import expect

from blooms_learn import Position
from blooms_learn.course import lesson_files
from blooms_learn.engine.life.living import eyes_of, living_stones, stones_in_danger
from blooms_learn.language import language_for, on_offer
from blooms_learn.rules.diagram import write_diagram
from blooms_learn.rules.grid import grid
from blooms_learn.ui.glossary import GLOSSARY
from tests.features.lessons.learner import cells_of
from tests.hosting.test_every_page import axe_faults
from tests.support.board import BoardOnPage
from tests.support.visitor import SCREENS

TERMS = {term.forms.partition(",")[0]: term for term in GLOSSARY}
TASK = "In Blooms <b>a</b> False\neye at c3, a false eye or a magnet is no dead end for a bloom. Blooms bloom."
PAGE = f"""from blooms_learn import Capture, Position
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.shown import shown
from blooms_learn.ui.solving import Solving
def build(visit):
    panel = BoardPanel(Solving)
    panel.activity.pose(Position.parse("TT./YR../...../..../..."), Capture(["e1"]), {TASK!r})
    return panel.widget
shown(build, "A task.")"""


def pictured(word):
    scene, board = TERMS[word].picture, grid(3)
    masks = tuple(board.mask(at for at, its in scene.stones.items() if its == colour) for colour in "YRTK")
    return Position.parse(write_diagram(3, masks), to_move=2), scene


@pytest.mark.parametrize("code", on_offer())
def test_each_form_has_one_meaning(code):
    forms = [form for term in GLOSSARY for form in term.forms.said(language_for(code)).split(", ")]
    assert len(forms) == len(set(forms)) and all(form.islower() and form == form.strip() for form in forms)


def test_each_meaning_is_one_short_sentence():
    for term in GLOSSARY:
        assert term.meaning.index(".") == len(term.meaning) - 1 and len(term.meaning.split()) <= 20, term.forms


def test_the_pictures_show_what_the_engine_finds():
    position, scene = pictured("bloom")
    assert {*scene.touched} == {*position.bloom("c3")}
    for word in "liberty", "in danger", "fenced":
        position, scene = pictured(word)
        assert {*scene.liberties} == {*position.liberties("c3")}
        assert ("c3" in stones_in_danger(position, 1)) == (word != "liberty")
    for word, space in ("eye", "b1"), ("false eye", "b1"), ("alive", "b1"):
        position, scene = pictured(word)
        assert {*scene.eyes} == {at for eye in eyes_of(position, space) for at in eye}
        assert bool(living_stones(position, 1)) == (word == "alive")


@pytest.mark.parametrize("host", ["voila", "lab"])
def test_a_word_is_explained_by_touch_and_by_keyboard_and_nothing_moves(open_cells, host):
    page = open_cells("# Words", PAGE, host=host, viewport=SCREENS[host == "voila"], has_touch=True)
    board, meaning = BoardOnPage(page), page.locator(".blooms-meaning")
    task = page.locator('[data-tone="question"] .blooms-text')
    words = task.locator(".blooms-term")
    assert words.all_text_contents() == ["False\neye", "dead end", "bloom"]
    assert task.text_content() == TASK and task.locator("b").count() == 0
    expect(task.locator(".blooms-name")).to_have_text("c3")
    expect(words.last).to_have_accessible_description(TERMS["bloom"].meaning)

    words.last.scroll_into_view_if_needed()
    places, markup = (task.bounding_box(), board.board.bounding_box()), task.inner_html()
    words.last.tap()
    expect(meaning).to_have_text(TERMS["bloom"].meaning)
    expect(meaning).to_be_in_viewport(ratio=1)
    expect(meaning.locator("svg")).to_be_visible()
    assert (task.bounding_box(), board.board.bounding_box()) == places
    assert task.inner_html() == markup, "a change in the note would be announced again"
    assert host == "lab" or axe_faults(page) == []
    meaning.tap()
    expect(meaning).to_have_count(0)
    expect(board.board.locator('[data-holds="pending"], .blooms-placed')).to_have_count(0)

    page.keyboard.press("Shift+Tab")
    expect(meaning).to_have_text(TERMS["dead end"].meaning)
    page.keyboard.press("Escape")
    expect(meaning).to_have_count(0)

    board.play("Ye3 Rd3")
    page.locator('[data-tone="right"] .blooms-term').first.tap()
    expect(meaning).to_be_visible()
    board.button("Start again").click()
    expect(meaning).to_have_count(0)


def test_every_word_that_a_lesson_brings_in_is_explained():
    cells = (cell.source for path in lesson_files() for cell in cells_of(path, "markdown"))
    bold = {words.lower() for cell in cells for words in re.findall(r"\*\*(.+?)\*\*", cell) if "?" not in words}
    forms = {form for term in GLOSSARY for form in term.forms.split(", ")}
    assert bold - forms == {"stone", "turn", "joins", "capture in two"}  # which mean just what they say
