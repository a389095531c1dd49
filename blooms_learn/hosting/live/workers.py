"""The class's slow work, in other processes, so that it holds up no page and every pupil gets a fair share."""

import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from threading import Condition, Thread
from typing import Any, TypeVar

from blooms_learn import host
from blooms_learn.errors import BloomsError
from blooms_learn.language import tr

_MOST_BUSY, _SPARE = 4, 2  # workers: one to a core for anybody, and some more that only light users get
_HEAVY_SECONDS, _HALF_LIFE = 1.0, 5.0
_MOST_WAITING = 8  # of one user's jobs
_NICENESS = 5  # the server comes first

_Result = TypeVar("_Result")


@dataclass(eq=False)
class _Job:
    who: object
    work: bytes


class Workers:
    """Each user has one job running at most, and the lightest of late goes next. Any thread may call `run`."""

    def __init__(self, cores: int | None = None) -> None:
        self._for_the_heavy = min(cores or os.cpu_count() or 1, _MOST_BUSY)
        self._count, self._change = self._for_the_heavy + _SPARE, Condition()
        self._waiting, self._running = list[_Job](), dict[_Job, Future[Any]]()
        self._used: dict[object, tuple[float, float]] = {}  # seconds, and when they were counted
        self._pool = self._new_pool()

    def run(self, who: object, work: Callable[[], _Result]) -> _Result:
        """Two who want the very same work at once share it."""
        job = _Job(who, pickle.dumps(work))
        with self._change:
            self._waiting.append(job)
            for stale in [each for each in self._waiting if each.who == who][:-_MOST_WAITING]:
                self._waiting.remove(stale)
            self._change.notify_all()
            self._change.wait_for(lambda: job not in self._waiting or self._twin_of(job) or self._next() is job)
            if job not in self._waiting:
                raise BloomsError(tr("that was too much at once. Try again"))
            self._waiting.remove(job)
            self._change.notify_all()
            if not (outcome := self._twin_of(job)):
                self._running[job] = outcome = self._submit(job)
            began = host.seconds()
        try:
            result: _Result = outcome.result()
        except BrokenProcessPool:
            raise BloomsError(tr("the engine was stopped. Try again")) from None
        finally:
            with self._change:
                if self._running.pop(job, None):
                    self._used[who] = self._use_by(who) + host.seconds() - began, host.seconds()
                self._change.notify_all()
        return result

    def warm_up(self) -> None:
        """Start a worker, so that the first verdict need not wait for that."""
        with self._change:
            self._submit(_Job(None, pickle.dumps(tuple)))

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        for worker in multiprocessing.active_children():
            worker.terminate()

    def _next(self) -> _Job | None:
        """Of one user's jobs the latest, since a page has given up on the others."""
        busy = {job.who for job in self._running}
        ready = [job for job in reversed(self._waiting) if job.who not in busy]
        if len(busy) >= self._count or not ready:
            return None
        latest = {job.who: job for job in reversed(ready)}
        job = min((job for job in self._waiting if latest.get(job.who) is job), key=lambda job: self._use_by(job.who))
        return job if len(busy) < self._for_the_heavy or self._use_by(job.who) < _HEAVY_SECONDS else None

    def _twin_of(self, job: _Job) -> Future[Any] | None:
        return next((outcome for other, outcome in self._running.items() if other.work == job.work), None)

    def _use_by(self, who: object) -> float:
        seconds, counted_at = self._used.get(who, (0, 0))
        return float(seconds * 0.5 ** ((host.seconds() - counted_at) / _HALF_LIFE)) if seconds else 0

    def _submit(self, job: _Job) -> Future[Any]:
        try:
            return self._pool.submit(_do, job.work)
        except BrokenProcessPool:  # the system has killed a worker
            self._pool = self._new_pool()
            return self._pool.submit(_do, job.work)

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._count, multiprocessing.get_context("spawn"), _prepare)


class ClassHost(host.Host):
    def __init__(self, workers: Workers, who: object = "teacher") -> None:
        self._workers, self._who = workers, who

    def run_apart(self, work: Callable[[], _Result]) -> _Result:
        return self._workers.run(self._who, work)

    def acting_for(self, who: object) -> "ClassHost":
        return ClassHost(self._workers, who)

    def can_link_to(self, page: str) -> bool:
        return False


def _prepare() -> None:
    def end_with_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    Thread(target=end_with_the_server, daemon=True).start()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    import blooms_learn.puzzles.attempt  # noqa: F401 - the engine, which every job needs


def _do(work: bytes) -> object:
    return pickle.loads(work)()
