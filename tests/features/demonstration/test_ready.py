"""Each claim of the ready demonstrations, proven on the very position whose comment makes it."""

from dataclasses import replace

import pytest

from blooms_learn import Best, Capture, Live, Save, Win, analyse, host, living_stones, solve
from blooms_learn.engine.answers import first_solution, meets_goal
from blooms_learn.engine.life.living import eyes_of, stones_in_danger
from blooms_learn.features.demonstration.engine_view import view_of
from blooms_learn.features.demonstration.modes.ask import ask
from blooms_learn.features.demonstration.shelf import READY, Shelf
from blooms_learn.rules.position import captured_stones


def where(name, words):
    """The one step whose comment has `words`."""
    (found,) = (
        slide.showing(at)
        for slide in Shelf(host.data_folder()).open(name).slides
        for at, step in enumerate(slide.steps)
        if words in step.comment
    )
    return found


def taken(slide):
    return "".join(captured_stones(slide.previous, slide.position).values())


def alive(slide, space):
    return space in living_stones(slide.position, 1)


def turn_meets(slide, goal):
    return meets_goal(slide.previous, goal, slide.step.turn)


@pytest.mark.parametrize("name", READY)
def test_every_set_up_is_legal(name):
    assert [slide.set_up.fault for slide in Shelf(host.data_folder()).open(name).slides] == [""] * 5


@pytest.mark.parametrize(
    ("name", "verdicts"),
    [
        ("sacrifice", ["no no no no yes yes yes", "-", "yes no no no no", "yes yes yes", "yes no no"]),
        ("three-eyes", ["yes yes no -", "no no no", "yes yes", "yes yes yes yes yes yes", "- -"]),
    ],
)
def test_asking_the_engine_at_each_step_agrees_with_the_comments(name, verdicts):
    def verdict(question):
        return {True: "yes", False: "no", None: "-"}[ask(question).works] if question else "-"

    def along(slide):
        return " ".join(verdict(slide.showing(at).question()) for at in range(len(slide.steps)))

    assert list(map(along, Shelf(host.data_folder()).open(name).slides)) == verdicts


def test_each_goal_of_the_sacrifice_marks_the_blooms_that_its_comment_is_about():
    for words, goal, blooms in [
        ("cannot force its capture in three turns", (Capture, 3), ["g4"]),
        ("for one point", (Live, 1), ["b3"]),
        ("No turn saves both", (Best, 1), ["g1"]),
        ("the target is 15", (Save, 1), ["b1"]),
    ]:
        slide = where("sacrifice", words)
        assert (type(slide.step.goal), slide.step.goal.turns) == goal
        assert set(slide.scene().marked) == {space for bloom in blooms for space in slide.position.bloom(bloom)}


def test_two_eyes_fall_to_one_turn_but_not_to_one_stone_at_a_time():
    start = where("three-eyes", "has two, and no other liberty")
    assert (eyes_of(start.position, "a2"), start.position.liberties("a2")) == ((("a1",), ("a3",)), ("a1", "a3"))
    assert taken(where("three-eyes", "All seven yellow stones are captured")) == "Y" * 7
    one = where("three-eyes", "This stone is fenced, and yellow still has a liberty").position
    assert (one.liberties("a1"), one.liberties("a2")) == ((), ("a3",))
    assert taken(where("three-eyes", "Any turn captures the fenced stone")) == "T"
    assert solve(one, Capture("a1")) == sorted(one.turns())


def test_three_eyes_cannot_be_captured():
    start = where("three-eyes", "Now there are three")
    assert (len(eyes_of(start.position, "a2")), solve(start.position, start.step.goal)) == (3, [])
    assert where("three-eyes", "the third is still a liberty").position.liberties("a2") == ("c1",)
    end = where("three-eyes", "Both stones are captured, and the three eyes are back. This bloom is alive")
    assert (taken(end), len(eyes_of(end.position, "a2")), alive(end, "a2")) == ("TK", 3, True)


def test_whoever_plays_first_decides_the_third_eye():
    lives, falls = where("three-eyes", "shuts in the third eye"), where("three-eyes", "nothing can save the bloom")
    assert (lives.previous.stones, lives.step.turn.spaces) == (falls.previous.stones, falls.step.turn.spaces)
    assert turn_meets(lives, lives.steps[0].goal)
    assert turn_meets(falls, falls.steps[0].goal)
    assert where("three-eyes", "Only two eyes are left").position.liberties("a2") == ("a1", "a3")
    assert taken(where("three-eyes", "The bloom is captured")) == "Y" * 9


def test_the_eye_with_a_red_wall_is_false():
    start = where("three-eyes", "A and B are eyes. Is C?")
    assert (eyes_of(start.position, "a2"), len(start.position.liberties("d1"))) == ((("a1",), ("a3",)), 2)
    end = where("three-eyes", "one turn captures it. C was a false eye: yellow only ever had two")
    assert (taken(end), len(eyes_of(end.position, "a2"))) == ("RR", 2)


def test_one_stone_costs_three_turns():
    start = where("sacrifice", "which has six liberties")
    assert (len(start.position.liberties("g4")), alive(start, "a2")) == (6, False)
    capture = where("sacrifice", "Three whole turns and six stones, for one point")
    assert (capture.position.score, sum(colour in "TK" for colour in capture.position.stones.values())) == (
        (0, 1),
        2 + 6,
    )
    assert alive(where("sacrifice", "a bloom that can never be captured"), "a2")


def test_no_turn_saves_both_blooms():
    start = where("sacrifice", "A is in danger, and B has only two eyes and one way out. No turn saves both")
    position = start.position
    assert list(start.step.drawing.labels) == ["g1", "b3"] and stones_in_danger(position, 1) == {"g1"}
    assert (eyes_of(position, "b3")[:2], position.liberties("b3")) == ((("a1",), ("a3",)), ("a1", "a3", "c4"))
    rescues = solve(position, Save("g1"))
    assert rescues and all(first_solution(position.play(turn), Capture("b3", turns=2)) for turn in rescues)


def test_saving_costs_seven_stones_and_the_sacrifice_one():
    saved, sacrificed = where("sacrifice", "is out of danger"), where("sacrifice", "joins the big bloom")
    assert saved.previous == sacrificed.previous == where("sacrifice", "No turn saves both").position
    assert not stones_in_danger(saved.position, 1)
    shut = where("sacrifice", "Only two eyes are left, and nothing can save the big bloom")
    assert turn_meets(shut, Capture("b3", turns=2)) and shut.position.liberties("b3") == ("a1", "a3")
    assert where("sacrifice", "has cost seven").position.score == (0, 4 + 7)
    end = where("sacrifice", "One stone is lost, and taking it used a whole turn. The big bloom has plenty of room")
    assert (taken(end), len(end.previous.liberties("g1"))) == ("Y", 2) and len(end.position.liberties("b3")) > 6


def test_the_estimate_calls_each_blunder_one_and_the_sacrifice_good():
    saved, sacrificed = where("sacrifice", "is out of danger"), where("sacrifice", "joins the big bloom")
    analysis, late = analyse(saved.previous), where("sacrifice", "Black has only two eyes left")
    assert analysis.cost(saved.step.turn) > 0.8 and analysis.points_lost(saved.step.turn) > 7
    assert analysis.cost(sacrificed.step.turn) < 0.02
    assert set(solve(saved.previous, Best("g1"))) == set(solve(saved.previous, Save("b3", turns=2)))
    assert view_of(late, float).last_turn.startswith("Proven: the last turn loses the game")


def test_near_the_target_the_sacrifice_loses_the_game():
    start = where("sacrifice", "trap eight black stones. But your opponent has 14, and the target is 15").position
    assert (start.score[1], start.target, len(start.bloom("e4"))) == (14, 15, 8)
    assert meets_goal(replace(start, target=99), Capture("e4", turns=2), "Yf1 Rd7")
    end = where("sacrifice", "That one stone wins the game")
    assert (taken(end), turn_meets(end, Win())) == ("R", True)
