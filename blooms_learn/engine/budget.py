"""Limits on a search, and what happens when one runs out."""

import math

from blooms_learn import host
from blooms_learn.errors import BloomsError, quoted

_WORK_BETWEEN_LOOKS = 32


class Undecided(BloomsError):
    """The engine could not settle the question. It says nothing about what the answer is."""


class Budget:
    """How much a search may do: `seconds` on the clock, `work` in positions looked at, or both.

    Work is the same on every machine, so a result that is limited by work alone can be repeated.
    """

    def __init__(self, seconds: float | None = None, work: int | None = None) -> None:
        if seconds is not None and (
            isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds >= 0
        ):
            raise BloomsError(f"the time to think must be a number of seconds, not {quoted(seconds)}")
        self.spent = 0
        self._deadline = math.inf if seconds is None else host.seconds() + seconds
        self._most_work = math.inf if work is None else work
        self._next_look: float = 0

    def spend(self, work: int = 1) -> None:
        """Count `work`, and raise `Undecided` if the budget has run out."""
        self.spent += work
        if self.spent > self._next_look:
            if self.spent > self._most_work or host.seconds() >= self._deadline:
                raise Undecided("I could not settle this in the time allowed")
            self._next_look = min(self.spent + _WORK_BETWEEN_LOOKS, self._most_work)

    def limit_to(self, work: int) -> None:
        """Allow at most `work` more."""
        self._most_work = min(self._most_work, self.spent + work)

    def cancel(self) -> None:
        """Make the search give up. Any thread may call this."""
        self._deadline = -math.inf
