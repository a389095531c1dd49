"""A position seen through a goal: who attacks, which stones are at stake, and where a person would look."""

from dataclasses import dataclass, replace
from functools import cached_property

from blooms_learn.engine.blooms import MaskedBloom, biggest_haul, blooms_of
from blooms_learn.engine.solver.goals import Capture, Goal, Live, Save, goal_after_turn
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.grid import Grid, bits, grid
from blooms_learn.rules.position import Position, empty_mask
from blooms_learn.rules.turn import Turn

_MOST_AT_STAKE = 3  # blooms, when none is marked
_WIDEST_AREA = 12  # spaces


@dataclass(frozen=True)
class Fight:
    """What is left of `player`'s `goal` in `position`. Either side may be to move."""

    position: Position
    goal: Goal
    player: int

    @property
    def board(self) -> Grid:
        return grid(self.position.size)

    @property
    def prey(self) -> int:
        """The player whose stones are at stake."""
        return self.player if isinstance(self.goal, Save | Live) else opponent(self.player)

    @property
    def hunter(self) -> int:
        return opponent(self.prey)

    @property
    def mover_is_in_a_hurry(self) -> bool:
        """Whether the player to move is the one who must get something done before the turns run out."""
        return self.position.to_move == (self.hunter if isinstance(self.goal, Save) else self.player)

    @property
    def need(self) -> int:
        """How many stones, marked or not, would be success for the hunter."""
        to_win = self.position.target - self.position.score[self.hunter - 1]
        return min(to_win, self.goal.stones) if isinstance(self.goal, Capture) and self.goal.stones else to_win

    @cached_property
    def stakes(self) -> tuple[MaskedBloom, ...]:
        """The marked blooms or, with none marked, the prey's blooms that are most worth attacking."""
        position, blooms = self.position, blooms_of(self.position, self.prey)
        if self.goal.marked:
            marks = self.board.mask(self.goal.marked)
            return tuple(bloom for bloom in blooms if bloom[0] & marks)
        doomed = haul(position, self.prey)
        if doomed.bit_count() >= self.need:
            return tuple(bloom for bloom in blooms if bloom[0] & doomed)
        by_worth = sorted(blooms, key=lambda bloom: -bloom[2] / (1 + liberties(position, bloom).bit_count()) ** 2)
        return tuple(by_worth[:_MOST_AT_STAKE])

    @cached_property
    def area(self) -> int:
        """The empty spaces that a person would look at first. They guide what is shown, never a proof."""
        position, empty, halo = self.position, empty_mask(self.position), 0
        for bloom in self.stakes:
            halo |= bloom[1]
        beside = [liberties(position, bloom) for bloom in blooms_of(position, self.hunter) if bloom[0] & halo]
        weak = [spaces for spaces in sorted(beside, key=int.bit_count) if spaces.bit_count() <= 3]
        own = sorted((liberties(position, bloom) for bloom in self.stakes), key=int.bit_count)
        rings = [*own, *weak, self.board.spread(halo & empty) & empty, self.board.spread(halo) & empty]
        if empty.bit_count() <= _WIDEST_AREA or not any(rings):
            rings.append(empty)
        return sum(list(dict.fromkeys(space for ring in rings for space in bits(ring)))[:_WIDEST_AREA])

    def after(self, turn: Turn) -> "Fight | bool":
        """The fight after `turn`, or whether `player` has met the goal if that settles it."""
        position = self.position.play(turn)
        left = goal_after_turn(self.position, self.goal, position, self.player)
        return left if isinstance(left, bool) else Fight(position, left, self.player)

    def within(self, turns: int) -> "Fight":
        return Fight(self.position, replace(self.goal, turns=turns), self.player)

    def passed(self) -> "Fight":
        """The fight if the mover could pass."""
        return Fight(replace(self.position, to_move=opponent(self.position.to_move)), self.goal, self.player)


def liberties(position: Position, bloom: MaskedBloom) -> int:
    return bloom[1] & empty_mask(position)


def haul(position: Position, player: int) -> int:
    """The most stones of `player` that one turn could capture."""
    return biggest_haul(blooms_of(position, player), empty_mask(position))


def grown(position: Position, player: int, stones: int) -> tuple[MaskedBloom, ...]:
    """The blooms of `player` that hold any of `stones`."""
    return tuple(bloom for bloom in blooms_of(position, player) if bloom[0] & stones)
