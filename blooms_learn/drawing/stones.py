"""How stones look."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import cos, pi

from blooms_learn.drawing import palette
from blooms_learn.drawing.shapes import Discs, Lines, Point, Polygons, Shape, Texts, layout, polar, shifted, stamped
from blooms_learn.rules.grid import grid

STONE_RADIUS = 0.425  # of the distance between neighbours


def by_colour(stones: Mapping[str, str]) -> Iterator[tuple[str, list[str]]]:
    for colour in palette.STONES:
        if spaces := [space for space, found in stones.items() if found == colour]:
            yield colour, spaces


def stone_shapes(colour: str, centres: Sequence[Point], radius: float, lettered: bool = False) -> Iterator[Shape]:
    look = palette.STONES[colour]
    if lettered:
        yield Discs(centres, radius, palette.PRINTED_STONES[colour], palette.INK, radius * 0.07)
        ink = palette.INK if colour in "YR" else palette.WHITE
        yield Texts([(centre, colour) for centre in centres], radius * 1.15, ink, bold=True)
        return
    yield Discs(shifted(centres, radius * 0.04, radius * 0.1), radius * 1.02, palette.SHADOW)
    yield Discs(centres, radius, look.rim)
    yield Discs(shifted(centres, -radius * 0.015, -radius * 0.035), radius * 0.92, look.body)
    yield Discs(shifted(centres, -radius * 0.06, -radius * 0.12), radius * 0.72, palette.SHEEN)
    if look.petals:
        yield Polygons(stamped(_flower(look.petals), centres, radius * 0.46), look.emblem)
    else:
        yield Discs(centres, radius * 0.34, outline=look.emblem, width=radius * 0.14)


def bloom_shapes(size: int, stones: Mapping[str, str], lettered: bool) -> Iterator[Shape]:
    """Stones on the board, with a stem between neighbours of one colour so that each bloom reads as one thing."""
    board, places = grid(size), layout(size)
    for colour, spaces in by_colour(stones):
        same = board.mask(spaces)
        stems = [
            places.at((space, other))
            for space in spaces
            for other in board.names(board.neighbours[board.bit_of[space]] & same)
            if other > space
        ]
        look = palette.STONES[colour]
        yield Lines(stems, palette.INK if lettered else look.rim, places.step * 0.34)
        yield Lines(stems, palette.PRINTED_STONES[colour] if lettered else look.body, places.step * 0.25)
        yield from stone_shapes(colour, places.at(spaces), places.step * STONE_RADIUS, lettered)


@cache
def _flower(petals: int) -> list[Point]:
    return polar(lambda turn: 0.3 + 0.7 * abs(cos(pi * petals * turn)) ** 0.8, points=48)
