"""The one kind of refusal, and the checks on arguments that many refusals share."""

from collections.abc import Iterable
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


def quoted(value: object) -> str:
    """What the user gave, cut short enough to stand in a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
