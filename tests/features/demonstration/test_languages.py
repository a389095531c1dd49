"""The course's slides follow the reader. A teacher's words, and what is stored, do not."""

import json

import pytest

from blooms_learn.course import course
from blooms_learn.features.demonstration.as_lesson import demonstration_lesson_text
from blooms_learn.features.demonstration.file import demonstration_text
from blooms_learn.features.demonstration.page import DemonstrationPage
from blooms_learn.language import Text, language_for, reading, translated
from tests.support.user import on_page, query_of, settle, use

GERMAN = language_for("de")


def opened(query, language="de"):
    page = on_page(DemonstrationPage, query, language=language)
    settle()
    return page


def in_german(words):
    with reading(GERMAN):
        return translated(words)


def test_a_teacher_edits_the_words_that_they_see_and_the_rest_is_still_translated():
    page = opened({"open": "three-eyes", "mode": "draw"})
    seen = in_german(page.form.controls["comment"].value)
    assert seen == in_german(page.panes[0].comment.text)
    assert seen.startswith("Ein Auge ist")
    use(page.form, "Comment on this position", f"{seen} Wirklich?")
    again = opened(query_of(page))
    assert in_german(again.panes[0].comment.text) == f"{seen} Wirklich?"
    assert in_german(again.panes[0].title.text) == "Reichen zwei Augen?"
    assert in_german(again.desk.demonstration.title) == "Drei Augen (Kopie)"


def test_a_teachers_own_words_are_not_taken_for_a_message():
    page = opened({"open": "new", "mode": "draw"})
    use(page.form, "Slide title", "Tools")
    assert in_german(opened(query_of(page)).panes[0].title.text) == "Tools"
    assert GERMAN.message("Tools") != "Tools"


@pytest.mark.parametrize("name", ["sacrifice", course()[0].name])
def test_a_copy_is_stored_alike_in_every_language_and_can_still_be_translated(name):
    files = []
    for language in ("en", "de"):
        page = opened({"open": name, "mode": "draw"}, language)
        page.panes[0].board.touch("d4")
        files.append(demonstration_text(page.desk.demonstration))
        slides = opened(query_of(page), language).desk.demonstration.slides
        assert all(isinstance(words, Text) for it in slides for words in (it.title, it.step.comment) if words)
        page.desk.undo()
    assert files[0] == files[1]


def test_a_lesson_from_the_slides_is_in_the_readers_words_under_the_same_name():
    whole = opened({"open": "three-eyes"}).desk.demonstration
    with reading(GERMAN):
        cells = ["".join(cell["source"]) for cell in json.loads(demonstration_lesson_text(whole))["cells"]]
    assert cells[0] == "# Drei Augen"
    assert "Lesson('my-three-eyes')" in cells[1]
    assert any("say='Zug 1: Türkis auf a1" in cell for cell in cells)
