"""The board: a canvas that shows a scene, under a layer of real buttons that takes the input.

The canvas's own events would trap Tab and turn a swipe into a stone.
"""

from collections.abc import Callable
from typing import Any

from ipywidgets import Box
from traitlets import Dict, List, Unicode

from blooms_learn.drawing.canvas import CanvasPainter
from blooms_learn.drawing.layout import WIDTH, layout, picture_height
from blooms_learn.drawing.palette import STONES
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.speech import describe, describe_space
from blooms_learn.ui.arrange import FrontEnd, static_text
from blooms_learn.ui.voice import Voice

USUAL_PIXELS = 1120


class _Spaces(FrontEnd):
    _esm = static_text("ui/static/board.js")
    geometry: "Dict[str, Any]" = Dict().tag(sync=True)
    labels: List[str] = List().tag(sync=True)
    summary = Unicode().tag(sync=True)


class Board(Box):
    """Shows any scene, and calls `on_touch`, guarded by `note`, with the name of each space that is touched.

    `pixels` is the canvas's width: about twice the width on screen, since ipycanvas ignores the screen's density.
    """

    def __init__(
        self,
        note: Voice,
        on_touch: Callable[[str], object] | None = None,
        with_track: bool = True,
        pixels: int = USUAL_PIXELS,
    ) -> None:
        self._painter = CanvasPainter(pixels, with_track)
        self._spaces = _Spaces()
        super().__init__([self._painter.canvas, self._spaces], _dom_classes=["blooms-board"])
        self._note, self._on_touch, self._with_track = note, on_touch, with_track
        self.scene: Scene | None = None
        self._spaces.on_msg(lambda _widget, message, _buffers: self.touch(message["space"]))

    def show(self, scene: Scene) -> None:
        if not self._with_track:
            scene = scene.but(standing=None)
        before, self.scene = self.scene, scene
        self._painter.show(scene)
        with self._spaces.hold_sync():
            if not before or before.size != scene.size:
                self._spaces.geometry = _geometry(scene.size, self._with_track)
            self._spaces.labels = [describe_space(scene, space) for space in layout(scene.size).centres]
            self._spaces.summary = describe(scene)
        if before and (taken := scene.captured.items() & before.stones.items()):
            self._spaces.send({"captured": {space: STONES[colour].body for space, colour in taken}})

    def touch(self, space: str) -> None:
        with self._note.guard():
            # A click may have been on its way while the board changed size.
            if self._on_touch and self.scene and space in layout(self.scene.size).centres:
                self._on_touch(space)


def _geometry(size: int, with_track: bool) -> dict[str, Any]:
    """In percentages of the picture's width and height."""
    places, height = layout(size), picture_height(with_track)
    spaces = [[name, round(100 * x / WIDTH, 3), round(100 * y / height, 3)] for name, (x, y) in places.centres.items()]
    return {"spaces": spaces, "width": 100 * places.step / WIDTH}
