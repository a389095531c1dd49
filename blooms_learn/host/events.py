"""Clicks and the results of slow work arrive on different threads. Each runs to its end before the next."""

from collections.abc import Callable
from threading import RLock


class _Events:
    """A lock, which one thread may take again and again."""

    def __init__(self) -> None:
        self._lock, self.depth = RLock(), 0
        self._waiting: dict[Callable[[], object], None] = {}

    def __enter__(self) -> None:
        self._lock.acquire()
        self.depth += 1

    def __exit__(self, *_failure: object) -> None:
        try:
            while self.depth == 1 and self._waiting:
                del self._waiting[action := next(iter(self._waiting))]
                action()
        finally:
            self.depth -= 1
            self._lock.release()

    def afterwards(self, action: Callable[[], object]) -> None:
        """Do `action` once as this event ends, however often it is asked for. Outside an event, do it now."""
        with self:
            self._waiting[action] = None


ONE_EVENT_AT_A_TIME = _Events()
