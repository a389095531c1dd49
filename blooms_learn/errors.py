"""The one kind of refusal, ways to gather and place refusals, and the checks that many share."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, SupportsIndex, cast

from blooms_learn.language import Language, Text, joined, listed, tr
from blooms_learn.language import sentence as sentence
from blooms_learn.language.text import said


class Fault(Text):
    """The `text` of one fault and its `places`, such as a file and a line, outermost first. It reads as all of them."""

    text: str
    places: tuple[str, ...]

    def __new__(cls, text: str, *places: object) -> "Fault":
        """If `text` is a fault already, these `places` go before its own."""
        where = tuple(str(place) for place in places if place != "")
        if isinstance(text, Fault):
            where, text = where + text.places, text.text
        fault = cast(Fault, super().__new__(cls, _placed, text, where))
        fault.text, fault.places = text, where
        return fault

    def for_a_page(self) -> str:
        """A place may be a file's name, and further lines may be code, so those stay as they are spelt."""
        return self if self.places else Text(_with_a_sentence_first, self)

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return Fault, (self.text, *self.places)


def _placed(language: Language, _form: str, text: str, places: tuple[str, ...]) -> str:
    where = [said(place, language) for place in places]
    return "\n".join(": ".join([*where, line]) for line in said(text, language).split("\n"))


def _with_a_sentence_first(language: Language, _form: str, fault: Fault) -> str:
    first, line_end, rest = fault.said(language).partition("\n")
    return sentence(first) + line_end + rest


class BloomsError(ValueError):
    """A refusal. Each of its `faults` names a cause in a learner's words, and is `at` a place if one is given."""

    def __init__(self, *faults: str, at: object = "") -> None:
        self.faults = tuple(Fault(fault, at) for fault in faults)
        super().__init__(joined("\n", self.faults))

    def for_a_page(self) -> str:
        """The message as a page shows it, in which a fault with no place is a sentence."""
        return joined("\n", (fault.for_a_page() for fault in self.faults))


def whole_number(value: object, what: str, least: int, most: int | None = None) -> int:
    """`value`, if it is a whole number in range; `what` names it in the refusal."""
    if isinstance(value, int) and not isinstance(value, bool) and value >= least and (most is None or value <= most):
        return value
    fields = {"what": what, "least": least, "value": quoted(value)}
    if most is None:
        raise BloomsError(tr("{what} must be a whole number of {least} or more, not {value}", **fields))
    raise BloomsError(tr("{what} must be a whole number from {least} to {most}, not {value}", most=most, **fields))


def list_of(value: object, what: str) -> list[Any]:
    """The items of `value`. Text is refused: it would be read letter by letter."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise BloomsError(f"{quoted(value)} is not a list of {what}")
    return list(value)


def one_of(word: str, choices: Collection[str], what: str) -> str:
    """`word` in small letters, if it is among `choices`."""
    if (tidy := word.strip().lower()) in choices:
        return tidy
    raise BloomsError(
        tr("unknown {what} {word}; {advice}", what=what, word=quoted(tidy), advice=nearest(tidy, choices))
    )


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
        return tr("something too long to show")
    return text if len(text) <= 60 else text[:57] + "..."


def nearest(word: str, choices: Collection[str]) -> str:
    """The end of a message about a `word` that is none of `choices`."""
    close = get_close_matches(word[:100].lower(), list(choices), n=1)
    return (
        tr("did you mean {word}?", word=repr(close[0]))
        if close
        else tr("the choices are {words}", words=listed(choices))
    )
