"""What a cell gives its front end: a page that is built once a browser has come for it, and has said who it is."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, TypeVar
from urllib.parse import urlsplit

from blooms_learn import host
from blooms_learn.language import tr
from blooms_learn.ui.controls import Link
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Message, Part
from blooms_learn.ui.visit import Visit

Build = Callable[[Visit], Part]
_Shown = TypeVar("_Shown", bound="Shown")


class Top(Part):
    """The top of a page. If that cannot be built, it says why, and shows no other work in its place."""

    kind = "top"

    def __init__(self, visit: Visit, build: Build) -> None:
        self._visit, self.listeners = visit, list[Callable[[Any], object]]()
        super().__init__([note := Note()])
        visit.on_change, self._note = self.changed, note
        with note.guard():
            self.children = (build(visit),)
        if note.problem:
            visit.address, here = None, urlsplit(visit.url)
            link = Link(tr("Open this page afresh"), here.path or ".", primary=True)
            afresh = link if here.query or here.fragment else None
            self.children = (Part([note, Form(note, afresh=afresh)], "blooms-column blooms-refusal"),)

    @property
    def visit(self) -> Visit:
        return self._visit

    def tell(self, message: object) -> None:
        for listener in self.listeners:
            listener(message)

    def receive(self, content: Message, buffers: Sequence[bytes]) -> None:
        """Another tab may have saved something."""
        with self._note.guard(keep_problem=True):
            pass


class Shown:
    """A reader with no kernel gets `words` instead, and whatever else `stand_in` gives, by its media type."""

    def __init__(self, build: Build, words: str, stand_in: Callable[[], dict[str, Any]] = dict) -> None:
        self._build, self.words, self.stand_in = build, words, stand_in
        self._top: Top | None = None
        super().__init__()

    def top_for(self, visit: Visit) -> Top:
        """A second view, as after a reload of JupyterLab, gets the page as it is, unless it is in another language."""
        if not self._top or self._top.visit.language is not visit.language:
            self._top = Top(visit, self._build)
        return self._top


def for_the_front_end(kind: type[_Shown]) -> type[_Shown]:
    """Under Jupyter, the same class as a widget. Its import alone points down."""
    return import_module("blooms_learn.fronts.jupyter").as_widget(kind) if host.current().has_jupyter else kind


def shown(build: Build, words: str, stand_in: Callable[[], dict[str, Any]] = dict) -> Shown:
    return for_the_front_end(Shown)(build, words, stand_in)
