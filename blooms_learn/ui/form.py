"""A row of controls, described afresh whenever the state changes.

One widget holds them all. That loads far faster than a widget for each, keeps the keyboard's focus when the row
changes, and gives screen readers what ipywidgets' buttons lack.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from traitlets import List

from blooms_learn import host
from blooms_learn.errors import BloomsError
from blooms_learn.files.disk import File
from blooms_learn.host import LARGEST_UPLOAD
from blooms_learn.ui.front_end import FrontEnd, static_text
from blooms_learn.ui.note import Note


@dataclass(frozen=True)
class Button:
    label: str
    action: Callable[[], object]
    enabled: bool = True
    primary: bool = False
    pressed: bool | None = None  # None for a button that is not a switch
    swatch: str = ""  # a CSS colour, shown as a stone


@dataclass(frozen=True)
class Download:
    label: str
    action: Callable[[], tuple[str, str | bytes]]  # makes the file's name and content
    enabled: bool = True
    primary: bool = False


@dataclass(frozen=True)
class Upload:
    label: str
    action: Callable[..., object]  # gets each chosen `File`
    enabled: bool = True
    primary: bool = False
    multiple: bool = False
    limit: int = field(default=LARGEST_UPLOAD, init=False)


@dataclass(frozen=True)
class Prompt:
    """A line to type, sent with Enter. It is emptied only if `action` does not refuse it."""

    label: str
    action: Callable[[str], object]
    enabled: bool = True
    placeholder: str = ""


@dataclass(frozen=True)
class Link:
    label: str
    address: str
    primary: bool = False


Control = Button | Download | Upload | Prompt | Link


class Toolbar(FrontEnd):
    """Controls are told apart by their labels. Their actions run guarded by `note`."""

    _esm = static_text("ui/static/toolbar.js")
    described: List[dict[str, Any]] = List().tag(sync=True)

    def __init__(self, note: Note, *controls: Control | None) -> None:
        super().__init__()
        self._note = note
        self.controls: dict[str, Control] = {}
        self._arriving: list[File] = []
        self.on_msg(self._receive)
        self.show(*controls)

    def show(self, *controls: Control | None) -> None:
        """Replace the controls; a None is left out."""
        self.controls = {control.label: control for control in controls if control}
        self.described = [_described(control) for control in self.controls.values()]

    def use(self, label: str, value: Any = None) -> None:
        """Do what the user does with a control. One that has gone or is disabled by now does nothing."""
        with self._note.guard():
            match self.controls.get(label):
                case Button(action=press, enabled=True):
                    press()
                case Download(action=make, enabled=True):
                    self.offer(*make())
                case Upload(action=take, enabled=True):
                    take(*value)
                case Prompt(action=enter, enabled=True):
                    enter(value)
                    self.send({"accepted": label})

    def offer(self, name: str, content: str | bytes) -> None:
        """Have the browser save a file."""
        host.download(name, content, self.send)

    def _receive(self, _widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "file" in message:
            self._arriving.append(File(message["file"], b"".join(buffers)))
        elif "uploaded" in message:
            files, self._arriving = self._arriving, []
            if files:
                self.use(message["uploaded"], files)
            if message["unread"]:
                self._report_unread(message["unread"])
        else:
            self.use(message["label"], message.get("text"))

    def _report_unread(self, names: list[str]) -> None:
        cause = f"the file cannot be read, or is over the page's limit of {LARGEST_UPLOAD // 1_000_000} MB"
        earlier = [self._note.problem] if self._note.problem else []
        with self._note.guard():
            raise BloomsError("\n".join([*(f"{name}: {cause}" for name in names), *earlier]))


def _described(control: Control) -> dict[str, Any]:
    plain = {part.name: getattr(control, part.name) for part in fields(control) if part.name != "action"}
    return {"kind": type(control).__name__.lower(), **plain}
