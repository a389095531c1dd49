"""The game one stone at a time, seen from the mover's side.

A turn is two steps: a stone of either colour, then a stone of the other colour or a stop. That leaves about a hundred
choices at each step instead of thousands for the turn. With `n` spaces, step `i` puts the mover's first colour on space
`i`, step `n + i` his second colour, and step `2 * n` stops.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from blooms_learn.engine.blooms import turns_from_pairs
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.grid import bits, grid
from blooms_learn.rules.position import Position, player_masks, stones_to_win
from blooms_learn.rules.turn import Turn

_FAR_OFF = 999  # a target further away than this is played for in the same way


@cache
def spaces(size: int) -> tuple[int, ...]:
    """The bit of each space, in the order that steps and arrays use."""
    return tuple(bits(grid(size).everywhere))


class State(NamedTuple):
    """A position, or the middle of a turn, with the colours' names forgotten."""

    size: int
    mine: tuple[int, int]
    theirs: tuple[int, int]
    my_need: int  # stones still to capture
    their_need: int
    midway: bool = False  # the first of `mine` has been placed this turn

    @staticmethod
    def of(position: Position) -> "State":
        players = position.to_move, opponent(position.to_move)
        mine, theirs = (_larger_first(*player_masks(position, player)) for player in players)
        my_need, their_need = (min(stones_to_win(position, player), _FAR_OFF) for player in players)
        return State(position.size, mine, theirs, my_need, their_need)

    @property
    def empty(self) -> int:
        return grid(self.size).everywhere ^ sum(self.mine) ^ sum(self.theirs)

    @property
    def lost(self) -> bool:
        return self.their_need <= 0

    @property
    def stop(self) -> int:
        return 2 * len(spaces(self.size))

    def after(self, step: int) -> "State":
        size, (first, second), theirs, my_need, their_need, midway = self
        colour, space = divmod(step, len(spaces(size)))
        opening = not (first or second or any(theirs))
        if colour == 0:
            first |= spaces(size)[space]
        elif colour == 1:
            first, second = second | spaces(size)[space], first
        if not (midway or opening):
            return State(size, (first, second), theirs, my_need, their_need, midway=True)
        board = grid(size)
        empty = board.everywhere ^ first ^ second ^ sum(theirs)
        left = _larger_first(*(stones ^ board.fenced(stones, empty) for stones in theirs))
        captured = (sum(theirs) ^ sum(left)).bit_count()
        return State(size, left, _larger_first(first, second), their_need, my_need - captured)


def turn_of(position: Position, steps: Sequence[int]) -> Turn:
    """The turn that these one or two steps make, from `State.of(position)`."""
    every = spaces(position.size)
    first, second, *_ = *(every[step % len(every)] for step in steps if step < 2 * len(every)), 0
    reordered = State.of(position).mine != player_masks(position, position.to_move)
    if reordered != (steps[0] >= len(every)):
        first, second = second, first
    return next(turns_from_pairs(position, [(first, second)]))


def _larger_first(first: int, second: int) -> tuple[int, int]:
    """One order for a player's colours, so that positions which differ only in their names are one state."""
    return (first, second) if (first.bit_count(), first) >= (second.bit_count(), second) else (second, first)
