"""Paints scenes on an ipycanvas."""

from collections.abc import Iterable, Sequence

import numpy as np
from ipycanvas import Canvas, MultiCanvas, hold_canvas

from blooms_learn import host
from blooms_learn.drawing.palette import FONT
from blooms_learn.drawing.picture import content_shapes, ground_shapes
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.shapes import BASELINE, WIDTH, Discs, Lines, Point, Polygons, Shape, Texts, picture_height
from blooms_learn.drawing.window import WHOLE, Window
from blooms_learn.host.private_names import reopen_canvas_manager
from blooms_learn.language import reader, reading, translated


class CanvasPainter:
    """Owns a canvas, `pixels` wide, and keeps the latest scene on it. It always has room for the scoring track."""

    def __init__(self, pixels: int) -> None:
        self._scale = pixels / WIDTH
        reopen_canvas_manager()
        # Two layers, and not only for speed: ipycanvas names a canvas to the page only when drawing moves to it from
        # another one, so a single canvas stays blank on a page that has just connected.
        self.canvas = MultiCanvas(2, width=pixels, height=round(picture_height(True) * self._scale))
        self.canvas.on_client_ready(self._paint_for_new_page)
        self._scene: Scene | None = None
        self._window, self._language = WHOLE, reader()
        self._ground_painted: object = None
        self._has_page = False

    def show(self, scene: Scene, window: Window = WHOLE) -> None:
        is_new = (scene, window, reader()) != (self._scene, self._window, self._language)
        self._scene, self._window, self._language = scene, window, reader()
        if is_new and self._has_page and self.canvas.comm:  # slow work may end after its board was closed
            self._paint(scene)

    def _paint_for_new_page(self) -> None:
        # The lock, or this scene could be painted over a newer one. This is no page's event, so it has no reader.
        with host.ONE_EVENT_AT_A_TIME, reading(self._language):
            self._has_page, self._ground_painted = True, None
            if self._scene:
                self._paint(self._scene)

    def _paint(self, scene: Scene) -> None:
        ground = (scene.size, scene.coordinates, scene.for_print, self._window)
        layers = [(self.canvas[1], list(content_shapes(scene)))]
        if ground != self._ground_painted:
            layers.insert(0, (self.canvas[0], list(ground_shapes(scene))))
        with host.ONE_EVENT_AT_A_TIME:  # all canvases share one queue of commands
            # An exception that passed through hold_canvas would leave every canvas on hold for good.
            hold = hold_canvas()
            hold.__enter__()
            try:
                for layer, shapes in layers:
                    self._paint_layer(layer, shapes)
            finally:
                hold.__exit__(None, None, None)
        self._ground_painted = ground

    def _paint_layer(self, layer: Canvas, shapes: Iterable[Shape]) -> None:
        layer.reset_transform()
        layer.clear()
        layer.scale(self._scale * self._window.zoom)
        layer.translate(-self._window.left, -self._window.top)
        layer.line_cap = layer.line_join = "round"
        layer.text_baseline = "alphabetic"
        for shape in shapes:
            _paint_shape(layer, shape)


def _paint_shape(layer: Canvas, shape: Shape) -> None:
    match shape:
        case Discs(centres, radius, fill, outline, width) if centres:
            xs, ys = np.array(centres, dtype=np.float32).T
            if fill:
                layer.fill_style = fill
                layer.fill_circles(xs, ys, radius)
            if outline:
                layer.stroke_style, layer.line_width = outline, width
                layer.stroke_circles(xs, ys, radius)
        case Polygons(outlines, fill, outline, width) if outlines:
            points, lengths = _flat(outlines)
            if fill:
                layer.fill_style = fill
                layer.fill_polygons(points, lengths)
            if outline:
                layer.stroke_style, layer.line_width = outline, width
                layer.stroke_polygons(points, lengths)
        case Lines(paths, colour, width) if paths:
            layer.stroke_style, layer.line_width = colour, width
            layer.stroke_line_segments(*_flat(paths))
        case Texts(items, height, colour, bold, align) if items:
            layer.font = f"{'bold ' * bold}{height:.1f}px {FONT}"
            layer.fill_style, layer.text_align = colour, align
            for (x, y), text in items:
                layer.fill_text(translated(text), round(x, 1), round(y + height * BASELINE, 1))


def _flat(paths: Sequence[Sequence[Point]]) -> tuple[np.ndarray, list[int]]:
    return np.array([point for path in paths for point in path], dtype=np.float32), [len(path) for path in paths]
