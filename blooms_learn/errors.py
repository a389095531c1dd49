"""The one kind of refusal, ways to gather and place refusals, and the checks that many share."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any


class Fault(str):
    """The `text` of one fault and its `places`, such as a file and a line, outermost first. It reads as all of them."""

    text: str
    places: tuple[str, ...]

    def __new__(cls, text: str, *places: object) -> "Fault":
        """If `text` is a fault already, these `places` go before its own."""
        where = tuple(str(place) for place in places if place != "")
        if isinstance(text, Fault):
            where, text = where + text.places, text.text
        fault = super().__new__(cls, "\n".join(": ".join([*where, line]) for line in text.split("\n")))
        fault.text, fault.places = text, where
        return fault

    def for_a_page(self) -> str:
        """A place may be a file's name, and further lines may be code, so those stay as they are spelt."""
        first, line_end, rest = self.partition("\n")
        return str(self) if self.places else sentence(first) + line_end + rest


class BloomsError(ValueError):
    """A refusal. Each of its `faults` names a cause in a learner's words, and is `at` a place if one is given."""

    def __init__(self, *faults: str, at: object = "") -> None:
        self.faults = tuple(Fault(fault, at) for fault in faults)
        super().__init__("\n".join(self.faults))

    def for_a_page(self) -> str:
        """The message as a page shows it, in which a fault with no place is a sentence."""
        return "\n".join(fault.for_a_page() for fault in self.faults)


def sentence(text: str) -> str:
    """`text` with a capital and a full stop. A leading space's name, such as e5, keeps its case."""
    if not text[1:2].isdigit():
        text = text[:1].upper() + text[1:]
    return text if text.endswith((".", "!", "?")) else text + "."


def whole_number(value: object, what: str, least: int, most: int | None = None) -> int:
    """`value`, if it is a whole number in range; `what` names it in the refusal."""
    if isinstance(value, int) and not isinstance(value, bool) and value >= least and (most is None or value <= most):
        return value
    allowed = f"of {least} or more" if most is None else f"from {least} to {most}"
    raise BloomsError(f"{what} must be a whole number {allowed}, not {quoted(value)}")


def list_of(value: object, what: str) -> list[Any]:
    """The items of `value`. Text is refused: it would be read letter by letter."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise BloomsError(f"{quoted(value)} is not a list of {what}")
    return list(value)


def one_of(word: str, choices: Collection[str], what: str) -> str:
    """`word` in small letters, if it is among `choices`."""
    if (tidy := word.strip().lower()) in choices:
        return tidy
    raise BloomsError(f"unknown {what} {quoted(tidy)}; {nearest(tidy, choices)}")


@contextmanager
def at_place(place: str) -> Iterator[None]:
    """Put `place` before each fault of a refusal inside the block."""
    try:
        yield
    except BloomsError as refusal:
        raise type(refusal)(*refusal.faults, at=place) from None


class Faults(list[str]):
    """Collects refusals, so that they can all be reported at once."""

    @contextmanager
    def caught(self, place: str = "") -> Iterator[None]:
        """Note a refusal inside the block, as being at `place`, and go on after the block."""
        try:
            yield
        except BloomsError as refusal:
            self.extend(Fault(fault, place) for fault in refusal.faults)

    def refuse_if_any(self) -> None:
        if self:
            raise BloomsError(*self)


def quoted(value: object) -> str:
    """What the user gave, cut short enough to stand in a message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # Python will not write out thousands of digits, or of brackets
        return "something too long to show"
    return text if len(text) <= 60 else text[:57] + "..."


def nearest(word: str, choices: Collection[str]) -> str:
    """The end of a message about a `word` that is none of `choices`."""
    *most, last = choices
    close = get_close_matches(word[:100].lower(), list(choices), n=1)
    return f"did you mean {close[0]!r}?" if close else f"the choices are {', '.join(most)} and {last}"
