"""A teacher's Sunday and Monday, on a projector and on a phone."""

import pytest
from playwright.sync_api import expect

from blooms_learn import Position, load_puzzles
from tests.hosting.test_every_page import axe_faults
from tests.support.board import BoardOnPage, control, type_turn
from tests.support.visitor import PHONE, wait_for_page

PROJECTORS = [(1280, 720), (1920, 1080)]
MODES = ["Set up", "Draw and write", "Ask the engine", "Make a puzzle", "Open", "Save", "Show"]
TWO_EYES = Position.parse("..../...../....../......./TTTTTT/YYYYY/.Y.Y", to_move=2)

# Whatever scrolls, or is partly off the screen. A list or a text box may scroll within itself.
_MISFITS = """() => [...document.querySelectorAll("html, body, main *")].filter((element) => {
  if (!element.checkVisibility() || element.closest("select, textarea, input, .blooms-unseen")) return false;
  if (element.matches("canvas, .blooms-spaces")) return false; // these have room for a track that may not be shown
  const box = element.getBoundingClientRect(), clips = /hidden|auto|scroll/.test(getComputedStyle(element).overflowY);
  const scrolls = element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
  return (clips && scrolls) || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
}).map((element) => element.className || element.tagName)"""


def press(page, *labels):
    for label in labels:
        button = control(page, label)
        button.click()
        if label in MODES:
            expect(button).to_have_attribute("aria-pressed", "true")


def touch(board, *spaces):
    for space in spaces:
        board.space(space).click()


def download(page, label, folder):
    with page.expect_download() as started:
        press(page, label)
    started.value.save_as(file := folder / started.value.suggested_filename)
    return file


def expect_place(page, words):
    expect(page.locator(".blooms-steps .blooms-text")).to_have_text(words)


def expect_fit(page):
    for width, height in PROJECTORS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert page.evaluate(_MISFITS) == []


def test_a_lesson_is_prepared_on_sunday_and_given_on_monday(open_page, visitor, server_of, tmp_path):
    page = open_page("demonstration", viewport=PROJECTORS[0])
    board = BoardOnPage(page)
    press(page, "Tools", "Set up")
    page.get_by_label("Side").and_(page.locator("select")).select_option("4")
    expect(board.board.locator("button")).to_have_count(37)
    touch(board, "b1", "b2", "b3", "b4", "b5", "a2", "a4")
    press(page, "Teal")
    touch(board, "c1", "c2", "c3", "c4", "c5", "c6")
    page.get_by_label("To play", exact=True).select_option("2")
    board.expect_painted(TWO_EYES)

    press(page, "Make a puzzle")
    page.get_by_label("Turns allowed").select_option("1")
    touch(board, "b3")
    press(page, "Find the answers")
    expect(page.get_by_label("Answers").locator("option")).to_have_text(
        ["teal a1 and black a3", "teal a3 and black a1"]
    )
    expect_fit(page)
    press(page, "Add to the puzzle file")
    expect(page.get_by_text("It is in the puzzle file")).to_be_visible()

    press(page, "Show")
    type_turn(page, "Ta1 Ka3")
    expect_place(page, "Slide 1 of 1, turn 1: teal a1 and black a3")
    press(page, "Draw and write", "Arrow")
    touch(board, "d4", "a3")
    page.get_by_label("Slide title").press_sequentially("<b>Two</b> $eyes$")
    page.get_by_label("Comment on this position").press_sequentially("Both at once")
    for key in ("ArrowLeft", "End", "!", "PageUp"):  # while typing, only the clicker steps
        page.keyboard.press(key)
    expect(page.get_by_label("Comment on this position")).to_have_value("")
    press(page, "Save")
    expect(page.get_by_label("In the puzzle file")).to_be_visible()
    expect_fit(page)
    assert load_puzzles(download(page, "Download puzzle file", tmp_path))[0].position == TWO_EYES
    assert download(page, "Picture (PNG)", tmp_path).read_bytes().startswith(b"\x89PNG")
    lesson, prepared = (
        download(page, label, tmp_path) for label in ("Lesson from the slides", "Download demonstration")
    )

    press(page, "Open", "New demonstration")
    expect(board.board.locator("button")).to_have_count(61)
    press(page, "Open")
    with page.expect_file_chooser() as chooser:
        press(page, "Upload a file")
    chooser.value.set_files(prepared)
    board.expect_painted(TWO_EYES)
    expect(page.locator(".blooms-title").first).to_have_text("<b>Two</b> $eyes$")

    press(page, "Ask the engine")
    touch(board, "a1")
    press(page, "Confirm turn", "Does it work?")
    expect(page.get_by_text("no, it does not work")).to_be_visible()
    touch(board, "g1")  # the focus is now on a space, but it came by mouse
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("PageDown")
    expect_place(page, "Slide 1 of 1, turn 1: teal a1 and black a3, variation 1 of 2")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(board.space("g2")).to_be_focused()

    page.reload()
    wait_for_page(page)
    expect_place(page, "Slide 1 of 1, turn 1: teal a1 and black a3, variation 1 of 2")
    expect(page.locator(".blooms-comment").first).to_have_text("Both at once!")
    expect(page.get_by_role("group", name="an arrow from d4 to a3")).to_be_visible()

    server = server_of("voila")
    lesson.rename(server.folder / "made-lesson.ipynb")
    pupil = visitor.open(server, "made-lesson")
    expect(pupil.get_by_role("heading", level=2)).to_contain_text("<b>Two</b> $eyes$")
    BoardOnPage(pupil).play("Ta1 Ka3")
    BoardOnPage(pupil).expect_text("Solved")


@pytest.mark.parametrize("font", ["DejaVu Sans", "Noto Sans"], ids=["a wide font", "a tall one"])
def test_every_mode_fits_a_projector_with_one_board_and_with_two(open_page, font):
    page = open_page("demonstration?open=three-eyes&slide=2&tools=shown", viewport=PROJECTORS[0])
    page.add_style_tag(content=f"html:root {{ --jp-ui-font-family: '{font}', sans-serif !important }}")
    for place in ("Slide 2 of 5", "Slide 3 of 5"):
        expect_place(page, place)
        for mode in MODES:
            press(page, mode)
            expect_fit(page)
            assert place != "Slide 3 of 5" or axe_faults(page) == []
        for _ in range(3):
            page.keyboard.press("PageDown")
    expect_place(page, "Slide 4 of 5, turn 1: teal d2")
    left, right = BoardOnPage(page, 0), BoardOnPage(page, 1)
    for board, colour in ((left, "Y"), (right, "T")):
        board.expect_painted(Position.parse(f"..../...../TT..../Y{colour}TT.../.YYTTT/YYYYY/.Y.Y"))
    assert min(left.board.bounding_box()["width"], right.board.bounding_box()["width"]) > 1920 / 3
    comment = page.locator(".blooms-comment .blooms-text").last
    assert float(comment.evaluate("text => getComputedStyle(text).fontSize").removesuffix("px")) > 1080 / 32


def test_the_projector_opens_on_the_board_and_its_words_and_a_clicker_works_from_anywhere(open_page):
    page = open_page("demonstration?open=three-eyes", viewport=PROJECTORS[0])
    buttons = page.locator(".blooms-form > :is(button, a, input, label)").filter(visible=True)
    expect(buttons).to_have_text(["Full screen", "Lessons", "Tools", "Next"])
    expect_fit(page)
    assert page.locator("canvas").first.bounding_box()["height"] > 0.95 * PROJECTORS[-1][1]
    press(page, "Tools", "Set up")
    place = page.locator(".blooms-steps .blooms-text")
    for key in ("PageDown", "ArrowRight"):
        before, side = place.inner_text(), control(page, "Side")
        side.click()
        page.keyboard.press("Escape")  # the list closes, and keeps the focus
        page.keyboard.press(key)
        expect(place).not_to_have_text(before)
    press(page, "Tools")
    expect(buttons).to_have_text(["Full screen", "Lessons", "Tools", "Next"])


def test_a_double_click_removes_one_demonstration_and_a_reload_can_bring_it_back(open_page):
    page = open_page("demonstration?open=new&tools=shown", viewport=PROJECTORS[0])
    for _ in range(3):
        press(page, "Save", "Make a copy", "Open")
    listed = page.get_by_label("Demonstration", exact=True)
    listed.select_option(label=listed.locator("option").nth(1).inner_text())
    count = listed.locator("option").count()
    page.get_by_role("button", name="Remove it").dblclick(delay=60)
    expect(page.get_by_role("button", name="Bring it back")).to_be_visible()
    page.reload()
    wait_for_page(page)
    expect(listed.locator("option")).to_have_count(count - 1)
    expect(listed).to_have_value("")
    expect_fit(page)
    press(page, "Bring it back")
    expect(listed.locator("option")).to_have_count(count)


def test_on_a_phone_the_page_is_one_column_that_takes_taps(open_page):
    page = open_page("demonstration", viewport=PHONE, theme="dark", has_touch=True)
    board = BoardOnPage(page)
    board.space("e5").tap()
    page.get_by_role("button", name="Confirm turn").tap()
    board.expect_painted({"e5": "Y"})
    assert page.locator(".blooms-demonstration").evaluate("page => page.scrollWidth") <= PHONE[0]
    links = page.locator(".blooms-top a")
    pages = ["teach.ipynb", "paper.ipynb", "marking.ipynb", "index.ipynb"]
    assert [link.get_attribute("href") for link in links.all()] == pages


def test_typing_is_not_undone_by_a_slow_answer_to_an_earlier_click(open_cells):
    page = open_cells("""
import time
from blooms_learn.ui.arrange import column
from blooms_learn.ui.controls import Button, TextBox
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.shown import shown

def show(text, longest=50):
    form.show(comment=TextBox("Comment", show, text, longest))
    note.say(f"Kept: {text}")

note = Note()
form = Form(note)
show("")
slow = Form(note, slow=Button("Slow", lambda: (time.sleep(0.5), show("", longest=60), time.sleep(0.5))))
shown(lambda _visit: column(slow, form, note), "")
""")
    press(page, "Slow")
    page.get_by_label("Comment").press_sequentially("Both at once, I think!", delay=60)
    expect(page.get_by_text("Kept: Both at once, I think!")).to_be_visible()
