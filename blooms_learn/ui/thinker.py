"""Slow work, done beside the page so that the page stays alive."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from blooms_learn.ui.note import Note

_Result = TypeVar("_Result")


class Thinker:
    """Runs one job at a time, and shows on `note` that it is doing so. Starting a job abandons the one before."""

    def __init__(self, note: Note) -> None:
        self._note = note
        self._job: object = None
        self._thread: Thread | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(
        self,
        work: Callable[[], _Result],
        done: Callable[[_Result], object],
        saying: str = "Thinking\N{HORIZONTAL ELLIPSIS}",
        at_least: float = 0,
        failed: Callable[[], object] | None = None,
    ) -> None:
        """Call `done`, guarded, with the result of `work`, which must change nothing that the page shows.

        `at_least` holds the result back that many seconds, so that the user can follow one turn after another.
        If `work` raises, `failed` is called and the note tells the user.
        """
        job = self._job = object()
        self._note.busy = saying
        ready_at = time.monotonic() + at_least

        def run() -> None:
            outcome: Future[_Result] = Future()
            try:
                outcome.set_result(work())
            except Exception as failure:
                outcome.set_exception(failure)
            time.sleep(max(0, ready_at - time.monotonic()))
            with self._note.guard(keep_problem=True):
                if self._job is job:
                    self.abandon()
                    if failed and outcome.exception():
                        failed()
                    done(outcome.result())

        self._thread = Thread(target=run, daemon=True)
        self._thread.start()

    def abandon(self) -> None:
        """Forget the job. It runs on to its own limit, and its result is dropped."""
        self._job = None
        self._note.busy, self._note.progress = "", None

    def wait(self) -> None:
        """Block until the job, and any that follow from it, are done. For callers with no page to keep alive."""
        while self._thread and self._thread.is_alive():
            self._thread.join()
