"""What a panel says, the one place where a failure in an event is caught, and slow work beside the page."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from typing import Any, Literal, TypeVar

from blooms_learn import host
from blooms_learn.engine.budget import Allowance
from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.errors import BloomsError
from blooms_learn.language import tr

Tone = Literal["plain", "quiet", "question", "right", "wrong", "unsettled"]

TONES: dict[bool | None, Tone] = {True: "right", False: "wrong", None: "unsettled"}
PAUSE_BEFORE_REPLY = 0.6  # seconds, so that the user sees their own turn first

_THINKING = tr("Thinking\N{HORIZONTAL ELLIPSIS}")
_LEAST_STEP = 0.02
_GUARDING: list["Voice"] = []
_Result = TypeVar("_Result")
_LOG = logging.getLogger("blooms_learn")
_LOG.addHandler(logging.NullHandler())


class Voice:
    """On a page this is a `Note`."""

    text: str = ""
    tone: Tone = "plain"
    why: str = ""
    problem: str = ""
    busy: str = ""
    progress: Any = None
    can_stop: bool = False
    stop: Callable[[], object] = tuple

    def say(self, text: str = "", tone: Tone = "plain", why: str = "") -> None:
        """`why` is shown only to those who ask for it."""
        self.text, self.tone, self.why = text, tone, why

    def after_event(self, within: Sequence["Voice"]) -> None:
        """Whatever happened, the page is drawn afresh. `within` are the voices of any events round this one."""

    @contextmanager
    def guard(self, keep_problem: bool = False) -> Iterator[None]:
        """Run one event. A failure is shown under the text, where otherwise it would show nowhere at all."""
        with host.ONE_EVENT_AT_A_TIME:
            if not keep_problem:
                self.problem = ""
            _GUARDING.append(self)
            try:
                try:
                    yield
                finally:
                    self.after_event(_GUARDING[:-1])
            except BloomsError as refusal:
                self.problem = refusal.for_a_page()
            except Exception as failure:
                _LOG.exception("An event failed")
                sorry = tr("Sorry, that did not work, and the fault is ours. Try again, or reload the page.")
                self.problem = sorry + f" ({type(failure).__name__}: {failure})"
            finally:
                _GUARDING.pop()


class Thinker:
    """Runs one job at a time, and shows through `voice` that it is doing so. Starting a job abandons the one before."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._job: object = None
        self._allowance: Allowance | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(
        self,
        work: Callable[[], _Result],
        done: Callable[[_Result], object],
        saying: str = _THINKING,
        at_least: float = 0,
        failed: Callable[[], object] = tuple,
    ) -> None:
        """Call `done`, guarded, with the result of `work`, which must change nothing that the page shows.

        `at_least` holds the result back that many seconds. If `work` raises, `failed` is called and the user is told.
        """

        def finish(outcome: Future[_Result]) -> None:
            with self._voice.guard(keep_problem=True):
                if self._job is finish:
                    self.abandon()
                    if outcome.exception():
                        failed()
                    done(outcome.result())

        self._end_proofs()
        self._job, self._voice.busy = finish, saying
        host.current().in_background(partial(copy_context().run, work), finish, at_least)

    def start_long(
        self,
        work: Callable[[Callable[[float], None]], _Result],
        done: Callable[[_Result], object],
        saying: str = _THINKING,
    ) -> None:
        """`work` gets a function to tell its share done, which also ends it once it is abandoned."""

        def advance(share: float) -> None:
            with host.ONE_EVENT_AT_A_TIME:
                if self._job is not job:
                    raise BloomsError("the work was stopped")
                if saying and abs(share - self._voice.progress) >= _LEAST_STEP:  # each change is a message to the page
                    self._voice.progress = share

        with host.ONE_EVENT_AT_A_TIME:
            self._voice.progress = 0 if saying else None
            self.start(partial(work, advance), done, saying)
            job = self._job

    def start_proving(
        self, work: Callable[[Allowance], _Result], done: Callable[[_Result], object], saying: str
    ) -> None:
        """For many searches. The user may stop them, and `done` then gets what has been settled."""
        allowance = Allowance(USUAL_SECONDS)

        def reporting(advance: Callable[[float], None]) -> _Result:
            allowance.report = advance
            return work(allowance)

        with host.ONE_EVENT_AT_A_TIME:
            self.start_long(reporting, done, saying)
            self._allowance, self._voice.stop, self._voice.can_stop = allowance, allowance.stop, True

    def abandon(self) -> None:
        """Forget the job. It runs on to its own limit, and its result is dropped."""
        self._end_proofs()
        self._job = None
        self._voice.busy, self._voice.progress = "", None

    def _end_proofs(self) -> None:
        if self._allowance:
            self._allowance.stop()
            self._allowance, self._voice.can_stop = None, False
