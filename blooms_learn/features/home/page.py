"""The front page: what Blooms is, where to continue, the ways in, and the path through the course."""

from ipywidgets import Widget

from blooms_learn import host
from blooms_learn.course import Page, added_links, course, next_to_do
from blooms_learn.pupils.register import Register
from blooms_learn.rules.words import counted
from blooms_learn.ui.arrange import column, heading, prose
from blooms_learn.ui.pupil_panel import PupilPanel
from blooms_learn.ui.slot import Slot
from blooms_learn.ui.templates import rendered


def front_page() -> Widget:
    """The course's first page."""
    return Slot("The front page: the lessons, your progress, and links to every other page.", _page).wake()


def _page() -> Widget:
    register, body = Register(host.data_folder()), prose()

    def refresh(_is_another: bool = False) -> None:
        progress = register.store.load()
        begun = progress.lessons_begun
        values = {"progress": progress, "lessons": course(), "upcoming": next_to_do(progress.lessons, begun)}
        body.value = rendered("home/page.html", Page=Page, counted=counted, begun=begun, added=added_links(), **values)

    refresh()
    return column(body, heading("Your progress"), PupilPanel(register, refresh).widget)
