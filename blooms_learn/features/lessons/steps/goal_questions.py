"""Questions that the solver answers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from blooms_learn.engine.answers import first_solution, solutions
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.engine.coach.natural import appeal, natural_turns
from blooms_learn.engine.coach.verdict import Line, judge
from blooms_learn.engine.solver.goals import Best, Goal, Kill, Unlimited, Win, check_goal, score_matters
from blooms_learn.engine.solver.solutions import quicker_answer
from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons.steps.judged import IMPOSSIBLE, Judged, judged_impossible, judged_try, numbered
from blooms_learn.features.lessons.steps.step import Action, Press, Step
from blooms_learn.language import figure, tr, tr_in
from blooms_learn.puzzles.attempt import Attempt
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
    goal: Goal

    @property
    def shows_score(self) -> bool:  # type: ignore[override]
        return score_matters(self.position, self.goal)

    @classmethod
    def of(cls, position: Position, goal: Goal, ask: str) -> Self:
        goal = whole_blooms(position, goal)
        return cls(ask, position, goal=goal, signs={"marked": goal.marked, "names": Seats(position.to_move).names})

    def _showing(self, game: Game, **signs: object) -> Self:
        signs |= {"marked": Line(game, self.goal).marks, "names": Seats(game.start.to_move).names}
        return replace(self, position=game.position, previous=game.positions[-2], signs=signs)


class Aimed(Step):
    """A whole answer is a first turn towards the `aim`, or to say that there is none."""

    is_answered_by_a_turn = True
    goal: Goal

    @property
    def aim(self) -> Goal:
        return self.goal

    @property
    def offered(self) -> dict[str, str]:
        """Any goal may be impossible, so that gives nothing away."""
        return numbered([] if isinstance(self.aim, Best) else [IMPOSSIBLE])

    def judged(self, answer: str) -> Judged:
        if answer in self.offered:
            return judged_impossible(self.position, self.aim)
        return judged_try(Line(Game(self.position, [answer]), self.aim))

    def whole_answer(self) -> str:
        return str(Line(Game(self.position), self.aim).answer() or "#1")


class Solve(Aimed, GoalStep):
    """Meet `goal`, as in a puzzle."""

    def check(self) -> None:
        if first_solution(self.position, self.goal) is None:
            raise BloomsError("no turn meets the goal")
        if quicker := quicker_answer(self.position, self.goal):
            raise BloomsError(f"the goal can be met in fewer turns, starting with {quicker}")


@dataclass(frozen=True, kw_only=True)
class TryTo(Aimed, GoalStep):
    """Meet `goal` or, after a try that fails, say that it cannot be done."""

    takes_turns = True

    tried: Attempt | None = None
    start: Position | None = None  # once the attack has gone on from it

    @property
    def attempt(self) -> Attempt:
        return self.tried or Attempt(self.position, self.goal)

    @property
    def is_open(self) -> bool:
        return self.attempt.state == "open"

    @property
    def choices(self) -> Mapping[Any, str]:
        if self.attempt.state != "failed" or self.done:
            return {}
        # A siege has no limit of turns, so the attacker may keep at it until the stones are alive.
        goes_on = isinstance(self.goal, Kill) and Line(self.attempt.game, self.goal).outcome is None
        goes_on = goes_on and self.position.to_move == self.attempt.start.to_move and not self.position.winner
        return {"give_up": IMPOSSIBLE} | ({"go_on": tr("Keep attacking")} if goes_on else {})

    def after(self, action: Turn | Press) -> Self:
        if isinstance(action, Turn):
            attempt = self.attempt.after(action)
            verdict = attempt.verdicts[-1]
            shown = self._showing(attempt.game, area=() if verdict.correct else verdict.spaces)
            return shown.told(
                verdict.correct, verdict.headline, why=verdict.why, tried=attempt, done=attempt.state == "solved"
            )
        if action.choice == "go_on":
            afresh = Attempt(self.position, Line(self.attempt.game, self.attempt.goal).remaining)
            return self.told(None, tr("your turn"), tried=afresh, start=self.start or self.attempt.start)
        if first_solution(start := self.start or self.attempt.start, self.goal):
            return self.told(False, tr("it can be done, with a different turn"))
        choice = tr("you had {number} turns to choose from", number=figure(len(start.turns())))
        proof = tr("the engine has proved that no turn works")
        return self.told(True, tr_in("verdict", "right"), proof, why=choice, done=True)

    def answer(self) -> Action:
        return Press("give_up") if self.choices else best_try(self.position, self.attempt.remaining)[0]


@dataclass(frozen=True, kw_only=True)
class PredictGoal(GoalStep):
    """Say whether the player to move can meet `goal`, and see the best try."""

    choices: ClassVar = {True: tr("Yes"), False: tr("No")}

    start: Position | None = None  # once the board has moved on from it

    def after(self, action: Press) -> Self:
        start = self.start or self.position
        turn, works = best_try(start, self.goal)
        verdict, right = judge(start, self.goal, turn), action == Press(works)
        shown = self._showing(Game(start, filter(None, (turn, verdict.reply))))
        if works:
            lead = tr("right: it can be done") if right else tr("in fact it can be done")
            board, example = tr("the board shows how one way starts"), tr("play {turn}")
        else:
            lead = tr("right: it cannot be done") if right else tr("in fact it cannot be done")
            board, example = tr("the board shows a try that fails"), tr("suppose that you try {turn}")
        why = (
            example.format(turn=turn_in_words(turn)),
            verdict.reason,
            "" if works else tr("every other turn fails too"),
        )
        return shown.told(right, lead, board, why=why, start=start, done=right)

    def answer(self) -> Press:
        return Press(first_solution(self.start or self.position, self.goal) is not None)


def best_try(position: Position, goal: Goal) -> tuple[Turn, bool]:
    """The most natural turn that meets `goal`, or else the most tempting one; and which of these it is."""
    fight = Fight(position, goal, position.to_move)
    if isinstance(goal, Best | Unlimited) and (answer := Line(Game(position), goal).answer()):
        return answer, True
    if answers := solutions(position, goal):
        return max(answers, key=lambda turn: appeal(fight, turn)), True
    return natural_turns(fight)[0], False
