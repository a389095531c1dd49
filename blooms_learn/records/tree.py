"""A game's turns with their variations, and the order in which a book prints them.

A tree is flat, in reading order: each turn is followed by all that comes after it, the main line first.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn


class TreeTurn(NamedTuple):
    """`number` is its depth, from 1, and `position` is the one that it leads to."""

    number: int
    turn: Turn
    position: Position


class Printed(NamedTuple):
    """A turn's `place` in its tree, from 1. It is inside `depth` brackets, `opens` the last, and `closes` so many."""

    place: int
    depth: int
    opens: bool
    closes: int = 0


def book_order(numbers: Sequence[int], main_turns: int | None = None) -> list[Printed]:
    """Each turn, the variations on it, and then the line goes on. What follows `main_turns` is a variation too."""
    printed = [*_walk(numbers, main_turns), Printed(0, 0, False)]
    return [each._replace(closes=each.depth - after.depth + after.opens) for each, after in pairwise(printed)]


def _walk(numbers: Sequence[int], main_turns: int | None) -> Iterator[Printed]:
    children: list[list[int]] = [[] for _ in range(len(numbers) + 1)]
    line = [0]
    for place, number in enumerate(numbers, start=1):
        children[line[number - 1]].append(place)
        line[number:] = [place]
    waiting = [Printed(0, 0, False)]  # one that opens a bracket has yet to be printed
    while waiting:
        here = waiting.pop()
        if here.opens:
            yield here
        others = children[here.place]
        if others and here.place != main_turns:
            yield (main := Printed(others[0], here.depth, False))
            waiting.append(main)
            others = others[1:]
        waiting += [Printed(other, here.depth + 1, True) for other in reversed(others)]
