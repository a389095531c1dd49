"""The two screens of a lesson: a step, and the end."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import zip_longest

from markupsafe import Markup

from blooms_learn import host
from blooms_learn.course import Page, course
from blooms_learn.drawing.svg import svg_of
from blooms_learn.features.lessons.answering import Answering, SolvingStep, activity_for
from blooms_learn.features.lessons.bar_chart import estimate_chart
from blooms_learn.features.lessons.measurements import BarChart
from blooms_learn.features.lessons.practice import as_step, practice_puzzles, record_try
from blooms_learn.features.lessons.standing import LessonStanding, asked
from blooms_learn.features.lessons.steps.best_kind import BestKind
from blooms_learn.features.lessons.steps.guess_game import GuessGame
from blooms_learn.features.lessons.steps.guesses import Guess
from blooms_learn.features.lessons.steps.play_on import PlayOn
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.features.lessons.trail import Trail, turns_in
from blooms_learn.language import joined, tr, tr_in, tr_plural
from blooms_learn.pupils.progress import Result
from blooms_learn.pupils.register import BINDER_WARNING
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.themes import Theme
from blooms_learn.ui.arrange import Prose, column, picture
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Control, Controls, Download, Link, rarely
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Part
from blooms_learn.ui.visit import Visit

_PIXELS = 1120  # twice a lesson's board on screen
_DONE_BEFORE = tr("You have done this one. Try it again, or go on.")


class StepPanel(BoardPanel[SolvingStep | Answering]):
    """It opens as the pupil left it. `onward` is offered once it is done, and `menu` always.

    `on_result` is told when the step is done, with or without help, and when a puzzle's turn fails.
    """

    def __init__(
        self,
        step: Step,
        visit: Visit,
        standing: LessonStanding,
        on_result: Callable[[Result], object],
        onward: Control | None,
        menu: Callable[[], Controls] = dict,
        was_done: bool = False,
    ) -> None:
        self.step, self._standing, self._onward, self._menu, self._was_done = step, standing, onward, menu, was_done
        super().__init__(partial(activity_for, step, on_result), _PIXELS)
        self.then, self.chart = Note().add_class("blooms-then"), Part(classes="blooms-chart")
        self.widget.words.children += (self.then, _saving(visit))
        if isinstance(step, Guess | BestKind):  # its board is only an example, and gives way
            self.widget.beside_the_board(self.chart.add_class("blooms-panes"))
        else:
            self.widget.extra.children += (self.chart,)
        self.widget.add_class("blooms-game", isinstance(step, PlayOn | GuessGame))
        self._charted: BarChart | None = None
        tried = standing.tried(step)
        self._kept: tuple[Trail, str] = (tried.trail, tried.placed) if tried else ((), "")
        self._to_place = turns_in((self._kept[1],))
        self._is_resuming = True
        if self._kept[0]:
            self.activity.resume(self._kept[0])
        elif was_done:
            self.note.say(_DONE_BEFORE)

    def controls(self) -> Controls:
        activity = self.activity
        is_untouched = not (activity.trail or self.entry.pending)
        onward = self._onward if activity.is_done or (self._was_done and is_untouched) else None
        return activity.actions() | {"onward": onward} | self._menu()

    def draw(self) -> None:
        activity = self.activity
        super().draw()
        if self._is_resuming and not activity.thinker.busy:
            self._is_resuming = False
            for turn in self._to_place:
                self.entry.put(turn)
                super().draw()
        if not self._is_resuming and self._kept != (now := (activity.trail, str(self.entry.turn or ""))):
            self._kept = now
            self._standing.keep(self.step, *now)
        self._was_done |= activity.is_done
        self.then.text = self.step.then if activity.is_done else ""
        self.widget.add_class("blooms-done", activity.is_done and not self.step.done)
        if isinstance(activity, Answering) and (chart := activity.chart) != self._charted:
            self._charted = chart
            self.chart.children = (Prose(picture(svg_of(estimate_chart(chart), str(chart)))),) if chart else ()


class EndPanel:
    """What was learnt, and the ways on. `puzzle` is the number of the one being practised in its place, or 0.

    `way_to` gives the control that leads to a step. A notebook has none, and keeps the summary until all are done.
    """

    def __init__(
        self,
        visit: Visit,
        standing: LessonStanding,
        steps: Callable[[], Sequence[Step]],
        themes: Sequence[Theme],
        learnt: Sequence[str],
        way_to: Callable[[Step], Control] | None = None,
    ) -> None:
        self._visit, self._standing, self._steps, self._themes, self._way_to = visit, standing, steps, themes, way_to
        self.puzzle, self._has_practised = 0, False
        self.practice: StepPanel | None = None
        self._is_solved: dict[int, bool] = {}
        points = Markup().join(map(Markup("<li>{}</li>").format, learnt))
        summary = points and Markup("<h2>{}</h2><ul>{}</ul>").format(tr("What you learnt"), points)
        self.note, self.summary = Note(), Prose(summary)
        self.links, self.words = Form(self.note), column(self.summary)
        saving = _saving(visit, BINDER_WARNING * host.on_binder())
        self._end = column(self.note, self.words, saving, self.links, kind="blooms-lesson-end")
        self.widget = column(self._end).drawn_by(self._draw)

    @cached_property
    def _puzzles(self) -> list[Puzzle]:
        return practice_puzzles(self._themes, self._standing)

    def practise(self, number: int) -> None:
        """Past the last puzzle, it is back to the end."""
        if self.practice:
            self._is_solved[self.puzzle] = self.practice.activity.is_done
        if not 0 < number <= len(self._puzzles):
            self.puzzle, self.practice, self._has_practised = 0, None, True
            self.widget.children = (self._end,)
            return
        puzzle, is_last = self._puzzles[number - 1], number == len(self._puzzles)
        onward = Button(
            tr_in("the practice", "Finish") if is_last else tr("Next puzzle"),
            partial(self.practise, number + 1),
            True,
            True,
            once=True,
        )
        menu = rarely(
            skip=Button(tr("Skip this one"), onward.action, once=True),
            stop=Button(tr("Stop practising"), partial(self.practise, 0)),
        )
        on_result = partial(record_try, puzzle, standing=self._standing)
        self.practice = StepPanel(as_step(puzzle), self._visit, self._standing, on_result, onward, menu.copy)
        stage = self.practice.widget.add_class("blooms-whole", bool(self._way_to))
        which = tr("Puzzle {number} of {total}", number=number, total=len(self._puzzles))
        stage.head.children = (Note(which, "quiet"), *stage.head.children)
        self.puzzle, self.widget.children = number, (stage,)

    def _draw(self) -> None:
        steps = asked(self._steps())
        if (left := self._standing.left(steps)) and self._way_to:
            self.note.say(tr_plural("You have one step still to do.", "You have {count} steps still to do.", len(left)))
        elif left:
            done = tr("You have done {number} of {total} steps.", number=len(steps) - len(left), total=len(steps))
            self.note.say(joined(" ", (done, tr("Next to do: “{question}”", question=left[0].question))))
        else:
            self.note.say(tr("Lesson complete!"), "right")
        if self._has_practised and (solved := sum(self._is_solved.values())):
            self.note.text += " " + tr(
                "You solved {number} of {total} puzzles.", number=solved, total=len(self._puzzles)
            )
        self.summary.set_visible(bool(self._way_to) or not left)
        begin = partial(self.practise, 1)
        practise = Button(tr("Try three puzzles"), begin, bool(self._themes), not self._has_practised, once=True)
        back = self._way_to(left[0]) if left and self._way_to else None
        more = {
            it.id: Link(tr("More puzzles: {theme}", theme=it.name), Page.PUZZLES.address(theme=it.id))
            for it in self._themes
        }
        self.links.show(back=back, practise=practise, **_links_onward(self._standing.name), **rarely(**more))


def _saving(visit: Visit, warning: str = "") -> Part:
    """Hidden, unless the pupil's progress is in danger."""

    def draw() -> None:
        note.text = joined("\n", (visit.register.store.notice, warning))
        form.show(download=Download(tr("Download progress"), visit.register.download) if note.text else None)

    form = Form(note := Note(tone="unsettled"))
    return column(note, form, kind="blooms-saving").drawn_by(draw)


def _links_onward(name: str) -> Controls:
    if name == Page.FROM_GO.notebook:
        return {"next": Link(tr("Find my level"), Page.PUZZLES.address(mode="placement"), primary=True)}
    for lesson, following in zip_longest(course(), course()[1:]):
        if lesson.name == name and following:
            return {"next": Link(tr("Next lesson: {title}", title=following.title), following.address, primary=True)}
        if lesson.name == name:
            return {"next": Link(Page.PLAY.title, Page.PLAY.address(), primary=True)}
    return {}
