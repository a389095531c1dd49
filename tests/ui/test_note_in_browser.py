"""The reason for what a note says waits behind a button."""

from playwright.sync_api import expect

NOTE = """
from blooms_learn.ui.arrange import column
from blooms_learn.ui.controls import Button
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.shown import shown

def build(visit):
    note = Note()
    note.say("Teal gets away.", "wrong", "It has five liberties.")
    form = Form(note)
    form.show(other=Button("Other", lambda: note.say("Teal lives.", "wrong", "Eyes.")), bare=Button("Bare", note.say))
    return column(note, form)

shown(build, "A note")
"""


def test_why_opens_by_keyboard_closes_when_the_text_changes_and_goes_with_its_reason(open_cells):
    page = open_cells(NOTE, viewport=(390, 664))
    ask, why = page.get_by_role("button", name="Why?"), page.locator(".blooms-why")
    expect(ask).to_have_attribute("aria-expanded", "false")
    expect(why).to_be_hidden()
    assert page.locator(".blooms-note").bounding_box()["height"] < 48, "the button takes no line of its own"
    ask.press("Enter")
    expect(ask).to_have_attribute("aria-expanded", "true")
    expect(page.get_by_text("It has five liberties.")).to_be_visible()
    page.get_by_role("button", name="Other").click()
    expect(ask).to_have_attribute("aria-expanded", "false")
    expect(why).to_be_hidden()
    page.get_by_role("button", name="Bare").click()
    expect(ask).to_have_count(0)
