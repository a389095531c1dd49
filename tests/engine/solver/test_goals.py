import pickle
from dataclasses import replace

import pytest

from blooms_learn import BloomsError, Capture, Live, Position, Save, Win, solve
from blooms_learn.engine.solver.goals import check_goal, goal_sentence, transformed_goal
from tests.engine.known import THROW_IN, TWO_EYES, goal_after
from tests.support.symmetries import ALL_SYMMETRIES


def test_goals_keep_their_arguments():
    assert vars(Capture(marked=["d4", "e2"], turns=2)) == {"marked": ("d4", "e2"), "turns": 2, "stones": None}
    assert vars(Capture(stones=5, turns=3)) == {"marked": (), "turns": 3, "stones": 5}
    assert (Win(turns=2).marked, Win(turns=2).turns) == ((), 2)


@pytest.mark.parametrize("marked", ["D4, e2", " d4\N{NO-BREAK SPACE}e2", ("d4", "E2", "d4"), iter(["d4", "e2"])])
def test_marks_are_read_as_people_type_them(marked):
    assert Save(marked).marked == ("d4", "e2")


@pytest.mark.parametrize("goal", [Capture("d4", 2), Capture(stones=3), Save("d4"), Live("d4", 3), Win(2)])
def test_a_goal_is_a_value_whose_repr_can_be_pasted_back(goal):
    assert {eval(repr(goal)), pickle.loads(pickle.dumps(goal))} == {goal}
    with pytest.raises(AttributeError):
        goal.turns = 1


def test_saving_is_not_living():
    assert Save("d4") != Live("d4")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Capture(turns=2), "either marked stones or a number"),
        (lambda: Capture("d4", stones=2), "not both"),
        (lambda: Capture(stones=0), "1 or more, not 0"),
        (lambda: Capture("d4", turns=4), "from 1 to 3, not 4"),
        (lambda: Win(turns=0), "from 1 to 3, not 0"),
        (lambda: Win(turns=True), "not True"),
        (lambda: Save("d4", turns="2"), "not '2'"),
        (lambda: Live([]), "at least one marked stone"),
        (lambda: Save([4]), "4 cannot be marked"),
        (lambda: Save("the red one"), "cannot be marked"),
    ],
)
def test_a_goal_that_could_never_make_sense_is_refused(make, cause):
    with pytest.raises(BloomsError, match=cause):
        make()


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        (Capture("a1"), "a1 is marked, but there is no stone on it"),
        (Capture("z9"), "z9 is not a space on a board of side 4"),
        (Capture("d5"), "d5 is black.*capture their own"),
        (Capture(["d4", "d5"]), "d5 is black"),
        (Save("d4"), "d4 is yellow.*defend the other player's"),
        (Live("d3"), "d3 is red"),
        ("capture", "'capture' is not a goal"),
        (Win, "is not a goal"),
    ],
)
def test_a_goal_that_does_not_fit_the_position_is_refused(goal, cause):
    for refuse in check_goal, solve:
        with pytest.raises(BloomsError, match=cause):
            refuse(THROW_IN, goal)


def test_a_finished_game_is_no_place_for_a_goal():
    won = Position.parse(THROW_IN.diagram(), score=(0, 15))
    assert solve(won, Win()) == []
    with pytest.raises(BloomsError, match="the game is over"):
        check_goal(won, Win())


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        (Capture("d4", 2), "Capture the marked yellow bloom in two turns."),
        (Capture("f2 f3"), "Capture the marked yellow bloom in one turn."),
        (Capture("d4 d3", 3), "Capture either of the marked blooms in three turns."),
        (Capture("d4 d3 f2"), "Capture any one of the marked blooms in one turn."),
        (Capture(stones=4, turns=2), "Capture at least four stones in two turns."),
        (Save("d5 f1", 2), "Keep both marked blooms from being captured for two turns."),
        (Live("d5"), "Give the marked black bloom three eyes in one turn."),
        (Win(2), "Win in two turns: capture 15 stones to reach 15."),
    ],
)
def test_the_goal_in_a_sentence(goal, words):
    assert goal_sentence(THROW_IN, goal) == words


def test_turning_the_board_turns_the_goal_and_its_answers():
    goal = Capture("d4 d3", turns=2)
    answers = solve(THROW_IN, goal)
    for symmetry in ALL_SYMMETRIES[::7]:
        turned = solve(symmetry.position(THROW_IN), transformed_goal(goal, symmetry, 4))
        assert turned == sorted(symmetry.turn(turn, 4) for turn in answers)


@pytest.mark.parametrize(
    ("goal", "turns", "left"),
    [
        (Capture("d4", 2), [], Capture("d4", 2)),
        (Capture("d4", 2), ["Te3 Kc4"], Capture("d4", 1)),
        (Capture("d4", 2), ["Te3 Kc4", "Rb3"], Capture("d4", 1)),
        (Capture("d4", 2), ["Te3 Kc4", "Rb3", "Te3 Kc3"], True),
        (Capture("d4", 2), ["Te3 Kc4", "Rb3", "Te3"], False),
        (Capture(stones=3, turns=3), ["Te3 Kc4", "Rb3", "Te3 Kc3"], Capture(stones=2, turns=1)),
        (Save("f1", 1), ["Ta1"], Save("f1", 1)),
        (Save("f1", 1), ["Ta1", "Ya2"], True),
        (Save("f1", 2), ["Ta1", "Ya2"], Save("f1", 1)),
        (Save("f1", 2), ["Ta1", "Ye1 Rg1"], False),
        (Live("f1", 2), ["Ta1", "Ye1 Rg1", "Tb1"], False),
    ],
)
def test_what_is_left_of_a_goal(goal, turns, left):
    assert goal_after(THROW_IN, goal, turns) == left


def test_life_is_judged_straight_after_the_owners_turn():
    assert goal_after(TWO_EYES, Live("a1", 2), ["Yd3"]) is True
    assert goal_after(TWO_EYES, Live("a1", 2), ["Rd3"]) == Live("a1", 1)


def test_the_end_of_the_game_settles_any_goal():
    nearly = Position.parse(THROW_IN.diagram(), to_move=2, score=(14, 14))
    assert goal_after(nearly, Capture("d4", 2), ["Te3 Kc4", "Rb3"]) is False
    assert goal_after(replace(nearly, score=(0, 14)), Live("d5", 2), ["Te3 Kc4", "Ya1", "Te3 Kc3"]) is True
