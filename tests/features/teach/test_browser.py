"""A club's first meeting in Chromium, from the Teach page's button to a game between two phones."""

import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.features.paper.test_browser import printed
from tests.hosting.test_every_page import axe_faults
from tests.support.board import BoardOnPage, control
from tests.support.servers import Server
from tests.support.visitor import SCREENS, wait_for_page

_ON_LOOPBACK = (
    "import sys; from blooms_learn.cli import main; from blooms_learn.hosting import class_button as it;"
    "it.EVERY_ADDRESS, it.CLASS_PORT = '127.0.0.1', 0; sys.exit(main(['--no-browser', '--port=0']))"
)


def in_a_new_tab(page, pressed):
    with page.context.expect_page() as opening:
        pressed.click()
    return wait_for_page(opening.value)


def test_a_first_meeting_needs_no_terminal(visitor, tmp_path):
    with Server([sys.executable, "-c", _ON_LOOPBACK], tmp_path) as server:
        teach = visitor.open(server, "teach", viewport=SCREENS[0])
        projector = in_a_new_tab(teach, teach.get_by_role("button", name="Start the live class"))
        own = in_a_new_tab(projector, control(projector, "Pupils and sets"))
        own.get_by_label("Let pupils do lessons").check()
        control(own, "Class list").click()
        own.get_by_label("Paste the names").fill("Yusuf, Amina\nOkafor, Ben")
        control(own, "Read these names").click()
        control(own, "Add two pupils").click()
        assert len(printed(own, "Print the sign-in cards", tmp_path / "cards.pdf")) == 1
        on_cards = subprocess.check_output(["pdftotext", tmp_path / "cards.pdf", "-"], text=True)
        phones = []
        for name in ("Amina Yusuf", "Ben Okafor"):
            control(own, "The term").click()
            own.get_by_role("link", name=name).click()
            card = own.get_by_text("The code on their card").locator("b").inner_text()
            assert name in on_cards and card in on_cards
            phones.append(phone := visitor.new_page(viewport=SCREENS[1]))
            phone.goto(f"{projector.url.partition('teacher')[0]}#{card.replace(' ', '')}")
            phone.get_by_role("link", name="Lesson 1").click()
            BoardOnPage(phone).play("Yc3")
            expect(control(phone, "Continue")).to_be_in_viewport(ratio=1)
        assert axe_faults(own) == axe_faults(phones[0]) == []

        control(own, "Games").click()
        own.get_by_label("Clock").select_option(label="5 minutes, and 5 s a turn")
        own.get_by_label("Or by hand").select_option(label="Amina Yusuf")
        own.get_by_label("Second").select_option(label="Ben Okafor")
        control(own, "Pair these two").click()
        for phone, turn in zip(phones, ("Yd4", "Ta1"), strict=True):
            BoardOnPage(phone).expect_text("Your turn")
            BoardOnPage(phone).play(turn)
        phones[0].reload()
        expect(phones[0].locator("[data-clock=running]")).to_have_text(re.compile(r"You[45]:\d\d"))
        expect(projector.get_by_text("Ben Okafor (")).to_be_visible()
        assert axe_faults(own) == axe_faults(phones[0]) == axe_faults(projector) == []
        assert not any(name in phone.content() for phone in phones for name in ("Amina", "Okafor"))

        control(own, "Class list").click()
        control(own, "Delete this class\N{HORIZONTAL ELLIPSIS}").click()
        control(own, "Delete it for good").click()
        expect(projector.get_by_text("Pupils so far: 0")).to_be_visible()
        expect(own.get_by_text("Nobody has joined yet.")).to_be_visible()
        expect(phones[0].get_by_text("That meeting has ended.")).to_be_visible()
        assert "Amina" not in own.content() + projector.content() and "Traceback" not in server.log()
