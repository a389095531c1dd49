"""Asking the engine in front of a class, and making a puzzle."""

from threading import Event
from xml.etree import ElementTree

import pytest

from blooms_learn import Capture, Kill, Live, Position, Save, Undecided, Win, analyse, load_puzzles, solve
from blooms_learn.engine.budget import Budget
from blooms_learn.engine.player.doom import is_free
from blooms_learn.features.demonstration.modes.make_puzzle import all_answers
from tests.features.demonstration.teacher import NET, Refused, Teacher, at_the_net
from tests.support.user import labelled, start


def asking():
    return at_the_net().press("Ask the engine", "Set a goal here").touch("d4").press("Done")


def test_a_wrong_try_is_refuted_but_only_when_the_teacher_asks():
    teacher = asking().play("Te3 Kg1").press("Does it work?")
    assert "no, it does not work" in teacher.page.note.text
    assert not teacher.scene.suggested
    reply = teacher.press("Show me").scene.suggested
    refuted = teacher.press("Play it out").demonstration.slide
    assert reply == {space: colour for colour, space in refuted.step.turn.stones}
    assert not solve(refuted.position, Capture("d4"))


def test_the_answer_stays_hidden_until_it_is_asked_for_and_is_then_played_to_the_capture():
    teacher = asking().press("Can it be done?")
    assert teacher.page.note.text == "Yes, it can be done."
    assert "c4" not in teacher.screen
    assert not teacher.scene.suggested
    assert set(teacher.press("Show me").scene.suggested) == {"c4", "e3"}
    assert "d4" in teacher.press("Play it out").step("next", "next").scene.captured


def test_turns_to_come_are_not_on_screen():
    teacher = Teacher(open="three-eyes")
    assert "black a3" not in teacher.screen + teacher.press("Ask the engine").screen
    assert "black a3" in teacher.press("Show", "All turns").screen


def test_a_goal_can_be_given_to_a_turn_that_is_already_played():
    teacher = at_the_net().play("Tg1").step("back").play("Tc4 Ke3").press("Ask the engine", "Goal of the last turn")
    teacher.touch("d4").press("Done", "Does it work?")
    assert teacher.page.note.text == "Teal c4 and black e3: yes, it works."


def test_an_answer_does_not_outlast_its_position():
    teacher = asking().play("Tg1").press("Does it work?", "Show me").step("back")
    assert not teacher.scene.suggested
    assert "Can it be done?" in labelled(teacher.page.tools)


def test_an_impossible_goal_is_said_to_be():
    teacher = Teacher(open="three-eyes", slide="2").press("Ask the engine", "Can it be done?")
    assert teacher.page.note.text.startswith("No:")


def test_a_yes_to_saving_says_how_long_it_holds():
    teacher = Teacher(open="sacrifice", slide="4").press("Ask the engine", "Change the goal").fill("Goal", "save")
    teacher.fill("Turns allowed", 2).press("Done").step("next").press("Does it work?")
    assert "yes, it works for two turns. I have looked no further." in teacher.page.note.text
    teacher.step("back").press("Change the goal").fill("Turns allowed", 1).press("Done", "Can it be done?")
    assert "it can be done for one turn." in teacher.page.note.text
    assert "met for one turn." in teacher.step("next").play("Tg4").press("Can it be done?").page.note.text


def test_an_opinion_is_called_an_estimate():
    teacher = at_the_net().press("Ask the engine", "Estimate")
    assert teacher.page.note.text.startswith("Estimate: teal and black, to play, end about")
    assert not teacher.scene.suggested and "Te" not in teacher.screen
    analysis = analyse(teacher.demonstration.slide.position)
    best = analysis.turns[0]
    assert set(teacher.press("Show me").reloaded().scene.suggested) == set(best.turn.spaces)
    feared = {space for space, chance in analysis.doomed.items() if chance >= 0.75}
    assert set(teacher.scene.doomed) == {space for space in feared if not is_free(analysis.position, space)}
    teacher.press(teacher.page.tools.controls["best-0"].label)
    assert [step.turn for step in teacher.demonstration.slide.steps[1:]] == [best.turn, *best.line]


@pytest.mark.parametrize(
    ("kind", "touched", "goal"),
    [
        ("capture", ["f2"], Capture(["e2", "f2", "f3"], 2)),
        ("capture", ["d5"], Save("d5", 2)),
        ("capture", ["d4", "f2", "f3"], Capture("d4", 2)),
        ("live", ["d5"], Live("d5", 2)),
        ("count", [], Capture(stones=2, turns=2)),
        ("win", [], Win(2)),
    ],
)
def test_a_goal_is_chosen_and_whole_blooms_are_marked(kind, touched, goal):
    teacher = at_the_net().press("Make a puzzle").fill("Goal", kind).touch(*touched)
    assert teacher.reloaded().demonstration.slide.step.goal == goal


def test_marks_on_both_players_stones_are_refused():
    with pytest.raises(Refused, match="about yellow and red stones"):
        at_the_net().press("Make a puzzle").touch("d4", "d5")


def test_a_goal_survives_a_change_to_the_set_up_unless_its_stones_go():
    teacher = asking().press("Set up").touch("g1").fill("To play", 1)
    assert "nobody can capture their own stones" in teacher.reloaded().pane.goal.text
    assert teacher.fill("To play", 2).demonstration.slide.step.goal == Capture("d4", 2)
    assert teacher.touch("d4").demonstration.slide.step.goal is None


@pytest.mark.parametrize(
    ("marked", "turns", "summary"),
    [
        ("d4", 2, "Two answers: a good puzzle"),
        ("d4", 1, "No answer"),
        ("d5", 1, "too many"),
        ("d4", 3, "it can be done in fewer turns"),
    ],
)
def test_the_editor_shows_all_answers_and_what_they_make_of_the_puzzle(marked, turns, summary):
    teacher = at_the_net().press("Make a puzzle").touch(marked).fill("Turns allowed", turns).press("Find the answers")
    slide, listed = teacher.demonstration.slide, labelled(teacher.page.form).get("Answers")
    assert summary in teacher.page.note.text
    assert list(listed.options if listed else []) == solve(slide.position, slide.step.goal)
    assert labelled(teacher.page.tools)["Add to the puzzle file"].enabled == bool(listed)


def test_the_page_answers_while_the_engine_thinks_and_a_search_can_be_stopped(monkeypatch):
    started = Event()

    def endless(_position, _goal, budget):
        started.set()
        while True:
            budget.spend()

    monkeypatch.setattr("blooms_learn.features.demonstration.modes.make_puzzle.solutions", endless)
    teacher = asking().press("Make a puzzle")
    start(teacher.page.tools, "Find the answers")
    started.wait()
    assert teacher.page.note.busy
    teacher.press("Stop")
    assert "could not settle" in teacher.page.note.text
    assert "Add to the puzzle file" not in labelled(teacher.page.tools)
    start(teacher.page.tools, "Think longer")
    assert not teacher.press("Show").page.note.busy


def test_running_out_of_time_is_not_a_no(monkeypatch):
    def out_of_time(*_arguments):
        raise Undecided("out of time")

    monkeypatch.setattr("blooms_learn.engine.coach.verdict.plainest_success", out_of_time)
    assert asking().press("Can it be done?").page.note.tone == "unsettled"


def test_puzzles_are_saved_to_a_file_that_loads(tmp_path):
    teacher = asking().press("Draw and write").fill("Slide title", 'The "net"')
    teacher.press("Make a puzzle", "Find the answers", "Add to the puzzle file")
    teacher.fill("Goal", "save").touch("d5").fill("Turns allowed", 1).press("Find the answers", "Keep both")
    teacher = teacher.reloaded().press("Save").fill("Title", "../Monday: 7b")
    name, text = teacher.download("Download puzzle file")
    (tmp_path / name).write_text(text, encoding="utf-8")
    first, second = load_puzzles(tmp_path / "monday-7b-puzzles.toml")
    assert (first.title, first.position, first.goal) == ('The "net"', Position.parse(NET, 2), Capture("d4", 2))
    assert (second.id, second.goal) == (f"{first.id}-2", Save("d5"))
    teacher.fill("In the puzzle file", first.id).press("Take this puzzle out")
    assert teacher.demonstration.puzzles == (second,)


def test_a_picture_shows_what_is_drawn():
    teacher = at_the_net()
    _, plain = teacher.download("Picture (PNG)")
    name, drawn = teacher.press("Draw and write").touch("a1").download("Picture (PNG)")
    assert (name, drawn[:4]) == ("board.png", b"\x89PNG")
    assert drawn != plain
    assert ElementTree.fromstring(teacher.download("Picture (SVG)")[1]).tag.endswith("svg")


def test_a_siege_is_counted_by_the_answers_for_which_it_is_called_good():
    position = Position.parse("..../...../YYY.../YTTYY../T.TTY./T..TY/.TTY")
    report = all_answers(position, Kill("b1"), Budget())
    alone = [turn for turn in report.turns if len(turn.stones) == 1]
    assert (len(report.turns), len(alone)) == (38, 2)
    assert report.summary == "Two answers, not counting those that only add a spare stone: a good puzzle."
