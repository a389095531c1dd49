"""`Lesson`: a script on a page, where each step is shown, and the learner's way through them is followed."""

from functools import partial

from ipywidgets import Widget

from blooms_learn.features.lessons.ending import links_onward, report
from blooms_learn.features.lessons.panels import StepPanel
from blooms_learn.features.lessons.pictures import stand_in
from blooms_learn.features.lessons.script import Script, steps_of
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.pupils.register import Register
from blooms_learn.puzzles.themes import Theme
from blooms_learn.ui.arrange import column
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.slot import Slot


class Lesson(Script):
    """A lesson in a notebook: `lesson = Lesson("my-lesson")`, then one step at the end of each cell, then `finish`.

    A step is a position and a question; the engine works out the answer. `what` is "stones", "blooms", "liberties",
    "eyes", "vital points", "fenced blooms", "blooms in danger" or "living blooms". They are those `of` the bloom on a
    space ("c3"), of a colour ("red") or, without `of`, on the whole board.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._done: list[Step] = []
        self._ending: Note | None = None
        self._register = Register()

    def _add(self, step: Step) -> Widget:
        def done() -> None:
            slot.add_class("blooms-done")
            self._done.append(step)
            self._report()

        super()._add(step)
        slot: Slot = Slot(step.question, partial(StepPanel, step, done), partial(stand_in, step))
        return slot.add_class("blooms-step")

    def _end(self, themes: list[Theme]) -> Widget:
        note = self._ending = Note()
        self._report()
        return Slot(
            "The end of the lesson.", lambda: column(note, Form(note, **links_onward(self._name, themes)))
        ).wake()

    def _report(self) -> None:
        if self._ending:
            report(self._ending, self._name, steps_of(self), self._done, self._register.store)
