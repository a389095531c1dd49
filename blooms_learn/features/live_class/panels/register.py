"""Who is here, who is at the door, and the class's list and its name."""

from collections.abc import Callable, Sequence
from functools import partial

from markupsafe import Markup

from blooms_learn.features.live_class.class_list import names_in
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Seat
from blooms_learn.features.live_class.printouts import card_sheets
from blooms_learn.features.live_class.roll import Knock
from blooms_learn.features.live_class.school import LONGEST_TITLE, School
from blooms_learn.files.disk import File
from blooms_learn.language import joined, tr, tr_in, tr_plural
from blooms_learn.ui.arrange import Prose, column, heading
from blooms_learn.ui.controls import Aside, Button, Controls, Menu, Print, Prompt, TextBox, Tick, Upload
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note

_LONGEST_LIST = 200_000
_ABOUT_THE_LIST = tr(
    "Each pupil gets a nickname, and a card to sign in with on any device. "
    "These names stay on this computer: pupils' devices get only the nicknames."
)


def knock_controls(classroom: Classroom) -> Controls:
    controls: Controls = {}
    for knock in classroom.knocks:
        key, answer = f"{id(knock):x}", partial(classroom.answer_knock, knock)
        controls[key] = Aside(_knock_told(knock, knock.seat in classroom.here))
        controls[f"yes-{key}"] = Button(
            tr("Yes, it is {name}", name=knock.seat.called), partial(answer, True), once=True
        )
        controls[f"no-{key}"] = Button(tr("No"), partial(answer, False), once=True)
    return controls


def _knock_told(knock: Knock, is_here: bool) -> str:
    told = (
        tr("A device is signing in as {name}, with their card.")
        if knock.has_card
        else tr("A device is signing in as {name}, with only their name.")
    )
    return joined(" ", [told.format(name=knock.seat.in_full), tr("They are here already, on another.") * is_here])


def cards(classroom: Classroom, seats: Sequence[Seat], address: str, label: str) -> Print:
    return Print(
        label, lambda: ("sign-in-cards", card_sheets(classroom.title, seats, address)), bool(seats), is_slow=True
    )


def pupils_menu(classroom: Classroom, look_at: Callable[[Seat], object]) -> Menu | None:
    seats = {seat.id: seat for seat in (*classroom.pupils, *(seat for seat in classroom.seats if seat.is_removed))}
    options = {"": tr("Choose a pupil")} | {
        key: tr("{name} (removed)", name=seat.in_full) if seat.is_removed else seat.in_full
        for key, seat in seats.items()
    }
    return Menu(tr_in("marks", "Pupil"), lambda key: key and look_at(seats[key]), options, "") if seats else None


class RegisterPanel:
    def __init__(self, classroom: Classroom, look_at: Callable[[Seat], object]) -> None:
        self._class, self._look_at, self.note, self.names = classroom, look_at, Note(), Note()
        self.form = Form(self.note)
        self.widget = column(heading(tr("Pupils")), self.names, self.form, self.note).drawn_by(self._show)

    def _show(self) -> None:
        classroom, record = self._class, self._class.record
        here, away = classroom.present, [seat for seat in classroom.pupils if seat not in classroom.here]
        lists = [
            words.format(number=len(seats), names=", ".join(seat.called for seat in seats))
            for words, seats in ((tr("Here ({number}): {names}"), here), (tr("Away ({number}): {names}"), away))
            if seats
        ]
        door = (
            tr("The door is open, with the code {code}.", code=classroom.code)
            if record.is_open
            else tr("The door is closed to newcomers.")
        )
        self.names.text = joined("\n", [*(lists or [tr("Nobody has joined yet.")]), door])
        switch = partial(classroom.save_record, is_open=not record.is_open)
        own_work = tr("Let pupils do lessons, puzzles, homework and games with the computer")
        self.form.show(
            own=Tick(own_work, lambda allows: classroom.save_record(allows_own_work=allows), record.allows_own_work),
            pupil=pupils_menu(classroom, self._look_at),
            door=Button(tr("Close the door") if record.is_open else tr("Open the door"), switch, once=True),
            away=Button(
                tr("Remove all who are away"), partial(self._remove, away), bool(away), once=True, is_rare=True
            ),
        )

    def _remove(self, seats: list[Seat]) -> None:
        for seat in seats:
            self._class.set_removed(seat, True)


class ListPanel:
    """`address` is where pupils join."""

    def __init__(self, school: School, address: str, look_at: Callable[[Seat], object]) -> None:
        self._school, self._class, self._address, self._look_at = school, school.classroom, address, look_at
        self._pasted, self._found, self._is_deleting = "", list[str](), False
        self.note, self.names, self.warning = Note(), Note(), Note()
        self.adding, self.actions, self.form = (Form(self.note) for _ in range(3))
        self.classes, self.ending = Form(self.warning), Form(self.warning)
        about = Prose(Markup("<p>{}</p>").format(_ABOUT_THE_LIST))
        listing = heading(tr("The class list")), about, self.adding, self.note, self.actions
        parts = *listing, self.names, self.form, heading(tr("Your classes")), self.classes, self.warning, self.ending
        self.widget = column(*parts).drawn_by(self._show)

    def _show(self) -> None:
        classroom, new = self._class, self._class.not_listed(self._found)
        paste = TextBox(
            tr("Paste the names"), partial(setattr, self, "_pasted"), self._pasted, _LONGEST_LIST, is_open=True
        )
        self.adding.show(names=None if new else paste)
        read = Button(
            tr("Read these names"), lambda: self._read(File("", self._pasted)), bool(self._pasted.strip()), True
        )
        if new:
            add = Button(tr_plural("Add one pupil", "Add {count} pupils", len(new)), self._add, primary=True, once=True)
            self.actions.show(add=add, cancel=Button(tr("Change the list"), self._drop))
        else:
            self.actions.show(read=read, upload=Upload(tr("Upload a list"), self._read))
        self.names.text = "\n".join(seat.in_full for seat in classroom.pupils)
        self.names.add_class("blooms-roll")
        printing = cards(classroom, classroom.pupils, self._address, tr("Print the sign-in cards"))
        self.form.show(cards=printing, pupil=pupils_menu(classroom, self._look_at))
        self._show_classes()

    def _read(self, file: File) -> None:
        self._found = names_in(file)
        new = self._class.not_listed(self._found)
        known = len(self._found) - len(new)
        asking = tr("Are these right? {names}", names="; ".join(new)) * bool(new)
        self.note.say(joined("\n", [asking, tr("In the class already: {number}.", number=known) * bool(known)]))

    def _drop(self) -> None:
        self._found = []
        self.note.say()

    def _add(self) -> None:
        self._class.add_listed(self._found)
        self._pasted, self._found = "", []
        self.note.say(tr("They are in the class. Now print their cards."), "right")

    def _show_classes(self) -> None:
        school, classroom = self._school, self._class
        menu = Menu(tr("Open another (it ends this meeting)"), school.open, school.classes, classroom.folder.name)
        self.classes.show(
            title=TextBox(tr("This class's name"), school.rename, classroom.title, LONGEST_TITLE, waits=True),
            other=menu if len(school.classes) > 1 else None,
            new=Prompt(tr("Start another class"), school.create, placeholder=tr("A new class's name")),
        )
        switch = partial(setattr, self, "_is_deleting", not self._is_deleting)
        warning = tr_plural(
            "This deletes the names and work of one pupil from {folder}, for good.",
            "This deletes the names and work of {count} pupils from {folder}, for good.",
            len(classroom.seats),
            folder=classroom.folder,
        )
        self.warning.say(warning * self._is_deleting, "unsettled")
        self.ending.show(
            delete=Button(tr("Delete this class\N{HORIZONTAL ELLIPSIS}"), switch, not self._is_deleting, once=True),
            keep=Button(tr_in("class", "Keep it"), switch, self._is_deleting, once=True),
            sure=Button(tr_in("class", "Delete it for good"), school.delete, self._is_deleting, once=True),
        )
