"""The few shapes that a painter has to know, and where they go in a picture, which is WIDTH units wide.

Each shape holds many of its kind, so that a picture is few commands.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import cos, sin, sqrt, tau

from blooms_learn.rules.grid import grid

Point = tuple[float, float]  # x runs right and y runs down
WIDTH = 1000
BOARD_HEIGHT = 870
TRACK_HEIGHT = 120  # below the board
BASELINE = 0.36  # how far below its point a text stands, as a share of its height


@dataclass(frozen=True)
class Discs:
    centres: Sequence[Point]
    radius: float
    fill: str | None = None
    outline: str | None = None
    width: float = 0


@dataclass(frozen=True)
class Polygons:
    outlines: Sequence[Sequence[Point]]
    fill: str | None = None
    outline: str | None = None
    width: float = 0


@dataclass(frozen=True)
class Lines:
    """Open paths with round ends."""

    paths: Sequence[Sequence[Point]]
    colour: str
    width: float


@dataclass(frozen=True)
class Texts:
    """Each text is centred on its point, or starts or ends there."""

    items: Sequence[tuple[Point, str]]
    height: float
    colour: str
    bold: bool = False
    align: str = "center"


Shape = Discs | Polygons | Lines | Texts


@dataclass(frozen=True)
class Drawing:
    shapes: Sequence[Shape]
    height: float


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def regular(corners: int, radius: float, start: float = -0.25) -> list[Point]:
    """A regular polygon round the origin. `start` is where its first corner is, in turns; by default, on top."""
    return polar(lambda _: radius, corners, start)


def polar(radius_at: Callable[[float], float], points: int, start: float = -0.25) -> list[Point]:
    steps = [(radius_at(step / points), tau * (start + step / points)) for step in range(points)]
    return [(radius * cos(angle), radius * sin(angle)) for radius, angle in steps]


def stamped(outline: Sequence[Point], centres: Sequence[Point], scale: float = 1) -> list[list[Point]]:
    """A copy of `outline` at each of `centres`."""
    return [[(x + dx * scale, y + dy * scale) for dx, dy in outline] for x, y in centres]


def shifted(points: Sequence[Point], dx: float, dy: float) -> list[Point]:
    return [(x + dx, y + dy) for x, y in points]


def placed(shape: Shape, scale: float, left: float = 0, top: float = 0) -> Shape:
    """`shape` at `scale` times the size, with its origin moved to (`left`, `top`)."""

    def moved(points: Sequence[Point]) -> list[Point]:
        return stamped(points, [(left, top)], scale)[0]

    match shape:
        case Discs(centres, radius, fill, outline, width):
            return Discs(moved(centres), radius * scale, fill, outline, width * scale)
        case Polygons(outlines, fill, outline, width):
            return Polygons([moved(points) for points in outlines], fill, outline, width * scale)
        case Lines(paths, colour, width):
            return Lines([moved(points) for points in paths], colour, width * scale)
        case Texts(items, height, colour, bold, align):
            return Texts([(moved([at])[0], text) for at, text in items], height * scale, colour, bold, align)


HEXAGON = regular(6, 1 / sqrt(3))  # one unit across the flats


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

    def beside(self, spaces: Iterable[str], right: float, down: float) -> list[Point]:
        """Points off the centres of `spaces`, by these shares of a step."""
        return shifted(self.at(spaces), self.step * right, self.step * down)


@cache
def layout(size: int) -> Layout:
    return Layout(size)
