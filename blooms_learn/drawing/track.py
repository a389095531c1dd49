"""The scoring track: a plate for each player, with the stones captured and whose turn it is."""

from collections.abc import Iterator

from blooms_learn.drawing import palette, shapes
from blooms_learn.drawing.scene import Standing
from blooms_learn.drawing.shapes import Lines, Point, Polygons, Shape, Texts, box, regular, shifted
from blooms_learn.drawing.stones import stone_shapes
from blooms_learn.language import translated
from blooms_learn.rules.colours import PLAYER_COLOURS

_PLATE_WIDTH, _PLATE_HEIGHT = shapes.WIDTH / 2 - 14, shapes.TRACK_HEIGHT - 20
_MOST_NOTCHES = 50


def track_shapes(standing: Standing, for_print: bool) -> Iterator[Shape]:
    for player, left in ((1, 5.0), (2, shapes.WIDTH - 5 - _PLATE_WIDTH)):
        yield from _plate(standing, player, left, shapes.BOARD_HEIGHT + 14, for_print)


def _plate(standing: Standing, player: int, left: float, top: float, for_print: bool) -> Iterator[Shape]:
    active = player == standing.active
    edge, width = (palette.INK, 7) if active else (palette.SPACE_EDGE, 2)
    yield Polygons([_rounded_box(left, top)], palette.WHITE if for_print else palette.PLATE, edge, width)
    for place, colour in enumerate(PLAYER_COLOURS[player]):
        yield from stone_shapes(colour, [(left + 36 + 46 * place, top + 36)], 21, for_print)
    name, points = translated(standing.caption(player)), standing.score[player - 1]
    tally = f"{points}/{standing.target}"
    room = _PLATE_WIDTH - 140 - 23 * len(tally)
    height = min(30, max(room, 80) / (0.68 * len(name)))
    yield Texts([((left + 114, top + 37), name)], height, palette.INK, active, "left")
    yield Texts([((left + _PLATE_WIDTH - 16, top + 37), tally)], 34, palette.INK, True, "right")
    yield from _notches(points, standing.target, left + 16, top + 70, _PLATE_WIDTH - 32)


def _notches(points: int, target: int, left: float, top: float, length: float) -> Iterator[Shape]:
    def bar(share: float) -> list[Point]:
        return box(left, top, left + length * share, top + 16)

    yield Polygons([bar(1)], palette.TRACK)
    yield Polygons([bar(min(points, target) / target)], palette.ALIVE)
    if target <= _MOST_NOTCHES:
        gaps = [left + length * notch / target for notch in range(1, target)]
        yield Lines([[(x, top - 1), (x, top + 17)] for x in gaps], palette.PLATE, 3)


def _rounded_box(left: float, top: float, radius: float = 16) -> list[Point]:
    circle = regular(16, radius, start=0)
    circle.append(circle[0])
    near_x, far_x = left + radius, left + _PLATE_WIDTH - radius
    near_y, far_y = top + radius, top + _PLATE_HEIGHT - radius
    corners = [(far_x, far_y), (near_x, far_y), (near_x, near_y), (far_x, near_y)]
    return [point for n, corner in enumerate(corners) for point in shifted(circle[4 * n : 4 * n + 5], *corner)]
