"""The front page: what Blooms is, where to continue, the ways in, and the path through the course."""

from blooms_learn.course import Page, added_links, course, next_to_do
from blooms_learn.language import tr
from blooms_learn.ui.arrange import Prose, column, heading
from blooms_learn.ui.part import Part
from blooms_learn.ui.pupil_panel import PupilPanel
from blooms_learn.ui.shown import Shown, shown
from blooms_learn.ui.templates import rendered
from blooms_learn.ui.visit import Visit


def front_page() -> Shown:
    """The course's first page."""
    return shown(_page, "The front page: the lessons, your progress, and links to every other page.")


def _page(visit: Visit) -> Part:
    def draw() -> None:
        progress = visit.register.store.load()
        begun = progress.lessons_begun
        values = {"progress": progress, "lessons": course(), "upcoming": next_to_do(progress.lessons, begun)}
        values |= {"has_jupyter": visit.host.has_jupyter, "added": added_links()}
        body.value = rendered("home/page.html", Page=Page, begun=begun, **values)

    body = Prose().drawn_by(draw)
    return column(body, heading(tr("Your progress")), PupilPanel(visit.register, lambda _is_another: None).widget)
