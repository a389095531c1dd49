"""The one script and the one style sheet that show any page, put together from the files of its parts."""

import json
from functools import cache
from pathlib import Path
from urllib.parse import quote

from blooms_learn.drawing.palette import STONES
from blooms_learn.drawing.shapes import WIDTH, Drawing
from blooms_learn.drawing.stones import STONE_RADIUS, stone_shapes
from blooms_learn.drawing.svg import scene_svg, svg_of
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.ui.glossary import GLOSSARY, NOT_TERMS

STATIC = Path(__file__).with_name("static")

_PACKAGE = Path(__file__).parents[1]
_STYLES = ("style", "form", "board", "stage", "panes", "slot", "words")


@cache
def script(*own: Path) -> str:
    """One module, which ends with a host's `own` files."""
    parts = [*sorted(_PACKAGE.glob("ui/static/*.js")), *sorted(_PACKAGE.glob("features/*/*.js"))]
    files = [STATIC / "mirror.js", STATIC / "tab.js", STATIC / "storage.js", *parts, *own]
    return "\n".join([_words(), *(file.read_text("utf-8") for file in files)])


def _words() -> str:
    """What the script needs of the words that are kept in Python."""
    terms = [
        {"forms": [it.word, *it.other_forms], "meaning": it.meaning, "picture": it.picture and scene_svg(it.picture)}
        for it in GLOSSARY
    ]
    constants = {"GLOSSARY": {"terms": terms, "others": NOT_TERMS}, "COLOUR_NAMES": dict(COLOUR_NAMES)}
    return "\n".join(f"const {name} = {json.dumps(value)};" for name, value in constants.items())


@cache
def style() -> str:
    sheets = ((_PACKAGE / "ui" / "static" / f"{name}.css").read_text("utf-8") for name in _STYLES)
    return "".join([*sheets, *map(_stone_style, STONES)])


def _stone_style(colour: str) -> str:
    """For stones that the page shows by itself: in hand, on the move, and on a button."""
    shapes = tuple(stone_shapes(colour, [(WIDTH / 2, WIDTH / 2)], WIDTH * STONE_RADIUS))
    address = "data:image/svg+xml," + quote(svg_of(Drawing(shapes, WIDTH), ""), safe=" ,/:=")
    return f'[data-stone="{colour}"] {{ --stone: url("{address}"); }}\n'
