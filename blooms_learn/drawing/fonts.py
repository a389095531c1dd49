"""Fonts that really have a text's letters."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, FontProperties, findfont, findSystemFonts, fontManager, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

_USUAL = "DejaVu Sans"  # comes with matplotlib


def font_for(text: str, points: float, bold: bool = False) -> FontProperties:
    return FontProperties(family=[_USUAL, *_fallbacks(text)], weight="bold" if bold else "normal", size=points)


def add_fallbacks(figure: Figure) -> None:
    """Give each text in `figure` the further fonts that its letters need."""
    for text in figure.findobj(Text):
        if fallbacks := _fallbacks(text.get_text()):
            text.set_fontfamily([_USUAL, *fallbacks])


def can_be_drawn(text: str) -> bool:
    return all(map(_family_with, text))


@contextmanager
def missing_letters_as_boxes() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def _fallbacks(text: str) -> list[str]:
    return [family for family in dict.fromkeys(map(_family_with, text)) if family not in (_USUAL, "")]


@cache
def _family_with(letter: str) -> str:
    """Empty if no font has it."""
    usual = (findfont(FontProperties(family=_USUAL, weight=weight)) for weight in ("normal", "bold"))
    if not letter.isprintable() or all(get_font(file).get_char_index(ord(letter)) for file in usual):
        return _USUAL
    return next((_family_of(file) for file in _installed() if get_font(file).get_char_index(ord(letter))), "")


@cache
def _installed() -> list[str]:
    """Font files: plain ones first, then the fullest. Matplotlib's own list lacks any newly installed."""
    ranks = {}
    for file in findSystemFonts():
        with suppress(OSError, RuntimeError):  # a damaged font
            font = FT2Font(file)
            if font.scalable and not any(word in font.family_name for word in ("Emoji", "Resort")):  # pictures, boxes
                ranks[file] = (
                    font.style_name not in ("Regular", "Book"),
                    "Serif" in font.family_name,
                    -font.num_glyphs,
                )
    return sorted(ranks, key=lambda file: (ranks[file], file))


@cache
def _family_of(file: str) -> str:
    """A family of just this file. Its own name might lead to another, or be unknown to matplotlib."""
    name = f"Fallback {_installed().index(file)}"
    fontManager.ttflist += [FontEntry(fname=file, name=name, weight=weight, size="scalable") for weight in (400, 700)]
    return name
