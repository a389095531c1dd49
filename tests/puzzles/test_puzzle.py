from dataclasses import replace

import pytest

from blooms_learn import BloomsError, Capture, Puzzle, Turn, Undecided
from blooms_learn.puzzles.puzzle import puzzle_id, transformed_puzzle
from blooms_learn.rules.symmetry import Symmetry
from tests.puzzles.examples import CORNER, SAMPLE_PUZZLES
from tests.support.symmetries import ALL_SYMMETRIES


def test_the_solutions_are_worked_out_and_any_of_them_is_accepted():
    assert set(CORNER.solutions()) == {Turn.parse("Tc1 Kd3"), Turn.parse("Td3 Kc1")}
    assert CORNER.check("black c1, teal d3").correct is True
    assert CORNER.check(Turn.parse("Tc1 Kd3")).correct is True


def test_a_wrong_try_comes_with_the_defence_that_refutes_it():
    verdict = CORNER.check("Tc1 Kc2")
    assert verdict.correct is False
    assert len(CORNER.position.play("Tc1 Kc2").play(verdict.reply).liberties("b1")) > 2


def test_an_illegal_try_is_refused_and_not_judged():
    with pytest.raises(BloomsError, match="b1 is taken"):
        CORNER.check("Tb1")


def test_changing_the_list_of_solutions_does_not_change_the_puzzle():
    CORNER.solutions().clear()
    assert len(CORNER.solutions()) == 2


def test_a_puzzle_that_was_never_proven_is_found_out_when_it_is_used():
    with pytest.raises(BloomsError, match="'corner' has no solution"):
        replace(CORNER, goal=Capture("b1", turns=1)).solutions()


def test_running_out_of_time_is_neither_right_nor_wrong():
    with pytest.raises(Undecided):
        CORNER.solutions(seconds=0)
    assert CORNER.check("Tc1 Kd3", seconds=0).correct is None


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"id": ""}, "an id is one line"),
        ({"id": "two\nlines"}, "an id is one line"),
        ({"id": 7}, "an id is one line"),
        ({"position": "..."}, "not a position"),
        ({"goal": Capture("a1")}, "no stone on it"),
        ({"title": None}, "a title is text"),
        ({"themes": None}, "not a list of themes"),
        ({"themes": [[]]}, "each theme is an id"),
        ({"difficulty": 9}, "from 1 to 5"),
    ],
)
def test_a_puzzle_that_makes_no_sense_is_refused(changes, cause):
    with pytest.raises(BloomsError, match=cause):
        Puzzle(**{"id": "x", "position": CORNER.position, "goal": CORNER.goal} | changes)


@pytest.mark.parametrize("puzzle", SAMPLE_PUZZLES, ids=lambda puzzle: puzzle.id)
def test_a_turned_puzzle_has_the_turned_solutions(puzzle):
    for symmetry in ALL_SYMMETRIES[::7]:
        expected = {symmetry.turn(turn, 4) for turn in puzzle.solutions()}
        assert set(transformed_puzzle(puzzle, symmetry).solutions()) == expected


@pytest.mark.parametrize(
    ("title", "mirrored"),
    [
        ("Take a1, then (b2)", "Take a4, then (b4)"),
        ("Why not Ta1 Kb2?", "Why not Ta4 Kb4?"),
        ("Week A1: the stones at A1 and B2", "Week A1: the stones at A4 and B4"),
        ("A1 is weak", "A4 is weak"),
        ("吃掉a1的棋子", "吃掉a4的棋子"),
        ("a1: save a1", "a1: save a4"),
        *((same, same) for same in ("Class B2", "a1", "a9 and z1", "Extra1 a1b2", "Saturday A1")),
    ],
)
def test_a_title_names_the_spaces_of_the_turned_board(title, mirrored):
    assert transformed_puzzle(replace(CORNER, title=title), Symmetry(mirrored=True)).title == mirrored


def test_an_id_is_the_same_under_every_symmetry_and_in_every_release():
    assert {puzzle_id(symmetry.position(CORNER.position)) for symmetry in ALL_SYMMETRIES} == {"5h9k7qk"}


def test_an_id_depends_on_the_stones_and_on_who_is_to_move():
    position = CORNER.position
    others = [position, replace(position, to_move=1), replace(position.play("Ta1"), to_move=2)]
    assert len(set(map(puzzle_id, others))) == 3
