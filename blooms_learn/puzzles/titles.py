"""Turning the spaces that a puzzle's title names along with its board."""

import re

from blooms_learn.language import ENGLISH, Language, Text
from blooms_learn.language.text import said
from blooms_learn.rules.colours import COLOUR_NAMES, COLOURS
from blooms_learn.rules.grid import grid
from blooms_learn.rules.symmetry import Symmetry

# As the board prints them, e3 and Te3 are spaces. With a capital, "Week A1" and "Class B2" are likelier than a space,
# so E3 counts only beside a word about the board: "at E3 or C4", "E3 is weak". A label that numbers the puzzle, as in
# "a1: the net", never counts, and nor does a title of one name, which is usually an id.
_BEFORE = "|".join(
    ["at", "on", "near", "play", "fill", "capture", "save", "stones?", "blooms?", *COLOUR_NAMES.values()]
)
_NAME = r"\b[a-z]\d+\b"
_ABOUT_THE_BOARD = re.compile(
    rf"\b(?:{_BEFORE}) {_NAME}(?:(?:,| and| or) {_NAME})*|{_NAME}(?= (?:is|has|stone|bloom)\b)",
    re.ASCII | re.IGNORECASE,
)
_LABEL = re.compile(r"[a-z]\d+(?=[:.)]|$)")
_STONE = re.compile(rf"\b([{COLOURS}]?)([A-Za-z]\d+)\b", re.ASCII)  # ASCII, as Chinese puts no gap round a name


def transformed_title(title: str, symmetry: Symmetry, size: int) -> str:
    return (
        Text(_turned, title, symmetry, size) if isinstance(title, Text) else _turned(ENGLISH, "", title, symmetry, size)
    )


def _turned(language: Language, form: str, words: str, symmetry: Symmetry, size: int) -> str:
    title = said(words, language, form)
    about_the_board = [range(*found.span()) for found in _ABOUT_THE_BOARD.finditer(title)]

    def turned(found: re.Match[str]) -> str:
        colour, name = found.groups()
        is_label = found.start() == 0 and _LABEL.match(title)
        is_meant = colour or name.islower() or any(found.start() in span for span in about_the_board)
        if is_label or not is_meant or name.lower() not in grid(size).bit_of:
            return found[0]
        space = symmetry.space(name, size)
        return (colour and symmetry.colour(colour)) + (space if name.islower() else space.upper())

    return _STONE.sub(turned, title)
