"""Where things are in a picture, which is WIDTH units wide whatever the size of the board."""

from collections.abc import Iterable
from functools import cache
from math import sqrt

from blooms_learn.drawing.shapes import Point
from blooms_learn.rules.grid import grid

WIDTH = 1000
BOARD_HEIGHT = 870
TRACK_HEIGHT = 120  # below the board


def picture_height(with_track: bool) -> int:
    return BOARD_HEIGHT + TRACK_HEIGHT * with_track


class Layout:
    """The centre of each space of one board; `step` is the distance between neighbours."""

    def __init__(self, size: int) -> None:
        self.middle = (WIDTH / 2, BOARD_HEIGHT / 2)
        self.radius = WIDTH / 2 - 4
        self.step = step = self.radius / (size + 0.02)  # leaves a rim wide enough for the rows' letters
        self.centres = {
            name: (WIDTH / 2 + step * (q + r / 2), BOARD_HEIGHT / 2 - step * r * sqrt(3) / 2)
            for name, (q, r) in grid(size).axial.items()
        }

    def at(self, spaces: Iterable[str]) -> list[Point]:
        return [self.centres[space] for space in spaces]


@cache
def layout(size: int) -> Layout:
    return Layout(size)
