"""Small pieces of English that messages share."""

from collections.abc import Iterable, Sequence
from itertools import chain, count

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.errors import sentence as sentence

_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """'one stone', 'three liberties', '12 turns'."""
    amount = _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)
    return f"{amount} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    """'a1', 'a1 and b2', 'a1, b2 and c3'."""
    words = list(items)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def some_of(items: Sequence[str], most: int = 8) -> str:
    """As `listed`, but a long list ends 'and 92 more'."""
    return listed(items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most:,} more"])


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
        raise BloomsError(f"the {what} is a whole number, not {quoted(text)}")
    return number
