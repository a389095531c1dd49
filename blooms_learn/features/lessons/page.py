"""What every lesson has, whatever its kinds of step: the list of them, its claims, and its ending."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from ipywidgets import Widget

from blooms_learn.course import course
from blooms_learn.engine.solver.goals import Goal
from blooms_learn.errors import BloomsError, Faults
from blooms_learn.features.lessons.claim import Claim, as_of_now
from blooms_learn.features.lessons.ending import Ending
from blooms_learn.features.lessons.panels import Panel, StepPanel
from blooms_learn.features.lessons.slot import Slot
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.pupils.register import Register
from blooms_learn.puzzles.themes import theme_named
from blooms_learn.rules.position import Position
from blooms_learn.words import quoted

_Step = TypeVar("_Step", bound=Step)


@dataclass
class LessonPart:
    step: Step  # as it starts
    slot: Slot
    panel: Panel | None = None  # once the reader has come near
    done: bool = False


class LessonFrame:
    """`name` is the notebook's file name, without ".ipynb". The course's own lessons are recorded when done."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str) or not name.strip():
            raise BloomsError(f'a lesson needs a name, such as Lesson("my-lesson"), not {quoted(name)}')
        self._name = name.strip().removesuffix(".ipynb")
        self._entries: dict[object, LessonPart] = {}
        self._claims: dict[object, Claim] = {}
        self._ending: Ending | None = None
        self._pupils = Register()

    def claim(
        self,
        words: str,
        position: Position | None = None,
        *,
        can: Goal | None = None,
        cannot: Goal | None = None,
        by: str | None = None,
        holds: Callable[[], object] | None = None,
    ) -> None:
        """Declare what some `words` of the lesson's text mean, for `check` to prove. Nothing is shown.

        The player to move in `position` `can` meet one goal, or `cannot` meet another: at all, or `by` one given turn.
        For any other fact, `holds` is a function that returns whether it is true.
        """
        self._claims[words, position, can, cannot, by] = Claim(words, position, can, cannot, by, as_of_now(holds))

    def check(self) -> None:
        """Prove every claim, and that every question has an answer. One `BloomsError` lists all the faults."""
        parts: list[tuple[str, Step | Claim]] = [(entry.step.question, entry.step) for entry in self._entries.values()]
        faults = Faults()
        for words, part in [*parts, *((claim.words, claim) for claim in self._claims.values())]:
            with faults.caught(quoted(words)):
                part.check()
        faults.refuse_if_any()

    def finish(self, *themes: str) -> Widget:
        """The lesson's end: how many steps are done, links to the puzzles on `themes`, and the next lesson."""
        if not all(isinstance(theme, str) for theme in themes):
            raise BloomsError(f'name each theme on its own, as in finish("net", "cut"), not {quoted(themes)}')
        self._ending = Ending(self._name, [theme_named(theme) for theme in themes])
        self._report()
        return self._ending.slot

    def _add(self, step: _Step, panel: Callable[[_Step, Callable[[], object]], Panel] = StepPanel) -> Slot:
        """Make `step` part of the lesson. `panel` is given it, and a function to call when it is done."""

        def done() -> None:
            entry.slot.add_class("blooms-done")
            entry.done = True
            self._report()

        def build() -> Widget:
            entry.panel = panel(step, done)
            return entry.panel.widget

        entry = LessonPart(step, Slot(step.question, build, step))
        self._entries[step.question, step.position] = entry  # a cell that is run again replaces its step
        return entry.slot

    def _report(self) -> None:
        asked = [entry for entry in self._entries.values() if not entry.step.done]
        left = [entry.step.question for entry in asked if not entry.done]
        if self._ending:
            if asked and not left and any(lesson.name == self._name for lesson in course()):
                self._pupils.store.finish_lesson(self._name)
            self._ending.show(left, len(asked), self._pupils.store.notice)
