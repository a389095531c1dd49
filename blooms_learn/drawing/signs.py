"""What the engine and a teacher point out on a board.

Each sign has a form of its own, so that none depends on telling colours apart. So that none covers another, a small
one has its own corner of the space, and whatever is in the middle shrinks to make room.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import dist

from blooms_learn.drawing import palette
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.shapes import Discs, Lines, Point, Polygons, Shape, Texts, layout, regular, stamped
from blooms_learn.drawing.stones import STONE_RADIUS, by_colour, stone_shapes

_TOP, _TOP_RIGHT, _BOTTOM_RIGHT, _, _BOTTOM_LEFT, _TOP_LEFT = regular(6, 0.37)
_MAKING_ROOM = 0.62
_TICK = [(-0.08, 0.0), (-0.025, 0.06), (0.08, -0.06)]
_CROSS = [[(-0.2, -0.2), (0.2, 0.2)], [(-0.2, 0.2), (0.2, -0.2)]]
_OUTLINES = {"circle": regular(32, 0.26), "triangle": regular(3, 0.3), "square": regular(4, 0.3, start=0.125)}
_MARK_PATHS = {name: [[*outline, outline[0]]] for name, outline in _OUTLINES.items()} | {"cross": _CROSS}


def passing_stones(scene: Scene) -> Iterator[Shape]:
    """Stones that are not on the board: those suggested, and those just captured, crossed out."""
    places = layout(scene.size)
    step = places.step
    # A square, since a ring would look like a marked stone's.
    frames = stamped(regular(4, 0.5, start=0.125), places.at(scene.suggested), step)
    yield Polygons(frames, palette.WHITE, palette.ANNOTATION, step * 0.05)
    for colour, spaces in by_colour(scene.suggested):
        yield from stone_shapes(colour, places.at(spaces), step * 0.29, scene.for_print)
    yield Discs(places.at(scene.liberties), step * 0.33, outline=palette.LIBERTY, width=step * 0.06)
    in_use = {*scene.suggested, *scene.eyes, *scene.marks, *scene.labels}
    for colour, spaces in by_colour(scene.captured):
        yield from _captured(colour, places.at(space for space in spaces if space not in in_use), step)
        aside = places.beside((space for space in spaces if space in in_use), *_TOP_LEFT)
        yield from _captured(colour, aside, step * _MAKING_ROOM)


def sign_shapes(scene: Scene) -> Iterator[Shape]:
    """All that lies over the stones."""
    places = layout(scene.size)
    step = places.step
    # A stone hides its space's tint. Only the goal's stones are purple, since the words call those marked.
    at_stake = () if scene.for_print else [space for space in scene.area if space not in scene.marked]
    for spaces, ring in (at_stake, palette.DANGER), (scene.marked, palette.INK if scene.for_print else palette.MARKED):
        stones = places.at(space for space in spaces if space in scene.stones)
        yield Discs(stones, step * (STONE_RADIUS - 0.035), outline=palette.WHITE, width=step * 0.1)
        yield Discs(stones, step * (STONE_RADIUS + 0.03), outline=ring, width=step * 0.095)
    yield from _annotations(scene)
    yield from _corners(scene)


def _captured(colour: str, centres: Sequence[Point], scale: float) -> Iterator[Shape]:
    look = palette.STONES[colour]
    yield Discs(centres, scale * 0.25, palette.SPACE)
    yield Discs(centres, scale * 0.25, look.body + "70", look.rim, scale * 0.02)
    yield from _haloed(_crosses(centres, scale * 0.55), look.rim, scale * 0.04)


def _corners(scene: Scene) -> Iterator[Shape]:
    places = layout(scene.size)
    step = places.step
    yield Discs(places.beside(scene.last, *_TOP_LEFT), step * 0.095, palette.WHITE, palette.INK, step * 0.03)
    alive = places.beside(scene.alive, *_TOP_RIGHT)
    yield Discs(alive, step * 0.15, palette.ALIVE, palette.WHITE, step * 0.025)
    yield Lines(stamped(_TICK, alive, step), palette.WHITE, step * 0.04)
    danger = places.beside(scene.danger, *_TOP_RIGHT)  # no stone is both
    yield Polygons(stamped(regular(3, 0.22), danger, step), palette.DANGER, palette.WHITE, step * 0.025)
    yield Texts([(centre, "!") for centre in danger], step * 0.23, palette.WHITE, bold=True)
    doomed = places.beside(scene.doomed, *_BOTTOM_LEFT)
    yield Discs(doomed, step * 0.16, palette.WHITE, palette.INK, step * 0.025)
    yield Lines(_crosses(doomed, step * 0.35), palette.DANGER, step * 0.055)
    counts = places.beside(scene.counts, *_BOTTOM_RIGHT)
    yield Discs(counts, step * 0.19, palette.LIBERTY, palette.WHITE, step * 0.025)
    yield Texts(list(zip(counts, map(str, scene.counts.values()), strict=True)), step * 0.26, palette.WHITE, bold=True)


def _annotations(scene: Scene) -> Iterator[Shape]:
    """A teacher's arrows, marks and labels."""
    places = layout(scene.size)
    step, in_the_middle = places.step, {*scene.marks, *scene.suggested, *scene.eyes}
    ends = (places.at(arrow) for arrow in scene.arrows if arrow[0] != arrow[1])
    yield from _haloed(
        (path for tail, tip in ends for path in _arrow(tail, tip, step)), palette.ANNOTATION, step * 0.08
    )
    crowded = {*scene.alive, *scene.danger, *scene.doomed, *scene.counts, *scene.captured, *scene.suggested}
    for space, shape in scene.marks.items():
        scale = step * (_MAKING_ROOM if space in crowded or space in scene.labels else 1)
        paths = [stamped(path, places.at([space]), scale)[0] for path in _MARK_PATHS[shape]]
        yield from _haloed(paths, palette.ANNOTATION, scale * 0.08)
    for space, text in scene.labels.items():
        is_aside = space in in_the_middle or space in scene.stones  # or it would hide the stone's colour and emblem
        [centre] = places.beside([space], *(_TOP if is_aside else (0, 0)))
        scale = step * (_MAKING_ROOM if space in crowded or is_aside else 1)
        yield Discs([centre], scale * 0.29, palette.WHITE, palette.ANNOTATION, scale * 0.025)
        yield Texts([(centre, text)], scale * min(0.42, 0.72 / max(len(text), 1)), palette.ANNOTATION, bold=True)


def _crosses(centres: Sequence[Point], scale: float) -> list[list[Point]]:
    return [stroke for path in _CROSS for stroke in stamped(path, centres, scale)]


def _haloed(paths: Iterable[Sequence[Point]], colour: str, width: float) -> Iterator[Shape]:
    """Lines with a white edge, which show on any stone."""
    paths = list(paths)
    yield Lines(paths, palette.WHITE, width * 1.9)
    yield Lines(paths, colour, width)


def _arrow(tail: Point, tip: Point, step: float) -> list[list[Point]]:
    """It runs from rim to rim, and so leaves clear what is drawn at its ends."""
    dx, dy = ((b - a) / dist(tail, tip) * step for a, b in zip(tail, tip, strict=True))

    def near_tip(back: float, aside: float) -> Point:
        return tip[0] - dx * back - dy * aside, tip[1] - dy * back + dx * aside

    start = tail[0] + dx * 0.22, tail[1] + dy * 0.22
    return [[start, near_tip(0.26, 0)], [near_tip(0.52, 0.19), near_tip(0.26, 0), near_tip(0.52, -0.19)]]
