"""A scene as inline SVG, for a picture that takes no input and must not wait for matplotlib."""

from collections.abc import Sequence
from html import escape
from itertools import chain

from blooms_learn.drawing.picture import content_shapes, ground_shapes
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.shapes import WIDTH, Discs, Lines, Point, Polygons, Shape, Texts, picture_height

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def scene_svg(scene: Scene, description: str) -> str:
    body = "".join(map(_group, chain(ground_shapes(scene), content_shapes(scene))))
    return (
        f'<svg viewBox="0 0 {WIDTH} {picture_height(scene.standing is not None)}" role="img" '
        f'aria-label="{escape(description)}" stroke-linecap="round" stroke-linejoin="round">{body}</svg>'
    )


def _group(shape: Shape) -> str:
    match shape:
        case Discs(centres, radius, fill, outline, width):
            parts = [f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"/>' for x, y in centres]
        case Polygons(outlines, fill, outline, width):
            parts = [f'<polygon points="{_points(points)}"/>' for points in outlines]
        case Lines(paths, outline, width):
            parts, fill = [f'<polyline points="{_points(points)}"/>' for points in paths], None
        case Texts(items, height, fill, bold, align):
            font = f'font-size="{height:.1f}" font-weight="{700 if bold else 400}" text-anchor="{_ANCHORS[align]}"'
            parts = [
                f'<text x="{x:.1f}" y="{y + height * 0.36:.1f}" {font}>{escape(text)}</text>' for (x, y), text in items
            ]
            outline, width = None, 0
    paint = f'fill="{fill or "none"}" stroke="{outline or "none"}" stroke-width="{width:.1f}"'
    return f"<g {paint}>{''.join(parts)}</g>" if parts else ""


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
