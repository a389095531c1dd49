"""The one note: what a panel says to its user, on the page."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from blooms_learn.language import reader, reading
from blooms_learn.ui.part import Message, Part
from blooms_learn.ui.voice import Tone, Voice


class Note(Part, Voice):
    """Text that a screen reader speaks when it changes. It is always shown as text, never as HTML."""

    kind, fields = "note", ("text", "tone", "why", "unseen", "problem", "busy", "progress", "can_stop")
    unseen = ""  # for a screen reader alone: what others can see on the board

    def __init__(self, text: str = "", tone: Tone = "plain") -> None:
        super().__init__()
        self.say(text, tone)

    def receive(self, content: Message, buffers: Sequence[bytes]) -> None:
        self.stop()

    @contextmanager
    def guard(self, keep_problem: bool = False) -> Iterator[None]:
        with reading(visit.language if (visit := self.visit) else reader()), super().guard(keep_problem):
            yield

    def after_event(self, within: Sequence[Voice]) -> None:
        if not any(isinstance(outer, Part) and outer.top is self.top for outer in within):
            self.top.redraw()
