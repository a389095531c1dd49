"""Limits on a search, and what happens when one runs out."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from blooms_learn import host
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.language import tr

_WORK_BETWEEN_LOOKS = 32
_SLOW_SEARCHES = 6
_LOOK, _GLANCE = 0.25, 0.01  # seconds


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
            host.give_way()
            if self.spent > self._most_work or host.seconds() >= self._deadline:
                raise Undecided(tr("I could not settle this in the time allowed"))
            self._next_look = min(self.spent + _WORK_BETWEEN_LOOKS, self._most_work)

    def limit_to(self, work: int) -> None:
        """Allow at most `work` more."""
        self._most_work = min(self._most_work, self.spent + work)

    def cancel(self) -> None:
        """Make the search give up. Any thread may call this."""
        self._deadline = -math.inf


class Allowance:
    """The time for many searches. Each may take `seconds`, until the slow ones have taken six times that in all.

    From then on each gets only a look, which settles an ordinary puzzle; and if those add up too, only a glance.
    `report` is to be told the share of the whole job that is done.
    """

    def __init__(self, seconds: float | None, report: Callable[[float], object] = float) -> None:
        self.report = report
        self._seconds, self._current = math.inf if seconds is None else seconds, Budget(seconds)
        self._slow_seconds = 0.0
        self.is_stopped = False

    @contextmanager
    def search(self) -> Iterator[Budget]:
        whole, began = _SLOW_SEARCHES * self._seconds, host.seconds()
        most = self._seconds if self._slow_seconds < whole else _LOOK if self._slow_seconds < 1.5 * whole else _GLANCE
        self._current = Budget(0 if self.is_stopped else min(most, self._seconds))
        try:
            yield self._current
        finally:
            if (taken := host.seconds() - began) >= _LOOK:
                self._slow_seconds += taken

    def stop(self) -> None:
        """Leave all that remains unsettled. Any thread may call this."""
        self.is_stopped = True
        self._current.cancel()
