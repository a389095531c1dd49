"""The term's table, the work that comes from home, and one pupil's page."""

from collections.abc import Callable
from functools import partial

from blooms_learn.course import course
from blooms_learn.errors import Faults
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.from_home import Brought, likely_owners, owner_of, read_brought, take_in
from blooms_learn.features.live_class.kept import Seat
from blooms_learn.features.live_class.merging import merge
from blooms_learn.features.live_class.panels.boards import game_told
from blooms_learn.features.live_class.panels.fresh import Fresh
from blooms_learn.features.live_class.panels.register import cards
from blooms_learn.features.live_class.printouts import spaced
from blooms_learn.features.live_class.term import WholeTerm, working_out
from blooms_learn.files.disk import File
from blooms_learn.language import joined, tr, tr_in, tr_plural
from blooms_learn.pupils.pupil import LONGEST_NAME
from blooms_learn.ui.arrange import Prose, column, heading
from blooms_learn.ui.board import Board
from blooms_learn.ui.controls import Button, Controls, Download, Menu, TextBox, Upload
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.templates import rendered
from blooms_learn.ui.voice import Thinker

_ASIDE = "aside"  # in place of a pupil's id


class TermPanel:
    def __init__(self, classroom: Classroom) -> None:
        self._class, self._unclaimed = classroom, list[Brought]()
        self.note, self.table, working = Note(), Prose(), Note()
        self._term, self._reader = Fresh[WholeTerm](working), Thinker(self.note)
        self.form, self.whose = Form(self.note), Form(self.note)
        self.widget = column(self.form, self.note, self.whose, working, self.table).drawn_by(self._show)

    def _show(self) -> None:
        term = self._term.of(None, self._class.version, partial(working_out, self._class))
        self.form.show(
            add=Upload(tr("Add files from home"), self._read, primary=True, multiple=True),
            csv=Download(tr("Download the term (CSV)"), term.file) if term else None,
        )
        self.whose.show(**{f"{id(each):x}": self._whose(each) for each in self._unclaimed})
        self.table.value = rendered("live_class/term.html", term=term, lessons=course()) if term else ""

    def _read(self, *files: File) -> None:
        self._reader.start(partial(read_brought, self._class, files), lambda found: self._take(*found))

    def _take(self, brought: list[Brought], faults: Faults) -> None:
        owners = {each: owner_of(self._class, each.pupil) for each in brought}
        taken = {each: seat for each, seat in owners.items() if seat}
        for each, seat in taken.items():
            take_in(self._class, each, seat)
        self._unclaimed += (unknown := [each for each in brought if each not in taken])
        asking = [tr("Say whose each of the others is.")] * bool(unknown)
        words = [tr_plural("Added one file.", "Added {count} files.", len(taken)), *asking, *faults]
        self.note.say(joined("\n", words), "unsettled" if words[1:] else "right")

    def _whose(self, brought: Brought) -> Menu:
        seats = (*likely_owners(self._class, brought.pupil), *self._class.pupils)
        options = {"": tr("Choose a pupil")} | {seat.id: seat.in_full for seat in seats} | {_ASIDE: tr("Nobody here")}
        label = tr("{file}, by {name}", file=brought.file, name=brought.pupil)
        return Menu(label, partial(self._claim, brought), options, "")

    def _claim(self, brought: Brought, seat_id: str) -> None:
        if seat := self._class.seat_with(seat_id):
            take_in(self._class, brought, seat)
            self.note.say(tr("Added {file} to {name}'s work.", file=brought.file, name=seat.called), "right")
        if seat_id:
            self._unclaimed.remove(brought)


class RecordPanel:
    """Their board as it is now, their term, and the changes that a teacher can make."""

    def __init__(self, classroom: Classroom, seat: Seat, address: str, leave: Callable[[], object]) -> None:
        self._class, self.seat, self._address = classroom, seat, address
        self._other: Seat | None = None  # to be merged into this one
        self.note, self.title, self.now, self.record = Note(), Prose(), Note(), Prose()
        self.board, self._term = Board(self.note).add_class("blooms-looked-at"), Fresh[WholeTerm](self.note)
        self.form, self.merging = Form(self.note), Form(self.note)
        back = Form(self.note, back=Button(tr("Back to the class"), leave))
        parts = (
            back,
            self.title,
            self.now,
            self.board,
            self.record,
            heading(tr_in("a pupil's details", "Change")),
            self.form,
            self.merging,
            self.note,
        )
        self.widget = column(*parts).drawn_by(self._show)

    def _show(self) -> None:
        classroom, seat = self._class, self.seat
        self.title.value = heading(seat.in_full).value
        scene, words = classroom.screens[seat]() if seat in classroom.here and seat in classroom.screens else (None, "")
        self.now.text = (
            words
            if scene
            else tr("They are here, with no board open.")
            if seat in classroom.here
            else tr("They are away.")
        )
        self.board.set_visible(bool(scene))
        if scene:
            self.board.show(scene)
        term = self._term.of(None, classroom.version, partial(working_out, classroom))
        row = next((row for row in term.rows if row.seat is seat), None) if term else None
        games = [game_told(classroom, game) for game in reversed(classroom.games.of(seat))]
        values = {"term": term, "row": row, "lessons": course(), "games": games, "card": spaced(seat.card)}
        self.record.value = rendered("live_class/pupil.html", **values)
        label = tr("Let them back in") if seat.is_removed else tr("Remove them")
        self.form.show(
            name=TextBox(tr("Name"), partial(classroom.rename, seat), seat.own_name, LONGEST_NAME, waits=True),
            nickname=TextBox(
                tr("Nickname, which devices get"),
                partial(classroom.set_nickname, seat),
                seat.name,
                LONGEST_NAME,
                waits=True,
            ),
            card=cards(classroom, [seat], self._address, tr("Print their card")),
            renew=Button(
                tr("Give their card a new code"), partial(classroom.renew_card, seat), once=True, is_rare=True
            ),
            seat=Button(label, partial(classroom.set_removed, seat, not seat.is_removed), once=True),
        )
        self.merging.show(**self._merging())

    def _merging(self) -> Controls:
        others = {each.id: each for each in self._class.seats if each is not self.seat}
        options = {"": tr("Nobody else")} | {key: each.in_full for key, each in others.items()}
        other = self._other if self._other in others.values() else None
        menu = Menu(
            tr("The same pupil as"),
            lambda key: setattr(self, "_other", others.get(key)),
            options,
            other.id if other else "",
        )
        button = Button(tr("Merge them, for good"), partial(self._merge, other), once=True) if other else None
        return {"other": menu if others else None, "merge": button}

    def _merge(self, other: Seat) -> None:
        merge(self._class, self.seat, other)
        self.note.say(tr("{name} now has all of {other}'s work.", name=self.seat.called, other=other.called), "right")
