"""Part of proving, when one theme is wanted: adding a stone that spoils every answer but the one with that theme.

In a real game a net or a throw-in nearly always has a humdrum twin that works as well.
"""

from collections.abc import Iterator
from contextlib import suppress

from blooms_learn.analysis._clock import Undecided
from blooms_learn.analysis._goals import Goal
from blooms_learn.analysis._solver import solutions
from blooms_learn.puzzles._miner._prove import Flaw, Rejected, budget_for, proven
from blooms_learn.puzzles._solved import Solved
from blooms_learn.puzzles._themes import Theme
from blooms_learn.rules._errors import BloomsError
from blooms_learn.rules._grid import bits
from blooms_learn.rules._position import Position, set_up, stone_masks

_MOST_ANSWERS = 8


def sharpened(position: Position, goal: Goal, theme: Theme) -> Solved:
    """A good puzzle on `theme` with one more stone, from a position that has several answers; or `Rejected`."""
    for variation in _variations(position, goal, theme):
        with suppress(Rejected):
            if theme.fits(solved := proven(variation, goal)):
                return solved
    raise Rejected(Flaw.SEVERAL_IDEAS)


def _variations(position: Position, goal: Goal, theme: Theme) -> Iterator[Position]:
    try:
        solved = Solved(position, goal, solutions(position, goal, budget_for(goal), _MOST_ANSWERS + 1))
    except Undecided:
        return
    themed = (answer for answer in solved.answers if theme.holds(solved, answer))
    if not solved.marked or len(solved.solutions) > _MOST_ANSWERS or not (kept := next(themed, None)):
        return
    # A stone on a liberty would change the marked blooms themselves.
    nearby = solved.board.spread(solved.liberties | kept.placed) & solved.empty & ~(solved.liberties | kept.placed)
    yellow, red, teal, black = stone_masks(position)
    for space in bits(nearby):
        for stones in (
            (yellow | space, red, teal, black),
            (yellow, red | space, teal, black),
            (yellow, red, teal | space, black),
            (yellow, red, teal, black | space),
        ):
            with suppress(BloomsError):
                yield set_up(position.size, stones, position.to_move, position.score, position.target)
