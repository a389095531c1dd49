"""A position and a goal with all their solutions: what themes and difficulty are read from."""

from collections.abc import Sequence
from functools import cached_property

from blooms_learn.engine.blooms import blooms_of
from blooms_learn.engine.solver.goals import Capture, Goal, Unlimited, goal_after_turn
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, captured_mask, empty_mask, player_masks, stone_masks
from blooms_learn.rules.turn import Turn


class Answer:
    """One solution and what it does, as masks: the spaces it has `placed` stones on, and those it has `captured`."""

    def __init__(self, before: Position, goal: Goal, turn: Turn) -> None:
        self.turn = turn
        self.after = before.play(turn)
        self.ends_it = isinstance(goal, Unlimited) and goal_after_turn(before, goal, self.after, before.to_move) is True
        self.placed = grid(before.size).mask(turn.spaces)
        self.captured = captured_mask(before, self.after)

    def weak(self, liberties: int) -> list[str]:
        """The spaces of those of its stones that are left with so many liberties, or fewer."""
        return [space for space in self.turn.spaces if len(self.after.liberties(space)) <= liberties]


class Solved:
    """With masks: the mover's `own` stones, the `enemy`'s, all `blooms`, and the whole of every `marked` one."""

    def __init__(self, position: Position, goal: Goal, solutions: Sequence[Turn]) -> None:
        self.position, self.goal, self.solutions = position, goal, solutions
        self.board = grid(position.size)
        self.empty = empty_mask(position)
        self.own = sum(player_masks(position, position.to_move))
        self.enemy = sum(stone_masks(position)) ^ self.own
        self.blooms = [bloom for player in (1, 2) for bloom, _, _ in blooms_of(position, player)]
        marks = self.board.mask(goal.marked)
        self.marked_blooms = [bloom for bloom in self.blooms if bloom & marks]
        self.marked = sum(self.marked_blooms)
        self.owners = self.own if self.marked & self.own else self.enemy  # of the marked stones
        self.liberties = self.board.spread(self.marked) & self.empty

    @cached_property
    def answers(self) -> list[Answer]:
        """The solutions, without those that only add a spare stone to a stone that is enough alone."""
        enough = {turn.stones[0] for turn in self.solutions if len(turn.stones) == 1}
        needed = [turn for turn in self.solutions if len(turn.stones) == 1 or enough.isdisjoint(turn.stones)]
        return [Answer(self.position, self.goal, turn) for turn in needed]

    @property
    def is_chase(self) -> bool:
        """Whether marked stones are to be captured, and their owner gets a turn to defend them."""
        return isinstance(self.goal, Capture) and bool(self.marked) and self.goal.turns > 1
