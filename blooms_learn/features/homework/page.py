"""The pupil's page, to open homework, solve it and download the tries; and the teacher's, to set and mark it."""

from functools import partial

from ipywidgets import Widget

from blooms_learn.course import Page
from blooms_learn.engine.solver.goals import task_sentences
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.homework.assignment import Homework, read_homework
from blooms_learn.features.homework.hand_in import (
    HandIn,
    hand_in_file,
    keep_tries,
    latest_homework,
    read_hand_in,
    remember_homework,
)
from blooms_learn.features.homework.marking import SIGNS, Mark, mark_pupil
from blooms_learn.files.disk import File
from blooms_learn.host import BINDER_FORGETS, on_binder
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.register import Register
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.ui.arrange import column, heading, set_visible, stylesheet, teachers_heading
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Controls, Download, Prompt, Upload
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.voice import Thinker

_BINDER_WARNING = f"{BINDER_FORGETS} Download your tries before you take a break."


def homework_page(homework: str | None = None) -> Widget:
    """The page on which a pupil does homework. Given the text of a homework file, it opens with that."""
    if not isinstance(homework, str | None):
        raise BloomsError(f"this needs the text of a homework file, not {quoted(homework)}")
    given = read_homework(File("the homework", homework)) if homework else None
    return HomeworkPage(given or latest_homework()).widget


def marking_page() -> Widget:
    """The page on which a teacher sets homework, and marks the files that pupils hand in."""
    from blooms_learn.features.homework.panels import MarkingPanel, SettingPanel  # a pupil need not wait for matplotlib

    marking = MarkingPanel()
    parts = heading("Set"), SettingPanel(on_set=marking.suggest).widget, heading("Mark"), marking.widget
    return column(teachers_heading(Page.MARKING), *parts, stylesheet("features/homework/page.css"))


class HomeworkPage:
    def __init__(self, homework: Homework | None) -> None:
        self._homework, self._register = homework, Register()
        self._hand_in: HandIn | None = None
        self._marks: tuple[Mark, ...] = ()
        self._number = 1
        self.status, self.note = Note(), Note(text=_BINDER_WARNING if on_binder() else "", tone="unsettled")
        self.opening, self.numbers, self.closing = Form(self.status), Form(self.status), Form(self.note)
        self.thinker = Thinker(self.note)
        self.panel = BoardPanel(partial(Solving, on_verdict=self._record, more_actions=self._next_button))
        self.panel.side.children += (self.closing, self.note)
        self._work = column(self.numbers, self.panel.widget)
        self.widget = column(heading("Homework", 1), self.status, self.opening, self._work)
        self._refresh()

    def _open(self, file: File) -> None:
        self._homework = read_homework(file)
        remember_homework(self._homework)
        self._leave()

    def _leave(self) -> None:
        self.thinker.abandon()
        self.panel.activity.thinker.abandon()
        self._hand_in = None
        self._refresh()

    def _begin(self, homework: Homework, hand_in: HandIn) -> None:
        self._register.choose(hand_in.pupil)
        self._marks = (Mark("not tried"),) * len(homework.puzzles)
        self._keep(homework, hand_in)
        self._go_to(1)

    def _keep(self, homework: Homework, hand_in: HandIn) -> None:
        def marked(marks: tuple[Mark, ...]) -> None:
            self._marks = marks
            self._refresh()

        kept, self.note.problem = keep_tries(homework, hand_in)
        self._hand_in = kept
        self.thinker.start(lambda: mark_pupil(homework, kept).marks, marked, saying="")

    def _record(self, attempt: Attempt) -> None:
        if self._homework and self._hand_in:
            # The reply that refutes a wrong try is the engine's, and marking finds its own.
            turns = attempt.game.turns[: 2 * len(attempt.verdicts) - 1]
            self._keep(self._homework, self._hand_in.with_try(self._number, turns))

    def _go_to(self, number: int) -> None:
        if self._homework and self._hand_in:
            self._number = number
            puzzle = self._homework.puzzle_for(self._hand_in.pupil, number)
            title = f"{puzzle.title}: " if puzzle.title else ""
            task = f"{number}. {title}{task_sentences(puzzle.position, puzzle.goal)}"
            self.panel.activity.pose(puzzle.position, puzzle.goal, task, with_help=False)
            self._refresh()

    def _next_button(self) -> Controls:
        if self._number == len(self._marks):
            return {}
        solved = self.panel.activity.attempt.state == "solved"
        return {"next": Button("Next puzzle", partial(self._go_to, self._number + 1), primary=solved)}

    def _refresh(self) -> None:
        homework, hand_in = self._homework, self._hand_in
        set_visible(self._work, bool(hand_in))
        if not homework:
            self.status.say("Open the homework file that your teacher gave you.")
            self.opening.show(open=Upload("Open the homework file", self._open, primary=True))
        elif not hand_in:
            self._ask_for_name(homework)
        else:
            self._show_work(homework, hand_in)

    def _ask_for_name(self, homework: Homework) -> None:
        def go_on_from(file: File) -> None:
            self._begin(homework, read_hand_in(file, homework))

        pupil = self._register.store.pupil  # on a shared login it may be somebody else by now, so the page asks
        self.status.say(f"{homework.title}\nType your name and press Enter. Spell it the same way each time.")
        me = Button(f"I am {pupil}", partial(self._begin, homework, HandIn(pupil)), primary=True)
        self.opening.show(
            me=None if pupil == GUEST else me,
            name=Prompt("Your name", lambda name: self._begin(homework, HandIn(Pupil(name)))),
            go_on=Upload("Go on from my downloaded tries", go_on_from),
            open=Upload("Open other homework", self._open),
        )

    def _show_work(self, homework: Homework, hand_in: HandIn) -> None:
        solved = sum(mark.outcome == "solved" for mark in self._marks)
        finished = solved == len(self._marks)
        advice = " Now download your tries, and hand that file in." if finished else ""
        self.status.say(f"{homework.title}. {hand_in.pupil} has solved {solved} of {len(self._marks)}.{advice}")
        self.opening.show()
        self.numbers.show(**{str(number): self._number_button(number) for number in range(1, len(self._marks) + 1)})
        self.closing.show(
            download=Download(
                "Download my tries", lambda: hand_in_file(homework, self._hand_in or hand_in), primary=finished
            ),
            leave=Button("Change name or homework", self._leave),
        )

    def _number_button(self, number: int) -> Button:
        outcome = self._marks[number - 1].outcome
        label = str(number) if outcome == "not tried" else f"{number} {SIGNS[outcome]}"
        return Button(label, partial(self._go_to, number), pressed=number == self._number)
