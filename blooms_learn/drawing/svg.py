"""Paints a drawing or a sheet as SVG, which needs no library and so is there at once."""

import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from blooms_learn.drawing.palette import FONT
from blooms_learn.drawing.picture import scene_drawing
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.shapes import (
    BASELINE,
    WIDTH,
    Discs,
    Drawing,
    Lines,
    Point,
    Polygons,
    Shape,
    Texts,
    picture_height,
    placed,
)
from blooms_learn.drawing.sheet import Sheet
from blooms_learn.drawing.speech import describe
from blooms_learn.drawing.window import Window

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_UNITS_IN_A_MILLIMETRE = 10  # numbers are written to one decimal place, which is too coarse in millimetres
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def svg_of(drawing: Drawing, description: str) -> Markup:
    """It takes the width that it is given."""
    return _svg(Markup('viewBox="0 0 {} {}"').format(WIDTH, drawing.height), drawing.shapes, description)


def scene_svg(scene: Scene) -> Markup:
    return svg_of(scene_drawing(scene), describe(scene))


def sheet_svg(sheet: Sheet, description: str) -> Markup:
    """At true size."""
    size, scale = (sheet.width, sheet.height), _UNITS_IN_A_MILLIMETRE
    frame = Markup('width="{:.2f}mm" height="{:.2f}mm" viewBox="0 0 {:.1f} {:.1f}" text-rendering="geometricPrecision"')
    shapes = (placed(shape, scale) for shape in (*sheet.shapes, *sheet.writing))
    return _svg(frame.format(*size, *(length * scale for length in size)), shapes, description)


def layer_svg(shapes: Iterable[Shape], window: Window) -> Markup:
    """What a layer of a board's canvas would show."""
    size = (length / window.zoom for length in (WIDTH, picture_height(True)))
    frame = Markup('aria-hidden="true" viewBox="{:.1f} {:.1f} {:.1f} {:.1f}"').format(window.left, window.top, *size)
    return _svg(frame, shapes, "")


def _svg(frame: Markup, shapes: Iterable[Shape], description: str) -> Markup:
    whole = Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" {} role="img" aria-label="{}" font-family="{}" '
        'stroke-linecap="round" stroke-linejoin="round">{}</svg>'
    )
    return Markup(_NOT_IN_XML.sub(" ", whole.format(frame, description, FONT, Markup().join(map(_group, shapes)))))


def _group(shape: Shape) -> Markup:
    """Numbers are written plainly: escaping them was a third of a live class's work."""
    match shape:
        case Discs(centres, radius, fill, outline, width):
            parts = [f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"/>' for x, y in centres]
        case Polygons(outlines, fill, outline, width):
            parts = [f'<polygon points="{_listed(points)}"/>' for points in outlines]
        case Lines(paths, outline, width):
            parts, fill = [f'<polyline points="{_listed(points)}"/>' for points in paths], None
        case Texts(items, height, fill, bold, align):
            text = Markup('<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" font-weight="{}" text-anchor="{}">{}</text>')
            look, outline, width = (height, "bold" if bold else "normal", _ANCHORS[align]), None, 0
            parts = [text.format(x, y + BASELINE * height, *look, words) for (x, y), words in items]
    if not parts:
        return Markup()
    paints = f'{_paint("fill", fill)} {_paint("stroke", outline)} stroke-width="{width:.1f}"'
    return Markup(f"<g {paints}>{''.join(parts)}</g>")


def _paint(name: str, colour: str | None) -> str:
    """Opacity is given apart, since SVG 1.1, which many editors keep to, has no #rrggbbaa."""
    if colour and len(colour) == len("#rrggbbaa"):
        return f'{name}="{escape(colour[:7])}" {name}-opacity="{int(colour[7:], 16) / 255:.2f}"'
    return f'{name}="{escape(colour or "none")}"'


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
