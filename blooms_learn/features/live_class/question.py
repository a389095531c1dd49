"""What the whole class is asked, and what has been made of each answer."""

from contextlib import suppress
from dataclasses import dataclass, field

from blooms_learn import host
from blooms_learn.engine.solver.goals import Best, Goal, task_sentences
from blooms_learn.errors import BloomsError
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.sources import course_step
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.features.lessons.steps.judged import Judged
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.language import joined, tr
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import listed, sentence
from blooms_learn.ui.activity import View


@dataclass(frozen=True)
class Question:
    """A step of the `lesson` with that name, or else a goal or a vote."""

    step: Step
    lesson: str = ""
    known: dict[str, Judged] = field(default_factory=dict, compare=False)

    @staticmethod
    def about(position: Position, goal: Goal) -> "Question":
        return Question(Solve.of(position, goal, task_sentences(position, goal)))

    @staticmethod
    def on(slide: Slide) -> "Question":
        """The lesson's question that the slide was made from; or its goal; or, with none, the best turn."""
        with suppress(BloomsError):  # the slide may be from no lesson, or from an earlier course
            step = (question := Question.in_lesson(slide.lesson, slide.lesson_step)).step
            is_unchanged = (step.position, getattr(step, "goal", None)) == (slide.position, slide.step.goal)
            if is_unchanged and step.can_be_asked:
                return question
        line = slide.question()
        is_open = line and not line.ends_with_a_try and line.outcome is None
        return Question.about(slide.position, line.remaining if line and is_open else Best())

    @staticmethod
    def in_lesson(name: str, step_id: str) -> "Question":
        if step := course_step(name, step_id):
            return Question(step, name)
        raise BloomsError(tr("this question is no longer in its lesson"))

    @property
    def goal(self) -> Goal | None:
        return self.step.aim

    @property
    def words(self) -> str:
        takes_longer = bool(self.goal and self.goal.turns > 1)
        return joined(" ", [self.step.question, tr("Play only your first turn.") * takes_longer])

    @property
    def takes_turns(self) -> bool:
        return self.step.is_answered_by_a_turn

    @property
    def choices(self) -> dict[str, str]:
        return self.step.offered

    @property
    def view(self) -> View:
        return self.step.view

    def in_words(self, answer: str) -> str:
        if answer in self.choices:
            return self.choices[answer]
        return turn_in_words(Turn.parse(answer)) if self.takes_turns else listed(answer.split())

    def judged(self, answer: str) -> Judged:
        """Slow, unless it is `known`. With no answer, it is the engine's own."""
        if answer not in self.known:
            try:
                self.known[answer] = host.apart(_judged, self.step, answer)()
            except BloomsError as refusal:
                label = self.in_words(answer) if answer else tr("No answer")
                self.known[answer] = Judged(label, None, sentence(str(refusal)))
        return self.known[answer]


def _judged(step: Step, answer: str) -> Judged:
    return step.judged(answer or step.whole_answer())
