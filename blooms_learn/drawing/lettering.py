"""How much room words take, estimated without a font, so that a page is laid out alike on every host."""

import unicodedata
from collections.abc import Iterator
from functools import cache

from blooms_learn.language import translated

# Rounded up from DejaVu Sans, in which our PDFs are set. Browsers' usual fonts are no wider.
_LETTERS_BY_WIDTH = {
    0.32: " ',.IJijl",
    0.42: "!()-/:;[\\]frt|",
    0.56: '"*?L_`csz',
    0.64: "$0123456789EFPSTYabdeghknopquvxy{}",
    0.70: "ABCKRVXZ",
    0.80: "&DGHNOQU",
    0.87: "#+<=>M^w~",
    1.00: "%@Wmæœжфшщыюω",
}
_WIDTHS = {letter: width for width, letters in _LETTERS_BY_WIDTH.items() for letter in letters}
_SMALL_LETTER, _ANY_OTHER, _BOLDER = 0.75, 1.1, 1.14


def text_width(text: str, bold: bool = False) -> float:
    """In type of size 1, and in the reader's language."""
    return sum(map(_letter_width, translated(text))) * (_BOLDER if bold else 1)


def wrapped(text: str, width: float, bold: bool = False) -> Iterator[str]:
    """Lines of `width` in type of size 1. They break at a space, or anywhere in a script that has none."""
    line = ""
    for letter in " ".join(translated(text).split()):
        if text_width(line + letter.strip(), bold) > width:
            full, _, line = line.rpartition(" ") if " " in line[len(line) // 2 :] else (line, "", "")
            yield full
        line += letter
    if line:
        yield line


@cache
def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1.25 if unicodedata.category(letter) == "So" else 1  # an emoji is wider than a square
    unaccented = unicodedata.normalize("NFD", letter)[0]
    return _WIDTHS.get(unaccented, _SMALL_LETTER if letter.islower() else _ANY_OTHER)
