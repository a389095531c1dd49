"""One turn under examination: what the solver can prove about it, and what the computer thinks of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from math import asin, sqrt
from typing import TypeVar

from blooms_learn.engine.blooms import blooms_of
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.player.judgement import best_turns, winning_chances
from blooms_learn.engine.solver.goals import Goal, Win
from blooms_learn.engine.solver.solutions import meets_goal, solutions
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, captured_stones, stones_to_win
from blooms_learn.rules.turn import Turn

Bloom = tuple[str, ...]
_Answer = TypeVar("_Answer")

_WORK_PER_QUESTION = 25_000
_FAVOURITES = 6
_ANSWERS_COMPARED = 12
_OUT_OF_REACH = 1_000


def chances_gained(before: float, after: float) -> float:
    """The difference near an even game, but stretched towards the ends: from 3% to 9% counts like 50% to 63%."""
    return asin(sqrt(after)) - asin(sqrt(before))


class Prover:
    """Asks the solver, within an allowance of work and not of time, so that the answers are the same on any machine.

    A question that is not settled gets None.
    """

    def __init__(self, work: int = 0) -> None:
        self.work_left = work

    def meets(self, position: Position, goal: Goal, turn: Turn) -> bool | None:
        return self._ask(lambda budget: meets_goal(position, goal, turn, budget))

    def answers(self, position: Position, goal: Goal, limit: int = 1) -> list[Turn] | None:
        return self._ask(lambda budget: solutions(position, goal, budget, limit))

    def _ask(self, search: Callable[[Budget], _Answer]) -> _Answer | None:
        budget = Budget(work=max(0, min(self.work_left, _WORK_PER_QUESTION)))
        try:
            return search(budget)
        except Undecided:
            return None
        finally:
            self.work_left -= budget.spent


class PlayedTurn:
    """The `turn` that was played in the position `before`."""

    def __init__(self, before: Position, turn: Turn, prover: Prover) -> None:
        self.before, self.turn, self.after, self.prover = before, turn, before.play(turn), prover
        self.player = before.to_move
        self.without_race = replace(before, target=before.target + _OUT_OF_REACH)
        self.captured = captured_stones(before, self.after)
        self.stones_to_lose = stones_to_win(before, opponent(self.player))  # before the game is lost
        self._chances: dict[Turn, float] = {}

    def chance_after(self, turn: Turn) -> float:
        """The mover's estimated chance of winning after `turn`."""
        if turn not in self._chances:
            first_players = winning_chances(self.before.play(turn))
            self._chances[turn] = first_players if self.player == 1 else 1 - first_players
        return self._chances[turn]

    def gain(self, turn: Turn) -> float:
        """How much better than the turn played `turn` is estimated to be."""
        return chances_gained(self.chance_after(self.turn), self.chance_after(turn))

    @cached_property
    def favourites(self) -> list[Turn]:
        """The computer's best turns, best first."""
        return [turn for turn, _ in best_turns(self.before, _FAVOURITES)]

    def blooms(self, player: int) -> list[Bloom]:
        """Largest first."""
        found = (grid(self.before.size).names(bloom) for bloom, _, _ in blooms_of(self.before, player))
        return sorted(found, key=len, reverse=True)

    def fails(self, goal: Goal) -> bool:
        """Whether the turn played is proven not to meet `goal`."""
        return all(self.prover.meets(position, goal, self.turn) is False for position in self._settings(goal))

    def succeeds(self, goal: Goal, turn: Turn) -> bool:
        """Whether `turn` is proven to meet `goal`."""
        return all(self.prover.meets(position, goal, turn) for position in self._settings(goal))

    def better_turns(self, goal: Goal) -> Iterator[Turn]:
        """Turns that are proven to meet `goal`, the most promising first."""
        if not self.prover.answers(self.before, goal):
            return
        yield from (turn for turn in self.favourites if self.succeeds(goal, turn))
        others = self.prover.answers(self.before, goal, _ANSWERS_COMPARED) or self.prover.answers(self.before, goal)
        rest = [turn for turn in others or [] if turn not in self.favourites]
        yield from (turn for turn in sorted(rest, key=self.chance_after, reverse=True) if self.succeeds(goal, turn))

    def _settings(self, goal: Goal) -> list[Position]:
        """Reaching the target meets any goal, so a claim about stones must also hold with the target out of reach."""
        return [self.before] if isinstance(goal, Win) else [self.before, self.without_race]
