"""Setting up, playing, stepping and drawing, as a teacher does them."""

import pytest

from blooms_learn import Game, Position, host, load_puzzles
from blooms_learn.course import course
from blooms_learn.features.demonstration.sources import lesson_slides
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.register import Register
from blooms_learn.puzzles.themes import THEMES
from tests.features.demonstration.teacher import NET, Refused, Teacher, at_the_net
from tests.support.cases import SAMPLES
from tests.support.user import labelled


def with_variations():
    """1. Ye5 Ta1 and (1. Ra1 Tb1), with (2. Ka2) in place of Ta1."""
    teacher = Teacher().play("Ye5", "Ta1").step("back").play("Ka2").step("back", "back").play("Ra1", "Tb1")
    return teacher.press("All turns").fill("Turns", 0)


def turn_shown(teacher):
    return str(teacher.demonstration.slide.step.turn or "start")


def test_a_set_up_may_be_illegal_for_a_while_and_survives_a_reload_like_that():
    teacher = Teacher().press("Set up").touch("a1").press("Teal").touch("a2", "b1", "b2")
    assert "the yellow bloom at a1 is fenced" in teacher.page.warning.text
    teacher = teacher.reloaded()
    assert teacher.scene.stones == {"a1": "Y", "a2": "T", "b1": "T", "b2": "T"}
    assert teacher.press("Ask the engine", "Make a puzzle", "Show").touch("e5").scene.pending == {}
    teacher.press("Set up").fill("To play", 2)
    assert not teacher.page.warning.text
    assert teacher.press("Show").play("Ke5").scene.standing.score == (0, 1)


def test_touching_a_stone_replaces_or_removes_it():
    teacher = Teacher().press("Set up").touch("a1", "a2", "a3", "a1").press("Black").touch("a2").press("Remove")
    assert teacher.touch("a3", "e5").scene.stones == {"a2": "K"}
    assert teacher.press("Clear board").scene.stones == {}
    assert teacher.press("Undo").scene.stones == {"a2": "K"}


def test_another_side_keeps_the_stones_round_the_centre_and_takes_its_own_target():
    teacher = Teacher().press("Set up").touch("e5", "a1").fill("Side", 4).fill("Player 2's score", 9)
    assert teacher.demonstration.slide.position == Position.parse(
        "..../...../....../...Y.../....../...../....", 1, (0, 9)
    )


def test_setting_up_never_changes_a_slide_that_has_turns():
    teacher = Teacher().play("Ye5", "Ta1")
    played = teacher.demonstration.slide
    teacher.press("Set up").touch("b2", "b3")
    assert teacher.demonstration.slides[0] == played
    assert (len(teacher.demonstration.slides), len(teacher.scene.stones)) == (2, 4)


def test_a_clicker_alone_reaches_every_variation_by_way_of_its_fork():
    teacher = with_variations()
    seen = [turn_shown(teacher.step("next")) for _ in range(8)]
    assert seen == ["Ye5", "Ta1", "Ye5", "Ka2", "start", "Ra1", "Tb1", "Tb1"]
    assert turn_shown(teacher.step("back", "back", "next")) == "Ra1"
    assert turn_shown(teacher.step("down")) == "Ye5"


def test_after_a_pupils_try_the_clicker_goes_on_with_what_was_planned():
    teacher = Teacher(open="three-eyes").play("Tg1").step("back", "next")
    assert turn_shown(teacher) == "Ta1 Ka3"


def test_the_list_of_turns_is_in_book_order_and_lines_can_be_promoted_and_deleted():
    def listed():
        return [words.replace("\N{EM SPACE}", ">") for words in labelled(teacher.page.form)["Turns"].options.values()]

    teacher = with_variations()
    assert listed() == ["Start", "1. yellow e5", ">1. red a1", ">2. teal b1", "2. teal a1", ">2. black a2"]
    teacher.fill("Turns", 3).press("Make main line")
    assert (turn_shown(teacher), listed()[-2:]) == ("Ka2", ["2. black a2", ">2. teal a1"])
    teacher.step("back").press("Delete from here")
    assert listed() == ["Start", "1. red a1", "2. teal b1"]
    assert len(teacher.press("Undo").demonstration.slide.steps) == 6


def test_any_line_can_become_the_main_one_and_every_other_line_stays():
    def lines(slide):
        return [[slide.steps[index].turn for index in slide.path(at)] for at in range(len(slide.steps))]

    teacher = with_variations().press("All turns").step("next", "next").play("Yc3").step("back", "back")
    slide = teacher.play("Ta3").demonstration.slide
    for at, line in enumerate(lines(slide)):
        promoted = slide.showing(at).promoted()
        assert (promoted.at, lines(promoted)[promoted.at]) == (len(line) - 1, line)
        assert sorted(map(str, lines(promoted))) == sorted(map(str, lines(slide)))


def test_drawings_and_comments_belong_to_one_position():
    teacher = Teacher().play("Ye5").press("Draw and write").touch("a1", "a2", "a1").press("Label").touch("b1", "b2")
    teacher.fill("Label, if not A, B, C", "$1").touch("b3").press("Arrow").touch("e5", "e9", "c1", "c2")
    teacher.press("Rubber").touch("c2")
    for typed in ("W", "Wh", "Why?"):
        teacher.fill("Comment on this position", typed)
    scene = teacher.scene
    assert (scene.marks, scene.arrows) == ({"a2": "circle"}, (("e5", "e9"),))
    assert scene.labels == {"b1": "A", "b2": "B", "b3": "$1"}
    assert (teacher.step("back").scene.labels, teacher.pane.comment.text) == ({}, "")
    assert teacher.step("next").pane.comment.text == "Why?"
    assert (teacher.press("Undo").pane.comment.text, teacher.scene) == ("", scene)


def test_the_engines_signs_are_switched_on_one_by_one():
    teacher = Teacher().paste("..../...../TT..../YYTT.../.YYTTT/YYYYY/.Y.Y")
    assert not (teacher.scene.counts or teacher.scene.eyes or teacher.scene.alive or teacher.scene.danger)
    scene = teacher.play("Rg1").play("Kg2").press("Liberties", "Eyes", "Living stones", "In danger").scene
    assert (scene.eyes, scene.danger, scene.counts["g1"], len(scene.alive)) == ({"a1", "a3", "c1"}, {"g1"}, 2, 11)
    assert not teacher.press("Eyes").scene.eyes


def test_two_boards_are_played_on_apart_and_a_first_touch_only_chooses_one():
    teacher = Teacher().play("Ye5").press("Side by side").play("Ta1")
    left, right = (pane.board for pane in teacher.page.panes)
    left.touch("b2")
    assert not left.scene.pending
    teacher.play("Kb2")
    assert (left.scene.stones, right.scene.stones) == ({"e5": "Y", "b2": "K"}, {"e5": "Y", "a1": "T"})
    assert [pane.board.scene for pane in teacher.reloaded().page.panes] == [left.scene, right.scene]
    demonstration = teacher.press("Side by side").demonstration
    assert (len(demonstration.on_screen), len(demonstration.slides)) == (1, 2)


@pytest.mark.parametrize(
    ("slide", "button", "order"),
    [
        (3, "Move earlier", "What Which Sacrificed +Saved When"),
        (2, "Move earlier", "What Saved Which Sacrificed When"),
        (4, "Move earlier", "What Which Saved When Sacrificed"),
        (2, "Delete slide", "What Which Sacrificed When"),
        (1, "Beside the slide before", "What +Which Saved +Sacrificed When"),
        (2, "Copy slide", "What Which Saved +Sacrificed Saved When"),
    ],
)
def test_rearranged_slides_share_a_screen_only_in_twos(slide, button, order):
    teacher = Teacher(open="sacrifice", slide=str(slide + 1)).press("Set up", button).reloaded()
    assert " ".join("+" * each.beside + each.title.split()[0] for each in teacher.demonstration.slides) == order


def test_a_position_is_taken_from_a_puzzle_with_its_goal_and_no_answer():
    slide = (
        Teacher()
        .press("Open", "Puzzles")
        .fill("Theme", list(THEMES).index("net"))
        .press("Add as a slide")
        .demonstration.slide
    )
    assert any((slide.position, slide.step.goal) == (puzzle.position, puzzle.goal) for puzzle in load_puzzles())
    assert len(slide.steps) == 1


def test_a_position_is_seen_before_it_is_taken_from_a_lesson():
    teacher = Teacher().press("Open", "Lessons").fill("Lesson", 3).fill("Position", 1)
    wanted = lesson_slides(course()[3])[1]
    assert (teacher.scene.stones, teacher.demonstration.slide.position.stones) == (wanted.position.stones, {})
    assert teacher.press("Add as a slide").reloaded().demonstration.slides == (wanted,)


@pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.name)
def test_every_lesson_gives_its_boards(lesson):
    slides = lesson_slides(lesson)
    assert len(slides) >= 5
    assert all(slide.scene().size == slide.position.size for slide in slides)


def test_a_game_is_taken_from_the_play_page():
    game = Game(Position.start(4), ["Yd4", "Ta1 Ka2"])
    Register(host.data_folder()).games.save(PlayedGame(game, None, 1, False, 0))
    teacher = Teacher().press("Open", "Games", "Add as a slide")
    assert teacher.step("next", "next").demonstration.slide.position == game.position


def test_a_bare_list_of_turns_waits_for_its_side_and_target():
    teacher = Teacher().paste("1d4 1a1,2a2")
    assert not labelled(teacher.page.tools)["Open the game"].enabled
    teacher.fill("Side", 4).fill("Target", 7).press("Open the game").step("next", "next")
    assert teacher.demonstration.slide.position == Position.start(4, 7).play("Yd4").play("Ta1 Ka2")


@pytest.mark.parametrize(
    "text", [NET, NET.lower().replace("k", "b"), f'"""\n{Position.parse(NET)}\n"""', repr(Position.parse(NET))]
)
def test_a_pasted_position_is_read(text):
    assert Teacher().paste(text).demonstration.slide.position == Position.parse(NET)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NET[:-1], "row a has 3 spaces"),
        ("Position.parse(print('run'))", "not a position as Python prints one"),
        ('{"cells": [], "nbformat": 4}', "never run here"),
        ("side: 4\ntarget: 9\nYd4\nTd4", "d4 is taken"),
    ],
)
def test_text_that_cannot_be_used_is_refused_and_changes_nothing(text, cause):
    teacher = at_the_net()
    before = teacher.demonstration
    with pytest.raises(Refused, match=cause):
        teacher.paste(text)
    assert (teacher.demonstration, labelled(teacher.page.form)["Text"].value) == (before, text)


def test_an_uploaded_puzzle_file_becomes_slides_and_keeps_its_puzzles():
    file = SAMPLES / "puzzles-1.toml"
    demonstration = Teacher().upload(file.name, file.read_bytes()).demonstration
    assert demonstration.puzzles == load_puzzles(file)
    assert len(Teacher().upload(file.name, file.read_bytes()).page.desk.shelf.listings()) == 3
    assert [slide.step.goal for slide in demonstration.slides] == [puzzle.goal for puzzle in demonstration.puzzles]
