"""The one form: a row of controls, described afresh whenever the state changes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from blooms_learn import host
from blooms_learn.drawing.svg import sheet_svg
from blooms_learn.errors import Fault
from blooms_learn.files.disk import File
from blooms_learn.language import joined, tr
from blooms_learn.ui.controls import (
    Button,
    Control,
    Download,
    Export,
    Link,
    Menu,
    Print,
    Prompt,
    Share,
    TextBox,
    Tick,
    Upload,
)
from blooms_learn.ui.part import Message, Part
from blooms_learn.ui.visit import Visit
from blooms_learn.ui.voice import Thinker, Voice

_MAKING_FILE = tr("Making the file\N{HORIZONTAL ELLIPSIS}")
_MAKING_PAGES = tr("Making the pages\N{HORIZONTAL ELLIPSIS}")


class Form(Part):
    """Its controls' actions run guarded by `voice`."""

    kind, fields = "form", ("heard",)
    heard = ""  # the page's name for the last change to a field that has been dealt with

    def __init__(self, voice: Voice, /, **controls: Control | None) -> None:
        super().__init__()
        self._voice, self._maker = voice, Thinker(voice)
        self._arriving: list[File] = []
        self.show(**controls)

    def show(self, /, **controls: Control | None) -> None:
        self._controls = {key: each for key, each in controls.items() if each}
        self.changed()

    @property
    def controls(self) -> dict[str, Control]:
        visit = self.visit
        return {key: each for key, each in self._controls.items() if _can_work(each, visit)}

    @property
    def described(self) -> list[Message]:
        shown = self.controls.items()
        return [_described(key, it) for key, it in shown if getattr(it, "enabled", True) or getattr(it, "icon", "")]

    def state(self) -> Message:
        return super().state() | {"described": self.described}

    def use(self, key: str, value: Any = None) -> None:
        """Do what the user does with a control. One that has gone or is disabled by now does nothing."""
        with self._voice.guard():
            match self.controls.get(key):
                case Download(action=make, enabled=True, proves=False, is_slow=False):
                    self._download(*make())
                case Download(action=make, enabled=True) as control:
                    self._export(control, make, self._made, _MAKING_FILE)
                case Print(enabled=True) as control:
                    self._export(control, partial(_print_message, control), lambda job: self.send(*job), _MAKING_PAGES)
                case Share(action=make_address, enabled=True) if self.visit:
                    self.send({"key": key, "link": self.visit.link_for_others(make_address())})
                case Upload(action=take, enabled=True):
                    take(*value)
                case Button(action=press, enabled=True):
                    press()
                case Prompt(action=enter, enabled=True):
                    enter(value)
                    self.send({"accepted": key})
                case Menu(action=choose, options=options):
                    for option in (option for option in options if str(option) == str(value)):
                        choose(option)
                case TextBox(action=write, longest=longest):
                    write(str(value)[:longest].encode(errors="replace").decode())
                case Tick(action=switch):
                    switch(bool(value))

    def _export(self, control: Export, make: Callable[..., Any], deliver: Callable[[Any], object], saying: str) -> None:
        if control.proves:
            self._maker.start_proving(make, deliver, saying)
        elif control.is_slow:
            self._maker.start(make, deliver, saying)
        else:
            deliver(make())

    def _download(self, name: str, content: str | bytes) -> None:
        self.send({"download": name}, [content.encode() if isinstance(content, str) else content])

    def _made(self, file: tuple[str, str | bytes]) -> None:
        self._download(*file)
        self._voice.say(tr("Your browser has saved {file}.", file=file[0]), "right")

    def receive(self, content: Message, buffers: Sequence[bytes]) -> None:
        if "file" in content:
            self._arriving.append(File(content["file"], b"".join(buffers)))
        elif "unread" in content:
            files, self._arriving = self._arriving, []
            if files:
                self.use(content["key"], files)
            if content["unread"]:
                limit = host.LARGEST_UPLOAD // 1_000_000
                cause = tr("the file cannot be read, or is over the page's limit of {limit} MB", limit=limit)
                earlier = self._voice.problem if files else ""
                self._voice.problem = joined("\n", [*(Fault(cause, name) for name in content["unread"]), earlier])
        else:
            self.use(content["key"], content.get("value"))
            self.heard = content.get("change", self.heard)


def _can_work(control: Control, visit: Visit | None) -> bool:
    if isinstance(control, Share):
        return bool(visit and visit.can_share and (visit.has_other_users or not control.is_for_pupils))
    if visit and visit.is_a_seat:
        return (
            visit.has_page(control.address) if isinstance(control, Link) else not isinstance(control, Export | Upload)
        )
    return True


def _print_message(control: Print, *allowance: object) -> tuple[dict[str, Any], list[bytes]]:
    name, made = control.action(*allowance)
    sheets = list(made)
    pages = [
        sheet_svg(sheet, tr("Page {number}", number=number)).encode() for number, sheet in enumerate(sheets, start=1)
    ]
    return {"print": name, "width": sheets[0].width, "height": sheets[0].height}, pages


def _described(key: str, control: Control) -> dict[str, Any]:
    plain = {name: value for name, value in vars(control).items() if name != "action"}
    if isinstance(control, Menu):
        options = [[_as_key(each), words] for each, words in control.options.items()]
        plain.update(value=_as_key(control.value), options=options)
    return {"key": _as_key(key), "kind": type(control).__name__.lower(), **plain}


def _as_key(value: object) -> str:
    """Bare, since the browser sends it back, and so it must not be translated."""
    return str.__str__(str(value))
