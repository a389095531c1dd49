"""Boards as text: rows from the top, a letter for each stone and a dot for each empty space."""

import re
import unicodedata
from functools import cache, lru_cache

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.language import Plural, joined, tr
from blooms_learn.rules.colours import COLOURS
from blooms_learn.rules.grid import LARGEST_SIDE, SMALLEST_SIDE, grid

StoneMasks = tuple[int, int, int, int]  # a mask for each colour, in the order Y R T K

_LONGEST_TEXT = 20_000
_SPELLINGS = str.maketrans({"B": "K", "\N{MIDDLE DOT}": ".", "\N{BULLET}": ".", "\ufeff": None, "\u200b": None})
_BINARY = [str.maketrans(dict.fromkeys(COLOURS + ".", "0") | {colour: "1"}) for colour in COLOURS]
_BINARY_BYTES = [bytes(ord("1" if chr(byte) == colour else "0") for byte in range(256)) for colour in COLOURS]
_WRONG_LENGTH = Plural(
    "row {row} has 1 space, but on a board of side {side} it needs {needed}",
    "row {row} has {count:figures} spaces, but on a board of side {side} it needs {needed}",
)


def read_diagram(text: str) -> tuple[int, StoneMasks]:
    """The side and the stones of a diagram. Whether a game could go on from there is not checked."""
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
        raise BloomsError(tr("{text} is not a diagram: write rows of Y, R, T, K and dots", text=quoted(text)))
    # NFKC also undoes a word processor's turning of three dots into one character.
    tidy = unicodedata.normalize("NFKC", text).upper().translate(_SPELLINGS)
    rows = re.findall(r"[^/]+", "".join(tidy.replace("\r", "/").replace("\n", "/").split()))
    size = (len(rows) + 1) // 2
    if len(rows) % 2 == 0 or not SMALLEST_SIDE <= size <= LARGEST_SIDE:
        raise BloomsError(
            tr(
                "a board has an odd number of rows, from {least} to {most}, but this one has {number}",
                least=2 * SMALLEST_SIDE - 1,
                most=2 * LARGEST_SIDE - 1,
                number=len(rows),
            )
        )
    board, faults = grid(size), []
    lines: list[str] = []
    for row, names in zip(rows, reversed(board.rows), strict=True):
        letter = names[0][0]
        if strange := row.lstrip(COLOURS + "."):
            faults.append(
                tr(
                    "row {row} has {character}, but a space is Y, R, T, K or a dot",
                    row=letter,
                    character=repr(strange[0]),
                )
            )
        elif len(row) != len(names):
            faults.append(_WRONG_LENGTH(len(row), row=letter, side=size, needed=len(names)))
        # A mask's digits run from the top right, and the rows above the middle start further along.
        lines.append((row[::-1] + "." * max(0, size - 1 - len(lines))).rjust(board.width, "."))
    if faults:
        raise BloomsError(joined("; ", faults))
    digits = "".join(lines)
    yellow, red, teal, black = (int(digits.translate(table), 2) for table in _BINARY)
    return size, (yellow, red, teal, black)


def trusted_diagram(text: str) -> tuple[int, StoneMasks]:
    """As `read_diagram`, but only for what `write_diagram` wrote."""
    rows = text.replace(" ", "").split()
    size = len(rows[0])
    digits = _padding(size).format(*rows[::-1])[::-1].encode()
    yellow, red, teal, black = (int(digits.translate(table), 2) for table in _BINARY_BYTES)
    return size, (yellow, red, teal, black)


@cache
def _padding(size: int) -> str:
    """A format that puts the rows, from the bottom, where their bits are."""
    indents = (max(0, row + 1 - size) for row in range(2 * size - 1))
    return "".join("." * indent + f"{{:.<{grid(size).width - indent}}}" for indent in indents)


def write_diagram(size: int, stones: StoneMasks, compact: bool = False) -> str:
    board, colours = grid(size), colours_by_space(size, stones)
    rows = [[colours.get(name, ".") for name in names] for names in reversed(board.rows)]
    if compact:
        return "/".join("".join(row) for row in rows)
    return "\n".join(" " * (len(rows) - len(row)) + " ".join(row) for row in rows)


def colours_by_space(size: int, stones: StoneMasks) -> dict[str, str]:
    return _colours_by_space(size, stones).copy()


@lru_cache(maxsize=256)
def _colours_by_space(size: int, stones: StoneMasks) -> dict[str, str]:
    return {name: colour for colour, mask in zip(COLOURS, stones, strict=True) for name in grid(size).names(mask)}


def stones_from_colours(size: int, colours: dict[str, str]) -> StoneMasks:
    yellow, red, teal, black = (
        grid(size).mask(name for name, colour in colours.items() if colour == wanted) for wanted in COLOURS
    )
    return yellow, red, teal, black
