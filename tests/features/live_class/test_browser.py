"""A lesson in Chromium: a projector, the teacher's own page, and two pupils on phones."""

from playwright.sync_api import expect

from blooms_learn import Game
from blooms_learn.puzzles.file import puzzles_text
from tests.features.homework.homework_class import HOMEWORK
from tests.features.homework.test_browser import download, upload
from tests.hosting.test_every_page import axe_faults
from tests.support.board import BoardOnPage, control
from tests.support.servers import LiveClass
from tests.support.visitor import SCREENS, wait_for_page

PUZZLE = HOMEWORK.puzzles[0]
RIGHT, WRONG = PUZZLE.solutions()[0], "Ta1"
NAME = "<img src=x onerror=alert(1)>"


def open_as_teacher(visitor, live):
    page = visitor.new_page(viewport=SCREENS[0])
    page.goto(live.teachers_address)
    assert live.token not in page.url
    return wait_for_page(page)


def test_a_class_is_asked_survives_a_restart_and_works_through_a_set(visitor, tmp_path):
    (tmp_path / "mine.toml").write_text(puzzles_text(HOMEWORK.puzzles, "Week 1"))
    typing, scanning = (visitor.new_page(viewport=SCREENS[1], theme=theme) for theme in ("light", "dark"))
    with LiveClass(tmp_path) as live:
        projector = open_as_teacher(visitor, live)
        expect(projector.get_by_role("img", name="A QR code")).to_be_in_viewport(ratio=1)
        expect(projector.get_by_text(f"{live.code[:3]} {live.code[3:]}")).to_be_visible()
        typing.goto(live.base)
        typing.get_by_label("Your name").fill(NAME)
        for code, reply in (
            ("AAAAAA", "That is not a code of this class"),
            (live.code.lower(), f"in the class as {NAME}."),
        ):
            typing.get_by_label("Code").fill(code)
            typing.get_by_role("button", name="Join").click()
            expect(typing.get_by_text(reply)).to_be_visible()
        scanning.goto(f"{live.base}#{live.code}")
        assert axe_faults(scanning) == []
        scanning.get_by_label("Your name").fill(NAME)
        scanning.keyboard.press("Enter")
        scanning.get_by_role("button", name="I am new").click()
        expect(projector.get_by_text("Pupils so far: 2")).to_be_visible()

        control(projector, "Choose a puzzle").click()
        upload(projector, "Upload a file", tmp_path / "mine.toml")
        control(projector, "Ask the class").click()
        BoardOnPage(typing).expect_painted(PUZZLE.position)
        BoardOnPage(typing).play(WRONG)
        expect(projector.get_by_text("1 of 2 answered")).to_be_visible()
        BoardOnPage(scanning).space("a1").click()
        BoardOnPage(scanning).button("Confirm turn")
        scanning.reload()
        expect(BoardOnPage(scanning).button("Confirm turn")).to_be_in_viewport(ratio=1)
        assert axe_faults(scanning) == []
    expect(typing.get_by_text("cannot reach the class")).to_be_visible()

    with LiveClass(tmp_path, live.port) as live:
        projector = open_as_teacher(visitor, live)
        BoardOnPage(wait_for_page(scanning)).play(RIGHT)
        expect(projector.get_by_text("2 of 2 answered")).to_be_visible()
        projector.keyboard.press("PageDown")
        expect(projector.get_by_text("1 of 2 got it right.")).to_be_visible()
        expect(typing.locator("[data-tone=wrong] .blooms-text", has_text="No. ")).to_be_in_viewport(ratio=1)
        projector.get_by_role("button", name="teal a1").click()
        BoardOnPage(projector).expect_painted(Game(PUZZLE.position, [WRONG, PUZZLE.check(WRONG).reply]).position)
        assert axe_faults(projector) == [] and "onerror" not in projector.inner_text("body")
        control(projector, "Done").click()

        with projector.context.expect_page() as opening:
            control(projector, "Pupils and sets").click()
        own = wait_for_page(opening.value)
        upload(own, "Use my puzzle file", tmp_path / "mine.toml")
        expect(own.get_by_text("Took two puzzles")).to_be_visible()
        control(own, "Give it to the class").click()
        BoardOnPage(typing).expect_text("has solved 0 of 2")
        BoardOnPage(typing).play(WRONG)
        expect(own.get_by_role("row").filter(has_text="\N{BALLOT X}").get_by_role("rowheader")).to_have_text(NAME)
        expect(own.get_by_role("cell", name="At 1")).to_have_count(2)
        assert axe_faults(own) == []
        assert f'"\'{NAME}",0,0,"wrong"' in download(own, "Download the marks (CSV)", tmp_path).read_text("utf-8")
        own.get_by_label("Pupil", exact=True).select_option(f"{NAME} (2)")
        control(own, "Remove them").click()
        expect(scanning.get_by_text("Your teacher has taken you out of the class.")).to_be_visible()
        control(own, "Let them back in").click()
        BoardOnPage(scanning).expect_text("\\(2\\) has solved 0 of 2")
        scanning.get_by_role("button", name="Not you?").click()
        scanning.get_by_label("Code").fill(live.code)
        scanning.get_by_label("Your name").fill("Next pupil")
        scanning.keyboard.press("Enter")
        BoardOnPage(scanning).expect_text("Next pupil has solved 0 of 2")
        assert "Traceback" not in live.log()
