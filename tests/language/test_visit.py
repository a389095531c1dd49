"""The language belongs to the visit: to its browser, its link or its menu, whoever else is reading."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect

import blooms_learn
from blooms_learn.cli import main
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.fronts.script import script_words
from blooms_learn.language import ENGLISH, language_for, reading, tr
from blooms_learn.ui.address import address_in
from blooms_learn.ui.glossary import GLOSSARY
from blooms_learn.ui.visit import Visit
from tests.hosting.test_every_page import axe_faults
from tests.support import live as by_socket
from tests.support.board import BoardOnPage
from tests.support.senses import FOREIGN, LOCAL, with_recorders
from tests.support.servers import LiveClass
from tests.support.visitor import SCREENS, wait_for_page
from tools.messages.finding import FINDERS

SPANISH, GERMAN = language_for("es"), language_for("de")
PUZZLE = """from blooms_learn import Capture, Position, Puzzle, show_puzzle
show_puzzle(Puzzle("mine", Position.parse("TT./YR../...../..../..."), Capture(["e1"])))"""


def expect_language(page, language):
    """Of the frame, and of a script."""
    expect(page.locator("html")).to_have_attribute("lang", re.compile(f"^{language.code}"))
    expect(page.locator("#site-language")).to_have_attribute("title", tr("Language").said(language))
    assert wait_for_page(page).evaluate("bloomsLanguage.tr('Why?')") == tr("Why?").said(language)


def choose(page, name):
    page.locator("#site-language").click()
    with page.expect_event("load"):
        page.get_by_role("button", name=name).click()


def test_every_message_that_translators_get_from_the_scripts_is_sent_to_them():
    find = FINDERS["blooms_learn/**/*.js"]
    found = [each for file in Path(blooms_learn.__file__).parent.rglob("*.js") for each in find(file)]
    keys = {f"{each.context}|{each.english}" if each.context else each.english for each in found}
    assert "Why?" in keys and keys - script_words(SPANISH)["messages"].keys() == set()
    assert script_words(ENGLISH)["messages"] == {}


def test_a_page_that_takes_any_parameter_does_not_take_the_language():
    @dataclass
    class Anything:
        others: dict

    assert address_in("page.html?lang=es&side=4#lang=", Anything) == Anything({"side": "4"})


def test_a_page_that_is_opened_inside_another_has_its_language(tmp_path):
    with reading(GERMAN):
        assert Visit(tmp_path).language is GERMAN


def test_a_command_prints_in_the_language_that_it_is_given(tmp_path):
    def words(*options):
        assert main(["print", "board", "-o", str(tmp_path / "board.svg"), *options]) == 0
        return (tmp_path / "board.svg").read_text("utf-8")

    assert "Steine" in words("--language", "de-AT") and "Steine" not in words()


@pytest.mark.parametrize("command", ["print board -o a.pdf", "homework set -o a.toml", "site folder"])
@pytest.mark.parametrize("code", ["xx", "", "xx,es"])
def test_a_command_refuses_a_language_that_there_is_not(command, code, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--language", code])
    assert f"there is no language {code!r}: the choices are en, de" in capsys.readouterr().err


def test_the_browser_a_link_and_the_menu_choose_and_the_choice_is_remembered(visitor, course):
    page = with_recorders(visitor.new_page(viewport=SCREENS[1], locale="de-AT"), [LOCAL, FOREIGN])
    page.goto(course.address("index"))
    expect_language(page, GERMAN)

    page.goto(course.address("puzzles?lang=es&theme=last-liberties"))
    expect_language(page, SPANISH)
    assert "lang" not in page.url and "theme=last-liberties" in page.url
    term = page.locator('[data-tone="question"] .blooms-term').first
    [meant] = (it for it in GLOSSARY if term.inner_text().lower() in it.forms.said(SPANISH).split(", "))
    term.click()
    expect(page.locator(".blooms-meaning")).to_have_text(meant.meaning.said(SPANISH))
    page.get_by_role("button", name=tr("Read aloud").said(SPANISH)).click()
    assert {voice for _, voice in page.evaluate("spoken")} == {FOREIGN["name"]}

    with page.expect_event("load"):
        page.get_by_role("navigation").get_by_role("link").first.click()
    expect_language(page, SPANISH)
    page.locator("#site-language").click()
    expect(page.get_by_text("ningún hablante nativo")).to_be_in_viewport(ratio=1)
    assert axe_faults(page) == []
    page.keyboard.press("Escape")
    choose(page, "English")
    expect_language(page, ENGLISH)
    page.go_back()
    expect_language(page, ENGLISH)


def test_an_output_in_jupyterlab_follows_the_browser(open_cells):
    page = open_cells(PUZZLE, host="lab", locale="es-MX")
    BoardOnPage(page).space("a1").click()
    expect(page.get_by_role("button", name="Confirmar")).to_be_visible()
    expect(page.locator(".blooms-output > [lang=es] .blooms-term").first).to_be_visible()
    expect(page.locator(".blooms-spaces")).to_have_accessible_name(re.compile("teclas de flecha"))


def test_each_in_a_class_reads_their_own(visitor, tmp_path):
    def expect_seated(page, name, language):
        expect_language(page, language)
        expect(page.get_by_text(tr("You are in the class as {name}.", name=name).said(language))).to_be_visible()

    ana, ben, projector = (visitor.new_page(viewport=SCREENS[1], locale=code) for code in ("es-MX", "en-GB", "en-GB"))
    Classroom(tmp_path / "data").save_record(allows_own_work=True)
    with LiveClass(tmp_path) as live:
        projector.goto(f"{live.teachers_address}&lang=de")
        for page in ana, ben:
            page.goto(f"{live.base}#{live.code}")
        choose(ben, "Deutsch")  # which keeps the code that he scanned
        for page, name, language in (ana, "Ana", SPANISH), (ben, "Ben", GERMAN):
            page.locator("[name=name]").fill(name)
            page.keyboard.press("Enter")
            expect_seated(page, name, language)
        expect_language(projector, GERMAN)
        expect(projector.get_by_role("button", name=tr("Choose a puzzle").said(GERMAN))).to_be_attached()

        ana.locator('a[href^="play"]').first.click()
        expect(ana.get_by_role("button", name=tr("Start the game").said(SPANISH))).to_be_visible()
        choose(ana, "English")
        expect(ana.get_by_role("button", name="Start the game")).to_be_visible()
        expect_seated(ben, "Ben", GERMAN)

        # No pseudo-letter is one byte, so this is too long for the closing of a socket.
        stranger = by_socket.Visit(live, "socket?lang=qps")
        stranger.say({"code": live.code, "name": "Cal"})
        stranger.until(lambda: stranger.greeting).say([next(iter(stranger.widgets)), {"file": "a"}, []])
        cut_short, whole = stranger.refusal(), json.loads(stranger.heard[-1])["farewell"]
        assert whole.startswith(cut_short) and 120 < len(cut_short.encode()) <= 123 < len(whole.encode())
        assert "Traceback" not in live.log()
