"""The widget that hears a presenter's keys, and keeps the page's place in its address."""

from collections.abc import Callable

from traitlets import Unicode

from blooms_learn.features.demonstration.form import STATIC
from blooms_learn.ui.front_end import FrontEnd


class Presenter(FrontEnd):
    """`on_step` gets "next", "back", "up" or "down"."""

    _esm = (STATIC / "presenter.js").read_text(encoding="utf-8")
    _css = (STATIC / "page.css").read_text(encoding="utf-8")
    query = Unicode().tag(sync=True)

    def __init__(self, on_step: Callable[[str], object]) -> None:
        super().__init__()
        self.on_msg(lambda _widget, message, _buffers: on_step(message["step"]))
