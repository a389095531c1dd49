"""Each claim of the ready demonstrations, proven on the very position whose comment makes it."""

import pytest

from blooms_learn import Capture, Live, Save, Win, host, living_stones, solve
from blooms_learn.engine.answers import first_solution, meets_goal
from blooms_learn.engine.life.living import eyes_of, stones_in_danger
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
        ("sacrifice", ["no no no no yes yes yes", "no", "yes no no no no no no", "yes yes -", "no no no"]),
        ("three-eyes", ["yes yes no -", "no no no", "yes yes", "yes yes yes yes yes yes", "- -"]),
    ],
)
def test_asking_the_engine_at_each_step_agrees_with_the_comments(name, verdicts):
    def verdict(question):
        return {True: "yes", False: "no"}[ask(question).works] if question else "-"

    def along(slide):
        return " ".join(verdict(slide.showing(at).question()) for at in range(len(slide.steps)))

    assert list(map(along, Shelf(host.data_folder()).open(name).slides)) == verdicts


def test_each_goal_of_the_sacrifice_marks_the_blooms_that_its_comment_is_about():
    for words, goal, blooms in [
        ("cannot force its capture in three turns", (Capture, 3), ["g4"]),
        ("for one point", (Live, 1), ["b3"]),
        ("No turn saves all three", (Save, 3), ["g4", "e1", "b3"]),
        ("nothing can save the big bloom", (Save, 2), ["b3"]),
        ("Is the sacrifice still good?", (Save, 3), ["b3"]),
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


def test_no_turn_saves_all_three_blooms():
    start = where("sacrifice", "A and B are in danger, and the big bloom C is not alive yet. No turn saves all three")
    small, big, position = ["g4", "e1"], "b3", start.position
    assert list(start.step.drawing.labels) == [*small, big]
    assert (stones_in_danger(position, 1), alive(start, big)) == (set(small), False)
    rescues = solve(position, Save(small))
    assert rescues
    assert all(first_solution(position.play(turn), Capture(big, turns=3)) for turn in rescues)


def test_saving_costs_seven_stones_and_the_sacrifice_one():
    saved = where("sacrifice", "Both small blooms are out of danger")
    sacrificed = where("sacrifice", "makes the third eye")
    assert saved.previous == sacrificed.previous == where("sacrifice", "No turn saves all three").position
    assert not stones_in_danger(saved.position, 1)
    assert turn_meets(where("sacrifice", "Now nothing can save the big bloom"), Capture("b3", turns=3))
    assert where("sacrifice", "Only two eyes are left").position.liberties("b3") == ("a1", "a3")
    assert where("sacrifice", "has cost seven").position.score == (0, 7)
    assert turn_meets(sacrificed, Live("b3"))
    end = where("sacrifice", "One stone is lost, and taking it used a whole turn. The big bloom is alive")
    assert (end.position.score, len(end.previous.liberties("g4")), alive(end, "b3")) == ((0, 1), 2, True)


def test_near_the_target_the_sacrifice_loses_the_game():
    start = where("sacrifice", "The same stones, but the target is only 5, and teal and black have 4").position
    same = where("sacrifice", "No turn saves all three").position
    assert (start.stones, start.score, start.target) == (same.stones, (0, 4), 5)
    end = where("sacrifice", "That one stone wins the game")
    assert (taken(end), turn_meets(end, Win())) == ("Y", True)
