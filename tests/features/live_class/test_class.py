"""The class and its pages, with no server."""

import json
import re
import shutil
from dataclasses import replace
from datetime import timedelta

import pytest

from blooms_learn import Best, BloomsError, Game, Position, Save, analyse, host
from blooms_learn.course import course
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.file import demonstration_text, read_demonstration
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.sources import lesson_slides, puzzle_slide
from blooms_learn.features.homework.hand_in import hand_in_file
from blooms_learn.features.homework.marking import mark_files
from blooms_learn.features.homework.reports import marks_csv
from blooms_learn.features.lessons.steps.board_questions import Pick
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Round
from blooms_learn.features.live_class.page import ProjectorPage
from blooms_learn.features.live_class.question import Question
from blooms_learn.features.live_class.results import groups_of, marking, where_played
from blooms_learn.features.live_class.roll import MOST_PUPILS, WrongCode
from blooms_learn.features.live_class.school import School
from blooms_learn.features.live_class.vote import Vote
from blooms_learn.files.disk import File, file_at
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.rules.turn import turn_in_words
from tests.features.homework.homework_class import HOMEWORK as TURNED
from tests.features.live_class.room import (
    board_of,
    do,
    form_with,
    joined,
    pick,
    press,
    projector,
    pupils_page,
    seen,
    teachers_page,
)
from tests.support.cases import SAMPLES
from tests.support.user import labelled, on_page, query_of, settle

HOMEWORK = replace(TURNED, turn_boards=False)
PUZZLE = HOMEWORK.puzzles[0]
RIGHT, WRONG = str(PUZZLE.solutions()[0]), "Ta1"
RIGHT_WORDS, WRONG_WORDS = turn_in_words(PUZZLE.solutions()[0]), "teal a1"


@pytest.fixture
def answered(classroom):
    """Two are wrong in the same way, one in another, and one is right."""
    classroom.ask(Question.on(puzzle_slide(PUZZLE)))
    for seat, answer in zip(
        joined(classroom, "Pupil A", "Pupil B", "Pupil C", "Pupil D"), [WRONG, "Ka1", RIGHT, WRONG], strict=True
    ):
        classroom.answer(seat, classroom.round, answer)
    settle()
    return classroom


@pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.name)
def test_each_board_of_a_lesson_can_be_asked_and_has_one_right_choice(lesson):
    for slide in lesson_slides(lesson):
        asked = Question.on(slide)
        assert Round.asking(asked).question == asked
        if asked.lesson and not isinstance(asked.goal, Best):
            assert asked.words.startswith(slide.step.comment)
            assert asked.judged("").correct is True, slide.step.comment
        if not asked.takes_turns and asked.choices:
            assert sum(asked.judged(choice).correct for choice in asked.choices) == 1, slide.step.comment


def test_a_slide_asks_its_lessons_question_whatever_it_is_called():
    slide = next(slide for slide in lesson_slides(course()[0]) if Question.on(slide).choices)
    renamed = replace(slide, title="Warm-up").with_step(comment="Other words.")
    [saved] = read_demonstration(File("a", demonstration_text(Demonstration(slides=(renamed,))))).slides
    assert Question.on(saved) == Question.on(slide) and Question.on(slide).lesson == course()[0].name
    assert Question.on(Slide.of(slide.position, slide.title)).goal == Best()
    assert Question.on(slide.played(slide.position.turns()[0])).goal == Best()


def test_a_slide_that_was_known_by_its_title_is_given_its_lessons_step_once():
    sample = file_at(SAMPLES / "demonstration-3.toml")
    whole, text = read_demonstration(sample), sample.content.decode()
    assert Question.on(whole.slides[0]).lesson == "01-rules" and demonstration_text(whole) == text
    bare = re.sub(r"lesson(_step)? = .*\n", "", text)
    assert read_demonstration(File("a", bare.replace("format = 3", "format = 1"))) == whole
    assert read_demonstration(File("a", bare)).slides[0].lesson == ""


def test_names_that_look_alike_get_a_number_and_all_are_in_alphabetical_order(classroom):
    joined(classroom, "Zoe", "Pupil 10", "Émile", "Pupil 2", "O'Hara", "O\u2019Hara")
    names = ["Émile", "O'Hara", "O\u2019Hara (2)", "Pupil 2", "Pupil 10", "Zoe"]
    assert [seat.name for seat in classroom.pupils] == names


def test_things_are_picked_out_by_any_of_their_spaces_and_all_are_needed():
    asked = next(
        question
        for question in map(Question.on, lesson_slides(course()[4]))
        if isinstance(question.step, Pick) and len(question.step.subject.groups(question.step.position)) > 1
    )
    groups, stone = asked.step.subject.groups(asked.step.position), next(iter(asked.step.position.stones))
    every = " ".join(group[-1] for group in groups)
    assert (asked.judged(every).correct, asked.judged(every).label) == (True, asked.judged("").label)
    assert "not all" in asked.judged(groups[0][0]).headline
    assert [asked.judged(answer).correct for answer in (groups[0][0], f"{every} {stone}")] == [False, False]


def test_a_slide_is_asked_at_the_turn_on_show_and_with_no_goal_the_answers_are_costed():
    attempt = Attempt(PUZZLE.position, PUZZLE.goal).after(PUZZLE.solutions()[0])
    half_way = puzzle_slide(PUZZLE).played(attempt.game.turns[0]).played(attempt.game.turns[1])
    assert Question.on(half_way).goal.turns == 1

    position = Position.start(4).play("Yd4")
    asked = Question.on(Slide.of(position, "The net", comment="The answer is c3."))
    assert asked.goal == Best() and "c3" not in asked.words
    assert asked.judged("Ta1").cost == f"costs {analyse(position).cost('Ta1'):.0%}"
    judged = asked.judged("Ta1")
    assert "Estimate: your" in judged.why and re.search(r"loses? about \w+ points", judged.headline + judged.why)
    with pytest.raises(BloomsError, match="game"):
        Question.on(Slide.of(Position.parse("Y../..../...../..../..T", score=(15, 0), target=15, to_move=2)))


def test_any_goal_may_be_called_impossible():
    possible, impossible = (Question.about(PUZZLE.position, replace(PUZZLE.goal, turns=turns)) for turns in (2, 1))
    assert possible.choices == impossible.choices == {"#1": "It cannot be done"}
    assert (possible.judged("#1").correct, impossible.judged("#1").correct) == (False, True)
    assert impossible.judged("") == impossible.judged("#1") and impossible.judged(RIGHT).correct is False


def test_answers_are_grouped_and_counted_where_they_played(answered):
    groups = groups_of(answered.round.question, answered.answers(answered.round))
    assert [(group.judged.label, group.judged.correct, group.pupils) for group in groups] == [
        (WRONG_WORDS, False, 2),
        (RIGHT_WORDS, True, 1),
        ("black a1", False, 1),
    ]
    assert where_played(groups) == {"a1": 3} | dict.fromkeys(PUZZLE.solutions()[0].spaces, 1)


def test_the_projector_shows_only_a_count_until_the_reveal_and_never_a_name(answered):
    page = on_page(ProjectorPage, answered, ["http://127.0.0.1:1/"], {})
    before = seen(page)
    assert (
        "4 of 4 answered" in before
        and WRONG not in before
        and WRONG_WORDS not in before
        and not board_of(page).scene.labels
    )
    press(page, "Reveal the answers")
    assert "1 of 4 got it right." in seen(page) and board_of(page).scene.labels["a1"] == "3"
    press(page, f"\N{BALLOT X} {WRONG_WORDS}")
    verdict = PUZZLE.check(WRONG)
    assert (page.board.note.text, page.board.note.why) == (verdict.headline, verdict.why) and verdict.reply
    assert board_of(page).scene.stones == Game(PUZZLE.position, [WRONG, verdict.reply]).position.stones
    assert board_of(page).scene.area == verdict.spaces
    assert "Pupil A" not in before + seen(page)


def test_a_clicker_reveals_goes_through_every_answer_and_returns_to_the_slides(answered):
    page, shown = on_page(ProjectorPage, answered, ["http://127.0.0.1:1/"], {"door": "hidden"}), []
    while answered.round:
        page.board.step("next")
        shown += [each["label"][2:] for each in page.board.choices.described if each["pressed"]]
    assert list(dict.fromkeys(shown)) == [WRONG_WORDS, RIGHT_WORDS, "black a1"] and len(shown) > 3
    assert "Ask for the best turn" in seen(page)
    press(page, "Go back to the last question")
    press(page, f"\N{BALLOT X} {WRONG_WORDS}")
    assert PUZZLE.check(WRONG).headline in seen(
        on_page(ProjectorPage, answered, ["http://127.0.0.1:1/"], query_of(page))
    )


def test_the_engines_answer_waits_to_be_asked_for_if_nobody_found_it(answered):
    answered.set_removed(answered.pupils[2], True)
    answered.reveal()
    page, best = on_page(ProjectorPage, answered, ["http://127.0.0.1:1/"], {}), answered.round.question.judged("")
    assert best.label not in seen(page)
    press(page, "\N{CHECK MARK} The engine's answer")
    assert best.label in seen(page) and best.correct


def test_the_projectors_address_names_an_answer_by_its_key_and_not_by_its_words(answered):
    answered.answer(answered.pupils[1], answered.round, "#1")
    answered.reveal()
    settle()
    page = on_page(ProjectorPage, answered, ["http://here/"], {})
    press(page, "\N{BALLOT X} It cannot be done")
    assert query_of(page)["answer"] == "#1"
    assert "It can be done" in seen(on_page(ProjectorPage, answered, ["http://here/"], query_of(page)))


def test_a_pupil_may_change_their_answer_until_the_reveal_and_not_after(classroom):
    [seat] = joined(classroom, "Pupil A")
    page = pupils_page(classroom, seat)
    classroom.ask(Question.on(puzzle_slide(PUZZLE)))
    assert "Play only your first turn" in seen(page)
    press(page, "Type a turn", WRONG)
    press(page, "Change my answer")
    press(page, "Type a turn", RIGHT)
    press(page, "Change my answer")
    classroom.reveal()
    press(page, "Type a turn", WRONG)  # their page has not heard yet
    assert "This question is closed." in seen(page) and "Right! " in seen(page)
    assert classroom.answers(classroom.round) == [RIGHT]


def test_a_pupil_picks_spaces_and_presses_choices(classroom):
    page = pupils_page(classroom, *joined(classroom, "Pupil A"))
    for question in map(Question.on, lesson_slides(course()[0])):
        if question.takes_turns:
            continue
        classroom.ask(question)
        page.widget.redraw()
        right = question.judged("")
        for space in right.spaces:
            board_of(page).touch(space)
        press(page, "Send my answer" if right.spaces else right.label)
        classroom.reveal()
        assert right.headline in seen(page)
    assert len(classroom.rounds) >= 4


def test_a_pupils_page_lets_go_of_each_questions_widgets(classroom):
    page = pupils_page(classroom, *joined(classroom, "Pupil A"))
    classroom.ask(Question.on(puzzle_slide(PUZZLE)))
    page.widget.redraw()
    earlier = list(board_of(page).parent.parent.parent.walk())
    classroom.end_question()
    assert "You are in the class as Pupil A" in seen(page)
    assert len(earlier) > 5 and not set(earlier) & set(page.widget.walk())


def test_a_set_shows_who_is_stuck_and_ends_in_the_marks_of_homework(classroom, monkeypatch):
    seats = joined(classroom, "=Pupil", "Sam", "sam")
    given = classroom.give(HOMEWORK)
    classroom.set_here(seats[2], False)
    stuck, solver = (pupils_page(classroom, seat) for seat in seats[:2])
    for _ in range(3):
        press(stuck, "Type a turn", WRONG)
        press(stuck, "Try again")
    press(solver, "Type a turn", RIGHT)
    press(solver, "Type a turn", PUZZLE.check(RIGHT).line[1])
    assert marking(classroom, given)().now[1].words == "At 1"
    press(solver, "Next puzzle")
    marks, _, now = marking(classroom, given)()
    assert [(row.pupil, where.words) for row, where in zip(marks.rows, now, strict=True)] == [
        ("=Pupil", "Stuck at 1: 3 wrong tries"),
        ("Sam", "At 2"),
        ("sam (2)", "Not begun, away"),
    ]
    later, seconds = host.now() + timedelta(days=4000), host.seconds
    monkeypatch.setattr(host, "now", lambda: later)  # which changes nothing
    monkeypatch.setattr(host, "seconds", lambda: seconds() + 240)
    teacher = teachers_page(classroom)
    assert "Stuck at 2: no turn for 4 minutes" in seen(teacher)

    press(teacher, "End the set")
    press(stuck, "Type a turn", RIGHT)  # too late
    handed_in = [hand_in_file(HOMEWORK, classroom.tries(given, seat)) for seat in seats]
    csv = labelled(teacher.results.form)["Download the marks (CSV)"].action()[1]
    assert csv == marks_csv(mark_files(HOMEWORK, handed_in)) == marks_csv(marks)
    again = Classroom(host.data_folder())
    assert marks_csv(marking(again, again.rounds[0])().marks) == csv


def test_the_door_the_code_and_the_room(classroom):
    code = classroom.code
    assert classroom.enter(f" {code[:3].lower()}-{code[3:]} ", "Pupil").name == "Pupil"
    with pytest.raises(WrongCode):
        classroom.enter(code[:-1], "Pupil")
    with pytest.raises(BloomsError, match="1 to 40 letters"):
        classroom.enter(code, " \u200b ")
    teacher = teachers_page(classroom)
    press(teacher, "Close the door")
    with pytest.raises(BloomsError, match="door is closed"):
        classroom.enter(code, "Late")
    press(teacher, "Open the door")
    joined(classroom, *["Pupil"] * (MOST_PUPILS - 1))
    assert len({seat.name for seat in classroom.pupils}) == MOST_PUPILS
    with pytest.raises(BloomsError, match="class is full: it has 60"):
        classroom.enter(code, "One more")


def test_a_removed_pupil_does_not_count_until_they_are_let_back_in(answered):
    teacher, seat = teachers_page(answered), answered.pupils[2]
    pick(teacher, "Pupil", "Pupil C")
    press(teacher, "Remove them")
    assert RIGHT not in answered.answers(answered.round)
    with pytest.raises(BloomsError, match="taken you out"):
        answered.answer(seat, answered.round, WRONG)
    press(teacher, "Let them back in")
    assert RIGHT in answered.answers(answered.round)
    answered.here.intersection_update([seat])
    press(teacher, "Back to the class")
    press(teacher, "Remove all who are away")
    assert answered.pupils == [seat]


def test_deleting_the_class_asks_first_and_leaves_no_name(answered, data_folder):
    school, code = School(data_folder), answered.code
    teacher, seat = teachers_page(school, "tab=list"), school.classroom.pupils[0]
    settle()
    press(teacher, "Delete this class\N{HORIZONTAL ELLIPSIS}")
    assert "work of four pupils" in seen(teacher) and len(Classroom(host.data_folder()).pupils) == 4
    press(teacher, "Delete it for good")
    assert not any(b"Pupil" in file.read_bytes() for file in data_folder.rglob("*") if file.is_file())
    assert school.classroom.code != code and "Pupil A" not in seen(teacher)
    assert "Pupils so far: 0" in seen(projector(school.classroom, ""))
    with pytest.raises(BloomsError, match="has ended"):
        school.classroom.check_seat(seat)


def test_the_sample_of_format_1_opens_whole():
    shutil.copytree(SAMPLES / "class-1", (host.data_folder() / "class"))
    classroom = Classroom(host.data_folder())
    asked, counted, given = classroom.rounds
    assert (classroom.code, classroom.record.is_open, classroom.sets) == ("BCDFGH", False, [given])
    assert classroom.seat_of("first") is classroom.pupils[0] and classroom.seat_of("second").is_removed
    assert [each.question.judged(*classroom.answers(each)).correct for each in (asked, counted)] == [False, True]
    assert [str(mark) for mark in marking(classroom, given)().marks.rows[0].marks] == ["wrong", "not tried"]


def test_a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone(answered):
    first, second, *_ = sorted((host.data_folder() / "class").glob("pupil-*.json"))
    first.write_text(first.read_text()[:40])
    again = Classroom(host.data_folder())
    assert len(again.pupils) == 3 and "set aside as" in again.keeper.trouble
    second.write_text(newer := json.dumps({"format": 3}))
    with pytest.raises(BloomsError, match="update Blooms Learn"):
        Classroom(host.data_folder())
    assert second.read_text() == newer


def test_what_a_full_disk_refuses_is_saved_at_the_next_chance(answered, monkeypatch):
    def refuse(*_):
        raise BloomsError("no space left")

    with monkeypatch.context() as full:
        full.setattr("blooms_learn.files.store.write_whole", refuse)
        answered.answer(answered.pupils[0], answered.round, RIGHT)
    assert "not being saved" in seen(on_page(ProjectorPage, answered, ["http://127.0.0.1:1/"], {}))
    answered.reveal()
    again = Classroom(host.data_folder())
    assert (again.answers(again.round)[0], answered.keeper.trouble) == (RIGHT, "")


def test_with_no_further_change_it_is_saved_by_itself_or_at_the_end_or_the_loss_is_told(answered, monkeypatch):
    def refuse(*_):
        raise BloomsError("no space left")

    for answer, chance in ((RIGHT, answered.keep_time), (WRONG, answered.keeper.close)):
        with monkeypatch.context() as full:
            full.setattr("blooms_learn.files.store.write_whole", refuse)
            answered.answer(answered.pupils[0], answered.round, answer)
            with pytest.raises(BloomsError, match=r"could not be saved.*no space left"):
                answered.keeper.close()
        chance()
        again = Classroom(host.data_folder())
        assert (again.answers(again.round)[0], answered.keeper.trouble) == (answer, "")


@pytest.mark.parametrize("number", [1, 2, 3, 5])
def test_a_slide_of_sacrifice_can_be_asked_as_a_best_turn_or_as_a_vote(classroom, number):
    page = pupils_page(classroom, *joined(classroom, "Sam"))
    screen = projector(classroom, f"door=hidden&open=sacrifice&slide={number}")
    position = board_of(screen).scene.stones
    do(screen, "Ask the class" if number == 2 else "Ask for the best turn")
    assert isinstance(classroom.round.question.goal, Best)
    do(screen, "Cancel the question")
    do(screen, "Vote on which bloom to save")
    vote = Classroom(host.data_folder()).round.question
    assert vote.step.position.stones == position and vote.choices == classroom.round.question.choices
    assert number != 2 or [*vote.choices.values()][:2] == ["A: one yellow stone", "B: seven yellow stones"]
    do(page, vote.judged("").label)
    do(screen, "Reveal the answers")
    assert "Estimate: 1 of 1 agrees with the engine." in seen(screen) and "The engine would" in seen(page)


def test_a_vote_for_a_bloom_that_is_lost_is_refuted():
    lost = next(it for it in map(Question.on, lesson_slides(course()[8])) if isinstance(it.goal, Save))
    vote = Question(Vote.on(lost.step.position, {}))
    [answer] = (key for key, bloom in zip(vote.choices, vote.step.blooms, strict=False) if lost.goal.marked[0] in bloom)
    assert (vote.judged(answer).correct, vote.judged(answer).headline) == (False, "No turn can save that bloom.")


def test_no_verdict_names_an_answer_that_is_hidden(classroom):
    slides = (slide for lesson in course()[:7] for slide in lesson_slides(lesson))
    kinds = {(type(it.step), type(it.goal)): it for it in map(Question.on, slides) if it.lesson and it.takes_turns}
    [seat], screen = joined(classroom, "Sam"), projector(classroom)
    page = pupils_page(classroom, seat)
    for question in kinds.values():
        best = question.judged("")
        wrong = next((it for it in map(str, question.step.position.turns()) if not question.judged(it).correct), None)
        if not (wrong and best.turn):
            continue
        classroom.ask(question)
        classroom.answer(seat, classroom.round, wrong)
        classroom.reveal()
        seen(screen)
        screen.board.step("next")
        assert best.label not in seen(screen) + seen(page), question.words
        assert question.judged(wrong).headline in seen(screen)
        do(screen, "\N{CHECK MARK} The engine's answer")
        assert best.label in seen(screen) and best.label in seen(page)
    assert len(classroom.rounds) >= 5


def test_the_code_can_be_shown_during_a_question_which_then_goes_on(answered):
    screen = projector(answered)
    do(screen, "Show how to join")
    screen = projector(answered, query_of(screen))
    assert answered.code[:3] in seen(screen) and "Pupils so far" in seen(screen)
    do(screen, "Back to the question")
    assert "4 of 4 answered" in seen(screen)


def test_only_questions_are_listed_as_questions(classroom):
    screen = projector(classroom)
    do(screen, "Choose a lesson's question")
    seen(screen)
    listed = " ".join(labelled(form_with(screen, "Position"))["Position"].options.values())
    assert "Capture the teal stone." in listed and "Play a game against the computer" not in listed
