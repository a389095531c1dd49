"""Paints scenes with matplotlib, for figures, pictures and paper."""

from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from blooms_learn.drawing.fonts import add_fallbacks, font_for, missing_letters_as_boxes
from blooms_learn.drawing.picture import scene_drawing
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.shapes import BASELINE, WIDTH, Discs, Drawing, Lines, Polygons, Shape, Texts
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.language import translated

_ALIGNMENT = {"left": 0, "center": 0.5, "right": 1}


class _BoardFigure(Figure):
    def _repr_png_(self) -> bytes:
        # A notebook shows a bare Figure only once pyplot has been imported.
        return figure_bytes(self, "png")


class _ScaledPatch(PathPatch):
    """A patch whose line width is in the picture's units, so that a board looks the same at any size."""

    def __init__(self, path: Path, fill: str | None, outline: str | None, width: float) -> None:
        super().__init__(
            path, facecolor=fill or "none", edgecolor=outline or "none", capstyle="round", joinstyle="round", snap=False
        )
        self._width_in_units = width

    def draw(self, renderer) -> None:  # type: ignore[no-untyped-def]
        (left, _), (right, _) = self.get_transform().transform([(0, 0), (self._width_in_units, 0)])
        if (points := (right - left) / renderer.points_to_pixels(1)) != self.get_linewidth():
            self.set_linewidth(points)  # only then, or a figure in a window would be redrawn for ever
        super().draw(renderer)


def scene_on(ax: Axes, scene: Scene) -> Figure:
    if not isinstance(ax, Axes):
        raise BloomsError(f"a board is drawn on matplotlib's axes, not on {quoted(ax)}")
    _paint_drawing(ax, scene_drawing(scene))
    figure = ax.figure.figure
    assert isinstance(figure, Figure)
    return figure


def _paint_drawing(ax: Axes, drawing: Drawing) -> None:
    ax.set(xlim=(0, WIDTH), ylim=(drawing.height, 0), aspect="equal")
    ax.set_axis_off()
    paint_shapes(ax, drawing.shapes)


def paint_shapes(ax: Axes, shapes: Iterable[Shape]) -> None:
    """Paint on axes whose y runs down. Text is drawn as outlines, and a `$` in it is only a `$`."""
    for shape in shapes:
        match shape:
            case Discs(centres, radius, fill, outline, width):
                paths = [Path.circle(centre, radius) for centre in centres]
            case Polygons(outlines, fill, outline, width):
                paths = [Path([*points, points[0]], closed=True) for points in outlines]
            case Lines(lines, outline, width):
                paths, fill = [Path(points) for points in lines], None
            case Texts():
                paths, fill, outline, width = _text_paths(shape), shape.colour, None, 0
        if paths:
            ax.add_artist(_ScaledPatch(Path.make_compound_path(*paths), fill, outline, width)).set_clip_on(False)


def scene_figure(scene: Scene, inches: float = 4.8) -> Figure:
    return _drawing_figure(scene_drawing(scene), inches)


def _drawing_figure(drawing: Drawing, inches: float) -> Figure:
    figure = _BoardFigure(figsize=(inches, inches * drawing.height / WIDTH))
    _paint_drawing(figure.add_axes((0, 0, 1, 1)), drawing)
    return figure


def figure_bytes(figure: Figure, kind: str, dpi: int = 100) -> bytes:
    """`figure` as a file of `kind`: png, svg or pdf."""
    stream = BytesIO()
    add_fallbacks(figure)
    with missing_letters_as_boxes():
        figure.savefig(stream, format=kind, dpi=dpi, metadata={"Software": None} if kind == "png" else None)
    return stream.getvalue()


def scene_picture(scene: Scene, inches: float = 4.8, dpi: int = 100) -> bytes:
    return figure_bytes(scene_figure(scene, inches), "png", dpi)


def drawing_bytes(drawing: Drawing, kind: str, dpi: int = 100) -> bytes:
    return figure_bytes(_drawing_figure(drawing, inches=4.8), kind, dpi)


def _text_paths(texts: Texts) -> list[Path]:
    paths = []
    for (x, y), text in texts.items:
        if text.strip():
            outline, width = _glyphs(translated(text), texts.bold)
            place = Affine2D().translate(-width * _ALIGNMENT[texts.align], -BASELINE)
            paths.append(outline.transformed(place.scale(texts.height * 0.92, -texts.height * 0.92).translate(x, y)))
    return paths


@lru_cache(maxsize=1024)
def _glyphs(text: str, bold: bool) -> tuple[Path, float]:
    """The outline of `text` at height 1, and its width."""
    font = font_for(text, 100, bold)
    with missing_letters_as_boxes():
        outline = TextPath((0, 0), text.replace("$", r"\$"), prop=font)
        width, _, _ = text_to_path.get_text_width_height_descent(text, font, ismath=False)
    return Path(outline.vertices, outline.codes).transformed(Affine2D().scale(0.01)), width / 100
