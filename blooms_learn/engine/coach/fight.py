"""A position seen through a goal: who attacks, which stones are at stake, and where a person would look."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import or_

from blooms_learn.engine.blooms import MaskedBloom, biggest_haul, blooms_of
from blooms_learn.engine.life.living import eyes_of, living_stones
from blooms_learn.engine.solver.goals import Best, Capture, Goal, Live, Save, Survive, goal_after_turn, with_turns
from blooms_learn.rules.colours import opponent, owner
from blooms_learn.rules.grid import Grid, bits, grid
from blooms_learn.rules.position import Position, captured_mask, empty_mask, stones_to_win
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
    def marks(self) -> int:
        return self.board.mask(self.goal.marked)

    @property
    def prey(self) -> int:
        """The player whose stones are at stake."""
        if isinstance(self.goal, Best) and self.goal.marked:
            return owner(self.position.stones[self.goal.marked[0]])
        return self.player if isinstance(self.goal, Save | Live | Survive) else opponent(self.player)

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
        to_win = stones_to_win(self.position, self.hunter)
        return min(to_win, self.goal.stones) if isinstance(self.goal, Capture) and self.goal.stones else to_win

    @cached_property
    def stakes(self) -> tuple[MaskedBloom, ...]:
        """The marked blooms or, with none marked, the prey's blooms that are most worth attacking."""
        position, blooms = self.position, blooms_of(self.position, self.prey)
        if self.goal.marked:
            return grown(position, self.prey, self.marks)
        doomed = haul(position, self.prey)
        if doomed.bit_count() >= self.need:
            return grown(position, self.prey, doomed)
        by_worth = sorted(blooms, key=lambda bloom: -bloom[2] / (1 + liberties(position, bloom).bit_count()) ** 2)
        return tuple(by_worth[:_MOST_AT_STAKE])

    @cached_property
    def halo(self) -> int:
        """Every space beside a bloom at stake."""
        return reduce(or_, (halo for _, halo, _ in self.stakes), 0)

    @cached_property
    def area(self) -> int:
        """The empty spaces that a person would look at first. They guide what is shown, never a proof."""
        position, empty, halo = self.position, empty_mask(self.position), self.halo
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
        return Fight(self.position, with_turns(self.goal, turns), self.player)

    def passed(self) -> "Fight":
        """The fight if the mover could pass."""
        return Fight(replace(self.position, to_move=opponent(self.position.to_move)), self.goal, self.player)

    def liberties_left(self, bloom: MaskedBloom, after: Position) -> int:
        """The liberties in `after` of what one of the prey's blooms has grown into."""
        return liberties(after, grown(after, self.prey, bloom[0])[0])

    def weakest(self, after: Position) -> MaskedBloom:
        """The bloom at stake that has the fewest liberties in `after`, where all of them still stand."""
        return min(self.stakes, key=lambda bloom: self.liberties_left(bloom, after).bit_count())

    def helped(self, after: Position) -> MaskedBloom | None:
        """The bloom at stake that was shortest of liberties, among those that the prey's turn extended or freed."""
        captured, now = captured_mask(self.position, after), blooms_of(after, self.prey)
        changed = [bloom for bloom in self.stakes if bloom not in now or bloom[1] & captured]
        return min(changed, key=lambda bloom: liberties(self.position, bloom).bit_count(), default=None)

    def eyes_if_alive(self, after: Position) -> tuple[str, ...]:
        """The spaces in the marked blooms' eyes, if every one of those blooms is proven alive in `after`."""
        marked = self.goal.marked
        if not (marked and living_stones(after, self.prey).issuperset(marked)):
            return ()
        return self.board.names(self.board.mask(at for mark in marked for eye in eyes_of(after, mark) for at in eye))

    def poorest_in_eyes(self, after: Position) -> int:
        """The stones of the marked bloom with the fewest eyes in `after`."""
        return min((stones for stones, _, _ in self.stakes), key=lambda stones: len(eyes_round(after, stones)))


def space_of(position: Position, stones: int) -> str:
    """One of `stones`, to name them by."""
    return grid(position.size).name_of[stones & -stones]


def eyes_round(position: Position, stones: int) -> tuple[tuple[str, ...], ...]:
    return eyes_of(position, space_of(position, stones))


def liberties(position: Position, bloom: MaskedBloom) -> int:
    return bloom[1] & empty_mask(position)


def haul(position: Position, player: int) -> int:
    """The most stones of `player` that one turn could capture."""
    return biggest_haul(blooms_of(position, player), empty_mask(position))


def grown(position: Position, player: int, stones: int) -> tuple[MaskedBloom, ...]:
    """The blooms of `player` that hold any of `stones`."""
    return tuple(bloom for bloom in blooms_of(position, player) if bloom[0] & stones)
