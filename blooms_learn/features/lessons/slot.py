"""A place in a lesson's page. Its panel is built only when the reader comes near, so that the page opens quickly."""

import os
from collections.abc import Callable
from io import BytesIO
from typing import Any

from ipywidgets import Box, Widget
from traitlets import Unicode

from blooms_learn.drawing.scene import scene_of
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.ui.front_end import FrontEnd, static_text
from blooms_learn.ui.note import Note

_PICTURE_INCHES, _PICTURE_COLOURS = 3.2, 96


class _Lookout(FrontEnd):
    """Stands in for a panel, and reports when it is about to be seen."""

    _esm = static_text("features/lessons/lookout.js")
    _css = static_text("features/lessons/page.css")
    text = Unicode().tag(sync=True)


class Slot(Box):
    """A reader with no kernel gets `words` instead, and a picture of `step`'s board."""

    children: tuple[Widget, ...]

    def __init__(self, words: str, build: Callable[[], Widget], step: Step | None = None) -> None:
        self._words, self._build, self._step = words, build, step
        self._lookout = _Lookout(text=words)
        self._lookout.on_msg(lambda *_message: self.wake())
        super().__init__([self._lookout], _dom_classes=["blooms-slot", *(["blooms-step"] if step else [])])

    def wake(self) -> None:
        if len(self.children) > 1:
            return
        try:
            panel = self._build()
        except Exception:
            panel = Note()  # made only now, since every widget slows the page
            with panel.guard():
                raise
        self.children = (self._lookout, panel)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options) | {"text/plain": self._words}
        if self._step:
            bundle["text/plain"] += f"\n\n{self._step.position.diagram()}"
            if "VOILA_REQUEST_URL" not in os.environ:  # Voilà shows only the widget, and matplotlib is slow to import
                bundle["image/png"] = _picture(self._step)
        return bundle


def _picture(step: Step) -> bytes:
    from PIL import Image

    from blooms_learn.drawing.figure import figure_bytes, scene_figure

    scene = scene_of(step.position, step.previous, **step.signs)
    figure = scene_figure(scene if step.shows_score else scene.but(standing=None), _PICTURE_INCHES)
    small = BytesIO()  # with a palette it takes a third of the room in a notebook
    picture = Image.open(BytesIO(figure_bytes(figure, "png"))).convert("RGB")
    picture.quantize(_PICTURE_COLOURS, Image.Quantize.FASTOCTREE).save(small, "png", optimize=True)
    return small.getvalue()
