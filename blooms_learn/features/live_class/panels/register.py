"""Who is here, who is at the door, and the class's list and its name."""

from collections.abc import Callable, Sequence
from functools import partial

from blooms_learn.features.live_class.class_list import names_in
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Seat
from blooms_learn.features.live_class.printouts import card_sheets
from blooms_learn.features.live_class.roll import Knock
from blooms_learn.features.live_class.school import LONGEST_TITLE, School
from blooms_learn.files.disk import File
from blooms_learn.rules.words import counted
from blooms_learn.ui.arrange import Prose, column, heading
from blooms_learn.ui.controls import Aside, Button, Controls, Menu, Print, Prompt, TextBox, Tick, Upload
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note

_LONGEST_LIST = 200_000
_ABOUT_THE_LIST = (
    "<p>Each pupil gets a nickname, and a card to sign in with on any device. "
    "These names stay on this computer: pupils' devices get only the nicknames.</p>"
)


def knock_controls(classroom: Classroom) -> Controls:
    controls: Controls = {}
    for knock in classroom.knocks:
        key, answer = f"{id(knock):x}", partial(classroom.answer_knock, knock)
        controls[key] = Aside(_knock_told(knock, knock.seat in classroom.here))
        controls[f"yes-{key}"] = Button(f"Yes, it is {knock.seat.called}", partial(answer, True), once=True)
        controls[f"no-{key}"] = Button("No", partial(answer, False), once=True)
    return controls


def _knock_told(knock: Knock, is_here: bool) -> str:
    how = "their card" if knock.has_card else "only their name"
    return (
        f"A device is signing in as {knock.seat.in_full}, with {how}." + " They are here already, on another." * is_here
    )


def cards(classroom: Classroom, seats: Sequence[Seat], address: str, label: str) -> Print:
    return Print(
        label, lambda: ("sign-in-cards", card_sheets(classroom.title, seats, address)), bool(seats), is_slow=True
    )


def pupils_menu(classroom: Classroom, look_at: Callable[[Seat], object]) -> Menu | None:
    seats = {seat.id: seat for seat in (*classroom.pupils, *(seat for seat in classroom.seats if seat.is_removed))}
    options = {"": "Choose a pupil"} | {
        key: seat.in_full + " (removed)" * seat.is_removed for key, seat in seats.items()
    }
    return Menu("Pupil", lambda key: key and look_at(seats[key]), options, "") if seats else None


class RegisterPanel:
    def __init__(self, classroom: Classroom, look_at: Callable[[Seat], object]) -> None:
        self._class, self._look_at, self.note, self.names = classroom, look_at, Note(), Note()
        self.form = Form(self.note)
        self.widget = column(heading("Pupils"), self.names, self.form, self.note).drawn_by(self._show)

    def _show(self) -> None:
        classroom, record = self._class, self._class.record
        here, away = classroom.present, [seat for seat in classroom.pupils if seat not in classroom.here]
        lists = [
            f"{what} ({len(seats)}): {', '.join(seat.called for seat in seats)}"
            for what, seats in (("Here", here), ("Away", away))
            if seats
        ]
        door = (
            f"The door is open, with the code {classroom.code}."
            if record.is_open
            else "The door is closed to newcomers."
        )
        self.names.text = "\n".join([*(lists or ["Nobody has joined yet."]), door])
        switch = partial(classroom.save_record, is_open=not record.is_open)
        own_work = "Let pupils do lessons, puzzles, homework and games with the computer"
        self.form.show(
            own=Tick(own_work, lambda allows: classroom.save_record(allows_own_work=allows), record.allows_own_work),
            pupil=pupils_menu(classroom, self._look_at),
            door=Button(f"{'Close' if record.is_open else 'Open'} the door", switch, once=True),
            away=Button("Remove all who are away", partial(self._remove, away), bool(away), once=True, is_rare=True),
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
        listing = heading("The class list"), Prose(_ABOUT_THE_LIST), self.adding, self.note, self.actions
        parts = *listing, self.names, self.form, heading("Your classes"), self.classes, self.warning, self.ending
        self.widget = column(*parts).drawn_by(self._show)

    def _show(self) -> None:
        classroom, new = self._class, self._class.not_listed(self._found)
        paste = TextBox("Paste the names", partial(setattr, self, "_pasted"), self._pasted, _LONGEST_LIST, is_open=True)
        self.adding.show(names=None if new else paste)
        read = Button("Read these names", lambda: self._read(File("", self._pasted)), bool(self._pasted.strip()), True)
        if new:
            add = Button(f"Add {counted(len(new), 'pupil')}", self._add, primary=True, once=True)
            self.actions.show(add=add, cancel=Button("Change the list", self._drop))
        else:
            self.actions.show(read=read, upload=Upload("Upload a list", self._read))
        self.names.text = "\n".join(seat.in_full for seat in classroom.pupils)
        self.names.add_class("blooms-roll")
        printing = cards(classroom, classroom.pupils, self._address, "Print the sign-in cards")
        self.form.show(cards=printing, pupil=pupils_menu(classroom, self._look_at))
        self._show_classes()

    def _read(self, file: File) -> None:
        self._found = names_in(file)
        new = self._class.not_listed(self._found)
        known = len(self._found) - len(new)
        words = [f"Are these right? {'; '.join(new)}"] * bool(new) + [f"In the class already: {known}."] * bool(known)
        self.note.say("\n".join(words))

    def _drop(self) -> None:
        self._found = []
        self.note.say()

    def _add(self) -> None:
        self._class.add_listed(self._found)
        self._pasted, self._found = "", []
        self.note.say("They are in the class. Now print their cards.", "right")

    def _show_classes(self) -> None:
        school, classroom = self._school, self._class
        menu = Menu("Open another (it ends this meeting)", school.open, school.classes, classroom.folder.name)
        self.classes.show(
            title=TextBox("This class's name", school.rename, classroom.title, LONGEST_TITLE, waits=True),
            other=menu if len(school.classes) > 1 else None,
            new=Prompt("Start another class", school.create, placeholder="A new class's name"),
        )
        switch, whose = (
            partial(setattr, self, "_is_deleting", not self._is_deleting),
            counted(len(classroom.seats), "pupil"),
        )
        warning = f"This deletes the names and work of {whose} from {classroom.folder}, for good."
        self.warning.say(warning * self._is_deleting, "unsettled")
        self.ending.show(
            delete=Button("Delete this class\N{HORIZONTAL ELLIPSIS}", switch, not self._is_deleting, once=True),
            keep=Button("Keep it", switch, self._is_deleting, once=True),
            sure=Button("Delete it for good", school.delete, self._is_deleting, once=True),
        )
