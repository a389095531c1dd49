"""Questions that the solver answers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.natural import appeal, natural_turns
from blooms_learn.engine.coach.verdict import Line, judge
from blooms_learn.engine.solver.goals import Goal, Win, check_goal
from blooms_learn.engine.solver.solutions import first_solution, quicker_answer, solutions
from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons.steps.step import Action, Press, Step
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, turn_in_words


def whole_blooms(position: Position, goal: Goal) -> Goal:
    """`goal` with every stone of each marked bloom marked, so that a notebook need name only one."""
    check_goal(position, goal)
    marked = tuple(dict.fromkeys(stone for space in goal.marked for stone in position.bloom(space)))
    return goal if isinstance(goal, Win) else replace(goal, marked=marked)


@dataclass(frozen=True, kw_only=True)
class GoalStep(Step):
    shows_score = True
    goal: Goal

    @classmethod
    def of(cls, position: Position, goal: Goal, ask: str) -> Self:
        goal = whole_blooms(position, goal)
        return cls(question=ask, position=position, goal=goal, signs={"marked": goal.marked})


@dataclass(frozen=True, kw_only=True)
class Solve(GoalStep):
    """Meet `goal`, as in a puzzle."""

    def check(self) -> None:
        goal = self.goal
        if first_solution(self.position, goal) is None:
            raise BloomsError("no turn meets the goal")
        if quicker := quicker_answer(self.position, goal):
            raise BloomsError(f"the goal can be met in fewer turns, starting with {quicker}")


@dataclass(frozen=True, kw_only=True)
class TryTo(GoalStep):
    """Meet `goal` or, after a try that fails, say that it cannot be done."""

    def answer(self) -> Turn:
        return best_try(self.position, self.goal)[0]


@dataclass(frozen=True, kw_only=True)
class PredictGoal(GoalStep):
    """Say whether the player to move can meet `goal`, and see the best try."""

    start: Position | None = None  # once the board has moved on from it

    @property
    def choices(self) -> Mapping[Any, str]:
        return {True: "Yes", False: "No"}

    def after(self, action: Action) -> Self:
        start = self.start or self.position
        turn, works = best_try(start, self.goal)
        verdict, right = judge(start, self.goal, turn), action == Press(works)
        lead = f"{'right:' if right else 'in fact'} it {'can' if works else 'cannot'} be done"
        example = f"{'play' if works else 'suppose that you try'} {turn_in_words(turn)}"
        game = Game(start, filter(None, (turn, verdict.reply)))
        shown = replace(self, start=start, position=game.position, previous=game.positions[-2])
        ending, signs = "" if works else "every other turn fails too", {"marked": Line(game, self.goal).marks}
        return shown.told(right, lead, example, verdict.reason, ending, signs=signs, done=right)

    def answer(self) -> Press:
        return Press(first_solution(self.start or self.position, self.goal) is not None)


def best_try(position: Position, goal: Goal) -> tuple[Turn, bool]:
    """The most natural turn that meets `goal`, or else the most tempting one; and which of these it is."""
    fight = Fight(position, goal, position.to_move)
    if answers := solutions(position, goal):
        return max(answers, key=lambda turn: appeal(fight, turn)), True
    return natural_turns(fight)[0], False
