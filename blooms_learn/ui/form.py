"""The one form: a row of controls, described afresh whenever the state changes.

One widget holds them all. That loads far faster than a widget for each, keeps the keyboard's focus when the row
changes, and gives screen readers what ipywidgets' buttons lack.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from traitlets import List, Unicode

from blooms_learn import host
from blooms_learn.drawing.svg import sheet_svg
from blooms_learn.files.disk import File
from blooms_learn.ui.arrange import FrontEnd, static_text
from blooms_learn.ui.controls import (
    Button,
    Control,
    Download,
    Export,
    Menu,
    Print,
    Prompt,
    Share,
    TextBox,
    Tick,
    Upload,
)
from blooms_learn.ui.voice import Thinker, Voice

_MAKING_FILE = "Making the file\N{HORIZONTAL ELLIPSIS}"
_MAKING_PAGES = "Making the pages\N{HORIZONTAL ELLIPSIS}"


class Form(FrontEnd):
    """Its controls' actions run guarded by `voice`."""

    _esm = static_text("ui/static/classes.js", "ui/static/browser_controls.js", "ui/static/form.js")
    _css = static_text("ui/static/form.css")
    described: List[dict[str, Any]] = List().tag(sync=True)
    heard = Unicode().tag(sync=True)  # the page's name for the last change to a field that has been dealt with

    def __init__(self, voice: Voice, /, **controls: Control | None) -> None:
        super().__init__()
        self._voice, self._maker = voice, Thinker(voice)
        self._arriving: list[File] = []
        self.on_msg(self._receive)
        self.show(**controls)

    def show(self, /, **controls: Control | None) -> None:
        unusable = () if host.shows_only_widgets() else (Share,)
        self.controls = {key: each for key, each in controls.items() if each and not isinstance(each, unusable)}
        self.described = [
            _described(key, control)
            for key, control in self.controls.items()
            if getattr(control, "enabled", True) or getattr(control, "icon", "")
        ]

    def use(self, key: str, value: Any = None) -> None:
        """Do what the user does with a control. One that has gone or is disabled by now does nothing."""
        with self._voice.guard():
            match self.controls.get(key):
                case Download(action=make, enabled=True, proves=False, is_slow=False):
                    host.download(*make(), self.send)
                case Download(action=make, enabled=True) as control:
                    self._export(control, make, self._made, _MAKING_FILE)
                case Print(enabled=True) as control:
                    self._export(control, partial(_print_message, control), lambda job: self.send(*job), _MAKING_PAGES)
                case Share(action=make_address, enabled=True):
                    self.send({"key": key, "link": host.shareable_address(make_address())})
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

    def _made(self, file: tuple[str, str | bytes]) -> None:
        host.download(*file, self.send)
        self._voice.say(f"Your browser has saved {file[0]}.", "right")

    def _receive(self, _widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "file" in message:
            self._arriving.append(File(message["file"], b"".join(buffers)))
        elif "unread" in message:
            files, self._arriving = self._arriving, []
            if files:
                self.use(message["key"], files)
            if message["unread"]:
                cause = f"the file cannot be read, or is over the page's limit of {host.LARGEST_UPLOAD // 1_000_000} MB"
                earlier = [self._voice.problem] if files and self._voice.problem else []
                self._voice.problem = "\n".join([*(f"{name}: {cause}" for name in message["unread"]), *earlier])
        else:
            self.use(message["key"], message.get("value"))
            self.heard = message.get("change", self.heard)


def _print_message(control: Print, *allowance: object) -> tuple[dict[str, Any], list[bytes]]:
    name, made = control.action(*allowance)
    sheets = list(made)
    pages = [sheet_svg(sheet, f"Page {number}").encode() for number, sheet in enumerate(sheets, start=1)]
    return {"print": name, "width": sheets[0].width, "height": sheets[0].height}, pages


def _described(key: str, control: Control) -> dict[str, Any]:
    plain = {name: value for name, value in vars(control).items() if name != "action"}
    if isinstance(control, Menu):
        plain.update(value=str(control.value), options=[[str(each), words] for each, words in control.options.items()])
    return {"key": key, "kind": type(control).__name__.lower(), **plain}
