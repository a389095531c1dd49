"""`Lesson`: a script on a page, where each step is shown, and the learner's way through them is followed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from typing import Any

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
from blooms_learn.pupils.register import BINDER_WARNING
from blooms_learn.puzzles.themes import Theme
from blooms_learn.ui.arrange import Prose, column, picture
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Controls, Download, Link
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Part
from blooms_learn.ui.shown import Shown, shown
from blooms_learn.ui.slot import Slot
from blooms_learn.ui.visit import Visit

_PIXELS = 1000  # twice a lesson's board on screen


@dataclass(frozen=True)
class LessonAddress:
    trails: dict[str, str] = field(default_factory=dict)  # by the id of each step


class Lesson(Script):
    """A lesson in a notebook: `lesson = Lesson("my-lesson")`, then one step at the end of each cell, then `finish`.

    A step is a position and a question; the engine works out the answer. `what` is "stones", "blooms", "liberties",
    "eyes", "vital points", "fenced blooms", "blooms in danger" or "living blooms". They are those `of` the bloom on a
    space ("c3"), of a colour ("red") or, without `of`, on the whole board.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._visit: Visit | None = None  # that of the first cell to be shown, which all the others share
        self._ending, self._whose = Note(), Note(tone="quiet")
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

    def _show(self, step: Step) -> Shown:
        self._report()
        return shown(
            partial(self._slot, step), f"{step.question}\n\n{step.position.diagram()}", partial(_stand_in, step)
        )

    def _end(self, themes: list[Theme]) -> Shown:
        def build(visit: Visit) -> Part:
            saving = _saving(self._arrive(visit), BINDER_WARNING * host.on_binder())
            return column(self._ending, saving, Form(self._ending, **_links_onward(self._name, themes)))

        self._has_ended = True
        self._report()
        return shown(build, "The end of the lesson.")

    def _arrive(self, visit: Visit) -> Visit:
        if not self._visit:
            visit.read(LessonAddress)
            self._visit, self._standing = visit, LessonStanding(self._name, visit.register.store)
            self._report()
        return self._visit

    def _slot(self, step: Step, visit: Visit) -> Slot:
        def done() -> None:
            slot.add_class("blooms-done")
            self._standing.record(step, steps_of(self) if self._has_ended else ())
            self._report()
            slot.children = (*slot.children[:1], _saving(visit))

        def build() -> StepPanel:
            panel = StepPanel(step, done, visit, self._standing.has_done(step))
            if step is next(iter(steps_of(self)), None):
                panel.widget.head.children = (self._whose, *panel.widget.head.children)
            return panel

        visit, slot = self._arrive(visit), Slot(step.question, build).add_class("blooms-step")
        return slot.add_class("blooms-done", not step.done and self._standing.has_done(step))

    def _report(self) -> None:
        if not self._visit:
            return
        self._whose.text = f"You are here as {self._visit.register.store.pupil}."
        if self._has_ended:
            self._whose.text, upcoming = self._standing.report(steps_of(self))
            onward = f"Next to do: “{upcoming.question}”" if upcoming else "Lesson complete!"
            self._ending.say(f"{self._whose.text} {onward}", "plain" if upcoming else "right")


def _saving(visit: Visit, warning: str = "") -> Part:
    """Empty, unless the pupil's progress is in danger."""

    def draw() -> None:
        note.text = "\n".join(filter(None, (visit.register.store.notice, warning)))
        form.show(download=Download("Download progress", visit.register.download) if note.text else None)

    form = Form(note := Note(tone="unsettled"))
    return column(note, form).drawn_by(draw)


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
    if host.current().serves_pages:
        return {}
    from blooms_learn.features.lessons.pictures import board_and_chart

    return {"image/png": board_and_chart(step)}


class StepPanel(BoardPanel[SolvingStep | Answering]):
    def __init__(self, step: Step, on_done: Callable[[], object], visit: Visit, was_done: bool) -> None:
        self._id, self._visit = step.id, visit
        super().__init__(partial(activity_for, step, on_done), _PIXELS)
        self._charted: BarChart | None = None
        if isinstance(step, Compare | Guess):
            self.chart = Prose()
            self.widget.extra.children += (self.chart,)
        self.activity.resume(trail_in(visit.address.trails.get(step.id, "")), was_done)

    def draw(self) -> None:
        super().draw()
        if self.activity.trail or not self.activity.thinker.busy:  # it may be on its way back from the address
            self._visit.update(trails=self._visit.address.trails | {self._id: trail_text(self.activity.trail)})
        if isinstance(self.activity, Answering) and (chart := self.activity.chart) != self._charted:
            self._charted = chart
            self.chart.value = picture(svg_of(estimate_chart(chart), str(chart))) if chart else ""
