"""One turn under examination: what the solver can prove about it, and what the computer thinks of it."""

from collections.abc import Callable
from functools import cached_property
from math import asin, sqrt
from typing import TypeVar

from blooms_learn.engine.answers import is_accepted, meets_goal, solutions
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.best_play import forced_line
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.remarks import Bloom
from blooms_learn.engine.player.analysis import Analysis, analyse
from blooms_learn.engine.player.doom import doom_along
from blooms_learn.engine.solver.goals import Better, Capture, Goal, Win, transformed_goal
from blooms_learn.rules.colours import opponent, owner
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, captured_stones, stones_to_win, without_race
from blooms_learn.rules.symmetry import Symmetry, standard_view
from blooms_learn.rules.turn import Turn

_Answer = TypeVar("_Answer")

_WORK_PER_TURN, _WORK_PER_QUESTION = 60_000, 15_000  # the first is about half a second


class Prover:
    """Asks the solver, within an allowance of work and not of time, so that the answers are the same on any machine.

    It asks in the standard view, where the same question takes the same work. A question that is not settled gets None.
    """

    def __init__(self) -> None:
        self.work_left = _WORK_PER_TURN

    def meets(self, position: Position, goal: Goal, turn: Turn) -> bool | None:
        view = standard_view(position, turn, goal.marked)
        seen, seen_turn = _seen_in(view, position, goal), view.turn(turn, position.size)
        return self._ask(lambda budget: meets_goal(*seen, seen_turn, budget))

    def can_meet(self, position: Position, goal: Goal) -> bool | None:
        seen = _seen_in(standard_view(position, marked=goal.marked), position, goal)
        return self._ask(lambda budget: bool(solutions(*seen, budget, limit=1)))

    def capture_line(self, game: Game, bloom: Bloom, hunter: int) -> Game | None:
        """`game`, which is one turn long, as it goes on when `bloom` is captured by force within two turns."""
        size, view = game.start.size, standard_view(game.start, game.turns[0], bloom)
        start, hunt = _seen_in(view, game.start, Capture(bloom, turns=2))
        first, is_hunter = view.turn(game.turns[0], size), hunter == game.start.to_move
        fight = Fight(start, hunt, 1).after(first) if is_hunter else Fight(start.play(first), hunt, 2)
        line = None if isinstance(fight, bool) else self._ask(lambda budget: forced_line(fight, budget))
        return Game(game.start, (game.turns[0], *view.inverse().turns(line, size))) if line else None

    def _ask(self, search: Callable[[Budget], _Answer]) -> _Answer | None:
        budget = Budget(work=max(0, min(self.work_left, _WORK_PER_QUESTION)))
        try:
            return search(budget)
        except Undecided:
            return None
        finally:
            self.work_left -= budget.spent


def _seen_in(view: Symmetry, position: Position, goal: Goal) -> tuple[Position, Goal]:
    return view.position(position), transformed_goal(goal, view, position.size)


def blooms_in_order(position: Position, turn: Turn | None = None) -> list[Bloom]:
    """Largest first, and in the same order in every view."""
    view, size = standard_view(position, turn), position.size
    return sorted(position.blooms, key=lambda bloom: (-len(bloom), min(view.space(at, size) for at in bloom)))


class PlayedTurn:
    """The `turn` that was played in the position `before`. It is analysed when that is first needed."""

    def __init__(self, before: Position, turn: Turn, analyser: Callable[[Position], Analysis] | None = None) -> None:
        self.before, self.turn, self.after, self._analyser = before, turn, before.play(turn), analyser
        self.player, self.prover = before.to_move, Prover()
        self.without_race = without_race(before)
        self.captured = captured_stones(before, self.after)
        self.stones_to_lose = stones_to_win(before, opponent(self.player))  # before the game is lost
        self._dooms: dict[Turn, dict[str, float]] = {}

    @cached_property
    def analysis(self) -> Analysis:
        return (self._analyser or analyse)(self.before)

    @property
    def cost(self) -> float:
        return self.analysis.cost(self.turn)

    @property
    def points_lost(self) -> float:
        return self.analysis.points_lost(self.turn)

    @property
    def best(self) -> Turn:
        return self.analysis.turns[0].turn

    @cached_property
    def better_turns(self) -> list[Turn]:
        """The engine's favourites that win back most of the cost, best first."""
        others = (each.turn for each in self.analysis.turns if each.turn != self.turn)
        retry = Better((), self.cost, self.points_lost)
        near = (turn for turn in others if self.analysis.cost(turn) <= self.cost / 3 + 0.005)
        return [turn for turn in near if is_accepted(self.analysis, retry, turn)]

    def gain(self, turn: Turn) -> float:
        """How much better `turn` is, stretched towards the ends: from 3% to 9% counts like 50% to 63%."""
        played, other = (asin(sqrt(self.analysis.rated(each).chance)) for each in (self.turn, turn))
        return other - played

    def doom(self, turn: Turn, bloom: Bloom) -> float:
        """The chance that a bloom is captured, by `turn` or by the play after it."""
        if turn not in self._dooms:
            self._dooms[turn] = doom_along(Game(self.before.play(turn), self.analysis.rated(turn).line))
        return self._dooms[turn].get(bloom[0], 1.0)

    @cached_property
    def blooms(self) -> list[Bloom]:
        return blooms_in_order(self.before, self.turn)

    @cached_property
    def own_blooms(self) -> list[Bloom]:
        stones = self.before.stones
        return [bloom for bloom in self.blooms if owner(stones[bloom[0]]) == self.player]

    @cached_property
    def enemy_blooms(self) -> list[Bloom]:
        return [bloom for bloom in self.blooms if bloom not in self.own_blooms]

    def fails(self, goal: Goal) -> bool:
        """Whether the turn played is proven not to meet `goal`."""
        return all(self.prover.meets(position, goal, self.turn) is False for position in self._settings(goal))

    def meets(self, goal: Goal) -> bool:
        return self.succeeds(goal, self.turn)

    def succeeds(self, goal: Goal, turn: Turn) -> bool:
        """Whether `turn` is proven to meet `goal`."""
        return all(self.prover.meets(position, goal, turn) for position in self._settings(goal))

    def better_for(self, *goals: Goal) -> Turn | None:
        """One of the `better_turns` that is proven to meet the first goal, and is not known to fail the others."""
        if not self.prover.can_meet(self.before, goals[0]):
            return None
        for turn in self.better_turns:
            others = (self.prover.meets(self.before, goal, turn) for goal in goals[1:])
            if self.succeeds(goals[0], turn) and False not in others:
                return turn
        return None

    def _settings(self, goal: Goal) -> list[Position]:
        """Reaching the target meets any goal, so a claim about stones must also hold with the target out of reach."""
        return [self.before] if isinstance(goal, Win) else [self.before, self.without_race]
