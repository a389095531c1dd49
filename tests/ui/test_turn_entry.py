import pytest

from blooms_learn import Position, load_puzzles
from blooms_learn.engine.answers import meets_goal
from blooms_learn.ui.turn_entry import TurnEntry

POSITION = Position.parse("""
      T T .
     Y R . .
    . . . . .
     . . . .
      . . .
""")


def touched(*spaces, position=POSITION, can_play=True):
    entry = TurnEntry(position, can_play)
    for space in spaces:
        entry.touch(space)
    return entry


def test_two_touches_place_one_stone_of_each_colour():
    assert str(touched("a1", "b2").turn) == "Ya1 Rb2"


def test_a_third_touch_moves_the_last_stone():
    assert str(touched("a1", "b2", "c3").turn) == "Ya1 Rc3"


def test_touching_a_new_stone_changes_its_colour_and_that_of_the_other():
    assert str(touched("a1", "a1").turn) == "Ra1"
    assert str(touched("a1", "a1", "b2").turn) == "Yb2 Ra1"
    assert str(touched("a1", "b2", "a1").turn) == "Yb2 Ra1"
    assert str(touched("a1", "b2", "a1", "b2").turn) == "Ya1 Rb2"


def test_touching_it_again_takes_it_back_leaves_the_other_as_it_was_and_picks_its_colour_up():
    assert touched("a1", "a1", "a1").turn is None
    assert str(touched("a1", "b2", "a1", "a1").turn) == "Rb2"
    assert str(touched("a1", "b2", "a1", "a1", "c3").turn) == "Yc3 Rb2"


def test_a_new_stone_is_dragged_to_an_empty_space_or_off_the_board_and_no_other_is():
    entry = touched("a1", "b2")
    for space, to in (("a1", "c3"), ("c3", "e1"), ("c3", "b2"), ("e1", "a2"), ("d1", None)):
        entry.move(space, to)
    assert str(entry.turn) == "Yc3 Rb2"
    entry.move("c3", None)
    assert (str(entry.turn), entry.colour) == ("Rb2", "Y")


def test_a_colour_can_be_chosen():
    entry = TurnEntry(POSITION)
    entry.choose("R")
    entry.touch("a1")
    assert str(entry.turn) == "Ra1"


def test_the_opening_turn_holds_one_stone():
    entry = touched("a1", position=Position.start(3))
    entry.choose("R")
    entry.touch("b2")
    assert str(entry.turn) == "Rb2"


def test_touching_a_stone_shows_its_bloom_with_the_new_stones_in_place():
    assert touched("e1").caption() == (
        "This teal bloom has two stones and two liberties.",
        "It is at e1, beside d3 and e3.",
    )
    assert touched("e3", "e1").inspected() == (("e1", "e2"), ("d3",))
    assert touched("e3", "d3", "e1").caption()[0].endswith("no liberties: it is fenced.")
    assert touched("e1", "e2").inspected() == ((), ())


def test_a_board_that_is_only_shown_takes_no_stone():
    assert touched("a1", can_play=False).turn is None


def test_the_example_of_a_typed_turn_is_legal_and_away_from_the_stones():
    assert str(TurnEntry(Position.start(3)).example()) == "Yc3"
    assert str(TurnEntry(POSITION).example()) == "Ya1 Ra2"
    assert TurnEntry(POSITION.play("Yb1 Rb4").play("Ta2 Kd4")).example() is None


@pytest.mark.slow
def test_the_example_is_never_a_puzzles_answer():
    puzzles = [puzzle for puzzle in load_puzzles() if puzzle.goal.turns < 3]
    examples = [(puzzle, turn) for puzzle in puzzles if (turn := TurnEntry(puzzle.position).example())]
    assert examples
    assert [puzzle.id for puzzle, turn in examples if meets_goal(puzzle.position, puzzle.goal, turn)] == []
