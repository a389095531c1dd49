"""The one kind of refusal, ways to gather and place refusals, and the checks that many share."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from difflib import get_close_matches
from typing import Any


class BloomsError(ValueError):
    """A refusal. Its message names the cause in a learner's words."""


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
    """Put `place` before each line of a refusal inside the block."""
    try:
        yield
    except BloomsError as refusal:
        raise type(refusal)("\n".join(f"{place}: {line}" for line in str(refusal).split("\n"))) from None


class Faults(list[str]):
    """Collects refusals, so that they can all be reported at once."""

    @contextmanager
    def caught(self, place: str = "") -> Iterator[None]:
        """Note a refusal inside the block, as being at `place`, and go on after the block."""
        try:
            with at_place(place) if place else nullcontext():
                yield
        except BloomsError as refusal:
            self.extend(str(refusal).split("\n"))

    def refuse_if_any(self) -> None:
        if self:
            raise BloomsError("\n".join(self))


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
