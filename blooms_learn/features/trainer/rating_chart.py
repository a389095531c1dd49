"""The small chart of one rating, result by result, in the band of its uncertainty."""

from collections.abc import Sequence

from blooms_learn.drawing import palette
from blooms_learn.drawing.shapes import WIDTH, Discs, Drawing, Lines, Point, Polygons, Texts, box
from blooms_learn.pupils.rating import Rating

_HEIGHT, _LEFT, _MARGIN, _TYPE = 400, 190, 45, 62
_MOST_POINTS = 120
_GRID = 200  # the top and the bottom are multiples of this


def rating_chart(ratings: Sequence[Rating]) -> Drawing:
    """Of two ratings or more."""
    shown = ratings[:: -(1 + len(ratings) // _MOST_POINTS)][::-1]
    low = _GRID * ((min(it.value for it in shown) - shown[-1].deviation) // _GRID)
    high = _GRID * ((max(it.value for it in shown) + shown[-1].deviation) // _GRID + 1)

    def at(place: int, value: float) -> Point:
        down = (high - min(max(value, low), high)) / (high - low)
        return _LEFT + (WIDTH - _LEFT - _MARGIN) * place / (len(shown) - 1), _MARGIN + (_HEIGHT - 2 * _MARGIN) * down

    below, line, above = (
        [at(place, it.value + side * it.deviation) for place, it in enumerate(shown)] for side in (-1, 0, 1)
    )
    marks = (low, (low + high) / 2, high)
    labels = [((_LEFT - 20, at(0, mark)[1]), f"{mark:.0f}") for mark in marks]
    shapes = (
        Polygons([box(0, 0, WIDTH, _HEIGHT)], palette.PLATE),
        Lines([[at(0, mark), at(len(shown) - 1, mark)] for mark in marks], palette.SPACE_EDGE, 3),
        Texts(labels, _TYPE, palette.INK, align="right"),
        Polygons([[*below, *above[::-1]]], palette.LEAD + "33"),
        Lines([line], palette.LEAD, 10),
        Discs(line[-1:], 16, palette.LEAD),
    )
    return Drawing(shapes, _HEIGHT)
