"""The pupil's page, to open homework, solve it and download the tries; and the teacher's, to set and mark it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from blooms_learn.course import Page, lesson_named
from blooms_learn.engine.coach.sieges import Extent
from blooms_learn.engine.solver.goals import task_sentences
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.homework.assignment import Homework, homework_text, read_homework
from blooms_learn.features.homework.hand_in import HandIn, read_hand_in
from blooms_learn.features.homework.kept import keep_tries, kept_tries, latest_homework, remember_homework
from blooms_learn.features.homework.mark import SIGNS, Mark
from blooms_learn.features.homework.naming import as_namesake, has_begun, is_in_doubt, namesakes, respelt
from blooms_learn.features.homework.panels.marking import MarkingPanel
from blooms_learn.features.homework.panels.setting import SettingAddress, SettingPanel
from blooms_learn.features.homework.sitting import Sitting
from blooms_learn.files.archives import keep_open, kept_open
from blooms_learn.files.disk import File
from blooms_learn.files.links import is_carried
from blooms_learn.host import BINDER_FORGETS, on_binder
from blooms_learn.language import joined, tr, tr_in, tr_plural
from blooms_learn.pupils.progress import Progress
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.rules.game import Game
from blooms_learn.rules.words import listed, typed_number
from blooms_learn.ui.address import AS_TYPED, as_parameter, parameter_items
from blooms_learn.ui.arrange import column, heading, page, stylesheet, teachers_heading
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Controls, Download, Link, Prompt, Upload
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.shown import Shown, shown
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.visit import Visit
from blooms_learn.ui.voice import Thinker

_NO_ANSWER = tr("This puzzle has no answer, so it does not count. Go on to another, and tell your teacher.")
_BINDER_WARNING = joined(" ", [BINDER_FORGETS, tr("Download your tries before you take a break.")])


def homework_page(homework: str | None = None) -> Shown:
    """The page on which a pupil does homework. Given the text of a homework file, it opens with that."""
    if not isinstance(homework, str | None):
        raise BloomsError(f"this needs the text of a homework file, not {quoted(homework)}")
    given = read_homework(File("the homework", homework)) if homework else None
    return shown(lambda visit: HomeworkPage(given, visit).widget, "The page on which to do your homework.")


def marking_page() -> Shown:
    """The page on which a teacher sets homework, and marks the files that pupils hand in."""
    return shown(lambda visit: MarkingPage(visit).widget, "The page on which to set and mark homework.")


@dataclass(frozen=True)
class MarkingAddress(SettingAddress):
    marking: str = ""


class MarkingPage:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        visit.read(MarkingAddress)
        self.marking = MarkingPanel(visit)
        self.setting = SettingPanel(self.marking.suggest, visit)
        parts = (
            heading(tr_in("homework", "Set")),
            self.setting.widget,
            heading(tr_in("homework", "Mark")),
            self.marking.widget,
        )
        self.widget = page(teachers_heading(Page.MARKING), *parts, stylesheet("features/homework/page.css"))


@dataclass(frozen=True)
class HomeworkAddress:
    homework: str = ""
    pupil: str = field(default="", metadata=AS_TYPED)
    puzzle: int = 0
    afresh: str = ""


class SittingScreen:
    """A pupil's way through a set of puzzles. A page shows `numbers` and the `panel`, and has it `draw`."""

    allows_hints = False

    def __init__(self) -> None:
        self.note, self.place = Note(tone="unsettled"), Note(tone="quiet")
        self.numbers, self.thinker = Form(self.note).add_class("blooms-tabs"), Thinker(self.note)
        self.panel = BoardPanel(
            partial(
                Solving,
                on_help=self._helped,
                more_actions=self._next_button,
                on_turn=self._record,
                on_restart=self._restarted,
            )
        )
        stage = self.panel.widget.add_class("blooms-whole")
        stage.head.children = (self.place, *stage.head.children)
        stage.words.children += (self.note,)
        self._sitting: Sitting | None = None

    def _parting_words(self, sitting: Sitting) -> str:
        return tr("That is all of them. Well done!")

    def _last_action(self, sitting: Sitting) -> Controls:
        return {}

    def _record(self, game: Game) -> None:
        if self._sitting:
            with self.note.guard():
                self._sitting.record(game.turns)
                self._mark(self._sitting)

    def _helped(self, _is_answer: bool) -> None:
        if self._sitting:
            self._sitting.note_a_hint()

    def _restarted(self) -> None:
        if self._sitting:
            self._sitting.started_again.add(self._sitting.number)

    def _mark(self, sitting: Sitting) -> None:
        def marked(marks: tuple[Mark, ...]) -> None:
            sitting.marks = marks
            if marks[sitting.number - 1].outcome == "no answer":
                self.panel.note.say(_NO_ANSWER, "unsettled")

        self.note.problem = sitting.trouble
        self.thinker.start(sitting.marking(), marked, saying="")

    def _go_to(self, sitting: Sitting, number: int) -> None:
        puzzle = sitting.turn_to(number)
        task = f"{number}. " + joined(": ", [puzzle.title, task_sentences(puzzle.position, puzzle.goal)])
        helps, extent = self.allows_hints, Extent.THREATS  # the pupil is told "solved" just when the mark is earned
        self.panel.activity.pose(puzzle.position, puzzle.goal, task, helps, is_marked=not helps, extent=extent)
        self.panel.activity.carry_on(sitting.last_turns())
        self._mark(sitting)

    def _next_button(self) -> Controls:
        if not (sitting := self._sitting):
            return {}
        state = self.panel.activity.shown_state
        if self._is_at_the_end(sitting):
            return self._last_action(sitting)
        go_on, has_more = partial(self._go_to, sitting, sitting.following), sitting.following != sitting.number
        if state == "open":  # a key of its own, so that a second press of "Next puzzle" finds nothing to press
            return {"skip": Button(tr("Come back to this one"), go_on, has_more, once=True, is_rare=True)}
        return {"next": Button(tr("Next puzzle"), go_on, has_more, primary=state == "solved", once=True)}

    def _is_at_the_end(self, sitting: Sitting) -> bool:
        return bool(sitting.marks) and sitting.is_finished and self.panel.activity.shown_state == "solved"

    def draw(self) -> None:
        sitting = self._sitting
        numbers = range(1, len(sitting.marks) + 1) if sitting else ()
        self.numbers.show(**{str(number): self._number_button(sitting, number) for number in numbers if sitting})
        if sitting:
            self.place.text = joined(
                " ", [sitting.standing, self._parting_words(sitting) if sitting.is_finished else ""]
            )

    def _number_button(self, sitting: Sitting, number: int) -> Button:
        outcome = sitting.marks[number - 1].outcome
        tone = {"solved": "right", "wrong": "wrong"}.get(outcome, "")
        label = str(number) if outcome == "not tried" else f"{number} {SIGNS[outcome]}"
        return Button(label, partial(self._go_to, sitting, number), pressed=number == sitting.number, tone=tone)


def lesson_links(names: Iterable[str], progress: Progress, opens_tab: bool = False) -> Controls:
    return {
        it.name: Link(
            tr(
                "Lesson {number}: {title} ({progress})",
                number=it.number,
                title=it.title,
                progress=progress.how_far_in(it.name),
            ),
            it.address,
            opens_tab=opens_tab,
        )
        for it in map(lesson_named, names)
    }


class HomeworkPage(SittingScreen):
    def __init__(self, homework: Homework | None, visit: Visit) -> None:
        super().__init__()
        self.note.text, self.status = _BINDER_WARNING if on_binder() else "", Note()
        self.visit, self.opening, self.closing = visit, Form(self.status), Form(self.note)
        stage, self._title = self.panel.widget, heading(tr("Homework"), 1)
        self.lessons, self._without_a_board = Form(self.status), column()
        parts = self._title, self.lessons, self.numbers, stage, self.status, self._without_a_board, self.opening
        self.widget = page(*parts).drawn_by(self.draw)
        self._register, self._kept_as = visit.register, ""
        self._homework: Homework | None = None
        self._newcomer: HandIn | None = None  # whose name may be somebody else's here
        self._is_respelling = False
        self._resume(homework, visit.read(HomeworkAddress))

    def _resume(self, homework: Homework | None, address: HomeworkAddress) -> None:
        kept, folder = address.homework, self.visit.folder
        homework = homework or (read_homework(kept_open(folder, kept)[0]) if kept else latest_homework(folder))
        if not homework:
            return
        self._take_up(homework)
        if kept and is_carried(kept):
            remember_homework(self.visit.folder, homework)
        tries = kept_tries(self.visit.folder, homework, Pupil.stored(address.pupil)) if address.pupil else None
        if tries:
            number = min(address.puzzle or 1, len(homework.puzzles))
            afresh = map(typed_number, parameter_items(address.afresh))
            self._sit(homework, tries, number, filter(None, afresh))

    def _take_up(self, homework: Homework) -> None:
        self._kept_as = keep_open(self.visit.folder, File("homework.toml", homework_text(homework)))
        self._homework = homework
        self._sitting = self._newcomer = None

    def _open(self, file: File) -> None:
        self._take_up(homework := read_homework(file))
        remember_homework(self.visit.folder, homework)

    def _leave(self) -> None:
        self.thinker.abandon()
        self.panel.activity.thinker.abandon()
        self._sitting = None

    def _begin(self, homework: Homework, hand_in: HandIn) -> None:
        if is_in_doubt(self._register, homework, hand_in):
            self._newcomer = hand_in
        else:
            self._sit(homework, hand_in)

    def _sit(self, homework: Homework, hand_in: HandIn, number: int = 1, started_again: Iterable[int] = ()) -> None:
        self._register.choose(hand_in.pupil)
        self._is_respelling = False
        store = partial(keep_tries, self.visit.folder, enrolment=self._register.store.enrolment)
        self._newcomer, self._sitting = None, Sitting(homework, hand_in, store)
        self._sitting.started_again.update(started_again)
        if homework.puzzles:
            self._go_to(self._sitting, number)

    def _download(self, sitting: Sitting) -> File:
        done = self._register.store.load().in_lessons(sitting.homework.lessons)
        sitting.keep(replace(sitting.hand_in, lessons=done))
        return sitting.download()

    def _respell(self, sitting: Sitting, name: str) -> None:
        corrected = respelt(self._register, sitting.homework, sitting.hand_in, Pupil(name))
        self._sit(sitting.homework, corrected, sitting.number, sitting.started_again)

    def _parting_words(self, sitting: Sitting) -> str:
        if self._register.store.load().lessons.issuperset(sitting.homework.lessons):
            return tr("Now download your tries, and hand that file in.")
        return tr("Now finish the lessons above. Then download your tries, and hand that file in.")

    def _last_action(self, sitting: Sitting) -> Controls:
        return {"download": Download(tr("Download my tries"), partial(self._download, sitting), primary=True)}

    def draw(self) -> None:
        super().draw()
        homework, sitting = self._homework, self._sitting
        has_board = bool(sitting and sitting.homework.puzzles)
        self.panel.widget.set_visible(has_board).extra.children = (self.closing,) * has_board
        self._without_a_board.children = (self.closing,) if sitting and not has_board else ()
        self._title.add_class("blooms-unseen", has_board)
        self.lessons.show(
            **lesson_links(sitting.homework.lessons, self._register.store.load(), True) if sitting else {}
        )
        pupil, number = (sitting.hand_in.pupil.name, sitting.number) if sitting else ("", 0)
        afresh = as_parameter(sorted(sitting.started_again if sitting else ()))
        self.visit.show(HomeworkAddress(self._kept_as, pupil, number, afresh))
        if not homework:
            self.status.say(tr("Open the homework file that your teacher gave you."))
            self.opening.show(open=Upload(tr("Open the homework file"), self._open, primary=True))
        elif sitting:
            self._show_work(sitting)
        else:
            self._ask_for_name(homework)

    def _ask_for_name(self, homework: Homework) -> None:
        def go_on_from(file: File) -> None:
            self._begin(homework, read_hand_in(file, homework))

        def sit_as(who: Pupil) -> None:
            self._sit(homework, replace(hand_in, pupil=who))

        # On a shared login the current pupil may be somebody else by now, so the page asks.
        register, hand_in = self._register, self._newcomer or HandIn(self._register.store.pupil)
        pupil, words = hand_in.pupil, tr("Type your name and press Enter.")
        is_named = pupil != GUEST or bool(self._newcomer)
        others = namesakes(register, pupil) if is_named else []
        if is_taken := is_named and has_begun(register, homework, pupil):
            words = tr(
                "Somebody called {pupil} has begun this homework here. Is that you? If not, say who you are.",
                pupil=pupil,
            )
        elif others:
            words = tr_plural(
                "{names} has been here. Is that you?",
                "{names} have been here. Is that you?",
                len(others),
                names=listed(map(str, others)),
            )
        self.status.say(joined("\n", [homework.title, words]))
        another = Button(
            tr("I am another {pupil}", pupil=pupil), lambda: sit_as(as_namesake(register, homework, pupil))
        )
        # Two spellings of one name look alike, so the one that would start afresh says so, and comes last.
        is_new = bool(others) and pupil not in register.everyone()
        self.opening.show(
            me=Button(tr("I am {pupil}", pupil=pupil), partial(sit_as, pupil), primary=not others)
            if is_named and not is_new
            else None,
            **{
                other.key: Button(tr("I am {pupil}", pupil=other), partial(sit_as, other), primary=is_new)
                for other in others
            },
            new=Button(tr("No, start afresh as {pupil}", pupil=pupil), partial(sit_as, pupil)) if is_new else None,
            namesake=another if is_taken or (others and pupil in register.everyone()) else None,
            name=Prompt(tr("Your name"), lambda name: self._begin(homework, HandIn(Pupil(name)))),
            go_on=Upload(tr("Go on from my downloaded tries"), go_on_from),
            open=Upload(tr("Open other homework"), self._open),
        )

    def _show_work(self, sitting: Sitting) -> None:
        advice = tr(
            "{title}. Do each lesson. Then come back, download your tries, and hand that file in.",
            title=sitting.homework.title,
        )
        self.status.say("" if sitting.homework.puzzles else advice)
        self.opening.show()
        respell = Button(tr("Correct my name's spelling"), partial(setattr, self, "_is_respelling", True), is_rare=True)
        spelling = Prompt(tr("Your name, spelt right"), partial(self._respell, sitting))
        self.closing.show(
            download=Download(
                tr("Download my tries"), partial(self._download, sitting), not self._is_at_the_end(sitting)
            ),
            leave=Button(tr("Change name or homework"), self._leave),
            **({"spelling": spelling} if self._is_respelling else {"respell": respell}),
        )
