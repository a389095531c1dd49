"""The goal that is an estimate."""

from dataclasses import replace
from itertools import count

import pytest

from blooms_learn import Best, Game, Position, Puzzle, Turn, analyse, host, solve
from blooms_learn.engine.coach import dilemmas
from blooms_learn.engine.coach.dilemmas import dilemma_of
from blooms_learn.engine.coach.facts import Approval, Loss
from blooms_learn.engine.coach.verdict import Line
from blooms_learn.rules.turn import turn_in_words
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.voice import Voice
from tests.engine.known import cases, position_of
from tests.support.user import settle

CORNER = Position.parse("..../...../..YR../......./.T..../YT.K./....")


def test_the_answers_are_the_engines_favourites_best_first():
    analysis = analyse(CORNER)
    answers = solve(CORNER, Best("b1"))
    assert answers == [each.turn for each in analysis.turns if Puzzle("x", CORNER, Best()).check(each.turn).correct]
    assert {each.turn for each in analysis.turns if analysis.cost(each.turn) <= 0.1} <= set(answers)


def test_a_wrong_turn_is_told_its_reply_and_its_loss_and_has_both_outcomes():
    verdict, analysis = Puzzle("x", CORNER, Best("b1")).check("Yc1 Ra1"), analyse(CORNER)
    assert verdict.correct is False
    assert verdict.reason.startswith(f"Your opponent answers {turn_in_words(verdict.reply)}")
    assert verdict.facts[-1] == Loss(analysis.points_lost("Yc1 Ra1"), analysis.chance, analysis.rated("Yc1 Ra1").chance)
    assert [game.turns[0] for game in verdict.outcomes] == [verdict.turn, analysis.turns[0].turn]


def test_only_a_turn_that_is_accepted_is_praised_for_its_plan():
    puzzle = Puzzle("x", CORNER, Best("b1"))
    assert puzzle.check(puzzle.solutions()[0]).headline.startswith("You were right to leave the marked bloom")
    same_plan = puzzle.check("Yg1 Ra4")
    assert same_plan.correct is False and not any(isinstance(fact, Approval) for fact in same_plan.facts)


def test_on_the_slowest_device_a_page_still_gets_its_hint_and_its_verdict(monkeypatch):
    monkeypatch.setattr(host, "seconds", count(step=60).__next__)
    position = replace(CORNER, score=(1, 1))  # which no other test has analysed
    solving = Solving(Voice())
    solving.pose(position, Best("b1"))
    solving.actions()["answer"].action()
    settle()
    solving.actions()["play"].action()
    settle()
    assert solving.attempt.state == "solved"
    assert Line(Game(replace(CORNER, score=(2, 2)), ["Yg1 Ra4"]), Best("b1")).verdict().correct is False


@pytest.mark.parametrize(
    ("diagram", "marks", "dilemma", "tip", "rival"),
    [
        ("..../...../....../......./.T..../YT.../....", "b1", dilemmas.SAVE_OR_LET_GO, "Yd4", "Yc1"),
        ("..../...../....../......./.Y..../TY.../....", "b1", dilemmas.CAPTURE_OR_WAIT, "Yd4", "Ya1 Rc1"),
        ("..../RRRR./....../......./....../.T.../Y..K", "f1 a1", dilemmas.ONE_COLOUR, "Re3 Yb3", "Yb1 Re3"),
        ("..../...../....../......./....../...../TTK.", "a1 a3", dilemmas.CROWDING, "Yb1 Rb4", "Yb3"),
    ],
)
def test_marks_pose_a_dilemma_and_a_turn_follows_one_of_its_plans(diagram, marks, dilemma, tip, rival):
    position = Position.parse(diagram)
    found, marked = dilemma_of(position, Best(marks).marked)
    assert found is dilemma
    assert [dilemma.plan_of(position, marked, Turn.parse(turn)) for turn in (tip, rival)] == [0, 1]


@pytest.mark.slow
@pytest.mark.parametrize("case", [it for it in cases("judgement") if it["kind"] == "failed-but-good"])
def test_a_good_turn_that_a_short_search_fails_is_accepted(case):
    assert Puzzle("x", position_of(case), Best(case["marked"])).check(case["turn"]).correct
