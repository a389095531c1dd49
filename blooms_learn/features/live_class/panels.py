"""The panels of the teacher's own page. Each shows itself afresh after any event."""

from collections.abc import Callable
from functools import partial

from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import LONGEST_HOMEWORK, set_homework
from blooms_learn.features.homework.reports import marks_file, marks_html
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Round, Seat
from blooms_learn.features.live_class.results import marking
from blooms_learn.rules.words import counted
from blooms_learn.ui.arrange import Prose, column, heading
from blooms_learn.ui.controls import Button, Download, Menu, Tick
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.puzzle_chooser import PuzzleChooser
from blooms_learn.ui.templates import rendered
from blooms_learn.ui.visit import Visit
from blooms_learn.ui.voice import Thinker


class ResultsPanel:
    """Follows the latest question or set, unless an earlier one is chosen."""

    def __init__(self, classroom: Classroom, visit: Visit) -> None:
        self._class, self._visit, self._chosen = classroom, visit, visit.address.round
        self.note, self.table = Note(), Prose()
        self.form, self._thinker = Form(self.note), Thinker(self.note)
        self.widget = column(heading("Results"), self.form, self.note, self.table)
        self._is_up_to_date = False  # whether the event is only the arrival of the table
        self._is_behind = False  # whether the class has changed while it was being made
        self.widget.drawn_by(self._show)

    def _choose(self, round_id: str) -> None:
        self._chosen = "" if round_id == self._class.rounds[-1].id else round_id
        self._thinker.abandon()

    def _show(self) -> None:
        rounds = self._class.rounds
        if self._thinker.busy:
            self._is_behind = True
            return
        round = next((each for each in rounds if each.id == self._chosen), rounds[-1])
        self._visit.update(round=self._chosen)
        options = {each.id: f"{number}. {_title(each)}" for number, each in enumerate(rounds, start=1)}
        csv = Download("Download the marks (CSV)", partial(self._csv, round), round.is_set, primary=round.is_over)
        self.form.show(
            round=Menu("Question or set", self._choose, options, round.id) if len(rounds) > 1 else None,
            end=Button("End the set", self._class.end_round, round.is_set and not round.is_over, once=True),
            csv=csv,
        )
        is_being_judged = round is self._class.round and not round.is_set and self._class.is_judging
        if not (self._is_up_to_date or is_being_judged):  # the class says when its judging is over
            self._is_behind = False
            self._thinker.start(self._table_work(round), self._take, saying="", failed=partial(self._take, ""))
        self._is_up_to_date = False

    def _take(self, table: str) -> None:
        self.table.value, self._is_up_to_date = table, not self._is_behind

    def _csv(self, round: Round) -> tuple[str, str | bytes]:
        return marks_file(marking(self._class, round)())

    def _table_work(self, round: Round) -> Callable[[], str]:
        if round.is_set:
            mark = marking(self._class, round)
            return lambda: marks_html(mark())
        answers = [(seat.name, seat.answer_to(round)) for seat in self._class.pupils]

        def table() -> str:
            rows = [(name, answer and round.question.judged(answer)) for name, answer in answers]
            return rendered("live_class/answers.html", question=round.question, rows=rows)

        return table


class SetPanel:
    def __init__(self, classroom: Classroom, visit: Visit) -> None:
        self._class, self._turns_boards, self.note = classroom, False, Note()
        self.form, self.chooser = Form(self.note), PuzzleChooser(LONGEST_HOMEWORK, tuple, visit)
        advice = Prose("<p>Each pupil works through it at their own pace, with no hints.</p>")
        self.widget = column(heading("Give a set of puzzles"), advice, self.chooser.widget, self.form, self.note)
        self.widget.drawn_by(self._show)
        self.chooser.resume(visit.address)

    def _show(self) -> None:
        label = "End the question, and give it" if self._class.round else "Give it to the class"
        turn = partial(setattr, self, "_turns_boards")
        self.form.show(
            give=Button(label, self._give, bool(self.chooser.puzzles), primary=True, once=True),
            turn=Tick("Turn the boards differently for each pupil", turn, self._turns_boards),
        )

    def _give(self) -> None:
        title = self.chooser.title.strip() or "Class puzzles"
        self._class.give(set_homework(title, self.chooser.puzzles, self._turns_boards))


class RegisterPanel:
    def __init__(self, classroom: Classroom) -> None:
        self._class, self._picked, self._is_deleting = classroom, "", False
        self.note, self.names = Note(), Note()
        self.form, self.ending = Form(self.note), Form(self.note)
        self.widget = column(heading("Pupils"), self.names, self.form, self.note, self.ending)
        self.widget.drawn_by(self._show)

    def _show(self) -> None:
        classroom, pupils = self._class, self._class.pupils
        here, away = (
            [seat.name for seat in pupils if (seat in classroom.here) == is_here] for is_here in (True, False)
        )
        lists = [
            f"{what} ({len(names)}): {', '.join(names)}" for what, names in (("Here", here), ("Away", away)) if names
        ]
        door = f"The door is open, with the code {classroom.code}." if classroom.is_open else "The door is closed."
        self.names.text = "\n".join([*(lists or ["Nobody has joined yet."]), door])
        seats = {seat.id: seat for seat in (*pupils, *(seat for seat in classroom.seats if seat.is_removed))}
        options = {"": "Choose a pupil"} | {
            key: seat.name + " (removed)" * seat.is_removed for key, seat in seats.items()
        }
        seat, is_open = seats.get(self._picked), classroom.is_open
        self.form.show(
            door=Button(
                f"{'Close' if is_open else 'Open'} the door", partial(classroom.set_door, not is_open), once=True
            ),
            pupil=Menu("Pupil", partial(setattr, self, "_picked"), options, seat.id if seat else "") if seats else None,
            seat=self._seat_button(seat) if seat else None,
            away=Button("Remove all who are away", self._remove_away, bool(away), once=True, is_rare=True),
        )
        self._show_ending()

    def _remove_away(self) -> None:
        for seat in set(self._class.pupils) - self._class.here:
            self._class.set_removed(seat, True)

    def _seat_button(self, seat: Seat) -> Button:
        label = "Let them back in" if seat.is_removed else "Remove them"
        return Button(label, partial(self._class.set_removed, seat, not seat.is_removed), once=True)

    def _show_ending(self) -> None:
        switch, pupils = partial(setattr, self, "_is_deleting", not self._is_deleting), len(self._class.seats)
        whose = counted(pupils, "pupil")
        warning = f"This deletes the names and answers of {whose} from {self._class.folder}, for good."
        self.note.say(warning if self._is_deleting else self._class.trouble, "unsettled")
        self.ending.show(
            delete=Button("Delete this class\N{HORIZONTAL ELLIPSIS}", switch, not self._is_deleting, once=True),
            keep=Button("Keep it", switch, self._is_deleting, once=True),
            sure=Button("Delete it, and start a new class", self._delete, self._is_deleting, once=True),
        )

    def _delete(self) -> None:
        self._is_deleting = False
        self._class.delete()


def _title(round: Round) -> str:
    try:
        return round.homework.title if round.is_set else round.question.step.question[:70]
    except BloomsError as refusal:
        return str(refusal)
