"""Slow work with no threads. A job gives way every so often, and events and newer jobs run inside it, on its stack."""

import heapq
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from itertools import count
from typing import Any

from blooms_learn import host

_SECONDS_BETWEEN_LOOKS = 0.04


class _PageLeft(BaseException):
    """Not an `Exception`, so that no search takes it for a failure of its own."""


class Jobs:
    """`hear` handles the events that have come meanwhile. `wake_in` asks for `run` to be called, so many seconds on."""

    def __init__(self, hear: Callable[[], object], wake_in: Callable[[float], object]) -> None:
        self._hear, self._wake_in = hear, wake_in
        self._due: list[tuple[float, int, Callable[[], object]]] = []
        self._order, self._page = count(), 0
        self._working_for: int | None = None  # the page whose job is on top of the stack
        self._next_look = 0.0

    def start(self, work: Callable[[], Any], then: Callable[[Future[Any]], object], at_least: float) -> None:
        self._at(0, partial(self._work, work, then, host.seconds() + at_least))

    def run(self) -> None:
        while self._due and self._due[0][0] <= host.seconds():
            heapq.heappop(self._due)[2]()
        if self._due:
            self._wake_in(self._due[0][0] - host.seconds())

    def give_way(self) -> None:
        page = self._working_for
        if page is None or host.seconds() < self._next_look or host.is_in_an_event():
            return
        self._working_for = None
        try:
            self._hear()
            self.run()
        finally:
            self._working_for, self._next_look = page, host.seconds() + _SECONDS_BETWEEN_LOOKS
        if page != self._page:
            raise _PageLeft

    def leave_page(self) -> None:
        self._page += 1
        self._due.clear()

    def _at(self, moment: float, action: Callable[[], object]) -> None:
        heapq.heappush(self._due, (moment, next(self._order), action))
        self._wake_in(moment - host.seconds())

    def _work(self, work: Callable[[], Any], then: Callable[[Future[Any]], object], ready_at: float) -> None:
        outcome: Future[Any] = Future()
        self._working_for, self._next_look = self._page, host.seconds() + _SECONDS_BETWEEN_LOOKS
        try:
            outcome.set_result(work())
        except _PageLeft:
            return
        except Exception as failure:
            outcome.set_exception(failure)
        finally:
            self._working_for = None
        self._at(ready_at, partial(then, outcome))
