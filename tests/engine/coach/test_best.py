"""The goal that is an estimate."""

import pytest

from blooms_learn import Best, Position, Puzzle, Turn, analyse, solve
from blooms_learn.engine.coach import dilemmas
from blooms_learn.engine.coach.dilemmas import dilemma_of
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.voice import Voice
from tests.support.user import settle

CORNER = Position.parse("..../...../..YR../......./.T..../YT.K./....")


def test_the_answers_are_the_engines_favourites_best_first():
    analysis = analyse(CORNER)
    answers = solve(CORNER, Best("b1"))
    assert answers == [each.turn for each in analysis.turns if analysis.cost(each.turn) <= 0.1]
    assert all(Puzzle("x", CORNER, Best("b1")).check(turn).correct for turn in answers)


def test_a_wrong_turn_is_told_its_cost_the_better_turn_and_how_each_goes_on():
    verdict = Puzzle("x", CORNER, Best("b1")).check("Yc1 Ra1")
    opening, own, better = verdict.reason.split("\n")
    assert verdict.correct is False
    assert opening.startswith(f"Estimate: that costs {analyse(CORNER).cost('Yc1 Ra1'):.0%}.")
    assert own.startswith(f"After Yc1 Ra1, play might go {verdict.reply}")
    assert better.startswith(f"After {analyse(CORNER).turns[0].turn}, play might go")


def test_the_plan_is_named():
    assert "The engine would let it go." in Puzzle("x", CORNER, Best("b1")).check("Yc1 Ra4").reason
    assert "You were right to let it go, but" in Puzzle("x", CORNER, Best("b1")).check("Yg1 Ra4").reason


def test_the_learner_plays_on_from_either_turn_and_the_engine_answers():
    solving = Solving(Voice())
    solving.pose(CORNER, Best("b1"))
    solving.play(Turn.parse("Yg1 Ra4"))
    settle()
    solving.actions()["better"].action()
    settle()
    best = analyse(CORNER).turns[0]
    start = CORNER.play(best.turn).play(best.line[0])
    assert solving.view().position == start
    solving.play(own := start.turns()[0])
    settle()
    assert solving.view().previous == start.play(own)
    solving.actions()["undo"].action()
    assert solving.view().position == start


@pytest.mark.parametrize(
    ("diagram", "marks", "dilemma", "tip", "rival"),
    [
        ("..../...../....../......./.T..../YT.../....", "b1", dilemmas.SAVE_OR_LET_GO, "Yd4", "Yc1"),
        ("..../...../....../......./.Y..../TY.../....", "b1", dilemmas.CAPTURE_OR_WAIT, "Yd4", "Ya1 Rc1"),
        ("..../RRRR./....../......./....../.T.../Y..K", "f1 a1", dilemmas.ONE_COLOUR, "Re3 Yb3", "Yb1 Re3"),
        ("..../...../....../......./....../...../TTK.", "a1 a3", dilemmas.CROWDING, "Yb1 Rb4", "Yb3"),
        ("KK../...../....../......./....../...../T...", "a1 g1", dilemmas.ONE_AT_A_TIME, "Yb1", "Yb1 Rf1"),
    ],
)
def test_marks_pose_a_dilemma_and_a_turn_follows_one_of_its_plans(diagram, marks, dilemma, tip, rival):
    position = Position.parse(diagram)
    found, marked = dilemma_of(position, Best(marks).marked)
    assert found is dilemma
    assert [dilemma.plan_of(position, marked, Turn.parse(turn)) for turn in (tip, rival)] == [0, 1]
