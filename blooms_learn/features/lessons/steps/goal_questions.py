"""Questions that the solver answers."""

from dataclasses import dataclass, replace
from typing import Self, TypeVar

from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.line import Line
from blooms_learn.engine.coach.natural import appeal, natural_turns
from blooms_learn.engine.coach.verdict import judge
from blooms_learn.engine.solver.goals import Goal, Save, Win, check_goal
from blooms_learn.engine.solver.solutions import first_solution, solutions
from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons.steps.step import Action, Press, Step
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, turn_in_words

CANNOT_BE_DONE = "It cannot be done"
YES, NO = "Yes", "No"

_Step = TypeVar("_Step", bound=Step)


def whole_blooms(position: Position, goal: Goal) -> Goal:
    """`goal` with every stone of each marked bloom marked, so that a notebook need name only one."""
    check_goal(position, goal)
    marked = tuple(dict.fromkeys(stone for space in goal.marked for stone in position.bloom(space)))
    return goal if isinstance(goal, Win) else replace(goal, marked=marked)


@dataclass(frozen=True, kw_only=True)
class Solve(Step):
    """Meet `goal`. The learner's way through it is a puzzle's, so the puzzle panel runs it."""

    shows_score = True

    goal: Goal

    def check(self) -> None:
        goal = self.goal
        if first_solution(self.position, goal) is None:
            raise BloomsError("no turn meets the goal")
        if goal.turns > 1 and not isinstance(goal, Save):
            quicker = first_solution(self.position, replace(goal, turns=goal.turns - 1))
            if quicker:
                raise BloomsError(f"the goal can be met in fewer turns, starting with {quicker}")


@dataclass(frozen=True, kw_only=True)
class TryTo(Step):
    """Meet the attempt's goal or, after a try that fails, say that it cannot be done."""

    takes_turns = shows_score = True

    attempt: Attempt

    @property
    def is_open(self) -> bool:
        return not self.done and self.attempt.state == "open"

    @property
    def choices(self) -> tuple[str, ...]:
        return (CANNOT_BE_DONE,) if self.attempt.state == "failed" and not self.done else ()

    def after(self, action: Action) -> Self:
        if isinstance(action, Turn):
            attempt = self.attempt.after(action)
            verdict, game = attempt.verdicts[-1], attempt.game
            lead = {"open": "good", "solved": "done!", "failed": "that fails", "unsettled": ""}[attempt.state]
            shown = _showing(self, game, attempt.goal, () if verdict.correct else verdict.spaces)
            return shown.told(verdict.correct, lead, verdict.reason, attempt=attempt, done=attempt.state == "solved")
        if first_solution(self.attempt.start, self.attempt.goal):
            return self.told(False, "it can be done, with a different turn")
        return self.told(True, "right", _none_works(self.attempt.start), done=True)

    def answer(self) -> Action:
        if self.choices:
            return Press(CANNOT_BE_DONE)
        return _best_try(self.position, self.attempt.remaining)[0]


@dataclass(frozen=True, kw_only=True)
class PredictGoal(Step):
    """Say whether the player to move at `start` can meet `goal`, and see the best try."""

    shows_score = True

    start: Position
    goal: Goal

    @property
    def choices(self) -> tuple[str, ...]:
        return YES, NO

    def after(self, action: Action) -> Self:
        turn, works = _best_try(self.start, self.goal)
        verdict = judge(self.start, self.goal, turn)
        right = action == Press(YES if works else NO)
        lead = f"{'right:' if right else 'in fact'} it {'can' if works else 'cannot'} be done"
        example = f"{'play' if works else 'suppose that you try'} {turn_in_words(turn)}"
        game = Game(self.start, filter(None, (turn, verdict.reply)))
        ending = "" if works else "every other turn fails too"
        return _showing(self, game, self.goal, ()).told(right, lead, example, verdict.reason, ending, done=right)

    def answer(self) -> Press:
        return Press(YES if first_solution(self.start, self.goal) else NO)


def _best_try(position: Position, goal: Goal) -> tuple[Turn, bool]:
    """The most natural turn that meets `goal`, or else the most tempting one; and which of these it is."""
    fight = Fight(position, goal, position.to_move)
    if answers := solutions(position, goal):
        return max(answers, key=lambda turn: appeal(fight, turn)), True
    return natural_turns(fight)[0], False


def _none_works(position: Position) -> str:
    return f"you had {len(position.turns()):,} turns to choose from, and the engine has proved that none of them works"


def _showing(step: _Step, game: Game, goal: Goal, area: tuple[str, ...]) -> _Step:
    signs = {"marked": Line(game, goal).marks, "area": area}
    return replace(step, position=game.position, previous=game.positions[-2], signs=signs)
