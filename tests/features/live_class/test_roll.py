"""Class lists, cards, signing in, meetings, merging, and several classes."""

from io import BytesIO

import openpyxl
import pytest

from blooms_learn import BloomsError, host
from blooms_learn.features.live_class.class_list import names_in
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import COMPUTER
from blooms_learn.features.live_class.merging import merge
from blooms_learn.features.live_class.results import marking
from blooms_learn.features.live_class.roll import HOURS_OF_A_MEETING, Knock, WrongCode
from blooms_learn.features.live_class.school import School
from blooms_learn.files.disk import File
from tests.features.live_class.room import do, joined, listed, offered, pick, pupils_page, seen, teachers_page
from tests.features.live_class.test_class import HOMEWORK, WRONG

NAMES = ["Zoë O'Hara", "Ben van Dyk", "Amina Yusuf"]
LISTS = {
    "typed": "Zoë O'Hara\n\n  Ben van Dyk \nAmina   Yusuf\n",
    "numbered": "1. Zoë O'Hara\n2) Ben van Dyk\n- Amina Yusuf",
    "last first": "O'Hara, Zoë\nvan Dyk, Ben\nYusuf, Amina",
    "one line": "Zoë O'Hara, Ben van Dyk, Amina Yusuf",
    "an email's header": "Zoë O'Hara <z@x.invalid>; Ben van Dyk <b@x.invalid>; Amina Yusuf <a@x.invalid>",
    "two pasted columns": "Zoë\tO'Hara\nBen\tvan Dyk\nAmina\tYusuf",
    "no headings": "101,Zoë,O'Hara,F,5B\n102,Ben,van Dyk,M,5B\n103,Amina,Yusuf,F,5B",
    "an export": "Class 5B\n\nID,Legal Surname,Forename,Parent name\n"
    "1,O'Hara,Zoë,A B\n2,van Dyk,Ben,C D\n3,Yusuf,Amina,E F",
    "quoted": 'Student Name,Year\n"O\'Hara, Zoë",5\n"van Dyk, Ben",5\n"Yusuf, Amina",5\n,\n',
    "a stray mark": "Name,Note\nZoë O'Hara,late; asthma\nBen van Dyk,a\tb\nAmina Yusuf,",
    "German": "sep=;\nNachname;Vorname;Klasse\nO'Hara;Zoë;5b\nvan Dyk;Ben;5b\nYusuf;Amina;5b",
    "a heading alone": "Name\nZoë O'Hara\nBen van Dyk\nAmina Yusuf",
    "headings with blanks": "Last name, First name\nO'Hara, Zoë\nvan Dyk, Ben\nYusuf, Amina",
}


@pytest.mark.parametrize("text", LISTS.values(), ids=LISTS)
def test_a_list_reads_as_people_give_it(text):
    assert names_in(File("", text)) == NAMES
    for encoding in ("utf-8-sig", "utf-16"):
        assert names_in(File("5B.csv", text.replace("\n", "\r\n").encode(encoding))) == NAMES, encoding


_MISREAD = pytest.mark.xfail(strict=True, reason="chardet takes this short list for a Baltic one")


@pytest.mark.parametrize("form", [pytest.param(it, marks=[_MISREAD] * (it == "headings with blanks")) for it in LISTS])
def test_a_list_in_the_old_encoding_of_windows_keeps_its_accents(form):
    assert names_in(File("5B.csv", LISTS[form].replace("\n", "\r\n").encode("cp1252"))) == NAMES


def test_a_workbook_reads_as_a_list():
    workbook, saved = openpyxl.Workbook(), BytesIO()
    for row in (["Autumn"], [], [None, "First name", "Last name"], *([7, *name.split(" ", 1)] for name in NAMES)):
        workbook.active.append(row)
    workbook.save(saved)
    assert names_in(File("5B.XLSX", saved.getvalue())) == NAMES


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (File("a.csv", b"Name\n"), "no names"),
        (File("a.csv", b"1\n2\n"), "no names"),
        (File("a.xlsx", b"PK nothing"), "workbook cannot be read"),
        (File("a.txt", b"A" * 41), "longer than the 40 letters"),
        (File("a.txt", b"Sam\n" * 1001), "too many"),
        (File("a.pdf", b"%PDF-1.7\n\x00\x01"), "PDF"),
    ],
)
def test_what_is_no_list_is_refused_with_its_cause(file, cause):
    with pytest.raises(BloomsError, match=f"{file.name}.*{cause}"):
        names_in(file)


def test_pasted_names_are_shown_before_they_are_added_and_none_is_added_twice(classroom):
    teacher = teachers_page(classroom, "tab=list")
    for text, question, button in (
        ("Sam Lee\nSam Lee", "Sam Lee; Sam Lee", "Add two pupils"),
        ("Lee, Sam\nLee, Sam\nWu, Kim", "Kim Wu\nIn the class already: 2.", "Add one pupil"),
    ):
        do(teacher, "Paste the names", text)
        do(teacher, "Read these names")
        assert f"Are these right? {question}" in seen(teacher)
        do(teacher, button)
    pupils = Classroom(host.data_folder()).pupils
    assert [seat.listed for seat in pupils] == ["Kim Wu", "Sam Lee", "Sam Lee"]
    assert [seat.called for seat in pupils] == ["Kim Wu", *(f"Sam Lee ({seat.name})" for seat in pupils[1:])]
    assert classroom.enter(classroom.code, "kim").seat.listed == "Kim Wu"
    assert len({seat.name for seat in pupils}) == len({seat.card for seat in pupils}) == 3
    assert "Print the sign-in cards" in offered(teacher)


def test_a_card_is_the_same_pupil_on_any_device_and_a_second_device_needs_a_yes(classroom):
    classroom.add_listed(["Amina Yusuf"])
    [seat], teacher = classroom.seats, teachers_page(classroom)
    classroom.save_record(is_open=False)
    assert classroom.enter(f"{seat.card[:4]} {seat.card[4:]}".lower(), "") is seat
    first = classroom.sign_in(seat)
    classroom.set_here(seat, True)
    for button, is_allowed in (("No", False), ("Yes, it is Amina Yusuf", True)):
        knock = classroom.enter(seat.card, "")
        assert (knock.seat, knock.is_allowed, classroom.seat_of(first)) == (seat, None, seat)
        assert "They are here already" in seen(teacher)
        do(teacher, button)
        assert knock.is_allowed is is_allowed
    second = classroom.sign_in(seat)
    assert (classroom.seat_of(first), classroom.seat_of(second)) == (None, seat)
    lost = seat.card
    classroom.renew_card(seat)
    with pytest.raises(WrongCode):
        classroom.enter(lost, "")


def test_two_walk_ins_who_swap_devices_stay_two(classroom):
    seats = joined(classroom, "Amina", "Ben")
    classroom.end_meeting()
    knocks = [classroom.enter(classroom.code, name) for name in ("amina ", "BEN")]
    assert all(isinstance(knock, Knock) for knock in knocks) and [knock.seat for knock in knocks] == seats
    assert classroom.pupils == seats


def test_a_secret_lasts_one_meeting_whether_or_not_the_teacher_ends_it(classroom, minutes_pass):
    [seat], teacher = joined(classroom, "Sam"), teachers_page(classroom)
    secret = classroom.sign_in(seat)
    do(teacher, "End the meeting\N{HORIZONTAL ELLIPSIS}")
    assert Classroom(host.data_folder()).seat_of(secret).id == seat.id
    do(teacher, "End it")
    assert classroom.seat_of(secret) is None and Classroom(host.data_folder()).seat_of(secret) is None

    secret, _ = classroom.sign_in(seat), classroom.give(HOMEWORK)
    game = classroom.games.begin((seat.id, COMPUTER), seat.id)
    minutes_pass(60 * HOURS_OF_A_MEETING + 1)
    next_week = Classroom(host.data_folder())
    assert (next_week.seat_of(secret), next_week.sets) == (None, [])
    assert [(each.id, each.is_adjourned) for each in next_week.games.all] == [(game.id, True)]


def test_renaming_keeps_the_work_and_no_two_share_a_nickname(classroom):
    seat, other = listed(classroom, "Amina Yusf", "Ben")
    given = classroom.give(HOMEWORK)
    do(pupils_page(classroom, seat), "Type a turn", WRONG)
    teacher = teachers_page(classroom, f"pupil={seat.id}")
    do(teacher, "Name", "Amina Yusuf")
    do(teacher, "Nickname, which devices get", other.name.upper())
    assert "Another pupil has the nickname" in seen(teacher)
    do(teacher, "Nickname, which devices get", "Mina")
    again = Classroom(host.data_folder())
    row = marking(again, again.rounds[0])().marks.rows[0]
    assert (again.pupils[0].in_full, str(row.marks[0]), given.id) == ("Amina Yusuf (Mina)", "wrong", again.rounds[0].id)


def test_merging_gives_one_seat_all_the_work_and_the_device(classroom):
    classroom.add_listed(["Amina Yusuf"])
    (keeping,), (walk_in, ben) = classroom.pupils, joined(classroom, "Mina", "Ben")
    secret, _ = classroom.sign_in(walk_in), classroom.give(HOMEWORK, [walk_in])
    do(pupils_page(classroom, walk_in), "Type a turn", WRONG)
    classroom.progress_of(walk_in).finish_lesson("01-rules")
    classroom.games.begin((walk_in.id, ben.id), "")
    with pytest.raises(BloomsError, match="have played each other"):
        merge(classroom, ben, walk_in)
    teacher = teachers_page(classroom, f"pupil={keeping.id}")
    pick(teacher, "The same pupil as", "Mina")
    do(teacher, "Merge them, for good")

    again = Classroom(host.data_folder())
    seat = again.seat_of(secret)
    assert ([each.called for each in again.seats if each is not seat], seat.id) == (["Ben"], keeping.id)
    assert again.progress_of(seat).load().lessons == {"01-rules"} and again.games.under_way(seat)
    assert [str(row.marks[0]) for row in marking(again, again.rounds[0])().marks.rows] == ["wrong"]
    assert not list(again.folder.glob(f"*{walk_in.id}*"))


def test_a_walk_in_who_is_merged_with_a_listed_pupil_has_the_nickname_and_code_on_the_card(classroom):
    (on_the_list,), (walk_in,) = listed(classroom, "Amina Yusuf"), joined(classroom, "Silly")
    merge(classroom, walk_in, on_the_list)
    assert [(seat.in_full, seat.card) for seat in classroom.seats] == [(on_the_list.in_full, on_the_list.card)]


def test_a_teacher_keeps_several_classes_and_the_last_one_opens(data_folder):
    school = School(data_folder)
    do(teachers_page(school, "tab=list"), "This class's name", "Tuesday")
    [seat] = joined(school.classroom, "Sam")
    secret = school.classroom.sign_in(seat)
    do(teachers_page(school, "tab=list"), "Start another class", "Friday")
    with pytest.raises(BloomsError, match="called Tuesday already"):
        school.create(" Tuesday")
    again = School(data_folder)
    assert (again.classroom.title, again.classroom.pupils) == ("Friday", [])
    pick(teachers_page(again, "tab=list"), "Open another (it ends this meeting)", "Tuesday")
    assert [seat.name for seat in again.classroom.pupils] == ["Sam"] and not again.classroom.seat_of(secret)
    again.delete()
    assert list(School(data_folder).classes.values()) == ["Friday"]
