"""Messages are English to a program, and any language to a page."""

import pickle
from datetime import date

import pytest
from babel.messages.catalog import Catalog
from markupsafe import Markup

from blooms_learn import BloomsError, Turn
from blooms_learn.errors import at_place
from blooms_learn.language import (
    ENGLISH,
    Language,
    day,
    figure,
    joined,
    language_for,
    listed,
    looked_up,
    percent,
    reading,
    sentence,
    tr,
    tr_plural,
    translated,
)
from blooms_learn.rules.colours import COLOUR_NAMES, colours_in_words
from blooms_learn.rules.turn import turn_in_words
from blooms_learn.ui.controls import Menu
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from tools.messages.checking import faults_in


class Shouting(Language):
    def message(self, english, context=""):
        return {"it is {what}": "ES {what:big,cap}", "small": "klein | big=groß"}.get(english, english.upper())


def read(words, language=None):
    with reading(language_for(language) if language else Shouting()):
        return translated(words)


def test_words_can_be_put_together_kept_and_sent_to_a_worker():
    words = pickle.loads(pickle.dumps((" " + sentence(tr("one")) + tr(" two ") * True + tr("three") * False).strip()))
    assert (words, read(words), read(str(words))) == ("One. two", "ONE. TWO", "ONE. TWO")
    assert read({"a": [joined("\n", [tr("x"), "", "Sam"])]}) == {"a": ["X\nSam"]}
    assert read(tr("it is {what}").format(what=listed([tr("small"), "e5"]))) == "ES Groß and e5"


def test_what_a_browser_sends_back_is_not_translated():
    word = tr("word")
    [menu] = read(Form(Note(), **{word: Menu(word, bool, {word: word}, word)}).described)
    assert (menu["key"], menu["value"], menu["options"], menu["label"]) == ("word", "word", [["word", "WORD"]], "WORD")


def test_a_refusal_keeps_its_words_through_places_and_a_worker():
    with pytest.raises(BloomsError) as caught, at_place("mine.toml"), at_place(tr("line")):
        raise BloomsError(tr("no"))
    refusal = pickle.loads(pickle.dumps(caught.value))
    assert (str(refusal), read(refusal.for_a_page())) == ("mine.toml: line: no", "mine.toml: LINE: NO")


def test_users_text_stays_text():
    name = "<b>{what} | big=x"
    assert read(tr("it is {what}", what=name)) == f"ES {name}" and read(looked_up(name), "de") == name
    html = Markup("<p>{}</p>").format(tr("{name} & {link}", name=name, link=Markup("<a>x</a>")))
    assert html == "<p>&lt;b&gt;{what} | big=x &amp; <a>x</a></p>"


@pytest.mark.parametrize(
    ("words", "english", "spanish", "german"),
    [
        (figure(12345.5, 1), "12,345.5", "12.345,5", "12.345,5"),
        (percent(0.314), "31%", "31\xa0%", "31\xa0%"),
        (day(date(2026, 3, 2)), "2 March 2026", "2 de marzo de 2026", "2. März 2026"),
        (listed(["a1", "b2", "c3"], "or"), "a1, b2 or c3", "a1, b2 o c3", "a1, b2 oder c3"),
        (colours_in_words(2), "teal and black", "turquesa y negro", "Türkis und Schwarz"),
        (turn_in_words(Turn.parse("Ye5")), "yellow e5", "amarillo en e5", "Gelb auf e5"),
        (tr_plural("one stone", "{count} stones", 3), "three stones", "tres piedras", "drei Steine"),
    ],
)
def test_numbers_dates_and_lists_follow_the_locale(words, english, spanish, german):
    assert (words, read(words, "es"), read(words, "de")) == (english, spanish, german)


def test_a_browsers_wishes_are_met_in_order():
    assert [language_for(it).code for it in ("fr-CH, de-AT;q=0.9, en", "ES", "en,de", "../x", "")] == [
        *("de", "es", "en", "en", "en")
    ]
    assert COLOUR_NAMES["R"].said(ENGLISH) == "red"


@pytest.mark.parametrize(
    ("english", "given", "fault"),
    [
        ("Take {stones}.", "", "missing"),
        ("Take it.", "Nimm es.", "stale"),
        ("Take {stones}.", "Nimm {Steine}.", "its fields should be"),
        ("Take {stones}.", "Nimm {stones} | dat=Nimm", "its fields should be"),
        ("Take {stones}.", "Nimm {stones:ack}.", "no message has the form"),
    ],
)
def test_the_check_of_a_catalogue_can_fail(english, given, fault):
    template, catalogue = Catalog(), Catalog("de")
    template.add("Take {stones}.")
    catalogue.add(english, given)
    assert any(found.startswith(fault) for found in faults_in(catalogue, template))
