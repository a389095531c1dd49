"""The browser as a host. It has no threads: a job gives way every so often, and events and newer jobs run inside it."""

import heapq
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from itertools import count
from math import prod
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from blooms_learn import host
from blooms_learn.engine.arrays import np
from blooms_learn.host.machine import ON_YOUR_OWN_COMPUTER, outcome_of
from blooms_learn.language import joined, tr

_SECONDS_BETWEEN_LOOKS = 0.04
_LONGEST_QUERY = 200  # a longer one carries a file, which no web host need see, and some would refuse
_SPARE = 16  # the product's kernel writes whole runs of columns


class _PageLeft(BaseException):
    """Not an `Exception`, so that no search takes it for a failure of its own."""


class Browser(host.Host):
    """`hear` handles the events that have come meanwhile. `wake_in` asks for `run` to be called, so many seconds on.

    `kernel` is `web/product.wat`.
    """

    page_suffix = ".html"  # a web host would offer a notebook as a download
    has_jupyter, serves_pages = False, True

    def __init__(
        self, hear: Callable[[], object], wake_in: Callable[[float], object], kernel: Callable[..., object]
    ) -> None:
        self._hear, self._wake_in, self._kernel = hear, wake_in, kernel
        self._due: list[tuple[float, int, Callable[[], object]]] = []
        self._order, self._page = count(), 0
        self._working_for: int | None = None  # the page whose job is on top of the stack
        self._next_look = 0.0

    def in_background(self, work: Callable[[], Any], then: Callable[[Future[Any]], object], at_least: float) -> None:
        self._at(0, partial(self._work, work, then, host.seconds() + at_least))

    def why_no_class(self) -> str:
        cause = tr("This site runs inside your browser, which pupils' devices cannot reach.")
        return joined(" ", [cause, ON_YOUR_OWN_COMPUTER])

    def run(self) -> None:
        while self._due and self._due[0][0] <= host.seconds():
            heapq.heappop(self._due)[2]()
        if self._due:
            self._wake_in(self._due[0][0] - host.seconds())

    def give_way(self) -> None:
        page = self._working_for
        if page is None or host.seconds() < self._next_look or host.ONE_EVENT_AT_A_TIME.depth:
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

    def matrix_product(self, left: Any, right: Any) -> Any:
        """Either or both may be a stack of matrices. The network's sums are whole, so no bit of them changes."""
        left, right = (np.ascontiguousarray(each, np.float32) for each in (left, right))
        (terms, columns), rows = right.shape[-2:], left.shape[-2]
        shape = (*(right.shape[:-2] or left.shape[:-2]), rows, columns)
        result = np.empty(prod(shape) + _SPARE, np.float32)[:-_SPARE].reshape(shape)
        if not (left.size and right.size):
            return np.zeros(shape, np.float32)
        a, b, c = (each.__array_interface__["data"][0] for each in (left, right, result))
        if right.ndim == 2:
            self._kernel(1, a, 0, b, 0, c, left.size // terms, terms, columns)
        else:
            steps = 4 * rows * terms * (left.ndim == 3), 4 * terms * columns
            self._kernel(len(right), a, steps[0], b, steps[1], c, rows, terms, columns)
        return result

    def on_one_core(self) -> AbstractContextManager[object]:
        return nullcontext()

    @contextmanager
    def writing_in(self, folder: Path) -> Iterator[None]:
        """Each tab has a folder of its own, which `BrowserCopy` merges with the others."""
        folder.mkdir(parents=True, exist_ok=True)
        yield

    def has_other_users(self, here: str) -> bool:
        return True

    def link_for_others(self, here: str, relative: str) -> str:
        """A long one has its parameters after a "#", where no web host sees them."""
        return urljoin(here, relative.replace("?", "#", 1) if len(relative) > _LONGEST_QUERY else relative)

    def _at(self, moment: float, action: Callable[[], object]) -> None:
        heapq.heappush(self._due, (moment, next(self._order), action))
        self._wake_in(moment - host.seconds())

    def _work(self, work: Callable[[], Any], then: Callable[[Future[Any]], object], ready_at: float) -> None:
        self._working_for, self._next_look = self._page, host.seconds() + _SECONDS_BETWEEN_LOOKS
        try:
            self._at(ready_at, partial(then, outcome_of(work)))
        except _PageLeft:
            pass
        finally:
            self._working_for = None
