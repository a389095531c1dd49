"""A lesson on the projector, told with the clicker."""

from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from blooms_learn import Best, BloomsError
from blooms_learn.course import course, projector_address
from blooms_learn.features.demonstration import telling
from blooms_learn.features.demonstration.modes import tell
from blooms_learn.features.lessons.script import Script, course_steps, steps_of
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.features.lessons.steps.play_on import PlayOn
from blooms_learn.features.lessons.steps.turn_questions import Choose, PredictCaptures
from blooms_learn.features.lessons.steps.watching import Replay
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import stones_by_space
from tests.features.demonstration.teacher import Teacher
from tests.hosting.test_every_page import axe_faults
from tests.support.board import BoardOnPage, control
from tests.support.user import in_view, query_of
from tests.support.visitor import wait_for_page


def every_step():
    return [(lesson, number, step) for lesson in course() for number, step in enumerate(course_steps(lesson), 1)]


def at_the_question(kind, fits=lambda _step: True):
    lesson, number, step = next(each for each in every_step() if type(each[2]) is kind and fits(each[2]))
    return Teacher(open=lesson.name, slide=number).step(*["next"] * bool(step.teaching)), step


def on_screen(teacher):
    return teacher.demonstration.current, teacher.pane.comment.text, teacher.page.note.text, teacher.scene


@pytest.mark.slow
@pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.name)
def test_the_clicker_tells_a_whole_lesson_and_nothing_shows_before_its_click(lesson, data_folder):
    teacher = Teacher(**dict(parse_qsl(urlsplit(projector_address(lesson.name)).query)))
    for place, step in enumerate(course_steps(lesson)):
        shown = []
        while teacher.demonstration.current == place and shown[-1:] != [on_screen(teacher)]:
            shown.append(on_screen(teacher))
            teacher.step("next")
        heading = step.teaching if "\n" not in step.teaching and not step.teaching.endswith((".", "?", "!")) else ""
        if step.teaching != heading:
            assert shown.pop(0)[1:3] == (step.teaching, "")
        (_, asked, said, scene), *later = shown
        assert asked.startswith(f"{heading}\n{step.question}".strip()) and "\n\n" not in asked
        assert scene.but(standing=None) == step.scene().but(standing=None)
        if step.then:
            assert later.pop()[1:3] == (step.then, "")
        if not isinstance(step, PlayOn):
            assert not said and bool(later) != step.done, step.question
            assert all(said or isinstance(step, Replay) for _, _, said, _ in later)
    assert not teacher.page.steps.controls["next"].enabled
    assert not list(data_folder.rglob("*.toml"))


def test_a_question_has_its_choices_and_its_waiting_stones():
    teacher, step = at_the_question(Choose)
    assert all(label in teacher.screen for label in step.choices.values())
    teacher, step = at_the_question(PredictCaptures)
    assert teacher.scene.pending == stones_by_space(step.turn.stones)
    teacher.step("next")
    assert f"Answer: {step.answer().choice}" in teacher.screen
    assert teacher.scene.stones == step.position.play(step.turn).stones


def test_a_game_is_watched_turn_by_turn_with_its_comments():
    teacher, step = at_the_question(Replay, lambda step: step.comments)
    for number, position in enumerate(step.line.positions[1:], start=1):
        note = teacher.step("next").page.note
        assert teacher.scene.stones == position.stones
        assert step.comments.get(number, "")[1:] in f"{note.text} {note.why}"


def test_back_undoes_each_click_and_a_reload_keeps_the_place():
    teacher, _ = at_the_question(Solve, lambda step: step.goal.turns == 2 and not isinstance(step.goal, Best))
    shown = [on_screen(teacher)]
    while shown[-1][0] == shown[0][0]:
        shown.append(on_screen(teacher.step("next")))
        assert on_screen(teacher.reloaded()) == shown[-1]
    assert len(shown) >= 5
    assert [on_screen(teacher.step("back")) for _ in shown[1:]] == shown[-2::-1]
    assert on_screen(Teacher(**query_of(teacher.page) | {"told": 999})) == shown[-2]


def test_an_answer_is_worked_out_only_at_its_click_and_only_once(monkeypatch):
    asked = []
    monkeypatch.setattr(tell, "from_the_answer", lambda step: asked.append(step) or telling.from_the_answer(step))
    teacher, step = at_the_question(Solve)
    assert asked == []
    teacher.step("next", "back", "next")
    assert asked == [step]


def test_a_pupils_try_makes_no_copy_and_next_goes_on_to_the_answer(data_folder):
    teacher, step = at_the_question(Solve)
    answer, tried = on_screen(teacher.reloaded().step("next")), step.position.turns()[0]
    assert teacher.play(tried).scene.stones == step.position.play(tried).stones == teacher.reloaded().scene.stones
    assert on_screen(teacher.step("next")) == answer
    assert on_screen(teacher.step("back").play(tried).step("back", "next")) == answer
    assert not list(data_folder.rglob("*.toml"))


def test_a_slide_with_the_teachers_own_words_is_an_ordinary_one():
    teacher, _ = at_the_question(Solve)
    place = teacher.demonstration.current
    teacher.page.desk.change(teacher.demonstration.slide.with_step(comment="My own words."))
    assert "your own copy" in teacher.press("Tools").screen and "My own words." in teacher.screen
    assert teacher.step("next").demonstration.current == place + 1
    assert telling.told_step(teacher.reloaded().demonstration.slide)


def test_a_lesson_is_two_presses_from_the_board_and_starts_afresh():
    teacher = Teacher(open="sacrifice")
    assert "Lessons" in in_view(teacher.page.steps)
    start = on_screen(Teacher(open=course()[0].name))
    assert on_screen(teacher.press("Lessons", "Show this lesson")) == start and not teacher.page.has_tools
    assert on_screen(teacher.step("next", "next").press("Lessons", "Show this lesson")) == start
    teacher.press("Lessons").fill("Lesson", 2).fill("Position", 3).press("Show this lesson")
    assert (query_of(teacher.page)["open"], teacher.demonstration.current) == (course()[2].name, 3)


def test_the_kinds_of_step_that_the_course_may_not_use(monkeypatch):
    script, position = Script("mine"), Position.parse("TT./YR../...../..../...", target=2)
    script.show(position, say="Look.")
    script.compare(
        position, {"Take": ("Ye3 Rd3", "It wins."), "Wait": ("Ya1", "It is slow.")}, ask="Which?", then="So."
    )
    picture, plans = steps_of(script)
    assert telling.from_the_answer(picture) == ()
    answer, then = telling.from_the_answer(plans)
    assert "Answer: A. Take" in answer.words and (then.words, then.view) == ("So.", answer.view)

    def out_of_time(_step):
        raise BloomsError("there was no time")

    monkeypatch.setattr(type(plans), "answer", out_of_time)
    assert [click.said.tone for click in telling.from_the_answer(replace(plans, then=""))] == ["unsettled"]


@pytest.mark.parametrize("screen", [(1024, 768), (1366, 650)], ids=str)
def test_the_longest_words_fit_a_projector(open_page, screen):
    lesson, number, step = max(every_step(), key=lambda each: len(each[2].teaching))
    page = open_page("demonstration", viewport=screen)
    control(page, "Lessons").click()
    control(page, "Show this lesson").click()
    expect(page.get_by_text("Slide 1 of")).to_be_visible()
    page.goto(f"{page.url.partition('?')[0]}?open={lesson.name}&slide={number}")
    board, words = BoardOnPage(wait_for_page(page)), page.locator(".blooms-in-use .blooms-comment .blooms-text")
    for wanted in step.teaching, step.question:
        expect(words).to_contain_text(wanted)
        for part in words, board.board, board.button("Next"):
            expect(part).to_be_in_viewport(ratio=0.99)
        page.keyboard.press("PageDown")
    assert axe_faults(page) == []
