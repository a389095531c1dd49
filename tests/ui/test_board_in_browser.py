"""The board in real Chromium: its pixels, in every host, by mouse, keyboard and touch."""

from io import BytesIO
from itertools import combinations
from math import dist

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from blooms_learn import Position, Turn
from tests.support.board import BoardOnPage
from tests.support.visitor import PHONE, TABLET

POSITION = Position.parse("..../TYY../.Y.R../..RYK../.K..../.R.../..KT", to_move=2)
IMPORTS = "from blooms_learn import Capture, Position, Puzzle, show_board, show_puzzle\n"
FREE_BOARD = f"{IMPORTS}show_board({POSITION!r})"
PUZZLE = f"{IMPORTS}show_puzzle(Puzzle('gap', {POSITION!r}, Capture(marked=['d4'], turns=2)))"
RUN_IN_A_NEW_CELL = """async (code) => {
    const app = window.jupyterapp;
    await app.commands.execute("notebook:insert-cell-below");
    app.shell.currentWidget.content.activeCell.model.sharedModel.setSource(code);
    await app.commands.execute("notebook:run-cell");
}"""


def finishing_turn(board):
    """Read the defence off the canvas, as a learner does, and fill the marked bloom's liberties."""
    expect(board.button("Teal")).to_be_enabled()
    seen = board.painted_stones()
    position = next(
        after for after in map(POSITION.play("Te3 Kc4").play, POSITION.play("Te3 Kc4").turns()) if after.stones == seen
    )
    return Turn(zip("TK", position.liberties("d4"), strict=False))


@pytest.mark.parametrize("host", ["voila", "lab", "notebook"])
def test_the_board_is_painted_and_answers_clicks_before_and_after_a_reload(open_cells, host):
    page = open_cells(FREE_BOARD, host=host)
    board = BoardOnPage(page)
    board.expect_painted(POSITION)
    board.play("Te3 Kc4")
    played = POSITION.play("Te3 Kc4")
    board.expect_painted(played)
    if host != "voila":
        page.evaluate("window.jupyterapp.commands.execute('docmanager:save')")
    page.reload()
    board = BoardOnPage(page)
    # Voilà starts a new kernel for each visit; the others come back to the same one.
    current, turn = (POSITION, "Ta1") if host == "voila" else (played, "Ya1")
    board.expect_painted(current)
    board.play(turn)
    board.expect_painted(current.play(turn))


def test_a_new_board_is_painted_after_all_widgets_were_closed(open_cells):
    page = open_cells(FREE_BOARD, host="lab")
    BoardOnPage(page).expect_painted(POSITION)
    played = POSITION.play("Te3 Kc4")
    again = f"import ipywidgets; ipywidgets.Widget.close_all(); show_board({played!r})"
    page.evaluate(RUN_IN_A_NEW_CELL, again)
    expect(page.locator(".jp-CodeCell").first.locator(".blooms-board")).to_have_count(0)
    board = BoardOnPage(page)
    board.expect_painted(played)
    board.play("Ya1")
    board.expect_painted(played.play("Ya1"))


def test_ten_boards_on_a_page_each_keep_their_own_stones(open_cells):
    positions = [Position.start(3 + number % 8).play(f"Yc{1 + number % 5}") for number in range(10)]
    page = open_cells(*(f"{IMPORTS}show_board({position!r})" for position in positions))
    BoardOnPage(page, 6).play("Ta1 Kb2")
    positions[6] = positions[6].play("Ta1 Kb2")
    for number, position in enumerate(positions):
        BoardOnPage(page, number).expect_painted(position)


def test_a_puzzle_is_failed_refuted_and_then_solved_by_clicking(open_cells):
    board = BoardOnPage(open_cells(PUZZLE))
    board.play("Ta1")
    board.expect_text(r"No\. ")
    board.button("Try again").click()
    board.space("g1").click()
    board.space("g1").press("Delete")
    board.play("Te3 Kc4")
    board.expect_text("Your turn")
    board.play(finishing_turn(board))
    board.expect_text("Solved!")
    expect(board.space("d4")).to_have_accessible_name("d4, empty, just captured")


def test_a_puzzle_is_solved_with_the_keyboard_alone(open_cells):
    page = open_cells(PUZZLE)
    board = BoardOnPage(page)
    expect(page.get_by_role("status").first).to_contain_text("Capture the marked")
    assert "Marked: d4." in board.board.get_by_role("group").get_attribute("aria-label")

    def tab_to(control):
        for _ in range(12):
            page.keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                expect(control).to_have_css("outline-style", "solid")
                return
        pytest.fail("Tab never came to the control")

    tab_to(board.space("d4"))
    for key in ("ArrowDown", "ArrowRight", "ArrowLeft", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(board.space("c4")).to_have_accessible_name("c4, teal, not yet played")
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    expect(board.space("e3")).to_have_accessible_name("e3, black, not yet played")
    page.keyboard.press("Enter")
    expect(board.space("e3")).to_have_accessible_name("e3, teal, not yet played")
    tab_to(board.button("Confirm turn"))
    page.keyboard.press("Enter")
    board.expect_text("Your turn")
    board.button("Teal")
    tab_to(page.get_by_role("button", name="More"))
    page.keyboard.press("Enter")
    tab_to(page.get_by_label("Type a turn"))
    page.keyboard.type(f"{finishing_turn(board)}\n")
    expect(page.get_by_role("status").filter(has_text="Solved!")).to_be_visible()


@pytest.mark.parametrize("viewport", [PHONE, TABLET])
def test_on_a_touch_screen_taps_land_and_a_swipe_scrolls(open_cells, viewport):
    start = Position.start(6).play("Yf6")
    cells = [f"{IMPORTS}show_board({start!r})", "# Below\n" + "text\n\n" * 60]
    page = open_cells(*cells, viewport=viewport, has_touch=True, is_mobile=True, device_scale_factor=2)
    board = BoardOnPage(page)
    board.expect_painted(start)
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport[0]
    assert board.board.locator("canvas").evaluate("canvas => canvas.width >= canvas.clientWidth * devicePixelRatio")
    for space in ("f1", "k6"):
        box = board.space(space).bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] * 0.8, box["y"] + box["height"] * 0.35)
    board.expect_text("Teal f1 and black k6 placed")

    box, touch = board.space("c4").bounding_box(), page.context.new_cdp_session(page)
    for kind, rise in [("touchStart", 0), *(("touchMove", 30 * step) for step in range(1, 6))]:
        point = {"x": box["x"] + 10, "y": box["y"] + 10 - rise}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("scrollY > 50")
    board.button("Confirm turn").tap()
    board.expect_painted(start.play("Tf1 Kk6"))


def test_the_four_stones_differ_without_colour_vision(open_cells):
    page = open_cells(FREE_BOARD)
    board, chromium = BoardOnPage(page), page.context.new_cdp_session(page)
    board.expect_painted(POSITION)

    def colour_on(space):
        picture = Image.open(BytesIO(board.space(space).screenshot())).convert("RGB")
        x, y, reach = picture.width // 2, picture.height // 2, picture.width // 4
        return ImageStat.Stat(picture.crop((x - reach, y - reach, x + reach, y + reach))).median

    for deficiency in ("protanopia", "deuteranopia", "tritanopia", "achromatopsia"):
        chromium.send("Emulation.setEmulatedVisionDeficiency", {"type": deficiency})
        colours = [colour_on(space) for space in ("d4", "b2", "f1", "c2")]
        assert min(dist(a, b) for a, b in combinations(colours, 2)) > 50, (deficiency, colours)
    assert all(max(colour) - min(colour) < 3 for colour in colours), "the simulation should have left only greys"


def middle(space):
    box = space.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def shown(space, part):
    return space.evaluate(f"space => getComputedStyle(space, '::{part}').display !== 'none'")


def test_the_stone_in_hand_shows_under_the_pointer_and_a_placed_one_is_dragged(open_cells):
    page = open_cells(FREE_BOARD)
    board = BoardOnPage(page)
    board.expect_painted(POSITION)
    board.space("a1").hover()
    assert shown(board.space("a1"), "before") and not shown(board.space("a2"), "before")
    picture = Image.open(BytesIO(board.space("a1").screenshot())).convert("RGB")
    red, _, blue = picture.getpixel((picture.width // 5, picture.height // 2))
    assert blue > red + 30, "the stone in hand is teal, on a cream space"

    def drag(start, end):
        expect(board.space(start)).to_have_attribute("data-holds", "pending")
        page.mouse.move(*middle(board.space(start)))
        page.mouse.down()
        page.mouse.move(*end, steps=4)
        page.mouse.up()

    for space in ("a1", "g1"):
        board.space(space).click()
    drag("a1", middle(board.space("g4")))
    board.expect_painted(POSITION.stones | {"g4": "T", "g1": "K"})
    drag("g1", (5, 300))
    board.expect_painted(POSITION.stones | {"g4": "T"})
    expect(page.locator(".blooms-spaces > span")).to_have_count(0)


def test_a_name_shows_when_the_words_use_it_or_by_a_switch_that_is_remembered(open_cells):
    page = open_cells(PUZZLE)
    board = BoardOnPage(page)

    def named():
        return {space for space in POSITION.spaces if shown(board.space(space), "after")}

    assert named() == set()
    board.play("Ta1")
    board.button("Try again")
    assert named() == set()
    page.get_by_role("button", name="Why?").click()
    names = page.locator('[data-tone="wrong"] .blooms-name')
    assert named() == set(names.all_inner_texts()) != set()
    names.first.hover()
    expect(board.board.locator(".blooms-lit")).to_have_attribute("data-space", names.first.inner_text())
    board.button("Name every space").click()
    page.reload()
    BoardOnPage(page).button("Hint")
    assert named() == set(POSITION.spaces)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_captured_stones_are_seen_to_leave_unless_motion_is_reduced(open_cells, motion):
    position = Position.parse("TT./YR../...../..../...")
    page = open_cells(f"{IMPORTS}show_board({position!r})", reduced_motion=motion)
    page.evaluate("window.seen = []; addEventListener('animationstart', (event) => seen.push(event.animationName))")
    board = BoardOnPage(page)
    board.play("Ye3 Rd3")
    board.expect_painted(position.play("Ye3 Rd3"))
    expect(page.locator(".blooms-leaving")).to_have_count(0)
    assert page.evaluate("seen").count("blooms-leave") == (0 if motion == "reduce" else 2)
