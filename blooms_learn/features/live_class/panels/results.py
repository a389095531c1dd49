"""How each pupil is doing at a question or a set, for the teacher."""

from collections.abc import Callable
from functools import partial

from blooms_learn import host
from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import homework_file
from blooms_learn.features.homework.reports import marks_file, marks_html
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Round, Seat
from blooms_learn.features.live_class.panels.fresh import Fresh
from blooms_learn.features.live_class.results import SetResults, marking
from blooms_learn.language import tr, translated
from blooms_learn.ui.arrange import Prose, column, heading
from blooms_learn.ui.controls import Button, Controls, Download, Menu, rarely
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.templates import rendered
from blooms_learn.ui.visit import Visit


class ResultsPanel:
    """Follows what is under way, unless an earlier one is chosen. Whatever begins is shown."""

    def __init__(self, classroom: Classroom, visit: Visit, look_at: Callable[[Seat], object]) -> None:
        self._class, self._visit, self._look_at = classroom, visit, look_at
        self.note, self.table = Note(), Prose()
        self.form, self.stuck = Form(self.note), Form(self.note)
        self._answers, self._marks = Fresh[str](self.note), Fresh[SetResults](self.note)
        self._latest = self._following
        self.widget = column(heading(tr("Results")), self.form, self.stuck, self.note, self.table).drawn_by(self._show)

    @property
    def _following(self) -> Round | None:
        """A set that has just ended is on the projector, and stays here too."""
        classroom = self._class
        on_show = [round for round in classroom.rounds if round.id == classroom.record.on_show]
        return classroom.round or next(reversed(on_show or classroom.sets or classroom.rounds), None)

    def _show(self) -> None:
        classroom, following = self._class, self._following
        assert following
        if following is not self._latest:
            self._latest = following
            self._visit.update(round=self._visit.address.round * following.is_over)
        round = next((each for each in classroom.rounds if each.id == self._visit.address.round), following)
        options = {each.id: f"{number}. " + _title(each) for number, each in enumerate(classroom.rounds, start=1)}
        menu = Menu(tr("Question, set or homework"), lambda chosen: self._visit.update(round=chosen), options, round.id)
        self.form.show(round=menu if len(options) > 1 else None, **self._set_controls(round) if round.is_set else {})
        if not round.is_set:
            self.stuck.show()
            self.table.value = self._answers.of(round, classroom.version, partial(self._answers_work, round)) or ""
            return
        results = self._marks.of(round, classroom.version, partial(marking, classroom, round))
        self.table.value = marks_html(results.marks, results.now) if results else ""
        stuck = (
            (seat for seat, where in zip(results.seats, results.now, strict=False) if where.is_stuck) if results else ()
        )
        self.stuck.show(
            **{
                it.id: Button(tr("See {name}'s board", name=it.called), partial(self._look_at, it), tone="wrong")
                for it in stuck
            }
        )

    def _set_controls(self, round: Round) -> Controls:
        classroom, is_in_class = self._class, not round.is_homework

        def csv() -> tuple[str, str | bytes]:
            with host.ONE_EVENT_AT_A_TIME:
                work = marking(classroom, round)
            return marks_file(work().marks)

        return {
            "end": Button(tr("End the set"), partial(classroom.end, round), not round.is_over, once=True),
            **{
                it.id: Button(tr("End the set {title}", title=it.homework.title), partial(classroom.end, it), once=True)
                for it in classroom.sets
                if it is not round
            },
            "file": Download(tr("Download the homework"), lambda: homework_file(round.homework), round.is_homework),
            "csv": Download(tr("Download the marks (CSV)"), csv, primary=round.is_over, is_slow=True),
            **rarely(
                show=Button(
                    tr("Show it on the projector"), partial(classroom.save_record, on_show=round.id), is_in_class
                ),
                reopen=Button(
                    tr("Open the set again"), partial(classroom.reopen, round), round.is_over and is_in_class
                ),
                withdraw=Button(tr("Withdraw this homework"), partial(classroom.withdraw, round), round.is_homework),
            ),
        }

    def _answers_work(self, round: Round) -> Callable[[], str]:
        answers = [(seat.called, seat.answer_to(round)) for seat in self._class.pupils]
        is_being_judged = round is self._class.round

        def table() -> str:
            judge = round.question.known.get if is_being_judged else round.question.judged
            rows = [(name, bool(answer), answer and judge(answer)) for name, answer in answers]
            return rendered("live_class/answers.html", question=round.question, rows=rows)

        return table


def _title(round: Round) -> str:
    try:
        if not round.is_set:
            return tr("Question: {words}", words=translated(round.question.step.question)[:70])
        return (tr("Homework: {title}") if round.is_homework else tr("Set: {title}")).format(title=round.homework.title)
    except BloomsError as refusal:
        return str(refusal)
