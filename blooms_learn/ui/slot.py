"""A place on a page whose panel is built only when the reader comes near, so that the page opens quickly."""

from collections.abc import Callable
from typing import Any, Self

from ipywidgets import Box, Widget
from traitlets import Unicode

from blooms_learn.ui.arrange import FrontEnd, static_text
from blooms_learn.ui.note import Note


class _Lookout(FrontEnd):
    """Stands in for a panel, and reports when it is about to be seen."""

    _esm = static_text("ui/static/lookout.js")
    _css = static_text("ui/static/slot.css")
    text = Unicode().tag(sync=True)


class Slot(Box):
    """`build` makes a widget, or a `panel` that has one.

    A reader with no kernel gets `words` instead, and whatever else `stand_in` gives, by its media type.
    """

    children: tuple[Widget, ...]
    panel: Any = None

    def __init__(self, words: str, build: Callable[[], Any], stand_in: Callable[[], dict[str, Any]] = dict) -> None:
        self._build, self._stand_in, self._lookout = build, stand_in, _Lookout(text=words)
        self._lookout.on_msg(lambda *_message: self.wake())
        super().__init__([self._lookout], _dom_classes=["blooms-slot"])

    def wake(self) -> Self:
        if len(self.children) == 1:
            try:
                self.panel = self._build()
                shown = getattr(self.panel, "widget", self.panel)
            except Exception:
                shown = Note()  # made only now, since every widget slows the page
                with shown.guard():
                    raise
            self.children = (self._lookout, shown)
        return self

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), "text/plain": self._lookout.text, **self._stand_in()}
