"""Boxes that lay a page out and fold into one column on a phone, and the base of widgets with scripts of their own."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from anywidget import AnyWidget
from ipywidgets import HTML, Box, DOMWidget, Widget
from markupsafe import Markup
from traitlets import Any as AnyTrait

from blooms_learn.course import Page


class _Plain(DOMWidget):
    """Styled by classes alone. Its `Layout` would be one more widget, and every widget slows the page."""

    layout = AnyTrait(None)


class Group(_Plain, Box):
    def __init__(self, children: Iterable[Widget], kind: str) -> None:
        super().__init__(children=tuple(children), _dom_classes=kind.split())


class FrontEnd(_Plain, AnyWidget):
    pass


class _Prose(_Plain, HTML):
    style = AnyTrait(None)


def column(*children: Widget, kind: str = "") -> Group:
    return Group(children, f"blooms-column {kind}")


def page(*children: Widget, kind: str = "") -> Box:
    """A column for a public function to return. It has the `layout` that a program may expect of any widget."""
    return Box(children, _dom_classes=["blooms-column", "blooms-page", *kind.split()])


def row(*children: Widget) -> Group:
    """Side by side, wrapping when there is no room."""
    return Group(children, "blooms-row")


def picture(svg: Markup) -> Markup:
    """In a frame, for `prose`. A `$` in it is only a `$`."""
    return Markup('<div class="blooms-picture tex2jax_ignore mathjax_ignore">{}</div>').format(svg)


def beside(first: Widget, *panel: Widget) -> Group:
    """A panel to the right, or underneath on a narrow screen."""
    return Group([first, column(*panel, kind="blooms-side")], "blooms-beside")


class Stage(Box):
    """The task, the board, what is said of it and the bar of controls, all in view at once on any screen.

    `head`, `words` and `extra` are columns. The last is beside the board if there is room, and otherwise further down.
    `turns` is a form of `turn_list`. With the class "blooms-whole" it has the window, less the header and any tabs.
    """

    def __init__(
        self, head: Iterable[Widget], board: Widget, words: Iterable[Widget], bar: Widget, turns: Widget | None = None
    ) -> None:
        self.head, self.words = column(*head, kind="blooms-head"), column(*words, kind="blooms-said")
        self.extra = column(kind="blooms-extra")
        screen = Group(
            filter(None, [self.head, board, self.words, bar.add_class("blooms-bar"), turns]), "blooms-screen"
        )
        super().__init__([Group([screen, self.extra], "blooms-set")], _dom_classes=["blooms-stage"])


def heading(text: str, level: int = 2) -> HTML:
    return prose(Markup("<h{0}>{1}</h{0}>").format(level, text))


def prose(html: str = "") -> HTML:
    """HTML in the page's type. What a user wrote goes in through a template, or `Markup.format`."""
    return _Prose(html, _dom_classes=["blooms-prose"])


def stylesheet(name: str) -> HTML:
    """Put it anywhere on a page that needs this file."""
    return prose(f"<style>{static_text(name)}</style>").add_class("blooms-hidden")


def static_text(*names: str) -> str:
    """The scripts or style sheets at these paths in the package, one after another."""
    return "\n".join((Path(__file__).parents[1] / name).read_text(encoding="utf-8") for name in names)


def all_widgets(widget: Widget) -> Iterator[Widget]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from all_widgets(child)


def close_all(*widgets: Widget) -> None:
    """And all that is in them. ipywidgets keeps a widget until it is closed."""
    for widget in [inner for outer in widgets for inner in all_widgets(outer)]:
        widget.close()


def set_class(widget: Widget, name: str, is_set: bool) -> None:
    (widget.add_class if is_set else widget.remove_class)(name)


def set_visible(widget: Widget, visible: bool) -> None:
    set_class(widget, "blooms-hidden", not visible)


def swap(hidden: Widget, shown: Widget) -> None:
    set_visible(hidden, False)
    set_visible(shown, True)


def teachers_heading(here: Page) -> Widget:
    """With links to the teacher's other pages."""
    titles = {page: page.title for page in (Page.DEMONSTRATION, Page.PAPER, Page.MARKING)} | {Page.PAPER: "Paper"}
    links = (Markup('<a href="{}">{}</a>').format(page.address(), titles[page]) for page in titles if page is not here)
    return column(heading(titles[here], 1), prose(f"<p>Also for teachers: {' &middot; '.join(links)}</p>"))
