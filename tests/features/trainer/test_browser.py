from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from blooms_learn import host, load_puzzles
from blooms_learn.files.disk import File
from blooms_learn.pupils.progress import Try, read_progress
from blooms_learn.pupils.progress_store import ProgressStore
from blooms_learn.pupils.pupil import GUEST
from blooms_learn.puzzles.loader import find_puzzle
from blooms_learn.puzzles.puzzle import transformed_puzzle
from blooms_learn.puzzles.ratings import simulated_ratings
from blooms_learn.puzzles.themes import THEMES
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES
from tests.hosting.test_every_page import axe_faults
from tests.support.board import BoardOnPage, control
from tests.support.cases import SAMPLES
from tests.support.visitor import PHONE, wait_for_page

LAPTOP = (1280, 720)


def upload(page, label, file):
    with page.expect_file_chooser() as chooser:
        control(page, label).click()
    chooser.value.set_files(file)


def copied_link(page):
    control(page, "Copy a link to this puzzle").click()
    link = page.get_by_label("The link").input_value()
    page.keyboard.press("Escape")
    return link


def tab_to(page, wanted):
    for _ in range(30):
        if wanted.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {wanted}")


def test_a_newcomer_solves_by_keyboard_takes_a_name_and_finds_the_progress_again(open_page):
    page = open_page("puzzles?theme=nett", viewport=LAPTOP)
    expect(main := page.get_by_role("main")).to_contain_text("did you mean 'net'")
    expect(page.locator(".blooms-board")).to_have_count(0)
    with page.expect_navigation():
        page.get_by_role("link", name="Open this page afresh").click()
    board = BoardOnPage(wait_for_page(page))
    for part in (board.board, page.locator("[data-tone=question]"), control(page, "Hint")):
        expect(part).to_be_in_viewport(ratio=1)
    puzzle = find_puzzle(parse_qs(urlsplit(copied_link(page)).query)["puzzle"][0])
    board.expect_painted(puzzle.position)
    teaching = THEMES[puzzle.themes[0]].sentence
    expect(main).not_to_contain_text(teaching)

    control(page, "Next for me").focus()
    tab_to(page, page.get_by_role("button", name="More"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_label("Type a turn"))
    page.keyboard.type(f"{puzzle.solutions()[0]}\n")
    board.expect_text("Solved!")
    expect(main).to_contain_text(teaching)
    board.expect_text(rf"Estimated rating: {simulated_ratings()[puzzle.id]}\.")
    assert puzzle.difficulty == 1
    tab_to(page, control(page, "Next puzzle"))
    page.keyboard.press("Enter")
    expect(main).not_to_contain_text(teaching)

    control(page, "My progress").click()
    control(page, "Change pupil").click()
    page.get_by_label("New name").fill("<b>Pupil 1</b>")
    page.keyboard.press("Enter")
    control(page, "Add what I did as Guest").click()
    expect(main).to_contain_text("Added one new result for <b>Pupil 1</b>.")
    with page.expect_download() as download:
        control(page, "Download progress").click()
    assert read_progress(File("download", download.value.path().read_bytes()))[1].tries[0].puzzle == puzzle.id

    page.reload()
    wait_for_page(page)
    expect(main).to_contain_text("You are here as <b>Pupil 1</b>.")
    expect(main).to_contain_text("You have tried one puzzle. At first sight: 1 solved alone.")
    expect(page.get_by_role("img", name="Captures over time")).to_be_visible()
    assert axe_faults(page) == []
    upload(page, "Upload progress", SAMPLES / "puzzles-1.toml")
    expect(main).to_contain_text("puzzles-1.toml: this is not a progress file")
    upload(page, "Upload progress", SAMPLES / "progress-1.json")
    expect(main).to_contain_text("You have tried two puzzles")


def test_on_a_phone_a_miss_comes_back_turned_its_link_keeps_the_picture_and_an_own_file_opens(open_page):
    missed = next(puzzle for puzzle in load_puzzles() if "throw-in" in puzzle.themes)
    ProgressStore(host.data_folder(), GUEST).add(
        [Try(missed.id, "failed"), *(Try(f"other-{n}", "solved") for n in range(5))]
    )
    page = open_page("puzzles?theme=throw-in", viewport=PHONE, theme="dark", has_touch=True)
    board = BoardOnPage(page)
    board.expect_text("Repeat: you missed this one last time. It is turned or mirrored now.")
    expect(board.board).to_be_in_viewport(ratio=1)
    link = copied_link(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    turned = BOARD_SYMMETRIES[int(parse_qs(urlsplit(link).query)["view"][0])].position(missed.position)
    assert turned != missed.position
    board.expect_painted(turned)

    page.goto(link)
    board = BoardOnPage(wait_for_page(page))
    board.expect_text("A puzzle from a link")
    board.expect_painted(turned)
    page.get_by_label("Theme").select_option("Capture in two moves")
    expect(control(page, "Capture in two moves")).to_have_attribute("aria-pressed", "true")

    upload(page, "Open a puzzle file", SAMPLES / "puzzles-1.toml")
    board.expect_text("One of each: puzzle 1 of")
    board.play("Ta1")
    expect(page.locator("[data-tone=wrong] .blooms-text", has_text="No. ")).to_be_visible()
    board.button("Try again").tap()
    expect(page.locator("[data-tone=wrong] .blooms-text", has_text="No. ")).to_be_hidden()
    board.play("Tc1 Kd3")
    board.expect_text("Good")


def test_enter_twice_on_next_puzzle_does_not_spend_a_streaks_skip(open_page):
    page = open_page("puzzles?mode=streak")
    board = BoardOnPage(page)
    board.button("Skip this one")
    in_hand = ProgressStore(host.data_folder(), GUEST).load().events[-1]
    puzzle = transformed_puzzle(find_puzzle(in_hand.puzzle), BOARD_SYMMETRIES[in_hand.view])
    board.play(puzzle.solutions()[0])
    expect(board.button("Next puzzle")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    board.button("Skip this one")
    page.keyboard.press("Enter")  # and once more, with the next puzzle there
    board.board.locator('[data-holds=""]').first.click()
    board.button("Confirm turn")
    assert [
        event.skipped for event in ProgressStore(host.data_folder(), GUEST).load().events if hasattr(event, "skipped")
    ] == [False] * 2
