"""A scene as shapes, in two layers: the bare board, which seldom changes, and everything on it."""

from collections.abc import Iterable, Iterator

from blooms_learn.drawing import palette
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.shapes import (
    HEXAGON,
    Discs,
    Drawing,
    Lines,
    Polygons,
    Shape,
    Texts,
    layout,
    picture_height,
    regular,
    stamped,
)
from blooms_learn.drawing.signs import passing_stones, sign_shapes
from blooms_learn.drawing.stones import STONE_RADIUS, bloom_shapes
from blooms_learn.drawing.track import track_shapes
from blooms_learn.rules.grid import grid

_EYE = [(x / 20, side * 0.17 * (1 - (x / 6) ** 2)) for side in (1, -1) for x in range(-6 * side, 6 * side, side)]
_DASHES = [regular(36, STONE_RADIUS + 0.035)[start : start + 2] for start in range(0, 36, 3)]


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
    yield from passing_stones(scene)
    yield from bloom_shapes(scene.size, {**scene.stones, **scene.pending}, scene.for_print)
    places = layout(scene.size)
    dashes = [dash for path in _DASHES for dash in stamped(path, places.at(scene.pending), places.step)]
    yield Discs(places.at(scene.pending), places.step * (STONE_RADIUS + 0.035), None, palette.WHITE, places.step * 0.08)
    yield Lines(dashes, palette.INK, places.step * 0.055)
    yield from sign_shapes(scene)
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
    eyes = places.at(_middles(scene))
    yield Polygons(stamped(_EYE, eyes, step), palette.WHITE, palette.ALIVE, step * 0.035)
    yield Discs(eyes, step * 0.1, palette.ALIVE)


def _middles(scene: Scene) -> Iterator[str]:
    """One space of each eye, however big it is, so that the signs can be counted."""
    board = grid(scene.size)
    for eye in board.groups(board.mask(scene.eyes)):
        near = {space: (board.around(board.bit_of[space]) & eye).bit_count() for space in board.names(eye)}
        yield max(near, key=lambda space: (space not in scene.stones, near[space]))
