"""A lesson's step as a teacher tells it, a click at a time: its teaching, its question, its answer, its explanation."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from blooms_learn.engine.coach.narration import Seats, turn_told
from blooms_learn.engine.coach.verdict import Line
from blooms_learn.engine.solver.goals import Best
from blooms_learn.errors import BloomsError
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.sources import course_step
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.features.lessons.steps.play_on import PlayOn
from blooms_learn.features.lessons.steps.step import Press, Step
from blooms_learn.language import joined, tr
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import sentence
from blooms_learn.ui.activity import View, Words
from blooms_learn.ui.voice import TONES

_TURNS_OF_A_PLAN = 3  # beyond these, the line after an estimate is little more than a guess
_ANSWER, _A_TRY = tr("Answer: {answer}"), tr("A try: {answer}")
_ONE_WAY, _A_GOOD_TURN = tr("One way: {answer}"), tr("A good turn: {answer}")


@dataclass(frozen=True)
class Click:
    """What one click leaves on the screen: the board, the lesson's `words`, and what the engine has `said`."""

    view: View
    words: str
    said: Words = field(default_factory=Words)


def told_step(slide: Slide) -> Step | None:
    """The step that the slide was made from, unless the teacher has changed its board, its goal or its words."""
    step, start = course_step(slide.lesson, slide.lesson_step), slide.steps[0]
    own = start.position, start.goal, start.comment
    return step if step and (step.position, getattr(step, "goal", None), step.question) == own else None


def question_with_choices(question: str, labels: list[str]) -> str:
    """A row of numbers needs no list."""
    return joined("\n\N{BULLET} ", [question, *(() if all(map(str.isdigit, labels)) else labels)])


def before_the_answer(step: Step) -> tuple[Click, ...]:
    asked = question_with_choices(step.question, list(step.choices.values()))
    advice = Words(tr("Here, let the class play both sides. Then go on.") if isinstance(step, PlayOn) else "")
    question = Click(step.view, asked, advice)
    is_only_a_heading = "\n" not in step.teaching and not step.teaching.endswith((".", "?", "!"))
    if is_only_a_heading:
        return (replace(question, words=joined("\n", [step.teaching, asked]).strip()),)
    return Click(step.view, step.teaching), question


def from_the_answer(step: Step) -> tuple[Click, ...]:
    """May be slow. A game has no answer, and a board that is only looked at has no explanation either."""
    try:
        clicks = [] if isinstance(step, PlayOn) else list(_solved(step) if isinstance(step, Solve) else _answered(step))
    except BloomsError as refusal:
        clicks = [Click(step.view, step.question, Words(sentence(str(refusal)), "unsettled"))]
    if step.then:
        clicks.append(Click(clicks[-1].view if clicks else step.view, step.then))
    return tuple(clicks)


def _answered(step: Step) -> Iterator[Click]:
    """As a learner who is always right. Things to be picked out are shown all at once."""
    while not step.done and (action := step.answer()):
        label = step.choices[action.choice] if isinstance(action, Press) else ""
        label, kind = (turn_in_words(action), _ONE_WAY) if isinstance(action, Turn) else (label, _ANSWER)
        step = step.after(action)
        chosen = label and "\n\n" + (_A_TRY if step.correct is False else kind).format(answer=label)
        if step.done or not step.takes_touches:
            tone = "plain" if step.correct is None else TONES[step.correct]
            yield Click(step.view, step.question + chosen, Words(step.remark, tone, step.why))


def _solved(step: Solve) -> Iterator[Click]:
    start, is_estimate = step.position, isinstance(step.goal, Best)
    if not (turn := Line(Game(start), step.goal).answer()):
        raise BloomsError(tr("no turn meets the goal"))
    verdict = Line(Game(start, [turn]), step.goal).verdict()
    turns = (turn, *verdict.line)[: _TURNS_OF_A_PLAN if is_estimate else None]
    words = step.question + "\n\n" + (_A_GOOD_TURN if is_estimate else _ANSWER).format(answer=turn_in_words(turn))
    said = Words(verdict.headline, TONES[verdict.correct], verdict.why)
    for played in range(1, len(turns) + 1):
        game = Game(start, turns[:played])
        if played > 1:
            said = Words(turn_told(game, played, Seats(start.to_move)), "plain")
        yield Click(View.of(game, marked=Line(game, step.goal).marks, in_play=False), words, said)


def with_sides_named(view: View, step: Step) -> View:
    """A lesson calls the first to play "you", and so must the scoring track."""
    return replace(view, signs={**view.signs, "names": Seats(step.position.to_move).names})
