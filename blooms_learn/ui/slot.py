"""A place on a page whose panel is built only when the reader comes near, so that the page opens quickly."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Message, Part


class Slot(Part):
    """It shows `text` until then. `build` makes a `panel` that has a `widget`."""

    kind, fields = "slot", ("text",)
    panel: Any = None

    def __init__(self, text: str, build: Callable[[], Any]) -> None:
        super().__init__(classes="blooms-slot")
        self.text, self._build = text, build

    def receive(self, content: Message, buffers: Sequence[bytes]) -> None:
        self.wake()

    def wake(self) -> Self:
        if not self.children:
            self.children = (note := Note(),)
            with note.guard():
                self.panel = self._build()
                self.children = (self.panel.widget,)
            self.children = (note,) if note.problem else self.children
        return self
