"""What the whole class is asked, and what the engine makes of each answer.

An answer is text: a turn, the spaces that were picked out, or "#" and the number of a choice.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce

from blooms_learn.course import course
from blooms_learn.engine.answers import first_solution
from blooms_learn.engine.budget import Undecided
from blooms_learn.engine.coach.remarks import cost_in_words
from blooms_learn.engine.coach.verdict import Line
from blooms_learn.engine.player.analysis import analyse
from blooms_learn.engine.solver.goals import Best, Goal, task_sentences
from blooms_learn.errors import BloomsError
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.lessons.script import course_steps
from blooms_learn.features.lessons.steps.board_questions import Pick, Place
from blooms_learn.features.lessons.steps.costs import Trade
from blooms_learn.features.lessons.steps.goal_questions import Solve, TryTo
from blooms_learn.features.lessons.steps.step import Press, Step, Touch
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import listed, sentence
from blooms_learn.ui.activity import View

_IMPOSSIBLE = "It cannot be done"
_TURNS_OF_A_PLAN = 3  # beyond these, the line after an estimate is little more than a guess


@dataclass(frozen=True)
class Judged:
    """Answers with one `label` are one group. `views` show what comes of it, and `spaces` are where it played."""

    label: str
    correct: bool | None
    reason: str
    views: tuple[View, ...] = ()
    spaces: tuple[str, ...] = ()
    cost: str = ""


@dataclass(frozen=True)
class Question:
    """A step of the `lesson` with that name, or else a goal."""

    step: Step
    lesson: str = ""
    known: dict[str, Judged] = field(default_factory=dict, compare=False)

    @staticmethod
    def about(position: Position, goal: Goal) -> "Question":
        return Question(Solve.of(position, goal, task_sentences(position, goal)))

    @staticmethod
    def on(slide: Slide) -> "Question":
        """The lesson's question that the slide was made from; or its goal; or, with none, the best turn."""
        for lesson in (lesson for lesson in course() if lesson.title == slide.title):
            here = slide.position, slide.step.goal
            steps = [step for step in course_steps(lesson) if (step.position, getattr(step, "goal", None)) == here]
            for step in sorted(steps, key=lambda step: step.question != slide.step.comment)[:1]:
                if (question := Question(step, lesson.name)).takes_turns or question.choices or step.takes_touches:
                    return question
        line = slide.question()
        is_open = line and not line.ends_with_a_try and line.outcome is None
        return Question.about(slide.position, line.remaining if line and is_open else Best())

    @staticmethod
    def in_lesson(name: str, step_id: str) -> "Question":
        for step in (step for lesson in course() if lesson.name == name for step in course_steps(lesson)):
            if step.id == step_id:
                return Question(step, name)
        raise BloomsError("this question is no longer in its lesson")

    @property
    def goal(self) -> Goal | None:
        step = self.step
        return step.keep if isinstance(step, Trade) else step.goal if isinstance(step, Solve | TryTo) else None

    @property
    def words(self) -> str:
        return self.step.question + " Play only your first turn." * bool(self.goal and self.goal.turns > 1)

    @property
    def takes_turns(self) -> bool:
        return bool(self.goal) or isinstance(self.step, Place)

    @property
    def choices(self) -> dict[str, str]:
        """Each answer that can be pressed, with its label. Any goal may be impossible, so that gives nothing away."""
        labels = [_IMPOSSIBLE] * (not isinstance(self.goal, Best)) if self.goal else self.step.choices.values()
        return {f"#{number}": label for number, label in enumerate(labels, start=1)}

    @property
    def view(self) -> View:
        return _view_of(self.step)

    def judged(self, answer: str) -> Judged:
        """Slow, unless it is `known`. With no answer, it is the engine's own."""
        if answer not in self.known:
            try:
                self.known[answer] = self._judge(answer or self._right_answer())
            except BloomsError as refusal:
                self.known[answer] = Judged(answer or "No answer", None, sentence(str(refusal)))
        return self.known[answer]

    def _right_answer(self) -> str:
        step = self.step
        if self.goal and (turn := Line(Game(step.position), self.goal).answer()):
            return str(turn)
        if self.goal:
            return "#1"
        if isinstance(step, Pick):
            return " ".join(group[0] for group in step.subject.groups(step.position))
        right = step.answer()
        return list(self.choices)[list(step.choices).index(right.choice)] if isinstance(right, Press) else str(right)

    def _judge(self, answer: str) -> Judged:
        step = self.step
        if label := self.choices.get(answer):
            if self.goal:
                return _impossible(step.position, self.goal)
            return _reached(label, step.after(Press(list(step.choices)[list(self.choices).index(answer)])))
        if isinstance(step, Pick):
            return _picked(step, answer.split())
        game = Game(step.position, [answer])
        return (
            _tried(Line(game, self.goal)) if self.goal else _reached(answer, step.after(game.turns[0]), game.turns[0])
        )


def _view_of(step: Step) -> View:
    return View(step.position, step.previous, signs=step.signs)


def _reached(label: str, step: Step, turn: Turn | None = None) -> Judged:
    return Judged(label, step.correct, step.remark, (_view_of(step),), tuple(turn.spaces) if turn else ())


def _picked(step: Pick, spaces: Iterable[str]) -> Judged:
    """Any space of a thing stands for the whole of it, and the first slip decides."""
    groups = step.subject.groups(step.position)
    chosen = sorted({next((group[0] for group in groups if space in group), space) for space in spaces})
    touches = (Touch(space) for space in sorted(chosen, key=lambda at: not any(at in group for group in groups)))
    step = reduce(lambda now, touch: now if now.correct is False else now.after(touch), touches, step)
    if step.correct is None:
        step = step.told(False, f"that is not all: {step.subject.tally(step.position)}")
    return replace(_reached(listed(chosen), step), spaces=tuple(chosen))


def _impossible(position: Position, goal: Goal) -> Judged:
    try:
        turn = first_solution(position, goal)
    except Undecided as cause:
        return Judged(_IMPOSSIBLE, None, sentence(str(cause)))
    reason = f"It can be done, starting with {turn}." if turn else "The engine has proved that no turn works."
    return Judged(_IMPOSSIBLE, not turn, reason)


def _tried(line: Line) -> Judged:
    verdict, start, is_estimate = line.verdict(), line.game.start, isinstance(line.goal, Best)
    turns = (verdict.turn, *verdict.line)[: _TURNS_OF_A_PLAN if is_estimate else None]
    games = (Game(start, turns[:played]) for played in range(1, len(turns) + 1))
    views = tuple(View.of(game, marked=Line(game, line.goal).marks) for game in games)
    is_costed = is_estimate and verdict.correct is not None
    cost = f"costs {cost_in_words(analyse(start).cost(verdict.turn))}" if is_costed else ""
    return Judged(str(verdict.turn), verdict.correct, verdict.reason, views, tuple(verdict.turn.spaces), cost)
