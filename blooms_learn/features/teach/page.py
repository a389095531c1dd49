"""The teacher's first page: the ways to teach, the plans, and the button that starts a live class."""

from dataclasses import dataclass

from blooms_learn.course import Page
from blooms_learn.features.teach.plans import Ways, plans_html
from blooms_learn.host.machine import START_THE_CLASS
from blooms_learn.ui.arrange import Prose, page
from blooms_learn.ui.part import Part
from blooms_learn.ui.shown import Shown, shown
from blooms_learn.ui.templates import rendered
from blooms_learn.ui.visit import Visit


@dataclass(frozen=True)
class TeachAddress:
    plan: int = 0


def teach_page() -> Shown:
    """The ways to teach, and ten lesson plans. `?plan=3` opens one."""
    return shown(_page, "The ways to teach, and the lesson plans.")


def _page(visit: Visit) -> Part:
    plan, pages = visit.read(TeachAddress).plan, (Page.DEMONSTRATION, Page.PAPER, Page.MARKING, Page.TEACH)
    slides, paper, homework, here = (f"{each.address()}?" for each in pages)
    ways = rendered("teach/page.html", plan=plan, Page=Page, obstacle=visit.host.why_no_class(), start=START_THE_CLASS)
    return page(Prose(ways), Prose(plans_html(plan, Ways(slides, paper, homework, here, False))))
