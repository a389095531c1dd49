"""Lines of typed or pasted turns: with or without numbers, one to a line or several."""

import re
from itertools import groupby

from blooms_learn.errors import BloomsError
from blooms_learn.records.replay import check_length
from blooms_learn.rules.turn import Turn

# A bare 1 or 2 before the name of a space is Abstract Play's colour, and not a number.
_NUMBERED = re.compile(r"([0-9]{1,6})(?:\s*[.)]\s*|:?\s+(?![a-z][0-9]))(.*)", re.IGNORECASE)
_NUMBER = re.compile(r"^[0-9]{1,6}(?:[.):]|$)")
_ONE_STONE = re.compile(r"[12yrtkb][a-z][0-9]+", re.IGNORECASE)
_JOINED_PAIR = re.compile(r"[0-9],[12][a-z]", re.IGNORECASE)


def turns_on_lines(lines: list[tuple[int, str]], from_empty_board: bool) -> list[str]:
    """The text of each turn, from lines that come with their numbers in the file."""
    check_length(len(lines) - 1)  # the last may be a concession
    if from_empty_board and _several_to_a_line([line for _, line in lines]):
        return [turn for _, line in lines for turn in _split(line)]
    turns: list[str] = []
    for line_number, line in lines:
        numbered = _NUMBERED.fullmatch(line)
        if numbered and int(numbered[1]) != len(turns) + 1:
            raise BloomsError(
                f"line {line_number} is numbered {numbered[1]}, but it is turn {len(turns) + 1}: "
                "a turn is missing or repeated, or the number is wrong"
            )
        turns.append(numbered[2] if numbered else line)
    return turns


def _several_to_a_line(lines: list[str]) -> bool:
    """The first turn is one stone, so a first line with more shows how the list is laid out."""
    first = _split(lines[0]) if lines else []
    if len(first) < 2 or not _ONE_STONE.fullmatch(first[0]):
        return False
    # Abstract Play's colours do not show whose they are: only its commas keep the turns apart.
    return not first[0][0].isdigit() or any(_JOINED_PAIR.search(line) for line in lines)


def _split(line: str) -> list[str]:
    words = line.replace(";", " ").split()
    check_length(len(words) // 3)
    pieces = [piece for word in words if (piece := _NUMBER.sub("", word).strip(',"'))]
    turns = []
    for player, group in groupby(pieces, _player):
        stones = list(group)
        turns += [" ".join(stones)] if player else stones
    return turns


def _player(piece: str) -> int | None:
    """Whose stones these are, if their colours show it."""
    try:
        return Turn.parse(piece).player
    except BloomsError:
        return None
