"""The front page: what Blooms is, where to continue, the ways in, and the path through the course."""

from ipywidgets import Widget

from blooms_learn.course import Page, course, next_to_do
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.svg import scene_svg
from blooms_learn.pupils.register import Register
from blooms_learn.rules.position import Position
from blooms_learn.rules.words import counted
from blooms_learn.ui.arrange import column, heading, prose
from blooms_learn.ui.pupil_panel import PupilPanel
from blooms_learn.ui.slot import Slot
from blooms_learn.ui.templates import rendered

_EMBLEM = Position.parse(".R.R/RRRR./.K..RR/.KKY.T./K.YYTT/KKY.T/..YT")


def front_page() -> Widget:
    """The course's first page."""
    return Slot("The front page: the lessons, your progress, and links to every other page.", _page).wake()


def _page() -> Widget:
    register, body = Register(), prose()
    scene = Scene(_EMBLEM.size, _EMBLEM.stones, coordinates=False)
    emblem = scene_svg(scene, "A Blooms board with stones of four colours")

    def refresh() -> None:
        progress = register.store.load()
        values = {"progress": progress, "lessons": course(), "upcoming": next_to_do(progress.lessons), "emblem": emblem}
        body.value = rendered("home/page.html", Page=Page, counted=counted, **values)

    refresh()
    return column(body, heading("Your progress"), PupilPanel(register, refresh).widget)
