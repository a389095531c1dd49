"""The front end under Jupyter: each output is one widget, and each board in it an ipycanvas."""

import secrets
from functools import cache
from types import new_class
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from anywidget import AnyWidget
from ipywidgets import Widget
from traitlets import Unicode

from blooms_learn import host
from blooms_learn.drawing.canvas import CanvasPainter
from blooms_learn.drawing.scene import Scene
from blooms_learn.fronts.copies import BrowserCopy
from blooms_learn.fronts.script import STATIC, script, style
from blooms_learn.fronts.tab import Tab
from blooms_learn.ui.board import Board
from blooms_learn.ui.part import Message
from blooms_learn.ui.shown import Shown


class _Line(Widget):
    """Carries the script once, and every message of the kernel's pages.

    It is no anywidget: one of those that takes over two seconds to start never hears from its kernel again.
    """

    script = Unicode().tag(sync=True)
    style = Unicode().tag(sync=True)
    home = Unicode().tag(sync=True)  # names this server's files in the browser, if that keeps a copy

    def __init__(self) -> None:
        copy = BrowserCopy.of_a_server(host.data_folder()) if host.on_binder() else None
        super().__init__(script=script(STATIC / "jupyter.js"), style=style(), home=copy.home if copy else "")
        self.outputs = WeakValueDictionary[str, Shown]()
        self._painters = WeakKeyDictionary[Board, CanvasPainter]()
        self.tab = Tab(host.data_folder(), self.outputs, self.send, self._paint, copy)
        self.on_msg(lambda _widget, message, buffers: self.tab.hear(message, list(map(bytes, buffers))))

    def _paint(self, board: Board, scene: Scene) -> Message:
        if board not in self._painters:
            self._painters[board] = CanvasPainter(board.pixels)
        self._painters[board].show(scene, board.window)
        return {"canvas": self._painters[board].canvas.model_id}


_line = cache(_Line)


class PageWidget(AnyWidget):
    _esm = (STATIC / "widget.js").read_text("utf-8")
    line = Unicode().tag(sync=True)
    output = Unicode().tag(sync=True)

    def __init__(self: Any) -> None:
        if not _line().comm:  # a program has closed every widget
            _line.cache_clear()
        super().__init__(line=_line().model_id, output=secrets.token_hex(8))
        self.add_class("blooms-output")  # from the first, so that the page waits for it
        _line().outputs[self.output] = self

    def __repr__(self: Any) -> str:
        return str(self.words)

    def _repr_mimebundle_(self: Any, **options: Any) -> Any:
        bundle, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**bundle, "text/plain": repr(self), **self.stand_in()}, metadata


@cache
def as_widget(kind: type[Shown]) -> type:
    return new_class(kind.__name__, (kind, PageWidget))
