"""`Lesson`: a script on a page. A whole page shows one step at a time, and a notebook shows each under its cell."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from markupsafe import Markup

from blooms_learn import host
from blooms_learn.course import CourseLesson, course, every_lesson_file, projector_address
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.lessons.panels import EndPanel, StepPanel
from blooms_learn.features.lessons.script import Script, course_script, learnt_in, steps_of
from blooms_learn.features.lessons.standing import LessonStanding
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.features.lessons.wording import translated_notebook
from blooms_learn.language import tr, translated
from blooms_learn.pupils.progress import Result
from blooms_learn.pupils.pupil import GUEST
from blooms_learn.puzzles.themes import Theme, theme_named
from blooms_learn.ui.address import reading_a_link
from blooms_learn.ui.arrange import Prose, column, stylesheet
from blooms_learn.ui.controls import Button, Control, Controls, Download, Link, Onward, rarely
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Part
from blooms_learn.ui.shown import Shown, shown
from blooms_learn.ui.slot import Slot
from blooms_learn.ui.visit import Visit

_END, _ONWARD = "end", tr("Continue")


class Lesson(Script):
    """A lesson in a notebook: `lesson = Lesson("my-lesson")`, then one step at the end of each cell, then `finish`.

    A step is a position and a question; the engine works out the answer. The Markdown before it teaches, and its `then`
    explains once it is done. `what` is "stones", "blooms", "liberties", "eyes", "vital points", "fenced blooms",
    "blooms in danger" or "living blooms". They are those `of` the bloom on a space ("c3"), of a colour ("red") or,
    without `of`, on the whole board.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._visit: Visit | None = None  # that of the first cell to be shown, which all the others share
        self._themes: list[Theme] | None = None  # until the last cell has run
        self._whole: Part | None = None  # what follows all the steps: the whole page, or a notebook's end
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
        self._redraw()
        build = partial(self._output, steps_of(self).index(step), partial(self._slot, step))
        return shown(build, f"{step.question}\n\n{step.position.diagram()}", partial(_stand_in, step))

    def _end(self, themes: list[Theme]) -> Shown:
        def build(visit: Visit) -> Part:
            self._whole = self._end_panel(visit).widget
            return self._whole

        self._themes = themes
        return shown(partial(self._output, len(self._steps), build), "The end of the lesson.")

    def _output(self, place: int, in_a_notebook: Callable[[Visit], Part], visit: Visit) -> Part:
        """On a whole page the first output to be shown has the lesson, and all say where their cells are."""
        is_first, self._visit = not self._visit, self._visit or visit
        if is_first:
            self._standing = LessonStanding(self._name, visit.register.store)
        if not visit.url:
            return in_a_notebook(self._visit)
        if not is_first:
            return Cells("landmark", place)
        self._page = StepByStep(self, visit, self._standing)
        self._whole = self._page.widget
        return Part([self._whole, Cells("landmark", place)], "blooms-column")

    def _slot(self, step: Step, visit: Visit) -> Slot:
        def build() -> StepPanel:
            panel, pupil = (
                self._step_panel(step, visit, None if step.done else Onward(_ONWARD)),
                self._standing.store.pupil,
            )
            panel.activity.footnote = tr("You are here as {name}.", name=pupil) if pupil != GUEST else ""
            return panel

        return Slot(step.question, build).add_class("blooms-step")

    def _step_panel(
        self, step: Step, visit: Visit, onward: Control | None, menu: Callable[[], Controls] = dict
    ) -> StepPanel:
        def record(result: Result) -> None:
            if result != "failed":
                self._standing.record(step, self._all_steps())
                self._redraw()

        was_done = not (step.done or self._standing.left([step]))
        return StepPanel(step, visit, self._standing, record, onward, menu, was_done)

    def _end_panel(self, visit: Visit, way_to: Callable[[Step], Control] | None = None) -> EndPanel:
        self._standing.finish_if_done(self._all_steps())
        return EndPanel(visit, self._standing, partial(steps_of, self), self._themes or (), self._learnt, way_to)

    def _all_steps(self) -> list[Step]:
        """None until they are all known."""
        return [] if self._themes is None else steps_of(self)

    def _redraw(self) -> None:
        if self._whole and self._visit and not self._visit.url:
            self._whole.redraw()


def lesson_without_cells(lesson: CourseLesson, visit: Visit) -> Part:
    """For a host that runs no notebook, where the words are those that the steps hold."""
    script, whole = course_script(lesson), Lesson(lesson.name)
    whole._steps, whole._learnt = dict(enumerate(steps_of(script))), learnt_in(script)
    whole._themes, whole._standing = (
        list(map(theme_named, lesson.themes)),
        LessonStanding(lesson.name, visit.register.store),
    )

    def words(role: str, place: int = 0) -> Part:
        if role == "title":
            return Prose(Markup("<h1>{0.number}. {0.title}</h1>").format(lesson)).add_class("blooms-title")
        steps = steps_of(whole)[place : place + 1]
        lines = (line for step in steps for line in translated(step.teaching).splitlines())
        html = (
            Markup("<p>{}</p>" if line.rstrip('"\u201d)').endswith((*".?!:",)) else "<h2>{}</h2>").format(line)
            for line in lines
        )
        return Prose(Markup().join(html)).add_class("blooms-teaching")

    return StepByStep(whole, visit, whole._standing, words).widget


@dataclass(frozen=True)
class LessonAddress:
    step: str = ""  # its number, or "end"
    puzzle: int = 0  # of the practice there


class Cells(Part):
    """The notebook's own cells are in the browser, and `page.js` finds those of the step at `place`.

    A "landmark" stands where that step's cell is, "teaching" shows the words before it, and "title" the lesson's.
    """

    kind, fields = "cells", ("role", "place")

    def __init__(self, role: str, place: int = 0) -> None:
        super().__init__(classes=f"blooms-{role}")
        self.role, self.place = role, place


class StepByStep:
    """One screen at a time, under a strip of them all. The `place` after the last step's is the end's."""

    def __init__(
        self, lesson: Lesson, visit: Visit, standing: LessonStanding, words: Callable[..., Part] = Cells
    ) -> None:
        self._words, self._files = words, every_lesson_file()
        self._lesson, self._visit, self._standing, self._steps = lesson, visit, standing, steps_of(lesson)
        self._slots: dict[int, Slot] = {}
        self._note, pupil, address = Note(), standing.store.pupil, visit.read(LessonAddress)
        self.strip, self._screen = Form(self._note).add_class("blooms-tabs").add_class("blooms-strip"), column()
        whose = Note(pupil.name if pupil != GUEST else "", "quiet").add_class("blooms-whose")
        top = Part([words("title"), self.strip, whose], "blooms-lesson-top")
        parts = top, self._note, self._screen, stylesheet("features/lessons/page.css")
        self.widget = column(*parts, kind="blooms-lesson").drawn_by(self._draw)
        self._names = [*(str(place + 1) for place in range(len(self._steps))), _END]
        with reading_a_link():
            if address.step and address.step.lower() not in self._names:
                raise BloomsError(tr("this lesson has no step {step}", step=quoted(address.step)))
        self.place = self._names.index(address.step.lower()) if address.step else standing.place_to_go_on(self._steps)
        if address.puzzle and self.place == len(self._steps):
            self.end.practise(address.puzzle)

    @cached_property
    def end(self) -> EndPanel:
        end = self._lesson._end_panel(self._visit, self._way_to)
        end.words.children += (self._words("teaching", len(self._steps)),)
        return end

    @property
    def slot(self) -> Slot:
        """The current step's. If its panel cannot be built, it says why, and the other steps still work."""
        if self.place not in self._slots:
            self._slots[self.place] = Slot("", self._panel).wake()
        return self._slots[self.place]

    def _panel(self) -> StepPanel:
        onward = Button(_ONWARD, partial(self._go, self.place + 1), primary=True, once=True)
        panel = self._lesson._step_panel(self._steps[self.place], self._visit, onward, self._menu)
        head = panel.widget.add_class("blooms-whole").head
        head.children = (self._words("teaching", self.place), *head.children)
        return panel

    def _go(self, place: int) -> None:
        if place == self.place == len(self._steps) and self.end.puzzle:
            self.end.practise(0)
        self.place = place

    def _way_to(self, step: Step) -> Button:
        place = self._steps.index(step)
        return Button(tr("Go to step {number}", number=place + 1), partial(self._go, place), primary=True, once=True)

    def _menu(self) -> Controls:
        """The notebook may be a teacher's changed copy, which the slides and the download know nothing of."""
        name = self._standing.name
        slides = Link(tr("The course's slides for the projector"), projector_address(name))
        file = next((file for file in self._files if file.stem == name), None)
        return rarely(
            projector=slides if any(lesson.name == name for lesson in course()) else None,
            notebook=Download(tr("Download the course's notebook"), partial(translated_notebook, file))
            if file
            else None,
        )

    def _draw(self) -> None:
        is_end = self.place == len(self._steps)
        self._screen.children = (self.end.widget if is_end else self.slot,)
        self._visit.show(LessonAddress(self._names[self.place], self.end.puzzle if is_end else 0))
        left = self._standing.left(self._steps)
        # A board that asks nothing counts as done once it has been left, or the next question has been done.
        following = [next((it for it in self._steps[place:] if not it.done), None) for place in range(len(self._names))]
        ticks = [step not in left if step else not left for step in following]
        for place in self._slots.keys() - {self.place}:
            ticks[place] |= self._steps[place].done
        buttons: Controls = {}
        for place, (name, is_ticked) in enumerate(zip(self._names, ticks, strict=True)):
            label, go = tr("The end") if name == _END else tr("Step {number}", number=name), partial(self._go, place)
            buttons[name] = Button(label, go, pressed=place == self.place, tone="right" * is_ticked)
        self.strip.show(**buttons)


def _stand_in(step: Step) -> dict[str, Any]:
    """What a notebook stores of a step, for a reader with no kernel."""
    if host.current().serves_pages:
        return {}
    from blooms_learn.features.lessons.pictures import board_picture

    return {"image/png": board_picture(step)}
