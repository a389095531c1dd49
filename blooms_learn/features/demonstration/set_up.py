"""A board as a teacher lays it out. Unlike a position, it may be one from which no game could go on."""

from dataclasses import dataclass, replace
from functools import cached_property

from blooms_learn.errors import BloomsError
from blooms_learn.rules.diagram import StoneMasks, colours_by_space, stones_from_colours
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import DEFAULT_TARGETS, Position, set_up, stone_masks


@dataclass(frozen=True)
class SetUp:
    size: int = 5
    masks: StoneMasks = (0, 0, 0, 0)
    to_move: int = 1
    score: tuple[int, int] = (0, 0)
    target: int = DEFAULT_TARGETS[5]

    @staticmethod
    def of(position: Position) -> "SetUp":
        return SetUp(position.size, stone_masks(position), position.to_move, position.score, position.target)

    @property
    def stones(self) -> dict[str, str]:
        return colours_by_space(self.size, self.masks)

    @property
    def position(self) -> Position | None:
        return self._checked if isinstance(self._checked, Position) else None

    @property
    def fault(self) -> str:
        """Why there is no position, or nothing if there is one."""
        return self._checked if isinstance(self._checked, str) else ""

    @cached_property
    def _checked(self) -> Position | str:
        try:
            return set_up(self.size, self.masks, self.to_move, self.score, self.target)
        except BloomsError as refusal:
            return str(refusal)

    def touched(self, space: str, colour: str | None) -> "SetUp":
        """With `colour` on `space`. No colour, or the one that is there already, empties it."""
        stones = self.stones
        if stones.pop(space, None) != colour and colour:
            stones[space] = colour
        return replace(self, masks=stones_from_colours(self.size, stones))

    def resized(self, size: int) -> "SetUp":
        """The stones that fit keep their places round the centre. A usual target becomes that of the new side."""
        cells, names = grid(self.size).axial, grid(size).name_at
        stones = {names[cells[space]]: colour for space, colour in self.stones.items() if cells[space] in names}
        target = DEFAULT_TARGETS[size] if self.target == DEFAULT_TARGETS[self.size] else self.target
        return replace(self, size=size, masks=stones_from_colours(size, stones), target=target)
