"""The fight inside the eyes of one wall, solved backwards over every way to fill them.

The wall is yellow and has no other liberty. Either side may play elsewhere, the score is ignored, and the wall stands
if play goes on for ever. Seven spaces can be filled in 78,125 ways, so all are handled at once, as NumPy arrays with
an axis for each space.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from blooms_learn.engine.life.eye_shapes import EyeShape, neighbours

EMPTY, YELLOW, RED, TEAL, BLACK = range(5)
DEFENDER, ATTACKER = (YELLOW, RED), (TEAL, BLACK)

Filling = tuple[int, ...]  # what is on each space, eye by eye
Placement = tuple[tuple[int, int], ...]  # a turn: (colour, space) for each stone that goes into the eyes

NEVER = 255

Masks = NDArray[np.uint8]


class EyeGame:
    """The rules and the perfect play for `eyes`, whose spaces are numbered in the order given."""

    def __init__(self, eyes: Sequence[EyeShape]) -> None:
        spaces = [(number, cell) for number, eye in enumerate(eyes) for cell in eye]
        self.empty: Filling = (EMPTY,) * len(spaces)
        self._shape = (5,) * len(spaces)
        beside = [
            sum(1 << index for index, (eye, other) in enumerate(spaces) if eye == number and other in neighbours(cell))
            for number, cell in spaces
        ]
        at_wall = sum(1 << index for index, mask in enumerate(beside) if mask.bit_count() < 6)
        self._work_out_captures(beside, at_wall)
        self._outcome = self._worked_backwards(defended=True)

    def placements(self, filling: Filling, side: tuple[int, int]) -> list[Placement]:
        """Every turn of `side`, the fewest stones first. The very first is to play elsewhere."""
        free = [space for space, content in enumerate(filling) if content == EMPTY]
        singles: list[Placement] = [((colour, space),) for colour in side for space in free]
        return [(), *singles, *(((side[0], here), (side[1], there)) for here, there in permutations(free, 2))]

    def play(self, filling: Filling, side: tuple[int, int], placement: Placement) -> Filling | None:
        """The filling after a turn and its captures, or None if the wall has fallen."""
        placed = with_stones(filling, placement)
        if side == ATTACKER and self._wall_is_fenced[placed]:
            return None
        return tuple(int(content) for content in np.unravel_index(self._after[side][placed], self._shape))

    def turns_to_fall(self, filling: Filling, side: tuple[int, int], placement: Placement) -> int:
        """How many more turns the attacker needs after this turn of `side`, with best play; or `NEVER`."""
        return int(self._outcome[side][with_stones(filling, placement)])

    def turns_to_fall_undefended(self, filling: Filling, attack: Placement) -> int:
        """How many more turns the attacker needs after `attack`, if the defender only plays elsewhere; or `NEVER`."""
        return int(self._undefended[with_stones(filling, attack)])

    @cached_property
    def _undefended(self) -> Masks:
        return self._worked_backwards(defended=False)[ATTACKER]

    def _work_out_captures(self, beside: list[int], at_wall: int) -> None:
        """For each filling: whether the wall is fenced, and what is left once either side has captured."""
        around = np.zeros(1 << len(beside), np.uint8)
        for space, mask in enumerate(beside):
            around[np.arange(around.size) >> space & 1 == 1] |= mask

        def flood(seed: Masks, within: Masks) -> Masks:
            reached = seed & within
            for _ in beside:
                reached = (reached | around[reached]) & within
            return reached

        contents = np.indices(self._shape, np.uint8)
        masks = [np.packbits(contents == content, axis=0, bitorder="little")[0] for content in range(5)]
        fenced = [stones & ~flood(around[masks[EMPTY]], stones) for stones in masks]
        wall = flood(np.full_like(masks[YELLOW], at_wall), masks[YELLOW])
        self._wall_is_fenced = (around[wall] | at_wall) & masks[EMPTY] == 0
        fenced[YELLOW] &= ~wall
        self._after = {}
        for side, (first, second) in (DEFENDER, ATTACKER), (ATTACKER, DEFENDER):
            captured = np.unpackbits((fenced[first] | fenced[second])[None], 0, len(beside), "little")
            self._after[side] = np.ravel_multi_index(tuple(np.where(captured, EMPTY, contents)), self._shape)

    def _worked_backwards(self, defended: bool) -> dict[tuple[int, int], Masks]:
        """Find the fillings that fall in one turn, then in two, and so on until no more are found."""
        attacker_to_move = np.full(self._shape, NEVER, np.uint8)
        while True:
            after_defence = attacker_to_move.ravel()[self._after[DEFENDER]]
            defender_to_move = _best(after_defence, DEFENDER, np.maximum) if defended else after_defence
            after_attack = np.where(self._wall_is_fenced, np.uint8(0), defender_to_move.ravel()[self._after[ATTACKER]])
            quickest = _best(after_attack, ATTACKER, np.minimum)
            quickest += quickest != NEVER
            if np.array_equal(quickest, attacker_to_move):
                return {DEFENDER: after_defence, ATTACKER: after_attack}
            attacker_to_move = quickest


def with_stones(filling: Filling, placement: Placement) -> Filling:
    colour_at = {space: colour for colour, space in placement}
    return tuple(colour_at.get(space, content) for space, content in enumerate(filling))


def _best(outcomes: Masks, side: tuple[int, int], better: np.ufunc) -> Masks:
    """For each filling, the best of the `outcomes` that at most one stone of each colour can lead to."""
    for colour in side:
        best = outcomes.copy()
        for space in range(outcomes.ndim):
            empty, filled = ((slice(None),) * space + (content,) for content in (EMPTY, colour))
            best[empty] = better(best[empty], outcomes[filled])
        outcomes = best
    return outcomes
