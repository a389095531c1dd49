"""A scene as shapes, in two layers: the bare board, which seldom changes, and everything on it."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist

from blooms_learn.drawing import palette
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.shapes import (
    HEXAGON,
    Discs,
    Drawing,
    Lines,
    Point,
    Polygons,
    Shape,
    Texts,
    layout,
    picture_height,
    regular,
    stamped,
)
from blooms_learn.drawing.stones import STONE_RADIUS, bloom_shapes, by_colour, stone_shapes
from blooms_learn.drawing.track import track_shapes
from blooms_learn.rules.grid import grid

_EYE = [(x / 20, side * 0.17 * (1 - (x / 6) ** 2)) for side in (1, -1) for x in range(-6 * side, 6 * side, side)]
_DASHES = [regular(36, STONE_RADIUS + 0.035)[start : start + 2] for start in range(0, 36, 3)]
_TICK = [(-0.08, 0.0), (-0.025, 0.06), (0.08, -0.06)]
_CROSS = [[(-0.2, -0.2), (0.2, 0.2)], [(-0.2, 0.2), (0.2, -0.2)]]
_OUTLINES = {"circle": regular(32, 0.26), "triangle": regular(3, 0.3), "square": regular(4, 0.3, start=0.125)}
_MARK_PATHS = {name: [[*outline, outline[0]]] for name, outline in _OUTLINES.items()} | {"cross": _CROSS}


def scene_drawing(scene: Scene) -> Drawing:
    return Drawing((*ground_shapes(scene), *content_shapes(scene)), picture_height(scene.standing is not None))


def ground_shapes(scene: Scene) -> Iterator[Shape]:
    """Depends only on the scene's `size`, `coordinates` and `for_print`."""
    places = layout(scene.size)
    if not scene.for_print:
        frame = stamped(regular(6, places.radius - 12, start=0), [places.middle])
        yield Polygons(frame, palette.FRAME, palette.FRAME, 24)
    yield _spaces(scene, places.centres, palette.WHITE if scene.for_print else palette.SPACE)
    if scene.coordinates:
        firsts = [(places.centres[row[0]], row[0][0]) for row in grid(scene.size).rows]
        letters = [((x - places.step * 0.7, y), letter) for (x, y), letter in firsts]
        yield Texts(letters, places.step * 0.27, palette.INK if scene.for_print else palette.FRAME_TEXT, bold=True)
        yield _names(scene, places.centres)


def content_shapes(scene: Scene) -> Iterator[Shape]:
    yield from _floor_shapes(scene)
    yield from _passing_stones(scene)
    yield from bloom_shapes(scene.size, {**scene.stones, **scene.pending}, scene.for_print)
    places = layout(scene.size)
    dashes = [dash for path in _DASHES for dash in stamped(path, places.at(scene.pending), places.step)]
    yield Discs(places.at(scene.pending), places.step * (STONE_RADIUS + 0.035), None, palette.WHITE, places.step * 0.08)
    yield Lines(dashes, palette.INK, places.step * 0.055)
    yield from _signs(scene)
    yield from _annotations(scene)
    if scene.standing:
        yield from track_shapes(scene.standing, scene.for_print)


def _spaces(scene: Scene, spaces: Iterable[str], fill: str) -> Shape:
    places = layout(scene.size)
    edge = palette.PRINT_EDGE if scene.for_print else palette.SPACE_EDGE
    return Polygons(stamped(HEXAGON, places.at(spaces), places.step), fill, edge, places.step * 0.025)


def _names(scene: Scene, spaces: Iterable[str]) -> Shape:
    places = layout(scene.size)
    ink = palette.PRINT_EDGE if scene.for_print else palette.FAINT_INK
    return Texts([(places.centres[space], space) for space in spaces], min(places.step * 0.3, 32), ink)


def _floor_shapes(scene: Scene) -> Iterator[Shape]:
    """What lies under the stones."""
    places = layout(scene.size)
    step = places.step
    yield _spaces(scene, scene.area, palette.AREA)
    yield _spaces(scene, scene.touched, palette.TOUCHED)
    yield _spaces(scene, scene.eyes, palette.EYE)
    if scene.coordinates:
        yield _names(scene, {*scene.area, *scene.touched} - {*scene.eyes})
    yield Polygons(stamped(_EYE, places.at(scene.eyes), step), palette.WHITE, palette.ALIVE, step * 0.035)
    yield Discs(places.at(scene.eyes), step * 0.1, palette.ALIVE)
    yield Discs(places.at(scene.liberties), step * 0.33, outline=palette.LIBERTY, width=step * 0.06)


def _passing_stones(scene: Scene) -> Iterator[Shape]:
    """Stones that are not on the board: those just captured, crossed out, and those suggested."""
    places = layout(scene.size)
    step = places.step
    for colour, spaces in by_colour(scene.captured):
        look, centres = palette.STONES[colour], places.at(spaces)
        yield Discs(centres, step * 0.25, palette.SPACE)
        yield Discs(centres, step * 0.25, look.body + "70", look.rim, step * 0.02)
        crosses = [stroke for path in _CROSS for stroke in stamped(path, centres, step * 0.55)]
        yield from _haloed(crosses, look.rim, step * 0.04)
    # A square, since a ring would look like a marked stone's.
    frames = stamped(regular(4, 0.5, start=0.125), places.at(scene.suggested), step)
    yield Polygons(frames, palette.WHITE, palette.ANNOTATION, step * 0.05)
    for colour, spaces in by_colour(scene.suggested):
        yield from stone_shapes(colour, places.at(spaces), step * 0.29, scene.for_print)


def _signs(scene: Scene) -> Iterator[Shape]:
    """What the engine points out. Each sign has a form of its own, so that none depends on telling colours apart."""
    places = layout(scene.size)
    step = places.step
    marked = places.at(space for space in scene.marked if space in scene.stones)
    yield Discs(marked, step * (STONE_RADIUS - 0.035), outline=palette.WHITE, width=step * 0.1)
    ring = palette.INK if scene.for_print else palette.MARKED
    yield Discs(marked, step * (STONE_RADIUS + 0.03), outline=ring, width=step * 0.095)
    last = places.beside(scene.last, -0.26, -0.26)
    yield Discs(last, step * 0.095, palette.WHITE, palette.INK, step * 0.03)

    alive = places.beside(scene.alive, 0.25, -0.25)
    yield Discs(alive, step * 0.15, palette.ALIVE, palette.WHITE, step * 0.025)
    yield Lines(stamped(_TICK, alive, step), palette.WHITE, step * 0.04)
    danger = places.beside(scene.danger, 0.25, -0.22)
    yield Polygons(stamped(regular(3, 0.22), danger, step), palette.DANGER, palette.WHITE, step * 0.025)
    yield Texts([(centre, "!") for centre in danger], step * 0.23, palette.WHITE, bold=True)
    doomed = places.beside(scene.doomed, -0.23, 0.23)
    yield Discs(doomed, step * 0.16, palette.WHITE, palette.INK, step * 0.025)
    yield Lines([line for path in _CROSS for line in stamped(path, doomed, step * 0.35)], palette.DANGER, step * 0.055)
    counts = places.beside(scene.counts, 0.22, 0.22)
    yield Discs(counts, step * 0.21, palette.LIBERTY, palette.WHITE, step * 0.03)
    yield Texts(list(zip(counts, map(str, scene.counts.values()), strict=True)), step * 0.27, palette.WHITE, bold=True)


def _annotations(scene: Scene) -> Iterator[Shape]:
    """A teacher's marks, arrows and labels."""
    places = layout(scene.size)
    step = places.step
    strokes = []
    for space, shape in scene.marks.items():
        strokes += [stamped(path, places.at([space]), step)[0] for path in _MARK_PATHS[shape]]
    strokes += [path for tail, tip in map(places.at, scene.arrows) if tail != tip for path in _arrow(tail, tip, step)]
    yield from _haloed(strokes, palette.ANNOTATION, step * 0.08)
    yield Discs(places.at(scene.labels), step * 0.29, palette.WHITE, palette.ANNOTATION, step * 0.025)
    for space, text in scene.labels.items():
        height = step * min(0.42, 0.72 / max(len(text), 1))
        yield Texts([(places.centres[space], text)], height, palette.ANNOTATION, bold=True)


def _haloed(paths: Sequence[Sequence[Point]], colour: str, width: float) -> Iterator[Shape]:
    """Lines with a white edge, which show on any stone."""
    yield Lines(paths, palette.WHITE, width * 1.9)
    yield Lines(paths, colour, width)


def _arrow(tail: Point, tip: Point, step: float) -> list[list[Point]]:
    dx, dy = ((b - a) / dist(tail, tip) * step for a, b in zip(tail, tip, strict=True))

    def near_tip(back: float, aside: float) -> Point:
        return tip[0] - dx * back - dy * aside, tip[1] - dy * back + dx * aside

    return [[tail, near_tip(0.12, 0)], [near_tip(0.4, 0.2), near_tip(0.12, 0), near_tip(0.4, -0.2)]]
