"""`Lesson`: a script on a page, where each step is shown, and the learner's way through them is followed."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import zip_longest
from typing import Any
from urllib.parse import urlencode

from ipywidgets import Widget

from blooms_learn import host
from blooms_learn.course import Page, course
from blooms_learn.drawing.svg import svg_of
from blooms_learn.features.lessons.answering import Answering, SolvingStep, activity_for
from blooms_learn.features.lessons.bar_chart import estimate_chart
from blooms_learn.features.lessons.measurements import BarChart
from blooms_learn.features.lessons.script import Script, steps_of
from blooms_learn.features.lessons.standing import LessonStanding
from blooms_learn.features.lessons.steps.compare import Compare
from blooms_learn.features.lessons.steps.guesses import Guess
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.features.lessons.trail import trail_in, trail_text
from blooms_learn.pupils.register import BINDER_WARNING, Register
from blooms_learn.puzzles.themes import Theme
from blooms_learn.ui.address import Address
from blooms_learn.ui.arrange import column, picture, prose, set_class
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Controls, Download, Link
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.slot import Slot

_PIXELS = 1000  # twice a lesson's board on screen


class Lesson(Script):
    """A lesson in a notebook: `lesson = Lesson("my-lesson")`, then one step at the end of each cell, then `finish`.

    A step is a position and a question; the engine works out the answer. `what` is "stones", "blooms", "liberties",
    "eyes", "vital points", "fenced blooms", "blooms in danger" or "living blooms". They are those `of` the bloom on a
    space ("c3"), of a colour ("red") or, without `of`, on the whole board.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._register = Register(host.data_folder())
        self._standing = LessonStanding(self._name, self._register.store)
        self._has_ended = False
        self._cell: str | None = None
        self._made_in: dict[object, str | None] = {}
        host.before_each_cell(self._begin_cell)

    def _begin_cell(self, cell: str | None, deleted: list[str]) -> None:
        """A cell that is run again, or is gone, takes back the steps and claims that it made."""
        for parts in (self._steps, self._claims):
            for key in list(parts):
                made_in = self._made_in.setdefault(key, self._cell)
                if made_in and made_in in (cell, *deleted):
                    del parts[key], self._made_in[key]
        self._cell = cell

    def _add(self, step: Step) -> Widget:
        def done() -> None:
            slot.add_class("blooms-done")
            self._standing.record(step, steps_of(self) if self._has_ended else ())
            self._report()
            if self._register.store.notice and self._saving not in slot.children:
                slot.children += (self._saving,)

        def build() -> StepPanel:
            panel = StepPanel(step, done, self._address, self._standing.has_done(step))
            if step is next(iter(steps_of(self)), None):
                panel.widget.head.children = (self._whose, *panel.widget.head.children)
            return panel

        super()._add(step)
        slot: Slot = Slot(step.question, build, partial(_stand_in, step))
        set_class(slot, "blooms-done", not step.done and self._standing.has_done(step))
        if self._has_ended:
            self._report()
        return slot.add_class("blooms-step")

    def _end(self, themes: list[Theme]) -> Widget:
        self._has_ended = True
        self._report()
        links = Form(self._ending, **_links_onward(self._name, themes))
        return Slot("The end of the lesson.", lambda: column(self._ending, self._saving, links)).wake()

    @cached_property
    def _whose(self) -> Note:
        return Note(text=f"You are here as {self._register.store.pupil}.", tone="quiet")

    @cached_property
    def _address(self) -> Address:
        return Address(query=urlencode(host.page_query()))

    @cached_property
    def _ending(self) -> Note:
        return Note()

    @cached_property
    def _saving(self) -> Widget:
        """Empty, unless the pupil's progress is in danger."""
        note = Note(tone="unsettled")
        return column(note, Form(note))

    def _report(self) -> None:
        if self._has_ended:
            self._whose.text, upcoming = self._standing.report(steps_of(self))
            onward = f"Next to do: “{upcoming.question}”" if upcoming else "Lesson complete!"
            self._ending.say(f"{self._whose.text} {onward}", "plain" if upcoming else "right")
        note, form = self._saving.children
        note.text = "\n".join(filter(None, (self._register.store.notice, BINDER_WARNING * host.on_binder())))
        form.show(download=Download("Download progress", self._register.download) if note.text else None)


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


class StepPanel(BoardPanel[SolvingStep | Answering]):
    def __init__(self, step: Step, on_done: Callable[[], object], address: Address, was_done: bool) -> None:
        self._id, self._address = step.id, address
        super().__init__(partial(activity_for, step, on_done), _PIXELS)
        self._charted: BarChart | None = None
        if isinstance(step, Compare | Guess):
            self.chart = prose()
            self.widget.extra.children += (self.chart,)
        self.widget.extra.children += (address,)
        with host.ONE_EVENT_AT_A_TIME:
            self.activity.resume(trail_in(host.page_query().get(step.id, "")), was_done)
            self.refresh()

    def refresh(self) -> None:
        super().refresh()
        if self.activity.trail or not self.activity.thinker.busy:  # it may be on its way back from the address
            self._address.update(**{self._id: trail_text(self.activity.trail)})
        if isinstance(self.activity, Answering) and (chart := self.activity.chart) != self._charted:
            self._charted = chart
            self.chart.value = picture(svg_of(estimate_chart(chart), str(chart))) if chart else ""
