"""One question of a lesson, and how far the learner has got with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from blooms_learn.errors import BloomsError
from blooms_learn.rules.position import Position, checked_position
from blooms_learn.rules.turn import Turn
from blooms_learn.words import quoted, sentence


@dataclass(frozen=True)
class Touch:
    space: str


@dataclass(frozen=True)
class Press:
    label: str


Action = Touch | Press | Turn


@dataclass(frozen=True, kw_only=True)
class Step:
    """A board with words. Each kind of question is a subclass; this class alone asks nothing.

    A step is immutable: `after` gives the step that follows an action. Making one must prove nothing, since a whole
    lesson's steps are made while its page loads.
    """

    takes_touches: ClassVar[bool] = False
    takes_turns: ClassVar[bool] = False
    shows_score: ClassVar[bool] = False

    question: str
    position: Position  # as the board shows it now
    previous: Position | None = None  # a turn earlier, to show that turn and its captures
    signs: Mapping[str, Any] = field(default_factory=dict)  # more fields of the board's scene
    remark: str = ""
    correct: bool | None = None  # what the remark says of the last action, if it judges it
    done: bool = False

    def __post_init__(self) -> None:
        checked_position(self.position)
        if not isinstance(self.question, str) or not self.question.strip():
            raise BloomsError(f"a step needs some words in quotation marks, not {quoted(self.question)}")

    @property
    def is_open(self) -> bool:
        """Whether the step takes another action. One that is neither open nor done can only be started again."""
        return not self.done

    @property
    def choices(self) -> tuple[str, ...]:
        """The labels that can be pressed."""
        return ()

    def after(self, action: Action) -> Self:
        """May be slow, unless the action is a touch."""
        return self

    def answer(self) -> Action | None:
        """A right action on an open step. May be slow."""
        return None

    def check(self) -> None:
        """Refuse, with the cause, a question that has no answer. May be slow."""
        self.answer()

    def told(self, correct: bool | None, *sentences: str, **changes: Any) -> Self:
        """The step with a new remark and any other changes."""
        return replace(self, correct=correct, remark=" ".join(map(sentence, filter(None, sentences))), **changes)
