"""Boxes that lay a page out, and fold into one column on a phone."""

from base64 import b64encode
from html import escape

from ipywidgets import HTML, Box, Widget

from blooms_learn.ui.front_end import static_text


def column(*children: Widget, kind: str = "") -> Box:
    return Box(children, _dom_classes=["blooms-column", *kind.split()])


def row(*children: Widget) -> Box:
    """Side by side, wrapping when there is no room."""
    return Box(children, _dom_classes=["blooms-row"])


def form(*controls: Widget) -> Box:
    """A row of ipywidgets' menus, fields and checkboxes, styled like the toolbars."""
    return row(*controls).add_class("blooms-form")


def picture(png: bytes, description: str) -> str:
    """HTML for `prose`. ipywidgets' own Image has no text for a screen reader."""
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    return f'<img class="blooms-picture" alt="{escape(description)}" src="{source}">'


def beside(board: Widget, *panel: Widget) -> Box:
    """A board with its panel to the right, or underneath on a narrow screen."""
    return Box([board, column(*panel, kind="blooms-side")], _dom_classes=["blooms-beside"])


def heading(text: str, level: int = 2) -> HTML:
    return HTML(f"<h{level}>{escape(text)}</h{level}>", _dom_classes=["blooms-prose"])


def prose(html: str = "") -> HTML:
    """Our own HTML, in the page's type. Anything that a user wrote must be escaped first."""
    return HTML(html, _dom_classes=["blooms-prose"])


def stylesheet(name: str) -> HTML:
    """Put it anywhere on a page that needs the file of this name in `static/`."""
    return prose(f"<style>{static_text(name)}</style>")


def set_visible(widget: Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"
