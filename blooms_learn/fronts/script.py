"""The one script and the one style sheet that show any page, put together from the files of its parts."""

from functools import cache
from pathlib import Path
from urllib.parse import quote

from blooms_learn.drawing.palette import STONES
from blooms_learn.drawing.shapes import WIDTH, Drawing
from blooms_learn.drawing.stones import STONE_RADIUS, stone_shapes
from blooms_learn.drawing.svg import svg_of

STATIC = Path(__file__).with_name("static")

_PACKAGE = Path(__file__).parents[1]
_STYLES = ("style", "form", "board", "stage", "panes", "slot")


@cache
def script(*own: Path) -> str:
    """One module, which ends with a host's `own` files."""
    parts = [*sorted(_PACKAGE.glob("ui/static/*.js")), *sorted(_PACKAGE.glob("features/*/*.js"))]
    files = [STATIC / "mirror.js", STATIC / "tab.js", STATIC / "storage.js", *parts, *own]
    return "\n".join(file.read_text("utf-8") for file in files)


@cache
def style() -> str:
    sheets = ((_PACKAGE / "ui" / "static" / f"{name}.css").read_text("utf-8") for name in _STYLES)
    return "".join([*sheets, *map(_stone_style, STONES)])


def _stone_style(colour: str) -> str:
    """For stones that the page shows by itself: in hand, on the move, and on a button."""
    shapes = tuple(stone_shapes(colour, [(WIDTH / 2, WIDTH / 2)], WIDTH * STONE_RADIUS))
    address = "data:image/svg+xml," + quote(svg_of(Drawing(shapes, WIDTH), ""), safe=" ,/:=")
    return f'[data-stone="{colour}"] {{ --stone: url("{address}"); }}\n'
