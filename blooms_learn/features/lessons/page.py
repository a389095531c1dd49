"""`Lesson`: a script on a page, where each step is shown, and the learner's way through them is followed."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import Any

from ipywidgets import Widget

from blooms_learn import host
from blooms_learn.course import Page, course
from blooms_learn.features.lessons.answering import Answering, activity_for
from blooms_learn.features.lessons.measurements import BarChart
from blooms_learn.features.lessons.script import Script, steps_of
from blooms_learn.features.lessons.steps.compare import Compare
from blooms_learn.features.lessons.steps.guesses import Guess
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.pupils.register import BINDER_WARNING, Register
from blooms_learn.puzzles.themes import Theme
from blooms_learn.ui.activity import Activity
from blooms_learn.ui.arrange import column, picture, prose
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Controls, Link
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.slot import Slot
from blooms_learn.ui.voice import Thinker

_PIXELS = 880  # twice a lesson's board on screen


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
        slot: Slot = Slot(step.question, partial(StepPanel, step, done), partial(_stand_in, step))
        return slot.add_class("blooms-step")

    def _end(self, themes: list[Theme]) -> Widget:
        note = self._ending = Note()
        self._report()
        links = _links_onward(self._name, themes)
        return Slot("The end of the lesson.", lambda: column(note, Form(note, **links))).wake()

    def _report(self) -> None:
        """Say at the lesson's end what is left to do. Only the course's own lessons are recorded as done."""
        if not self._ending:
            return
        note, store = self._ending, self._register.store
        asked = [step for step in steps_of(self) if not step.done]
        if left := [step for step in asked if not any(step is each for each in self._done)]:
            note.say(f"You have done {len(asked) - len(left)} of {len(asked)} steps. Next to do: “{left[0].question}”")
        else:
            if asked and any(lesson.name == self._name for lesson in course()):
                store.finish_lesson(self._name)
            warning = f"\n{BINDER_WARNING} Both are done on the front page." if host.on_binder() else ""
            note.say(f"You have done every step. Lesson complete!{warning}", "right")
        note.problem = store.notice


def _links_onward(name: str, themes: list[Theme]) -> Controls:
    links: Controls = {}
    for lesson, following in zip_longest(course(), course()[1:]):
        if lesson.name == name:
            last = Link(Page.PLAY.title, Page.PLAY.address(), primary=True)
            links["next"] = Link(f"Next lesson: {following.title}", following.address, True) if following else last
            links["all"] = Link("All lessons", Page.HOME.address())
    return links | {theme.id: Link(f"Puzzles: {theme.name}", Page.PUZZLES.address(theme=theme.id)) for theme in themes}


def _stand_in(step: Step) -> dict[str, Any]:
    """What a notebook stores of a step, for a reader with no kernel."""
    words = {"text/plain": f"{step.question}\n\n{step.position.diagram()}"}
    if host.shows_only_widgets():
        return words
    from blooms_learn.features.lessons.pictures import board_and_chart

    return words | {"image/png": board_and_chart(step)}


def _chart_html(chart: BarChart) -> str:
    from blooms_learn.features.lessons.pictures import chart_png

    return picture(chart_png(chart, dpi=200), str(chart))


class StepPanel(BoardPanel[Activity]):
    def __init__(self, step: Step, on_done: Callable[[], object]) -> None:
        super().__init__(partial(activity_for, step, on_done), _PIXELS)
        self._charted: BarChart | None = None
        if self.choices:
            self.choices.add_class("blooms-numbers")
        if isinstance(step, Compare | Guess):
            self.chart, note = prose(), Note(tone="quiet")
            self._painter = Thinker(note)  # its own, so that the buttons work while matplotlib loads
            self.side.children += (note, self.chart)
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        if isinstance(self.activity, Answering) and (chart := self.activity.chart) != self._charted:
            self._charted, self.chart.value = chart, ""
            self._painter.abandon()
            if chart:
                show = partial(setattr, self.chart, "value")
                self._painter.start(partial(_chart_html, chart), show, "Drawing the chart")
