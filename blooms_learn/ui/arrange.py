"""Boxes that lay a page out and fold into one column on a phone, and the base of widgets with scripts of their own."""

from base64 import b64encode
from pathlib import Path

from anywidget import AnyWidget
from ipywidgets import HTML, Box, Widget
from markupsafe import Markup

from blooms_learn.course import Page


def column(*children: Widget, kind: str = "") -> Box:
    return Box(children, _dom_classes=["blooms-column", *kind.split()])


def row(*children: Widget) -> Box:
    """Side by side, wrapping when there is no room."""
    return Box(children, _dom_classes=["blooms-row"])


def picture(png: bytes, description: str) -> Markup:
    """For `prose`. ipywidgets' own Image has no text for a screen reader."""
    image = Markup('<img class="blooms-picture" alt="{}" src="data:image/png;base64,{}">')
    return image.format(description, b64encode(png).decode())


def beside(board: Widget, *panel: Widget) -> Box:
    """A board with its panel to the right, or underneath on a narrow screen."""
    return Box([board, column(*panel, kind="blooms-side")], _dom_classes=["blooms-beside"])


def heading(text: str, level: int = 2) -> HTML:
    return prose(Markup("<h{0}>{1}</h{0}>").format(level, text))


def prose(html: str = "") -> HTML:
    """HTML in the page's type. What a user wrote goes in through a template, or `Markup.format`."""
    return HTML(html, _dom_classes=["blooms-prose"])


def stylesheet(name: str) -> HTML:
    """Put it anywhere on a page that needs this file."""
    return prose(f"<style>{static_text(name)}</style>")


def set_visible(widget: Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"


def static_text(name: str) -> str:
    """The script or style sheet at this path in the package."""
    return (Path(__file__).parents[1] / name).read_text(encoding="utf-8")


class FrontEnd(AnyWidget):
    _css = static_text("ui/static/style.css")


def set_class(widget: Widget, name: str, is_set: bool) -> None:
    (widget.add_class if is_set else widget.remove_class)(name)


def teachers_heading(here: Page) -> Widget:
    """With links to the teacher's other pages."""
    titles = {page: page.title for page in (Page.DEMONSTRATION, Page.PAPER, Page.MARKING)} | {Page.PAPER: "Paper"}
    links = (Markup('<a href="{}">{}</a>').format(page.address(), titles[page]) for page in titles if page is not here)
    return column(heading(titles[here], 1), prose(f"<p>Also for teachers: {' &middot; '.join(links)}</p>"))


def swap(hidden: Widget, shown: Widget) -> None:
    set_visible(hidden, False)
    set_visible(shown, True)
