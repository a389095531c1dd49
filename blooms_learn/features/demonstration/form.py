"""Lists to choose from and boxes to write in, described afresh whenever the state changes, as a toolbar is.

Every keystroke is sent at once and in order with the clicks, so a comment never lands on the turn after its own.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from traitlets import List, Unicode

from blooms_learn.ui.front_end import FrontEnd
from blooms_learn.ui.note import Note

STATIC = Path(__file__).parent


@dataclass(frozen=True)
class Choice:
    """`options` maps each value to its words. An open list shows many of them at once."""

    label: str
    action: Callable[[Any], object]
    options: Mapping[Any, str]
    value: Any
    is_open: bool = False


@dataclass(frozen=True)
class Writing:
    label: str
    action: Callable[[str], object]
    value: str
    longest: int
    is_open: bool = False  # whether it takes several lines


Field = Choice | Writing


class Form(FrontEnd):
    """Fields are told apart by their labels. Their actions run guarded by `note`."""

    _esm = (STATIC / "form.js").read_text(encoding="utf-8")
    described: List[dict[str, Any]] = List().tag(sync=True)
    heard = Unicode().tag(sync=True)  # the page's name for the last change that has been dealt with

    def __init__(self, note: Note) -> None:
        super().__init__()
        self._note = note
        self.fields: dict[str, Field] = {}
        self.on_msg(self._receive)

    def show(self, *fields: Field) -> None:
        self.fields = {field.label: field for field in fields}
        self.described = list(map(_described, fields))

    def _receive(self, _widget: object, message: dict[str, str], _buffers: object) -> None:
        self.use(message["label"], message["value"])
        self.heard = message["change"]

    def use(self, label: str, value: object) -> None:
        """Do what the user does with a field. A field or an option that has gone by now does nothing."""
        with self._note.guard():
            match self.fields.get(label):
                case Choice(action=choose, options=options):
                    for option in options:
                        if str(option) == str(value):
                            choose(option)
                case Writing(action=write, longest=longest):
                    write(str(value)[:longest].encode(errors="replace").decode())


def _described(field: Field) -> dict[str, Any]:
    common = {"label": field.label, "value": str(field.value), "open": field.is_open}
    if isinstance(field, Writing):
        return common | {"longest": field.longest}
    return common | {"options": [[str(value), words] for value, words in field.options.items()]}
