"""Boxes that lay a page out and fold into one column on a phone, and prose."""

from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from blooms_learn.course import Page
from blooms_learn.language import tr, tr_in
from blooms_learn.ui.part import Part


class Prose(Part):
    """HTML in the page's type. What a user wrote goes in through a template, or `Markup.format`."""

    kind, fields = "prose", ("value",)

    def __init__(self, html: str = "") -> None:
        super().__init__(classes="blooms-prose")
        self.value = html


def column(*children: Part, kind: str = "") -> Part:
    return Part(children, f"blooms-column {kind}")


def page(*children: Part, kind: str = "") -> Part:
    return column(*children, kind=f"blooms-page {kind}")


def row(*children: Part) -> Part:
    """Side by side, wrapping when there is no room."""
    return Part(children, "blooms-row")


def picture(svg: Markup) -> Markup:
    return Markup('<div class="blooms-picture">{}</div>').format(svg)


def beside(first: Part, *panel: Part) -> Part:
    """A panel to the right, or underneath on a narrow screen."""
    return Part([first, column(*panel, kind="blooms-side")], "blooms-beside")


class Stage(Part):
    """The task, the board, what is said of it and the bar of controls, all in view at once on any screen.

    `head`, `words` and `extra` are columns. The last is beside the board if there is room, and otherwise further down.
    `turns` is a form of `turn_list`. With the class "blooms-whole" it has the window, less the header and any tabs.
    """

    def __init__(self, head: Part, board: Part, words: Iterable[Part], bar: Part, *turns: Part) -> None:
        self.head, self.words = column(head, kind="blooms-head"), column(*words, kind="blooms-said")
        self.extra = column(kind="blooms-extra")
        self._screen = Part([self.head, board, self.words, bar.add_class("blooms-bar"), *turns], "blooms-screen")
        super().__init__([Part([self._screen, self.extra], "blooms-set")], "blooms-stage")

    def beside_the_board(self, part: Part) -> None:
        head, board, *rest = self._screen.children
        self._screen.children = (head, board, part, *rest)


def heading(text: str, level: int = 2) -> Prose:
    return Prose(Markup("<h{0}>{1}</h{0}>").format(level, text))


def stylesheet(name: str) -> Prose:
    """Put it anywhere on a page that needs this file of the package."""
    return Prose(f"<style>{(Path(__file__).parents[1] / name).read_text('utf-8')}</style>").set_visible(False)


def teachers_heading(here: Page) -> Part:
    """With links to the teacher's other pages."""
    titles = {page: page.title for page in (Page.TEACH, Page.DEMONSTRATION, Page.PAPER, Page.MARKING)} | {
        Page.PAPER: tr_in("page", "Paper")
    }
    links = (Markup('<a href="{}">{}</a>').format(page.address(), titles[page]) for page in titles if page is not here)
    others = tr("Also for teachers: {links}", links=Markup(" &middot; ").join(links))
    return column(heading(titles[here], 1), Prose(Markup("<p>{}</p>").format(others)))
