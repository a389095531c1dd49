"""Work that fits the child, the course from a seat, and the term's table."""

import csv
import pickle
import shutil
from dataclasses import replace
from io import StringIO

import pytest

from blooms_learn import BloomsError, host, load_puzzles
from blooms_learn.course import course
from blooms_learn.features.demonstration.sources import puzzle_slide
from blooms_learn.features.homework.assignment import set_homework
from blooms_learn.features.homework.hand_in import HandIn, hand_in_file
from blooms_learn.features.lessons.script import course_script, steps_of
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.question import Question
from blooms_learn.features.live_class.results import marking
from blooms_learn.features.live_class.term import working_out
from blooms_learn.files.disk import File
from blooms_learn.pupils.progress import LessonFinished, Progress, Try, progress_text
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.puzzles.loader import without_replaced
from blooms_learn.puzzles.topics import select_puzzles, topic_named
from blooms_learn.ui.controls import Menu
from tests.features.homework.homework_class import best_line, handed_in
from tests.features.live_class.room import (
    board_of,
    do,
    forms,
    joined,
    listed,
    offered,
    pick,
    projector,
    pupils_page,
    seen,
    teachers_page,
)
from tests.features.live_class.test_class import HOMEWORK, PUZZLE, RIGHT, WRONG
from tests.releases.observe import problems_on
from tests.support.cases import SAMPLES
from tests.support.user import query_of

OWN_WORK = "Let pupils do lessons, puzzles, homework and games with the computer"


def follow_link(page, address):
    page._links.receive({"go": address}, ())
    return seen(page)


def solve(page, puzzle):
    for turn in best_line(puzzle)[::2]:
        do(page, "Type a turn", turn)


def now(classroom, round):
    return [where.words for where in marking(classroom, round)().now]


def table(classroom):
    rows = csv.DictReader(StringIO(working_out(classroom)().file().content.decode("utf-8-sig")))
    return {row["Pupil"]: row for row in rows}


def test_a_pupil_works_alone_only_when_allowed_and_it_is_saved_as_theirs(classroom):
    seat, other = listed(classroom, "Amina Yusuf", "Ben")
    page = pupils_page(classroom, seat)
    assert "something else to do" in follow_link(page, "01-rules.ipynb")
    do(teachers_page(classroom), OWN_WORK, True)
    assert "Lesson 1" in seen(page) and "Capture the teal stone." in follow_link(page, "01-rules.ipynb?step=2")
    do(page, "Type a turn", steps_of(course_script(course()[0]))[1].answer())
    done = seen(page)
    classroom.ask(Question.on(puzzle_slide(PUZZLE)))
    assert "Play only your first turn" in seen(page) and "Home" not in offered(page)
    classroom.end_question()
    assert seen(page) == done

    again = Classroom(host.data_folder())
    assert "Capture the teal stone." in seen(pupils_page(again, again.pupils[0]))
    assert [len(again.progress_of(each).load().steps_done("01-rules")) for each in again.pupils] == [1, 0]
    assert not any(b"Amina" in it.read_bytes() for it in classroom.own_folder(seat).rglob("*") if it.is_file())
    assert not classroom.own_folder(other).exists()


def test_a_seat_trains_and_plays_the_computer_and_opens_nothing_else(classroom):
    [seat] = joined(classroom, "Sam")
    classroom.save_record(allows_own_work=True)
    page, puzzle = pupils_page(classroom, seat), load_puzzles()[0]
    follow_link(page, f"puzzles.ipynb?puzzle={puzzle.id}")
    solve(page, puzzle)
    assert table(classroom)["Sam"]["Own puzzles solved"] == "1"
    follow_link(page, "play.ipynb?level=1")
    do(page, "Start the game")
    do(page, "Type a turn", "Yd4")
    assert len(board_of(page).scene.stones) > 1 and not problems_on(page.widget)
    assert not any(each["kind"] == "upload" for form in forms(page) for each in form.described)
    for address in ("marking.ipynb", "../class.json", "https://elsewhere.invalid/play.ipynb"):
        assert "does not open in class" in follow_link(page, address)
    assert "No file can be opened in class" in follow_link(page, "puzzles.ipynb?file=/etc/hostname")


@pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.name)
def test_every_step_opens_in_a_seat_and_is_the_same_step_after_a_worker_has_had_it(classroom, lesson):
    classroom.save_record(allows_own_work=True)
    page, steps = pupils_page(classroom, *joined(classroom, "Sam")), steps_of(course_script(lesson))
    assert lesson.title.replace("'", "&#39;") in follow_link(page, lesson.address)
    for number, step in enumerate(steps, start=1):
        do(page, f"Step {number}")
        assert step.question in seen(page) and not problems_on(page.widget)
        assert pickle.loads(pickle.dumps(step)).id == step.id


def test_a_set_goes_to_some_with_hints_and_the_next_is_not_the_same(classroom):
    seats, teacher = listed(classroom, "Amina", "Ben"), teachers_page(classroom)
    pages = [pupils_page(classroom, seat) for seat in seats]
    pick(teacher, "Practice for", topic_named("lesson-4").name)
    previewed = teacher.setting.puzzles
    assert board_of(teacher).scene.stones == previewed[0].position.stones
    assert all(map(topic_named("lesson-4").covers, previewed))
    do(teacher, "Turn the boards differently for each pupil", True)
    do(teacher, "Give it to the class")
    assert "Hint" not in offered(pages[1]) and "Finished: 0 of 2" in seen(projector(classroom))

    teacher = teachers_page(classroom, query_of(teacher))
    for tick in ("Allow hints in class", "Only for some pupils", "Ben"):
        do(teacher, tick, True)
    do(teacher, "Give it to those ticked")
    first, second = classroom.sets
    assert [classroom.set_of(seat) for seat in seats] == [first, second] and second.homework.turn_boards
    assert [it.position for it in first.homework.puzzles] == [it.position for it in previewed]
    assert not {*first.homework.keys} & {*second.homework.keys}
    assert "Hint" in offered(pages[1]) and "Hint" not in offered(pages[0])
    assert teacher.results.form.controls["round"].value == second.id


def test_no_choice_on_offer_is_empty(classroom):
    chooser = teachers_page(classroom).setting.chooser

    def options(key):
        menu = chooser.filters.controls.get(key)
        return list(menu.options) if isinstance(menu, Menu) else []

    for topic in options("theme") + options("lesson"):
        chooser._narrow(topic, 0)
        assert chooser.puzzles and {*options("difficulty")} == {0} | {
            puzzle.difficulty for puzzle in select_puzzles(without_replaced(load_puzzles()), topic)
        }


def test_the_table_knows_which_puzzle_is_open_and_since_when_across_a_restart(classroom, minutes_pass):
    seats, given = joined(classroom, "Idle", "Moved on"), classroom.give(HOMEWORK)
    _, page = (pupils_page(classroom, seat) for seat in seats)
    for _ in range(3):
        do(page, "Type a turn", WRONG)
        do(page, "Try again")
    minutes_pass(5)
    do(page, "2")
    classroom.ask(Question.on(puzzle_slide(PUZZLE)))
    minutes_pass(9)
    classroom.end_question()
    minutes_pass(2)
    assert now(classroom, given) == ["Stuck at 1: no turn for 7 minutes", "At 2"]
    teacher = teachers_page(classroom)
    do(teacher, "See Idle's board")
    assert board_of(teacher).scene.stones == PUZZLE.position.stones

    again = Classroom(host.data_folder())
    again.set_here(again.pupils[1], True)
    assert board_of(pupils_page(again, again.pupils[1])).scene.stones == HOMEWORK.puzzles[1].position.stones
    assert now(again, again.sets[0]) == ["At 1, away", "At 2"]


def test_a_set_ends_with_a_result_for_each_and_for_all(classroom):
    seats, _ = joined(classroom, "Amina", "Ben"), classroom.give(HOMEWORK)
    first, second = (pupils_page(classroom, seat) for seat in seats)
    solve(first, PUZZLE)
    do(second, "Type a turn", WRONG)
    screen = projector(classroom)
    do(screen, "End the set")
    assert "You solved 1 of 2. First time: 1." in seen(first) and "You solved 0 of 2." in seen(second)
    assert "Amina" in seen(screen) and "Ben" not in seen(screen)


def test_files_from_home_go_into_the_table_which_says_who_is_behind(classroom):
    amina, _, sam, _ = listed(classroom, "Amina Yusuf", "=Ben", "Sam Lee", "Sam Wu")
    homework = set_homework("Week 1", HOMEWORK.puzzles, False, "5f3a9c01", ["1"])
    classroom.set_homework(homework)
    assert not any(row["Behind"] for row in table(classroom).values())
    lessons = [LessonFinished(lesson.name) for lesson in course()[:3]]
    nets = [Try(f"puzzle{number}", "failed", ("net",)) for number in range(8)]
    files = [
        handed_in("yusuf, amina", {1: [best_line(PUZZLE)]}, homework),
        hand_in_file(homework, HandIn(Pupil("Sam"), lessons=tuple(lessons[:1]))),
        *(File("mine.json", progress_text(Pupil(it), Progress(lessons + nets))) for it in (amina.name, "Sam Wu")),
        File("mine.json", progress_text(Pupil("Sam Lee"), Progress(lessons[1:]))),
        File("essay.txt", "My holiday"),
    ]
    teacher = teachers_page(classroom, "tab=term")
    do(teacher, "Add files from home", files)
    assert "Added four files." in seen(teacher) and "essay.txt" in seen(teacher)
    pick(teacher, f"{files[1].name}, by Sam", sam.in_full)
    before = table(classroom)
    do(teacher, "Add files from home", files[:1])
    assert "Not handed in: =Ben, Sam Wu" in seen(teacher)

    rows = table(Classroom(host.data_folder()))
    assert rows == before
    assert {name: (row["Homework 1: Week 1"], row["Behind"]) for name, row in rows.items()} == {
        "'=Ben": ("not handed in", "3 lessons behind, 1 not handed in"),
        "Amina Yusuf": ("1 of 2, 1 of 1 lesson", ""),
        "Sam Lee": ("0 of 2, 1 of 1 lesson", ""),
        "Sam Wu": ("begun: 0 of 2, 1 of 1 lesson", "1 not handed in"),
    }
    assert rows["Amina Yusuf"]["Weak ideas"] == topic_named("net").name and not rows["Sam Lee"]["Weak ideas"]
    assert "1 of 2, 1 of 1 lesson" in seen(teachers_page(classroom, f"tab=term&pupil={amina.id}"))


def test_homework_can_be_done_from_a_seat_and_is_withdrawn_only_if_nobody_has_begun(classroom):
    [seat], round = joined(classroom, "Sam"), classroom.set_homework(replace(HOMEWORK, title="Week 2"))
    classroom.save_record(allows_own_work=True)
    page = pupils_page(classroom, seat)
    do(page, "Homework: Week 2")
    do(page, "Type a turn", RIGHT)
    assert table(classroom)["Sam"]["Homework 1: Week 2"] == "begun: 0 of 2"
    do(page, "2")
    do(page, "Type a turn", "Ya1")
    assert table(classroom)["Sam"]["Homework 1: Week 2"] == "0 of 2"
    assert "Download the homework" in offered(teachers_page(classroom))
    with pytest.raises(BloomsError, match="have begun"):
        classroom.withdraw(round)


def test_the_sample_of_format_2_opens_whole():
    shutil.copytree(SAMPLES / "class-2", host.data_folder() / "class")
    classroom = Classroom(host.data_folder())
    finished, adjourned = classroom.games.all
    assert (classroom.title, classroom.keeper.trouble, classroom.record.tournaments[0].title) == ("Tuesday", "", "Cup")
    assert classroom.enter("BCDFGHJK", "").in_full == "Pupil One (Calm Otter)"
    assert (finished.result, adjourned.is_adjourned, adjourned.game.position.score) == (1, True, (2, 0))
    assert [str(turn) for turn in adjourned.game.turns] == ["Yd4", "Ta1"] and adjourned.seconds == [170, 180]
    row = table(classroom)["Pupil One"]
    assert (row["Lesson 1"], row["Set 1: Week 1"], row["Won"]) == ("done", "1 of 2", "1")
    assert row["Homework 1: At home"] == "1 of 1 lesson"
