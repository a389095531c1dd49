"""The one script and the one style sheet that show any page, put together from the files of its parts."""

import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

from blooms_learn.drawing.palette import STONES
from blooms_learn.drawing.shapes import WIDTH, Drawing
from blooms_learn.drawing.stones import STONE_RADIUS, stone_shapes
from blooms_learn.drawing.svg import scene_svg, svg_of
from blooms_learn.language import ENGLISH, Language, tr_in
from blooms_learn.language.text import said
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.ui.glossary import GLOSSARY, NOT_TERMS
from blooms_learn.ui.part import Message

STATIC = Path(__file__).with_name("static")

_PACKAGE = Path(__file__).parents[1]
_STYLES = ("style", "form", "board", "stage", "panes", "slot", "words")
_MESSAGE = re.compile(r'\btr(?:\(|_in\("([^"]+)", )"([^"]+)"')


@cache
def script(*own: Path) -> str:
    """One module, which ends with a host's `own` files."""
    parts = [*sorted(_PACKAGE.glob("ui/static/*.js")), *sorted(_PACKAGE.glob("features/*/*.js"))]
    files = [*(STATIC / f"{name}.js" for name in ("language", "mirror", "tab", "storage")), *parts, *own]
    return "\n".join([_constants(), *(file.read_text("utf-8") for file in files)])


@cache
def script_words(language: Language) -> Message:
    """What `tr` gives in any script, by the English and any context before it. `language.js` is the other end."""
    if language is ENGLISH:
        return {"code": language.code, "tag": "en-GB", "messages": {}}
    found = (each for file in sorted(_PACKAGE.rglob("*.js")) for each in _MESSAGE.findall(file.read_text("utf-8")))
    texts: dict[str, str] = {f"{context}|{words}".removeprefix("|"): tr_in(context, words) for context, words in found}
    texts |= {f"forms|{term.forms}": term.forms for term in GLOSSARY}
    texts |= {text: text for text in (*COLOUR_NAMES.values(), *(term.meaning for term in GLOSSARY))}
    messages = {key: said(text, language) for key, text in texts.items()}
    return {"code": language.code, "tag": language.code.replace("_", "-"), "messages": messages}


def _constants() -> str:
    """What the script needs of the words that are kept in Python, in English."""
    terms = [
        {"forms": it.forms, "meaning": it.meaning, "picture": it.picture and scene_svg(it.picture)} for it in GLOSSARY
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
