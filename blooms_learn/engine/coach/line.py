"""The one judge of a line of turns: for a puzzle, for exploring it, for the projector and for marking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.best_play import plainest_success
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.verdict import Verdict, judge
from blooms_learn.engine.solver.goals import Goal, goal_after_turn
from blooms_learn.engine.solver.solutions import USUAL_SECONDS, meets_goal
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

AttemptState = Literal["open", "solved", "failed", "unsettled"]


@dataclass(frozen=True)
class Line:
    """The turns of `game`, held against a `goal` that was set for the first to play. Its methods may be slow."""

    game: Game
    goal: Goal

    @cached_property
    def _left(self) -> list[Goal | bool]:
        """What is left of the goal at the start and after each turn, as far as the turn that settles it."""
        left: list[Goal | bool] = [self.goal]
        for before, after in pairwise(self.game.positions):
            if not isinstance(left[-1], bool):
                left.append(goal_after_turn(before, left[-1], after, self.game.start.to_move))
        return left

    @property
    def outcome(self) -> bool | None:
        """Whether the turns have met the goal or missed it; None while it is open."""
        return self._left[-1] if isinstance(self._left[-1], bool) else None

    @property
    def has_run_on(self) -> bool:
        """Whether the goal was settled before the last turn."""
        return len(self._left) <= len(self.game.turns)

    @property
    def ends_with_a_try(self) -> bool:
        """Whether the last turn was by the goal's owner."""
        return len(self.game.turns) % 2 == 1

    @property
    def remaining(self) -> Goal:
        """What the owner has still to do, or had at their last turn."""
        return next(goal for goal in reversed(self._left[::2]) if not isinstance(goal, bool))

    @property
    def marks(self) -> tuple[str, ...]:
        return standing_marks(self.game.positions, self.goal.marked)

    def verdict(self) -> Verdict:
        """On the last turn, which was the owner's."""
        return judge(self.game.positions[-2], self.remaining, self.game.turns[-1])

    def answer(self) -> Turn | None:
        """For the owner, who is to move: the plainest turn that meets the goal. Raises `Undecided`."""
        position = self.game.position
        return plainest_success(Fight(position, self.remaining, position.to_move), Budget(USUAL_SECONDS))

    def state(self) -> tuple[AttemptState, int]:
        """How the owner has done, and after how many turns that was decided.

        Each of the owner's turns must work against every defence, so a weak reply in the line gains nothing.
        """
        game = self.game
        for played, goal in list(enumerate(self._left))[: len(game.turns) : 2]:
            if isinstance(goal, bool):
                break
            try:
                if not meets_goal(game.positions[played], goal, game.turns[played]):
                    return "failed", played + 1
            except Undecided:
                return "unsettled", played + 1
            if goal.turns == 1:  # a right last turn leaves nothing to do, even where a reply may follow it
                return "solved", played + 1
        return "solved" if self.outcome else "open", len(game.turns)


def standing_marks(positions: Sequence[Position], marked: Iterable[str]) -> tuple[str, ...]:
    """The marked stones that have never left the board; another stone may be where one of them was."""
    boards = [position.stones for position in positions]
    return tuple(space for space in marked if all(space in stones for stones in boards))
