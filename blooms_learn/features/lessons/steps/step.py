"""One question of a lesson, and how far the learner has got with it."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, ClassVar, Self

from blooms_learn.drawing.scene import MARK_SHAPES, Scene, scene_of
from blooms_learn.engine.solver.goals import Goal
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.lessons.measurements import BarChart
from blooms_learn.features.lessons.steps.judged import Judged, numbered
from blooms_learn.language import joined, tr, tr_in
from blooms_learn.rules.grid import Grid
from blooms_learn.rules.position import Position, checked_position, legal_turn
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import listed, sentence
from blooms_learn.ui.activity import View


@dataclass(frozen=True)
class Touch:
    space: str


@dataclass(frozen=True)
class Press:
    choice: Any  # a key of the step's `choices`


@dataclass(frozen=True)
class GoTo:
    shown: int  # how many turns of a line of play are to be on the board


Action = Touch | Press | GoTo | Turn
_TASK_FIELDS = ("goal", "subject", "number", "space", "turn", "turns", "keep", "lose", "turns_shown")
YES, NO = tr_in("verdict", "yes"), tr_in("verdict", "no")


@dataclass(frozen=True)
class Step:
    """A board with words. Each kind of question is a subclass; this class alone asks nothing.

    A step is immutable: `after` gives the step that follows an action. Making one must prove nothing, since a whole
    lesson's steps are made while its page loads.
    """

    takes_touches: ClassVar[bool] = False
    takes_turns: ClassVar[bool] = False
    is_answered_by_a_turn: ClassVar[bool] = False  # whether one turn can be `judged`
    shows_score: ClassVar[bool] = False
    is_browsed: ClassVar[bool] = False  # whether its choices stay open once it is done, so that each can be tried

    question: str
    position: Position  # as the board shows it now
    _: KW_ONLY
    previous: Position | None = None  # a turn earlier, to show that turn and its captures
    signs: Mapping[str, Any] = field(default_factory=dict)  # more fields of the board's scene
    teaching: str = ""  # the notebook's words before it, for where its cells are not on the page
    then: str = ""  # the explanation, which waits until it is done
    remark: str = ""
    why: str = ""  # the rest of the remark, for whoever asks
    correct: bool | None = None  # what the remark says of the last action, if it judges it
    done: bool = False

    def __post_init__(self) -> None:
        checked_position(self.position)
        if not isinstance(self.question, str) or not self.question.strip():
            raise BloomsError(f"a step needs some words in quotation marks, not {quoted(self.question)}")

    @property
    def id(self) -> str:
        """What progress knows the step by: its kind, its board and its task, but neither its words nor its place."""
        task = [getattr(self, name, None) for name in _TASK_FIELDS]
        facts = repr([type(self).__name__, self.position, *filter(None, task)])
        return hashlib.sha256(facts.encode()).hexdigest()[:10]

    @property
    def is_open(self) -> bool:
        """Whether the step takes another action. One that is neither open nor done can only be started again."""
        return not self.done

    @property
    def choices(self) -> Mapping[Any, str]:
        """What can be pressed, each with its label."""
        return {}

    @property
    def is_measured(self) -> bool:
        """False while the games behind the step's chart are still to be played."""
        return True

    def measure(self, on_progress: Callable[[float], object]) -> None:
        pass

    def chart(self) -> BarChart | None:
        """To show once the learner has chosen."""
        return None

    def scene(self) -> Scene:
        """For a picture of the step."""
        scene = scene_of(self.position, self.previous, **self.signs)
        return scene if self.shows_score else scene.but(standing=None)

    def after(self, action: Any) -> Self:
        """Each kind of step names the actions that it takes. May be slow, unless the action is a touch."""
        return self

    def answer(self) -> Action | None:
        """A right action on an open step. May be slow."""
        return None

    def check(self) -> None:
        """Refuse, with the cause, a question that has no answer. May be slow."""
        self.answer()

    @property
    def aim(self) -> Goal | None:
        """What a turn is held against, if anything."""
        return None

    @property
    def offered(self) -> dict[str, str]:
        """Each whole answer that can be pressed, with its label."""
        return numbered(self.choices.values())

    @property
    def can_be_asked(self) -> bool:
        """Of a class, which gives one whole answer. A board to look at cannot, nor a game."""
        return self.is_answered_by_a_turn or bool(self.offered) or self.takes_touches

    @property
    def view(self) -> View:
        return View(self.position, self.previous, signs=self.signs)

    def judged(self, answer: str) -> Judged:
        """For a step that is asked once, and takes one whole answer. May be slow."""
        if label := self.offered.get(answer):
            return self.after(Press(dict(zip(self.offered, self.choices, strict=True))[answer])).as_judged(label)
        turn = legal_turn(self.position, answer)
        judged = self.after(turn).as_judged(turn_in_words(turn), turn.spaces)
        return replace(judged, turn=turn, hushed_why=judged.why)  # it tells only what that turn did

    def whole_answer(self) -> str:
        """One that is `judged` right. May be slow."""
        right, presses = self.answer(), zip(self.offered, map(Press, self.choices), strict=True)
        return next((text for text, press in presses if press == right), str(right))

    def as_judged(self, label: str, spaces: Iterable[str] = ()) -> Judged:
        return Judged(label, self.correct, self.remark, (self.view,), tuple(spaces), why=self.why)

    def told(self, correct: bool | None, *sentences: str, why: Iterable[str] | str = (), **changes: Any) -> Self:
        """The step with a new remark, of 16 words or so, and any other changes."""
        rest = _joined([why] if isinstance(why, str) else why)
        step = replace(self, correct=correct, remark=_joined(sentences), why=rest, **changes)
        return replace(step, signs={**step.signs, "in_play": step.takes_turns and step.is_open})


def _joined(sentences: Iterable[str]) -> str:
    return joined(" ", map(sentence, filter(None, sentences)))


class NumberStep(Step):
    """Press the number that `answer` gives."""

    least: ClassVar[int] = 0

    @property
    def choices(self) -> Mapping[Any, str]:
        """Up to a round number, so that the row's length does not give the answer away."""
        answer = self.answer()
        assert isinstance(answer, Press)
        return {number: str(number) for number in range(self.least, answer.choice // 6 * 6 + 7)}

    def which_way(self, number: int) -> str:
        """From a wrong `number` to the answer."""
        answer = self.answer()
        assert isinstance(answer, Press)
        return (tr("more than {number}") if number < answer.choice else tr("fewer than {number}")).format(number=number)


def drawn_signs(
    board: Grid,
    marked: Iterable[str] | str,
    marks: Mapping[str, str],
    labels: Mapping[str, str],
    arrows: Iterable[tuple[str, str]],
) -> dict[str, object]:
    """The fields of a scene for what a teacher has drawn, less those that are empty."""
    try:
        rings = marked.replace(",", " ").split() if isinstance(marked, str) else list(marked)
        shapes, texts, pairs = dict(marks), dict(labels), [(start, end) for start, end in arrows]
    except (TypeError, ValueError):
        example = 'marked=["c3"], marks={"c3": "circle"}, labels={"c3": "A"}, arrows=[("a1", "b2")]'
        raise BloomsError(f"write what is to be drawn like this: {example}") from None
    for shape in shapes.values():
        if shape not in MARK_SHAPES:
            raise BloomsError(f"a mark is a {listed(MARK_SHAPES, 'or')}, not {quoted(shape)}")
    for text in texts.values():
        if len(str(text)) > 3:
            raise BloomsError(f"a label has room for three characters, not {quoted(text)}")
    drawn = {
        "marked": [board.space(space) for space in rings],
        "marks": {board.space(space): shape for space, shape in shapes.items()},
        "labels": {board.space(space): str(text) for space, text in texts.items()},
        "arrows": [(board.space(start), board.space(end)) for start, end in pairs],
    }
    return {field: value for field, value in drawn.items() if value}
