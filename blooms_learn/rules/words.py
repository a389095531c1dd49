"""Small pieces that messages share."""

from collections.abc import Iterable, Sequence
from itertools import chain, count

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.language import Plural, figure, spelt, tr
from blooms_learn.language import listed as listed
from blooms_learn.language import sentence as sentence

# Translators: these are fields of other messages, so give each the forms that those need.
STONES = Plural("one stone", "{count} stones")
BLOOMS = Plural("one bloom", "{count} blooms")
LIBERTIES = Plural("one liberty", "{count} liberties")
EYES = Plural("one eye", "{count} eyes")
SPACES = Plural("one space", "{count} spaces")
TURNS = Plural("one turn", "{count} turns")
POINTS = Plural("one point", "{count} points")
PUZZLES = Plural("one puzzle", "{count} puzzles")
PUPILS = Plural("one pupil", "{count} pupils")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """'one stone', '12 turns'. Only for what stays in English, such as the command line."""
    return f"{spelt(number)} {noun if number == 1 else plural or noun + 's'}"


def some_of(items: Sequence[str], most: int = 8) -> str:
    """As `listed`, but a long list ends 'and 92 more'."""
    return listed(
        items if len(items) <= most + 1 else [*items[:most], tr("{number} more", number=figure(len(items) - most))]
    )


def numbered_until_free(name: str, taken: Iterable[str], pattern: str = "{}-{}") -> str:
    """`name` or, if that is `taken` in any letter case, the same with the lowest number that makes it new."""
    used = {each.casefold() for each in taken}
    names = chain([name], (pattern.format(name, number) for number in count(2)))
    return next(free for free in names if free.casefold() not in used)


def typed_number(text: str) -> int | None:
    """The whole number that somebody typed, if they did."""
    return int(text) if text.strip().isdecimal() and len(text.strip()) < 9 else None


def checked_number(text: str, what: str) -> int:
    if (number := typed_number(text)) is None:
        raise BloomsError(tr("the {what} is a whole number, not {text}", what=what, text=quoted(text)))
    return number
