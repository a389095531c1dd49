"""Small pieces of English that messages share."""

from collections.abc import Iterable

_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """'one stone', 'three liberties', '12 turns'."""
    amount = _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)
    return f"{amount} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    """'a1', 'a1 and b2', 'a1, b2 and c3'."""
    words = list(items)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def sentence(text: str) -> str:
    """`text` with a capital and a full stop. A leading space's name, such as e5, keeps its case."""
    if not text[1:2].isdigit():
        text = text[:1].upper() + text[1:]
    return text if text.endswith((".", "!", "?")) else text + "."
