"""What a panel says to its user, and the one place where a failure in a callback is caught."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any, Literal

from ipywidgets import Widget
from traitlets import Float, Unicode

from blooms_learn.errors import BloomsError
from blooms_learn.ui.front_end import FrontEnd, static_text
from blooms_learn.words import sentence

Tone = Literal["plain", "quiet", "question", "right", "wrong", "unsettled"]

# Clicks and the results of background work arrive on different threads; each runs to its end before the next.
_ONE_EVENT_AT_A_TIME = RLock()
_LOG = logging.getLogger("blooms_learn")
_LOG.addHandler(logging.NullHandler())


class Note(FrontEnd):
    """Text that a screen reader speaks when it changes. It is always shown as text, never as HTML."""

    _esm = static_text("ui/static/note.js")
    text = Unicode().tag(sync=True)
    tone = Unicode("plain").tag(sync=True)
    problem = Unicode().tag(sync=True)
    busy = Unicode().tag(sync=True)
    progress = Float(None, allow_none=True).tag(sync=True)

    def say(self, text: str = "", tone: Tone = "plain") -> None:
        with self.hold_sync():
            self.text, self.tone = text, tone

    @contextmanager
    def guard(self, keep_problem: bool = False) -> Iterator[None]:
        """Run one event. A failure is shown under the text, where otherwise it would show nowhere at all."""
        with _ONE_EVENT_AT_A_TIME:
            if not keep_problem:
                self.problem = ""
            try:
                yield
            except BloomsError as refusal:
                self.problem = _as_sentence(str(refusal))
            except Exception as failure:
                _LOG.exception("An event failed")
                self.problem = (
                    "Sorry, that did not work, and the fault is ours. Try again, or reload the page. "
                    f"({type(failure).__name__}: {failure})"
                )

    def watch(self, control: Widget, callback: Callable[[Any], object]) -> None:
        """Call `callback`, guarded, with each new value of an ipywidgets control."""

        def changed(change: dict[str, Any]) -> None:
            with self.guard():
                callback(change["new"])

        control.observe(changed, "value")


def _as_sentence(refusal: str) -> str:
    starts_with_file_name = "." in refusal.partition(":")[0].rstrip(".") and ":" in refusal
    return refusal if starts_with_file_name else sentence(refusal)
