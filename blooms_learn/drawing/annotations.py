"""What is drawn over the stones: the engine's signs, and a teacher's marks, labels and arrows."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist

from blooms_learn.drawing import palette
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.shapes import (
    Discs,
    Layout,
    Lines,
    Point,
    Polygons,
    Shape,
    Texts,
    layout,
    regular,
    shifted,
    stamped,
)
from blooms_learn.drawing.stones import STONE_RADIUS


def _closed(outline: list[Point]) -> list[Point]:
    return [*outline, outline[0]]


CROSS = [[(-0.2, -0.2), (0.2, 0.2)], [(-0.2, 0.2), (0.2, -0.2)]]
_MARK_PATHS = {
    "circle": [_closed(regular(32, 0.26))],
    "triangle": [_closed(regular(3, 0.3))],
    "square": [_closed(regular(4, 0.3, start=0.125))],
    "cross": CROSS,
}
_TICK = [(-0.08, 0.0), (-0.025, 0.06), (0.08, -0.06)]


def sign_shapes(scene: Scene) -> Iterator[Shape]:
    """Each sign has a form of its own, so that none depends on telling colours apart."""
    places = layout(scene.size)
    step = places.step
    marked = places.at(space for space in scene.marked if space in scene.stones)
    yield Discs(marked, step * (STONE_RADIUS - 0.035), outline=palette.WHITE, width=step * 0.1)
    ring = palette.INK if scene.for_print else palette.MARKED
    yield Discs(marked, step * (STONE_RADIUS + 0.03), outline=ring, width=step * 0.095)
    last = shifted(places.at(scene.last), -step * 0.26, -step * 0.26)
    yield Discs(last, step * 0.095, palette.WHITE, palette.INK, step * 0.03)

    alive = shifted(places.at(scene.alive), step * 0.25, -step * 0.25)
    yield Discs(alive, step * 0.15, palette.ALIVE, palette.WHITE, step * 0.025)
    yield Lines(stamped(_TICK, alive, step), palette.WHITE, step * 0.04)
    danger = shifted(places.at(scene.danger), step * 0.25, -step * 0.22)
    yield Polygons(stamped(regular(3, 0.22), danger, step), palette.DANGER, palette.WHITE, step * 0.025)
    yield Texts([(centre, "!") for centre in danger], step * 0.23, palette.WHITE, bold=True)
    counts = shifted(places.at(scene.counts), step * 0.22, step * 0.22)
    yield Discs(counts, step * 0.21, palette.LIBERTY, palette.WHITE, step * 0.03)
    yield Texts(list(zip(counts, map(str, scene.counts.values()), strict=True)), step * 0.27, palette.WHITE, bold=True)


def annotation_shapes(scene: Scene) -> Iterator[Shape]:
    places = layout(scene.size)
    strokes = [
        stamped(path, places.at([space]), places.step)[0]
        for space, shape in scene.marks.items()
        for path in _MARK_PATHS[shape]
    ]
    strokes += [path for start, end in scene.arrows if start != end for path in _arrow(places, start, end)]
    yield from haloed(strokes, palette.ANNOTATION, places.step * 0.08)
    yield from _labels(places, scene.labels)


def haloed(paths: Sequence[Sequence[Point]], colour: str, width: float) -> Iterator[Shape]:
    """Lines with a white edge, which show on any stone."""
    yield Lines(paths, palette.WHITE, width * 1.9)
    yield Lines(paths, colour, width)


def _labels(places: Layout, labels: Mapping[str, str]) -> Iterator[Shape]:
    yield Discs(places.at(labels), places.step * 0.29, palette.WHITE, palette.ANNOTATION, places.step * 0.025)
    for space, text in labels.items():
        height = places.step * min(0.42, 0.72 / max(len(text), 1))
        yield Texts([(places.centres[space], text)], height, palette.ANNOTATION, bold=True)


def _arrow(places: Layout, start: str, end: str) -> list[list[Point]]:
    tail, tip = places.at((start, end))
    dx, dy = ((b - a) / dist(tail, tip) * places.step for a, b in zip(tail, tip, strict=True))

    def near_tip(back: float, aside: float) -> Point:
        return tip[0] - dx * back - dy * aside, tip[1] - dy * back + dx * aside

    return [[tail, near_tip(0.12, 0)], [near_tip(0.4, 0.2), near_tip(0.12, 0), near_tip(0.4, -0.2)]]
