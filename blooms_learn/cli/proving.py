"""Long proofs in a terminal: their time, a progress bar, and Ctrl+C to leave the rest unsettled."""

import argparse
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from blooms_learn import host
from blooms_learn.engine.budget import Allowance
from blooms_learn.engine.solver.solutions import USUAL_SECONDS


def add_seconds_argument(parser: argparse.ArgumentParser) -> None:
    words = "time for one proof; after slow ones have taken six times that, the rest get less (default: %(default)s)"
    parser.add_argument("--seconds", type=float, default=USUAL_SECONDS, help=words)


@contextmanager
def proving(what: str, seconds: float = USUAL_SECONDS) -> Iterator[Allowance]:
    with host.progress_bar(what, "Ctrl+C leaves the rest unsettled") as advance:
        allowance = Allowance(seconds, advance)
        with stopped_by_ctrl_c(allowance):
            yield allowance


@contextmanager
def stopped_by_ctrl_c(allowance: Allowance) -> Iterator[None]:
    """A second Ctrl+C ends the command."""

    def stop(*_signal: object) -> None:
        signal.signal(signal.SIGINT, earlier)
        allowance.stop()

    earlier = signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)
