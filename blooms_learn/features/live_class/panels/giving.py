"""Giving the class, or some of it, a set or homework."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import Homework
from blooms_learn.features.homework.panels.setting import SettingPanel
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Seat
from blooms_learn.files.store import new_name
from blooms_learn.language import tr
from blooms_learn.puzzles.set_titles import CLASS_PUZZLES, LESSONS
from blooms_learn.ui.address import as_parameter, parameter_items
from blooms_learn.ui.arrange import Prose
from blooms_learn.ui.controls import Button, Controls, Download, Tick
from blooms_learn.ui.visit import Visit


class GivingPanel(SettingPanel):
    def __init__(self, classroom: Classroom, visit: Visit) -> None:
        self._class, self._used = classroom, set[object]()
        for round in (round for round in classroom.rounds if round.is_set):
            with suppress(BloomsError):  # the results say what is wrong with it
                self._note_as_used(round.homework)
        super().__init__(self._set, visit, self._used)
        self.form.add_class("blooms-leads-up")

    @property
    def _chosen(self) -> list[Seat]:
        """None, for everybody."""
        address = self._visit.address
        return [seat for seat in self._class.pupils if address.some and seat.id in parameter_items(address.to)]

    def _title(self) -> str:
        topic, lessons = self.chooser.topic, ", ".join(str(lesson.number) for lesson in self._lessons)
        return self.chooser.title.strip() or (
            LESSONS.format(numbers=lessons) if not self.puzzles else topic.name if topic else CLASS_PUZZLES
        )

    def _advice(self) -> Prose:
        advice = tr("Send homework's file to pupils, or let them do it here when they work on their own.")
        return Prose(Markup("<p>{}</p>").format(advice))

    def _ticks(self) -> Controls:
        chosen, pupils = self._chosen, self._class.pupils if self._visit.address.some else ()
        return super()._ticks() | {
            "hints": self._tick(tr("Allow hints in class"), "hints"),
            "some": self._tick(tr("Only for some pupils"), "some"),
            **{seat.id: Tick(seat.called, partial(self._choose, seat), seat in chosen) for seat in pupils},
        }

    def _actions(self) -> Controls:
        is_for_somebody = bool(self._chosen) or not self._visit.address.some
        label = (
            tr("End the question, and give it")
            if self._class.round
            else tr("Give it to those ticked")
            if self._chosen
            else tr("Give it to the class")
        )
        can_set = is_for_somebody and bool(self.puzzles or self._lessons)
        return {
            "give": Button(
                label, self._give, is_for_somebody and bool(self.puzzles) and not self._lessons, True, once=True
            ),
            "file": Download(
                tr("Set it as homework"), partial(self._file, "toml"), can_set, bool(self._lessons), once=True
            ),
        }

    def _choose(self, seat: Seat, is_chosen: bool) -> None:
        others = [each.id for each in self._chosen if each is not seat]
        self._visit.update(to=as_parameter(others + [seat.id] * is_chosen))

    def _give(self) -> None:
        homework = replace(self.homework, id="")
        self._class.give(homework, self._chosen, self._visit.address.hints)
        self._move_on_from(homework)

    def _set(self, homework: Homework) -> None:
        self._visit.update(round=self._class.set_homework(homework, self._chosen).id)
        self._move_on_from(homework)

    def _move_on_from(self, homework: Homework) -> None:
        self._note_as_used(homework)
        self._visit.update(occasion=new_name(), only_lessons=False)
        self._set_lessons(())
        self.chooser.afresh()

    def _note_as_used(self, homework: Homework) -> None:
        self._used |= {(puzzle.position, puzzle.goal) for puzzle in homework.puzzles}
