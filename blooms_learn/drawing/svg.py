"""Paints a drawing as SVG, which needs no library and so is there at once."""

from collections.abc import Sequence

from markupsafe import Markup

from blooms_learn.drawing.palette import FONT
from blooms_learn.drawing.shapes import WIDTH, Discs, Drawing, Lines, Point, Polygons, Shape, Texts

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def svg_of(drawing: Drawing, description: str) -> Markup:
    frame = Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" role="img" aria-label="{}" font-family="{}" '
        'stroke-linecap="round" stroke-linejoin="round">{}</svg>'
    )
    return frame.format(WIDTH, drawing.height, description, FONT, Markup().join(map(_group, drawing.shapes)))


def _group(shape: Shape) -> Markup:
    match shape:
        case Discs(centres, radius, fill, outline, width):
            parts = [Markup('<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}"/>').format(*at, radius) for at in centres]
        case Polygons(outlines, fill, outline, width):
            parts = [Markup('<polygon points="{}"/>').format(_listed(points)) for points in outlines]
        case Lines(paths, outline, width):
            parts, fill = [Markup('<polyline points="{}"/>').format(_listed(points)) for points in paths], None
        case Texts(items, height, fill, bold, align):
            text = Markup('<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" font-weight="{}" text-anchor="{}">{}</text>')
            look, outline, width = (height, "bold" if bold else "normal", _ANCHORS[align]), None, 0
            parts = [text.format(x, y + 0.36 * height, *look, words) for (x, y), words in items]
    group = Markup('<g fill="{}" stroke="{}" stroke-width="{:.1f}">{}</g>')
    return group.format(fill or "none", outline or "none", width, Markup().join(parts))


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
