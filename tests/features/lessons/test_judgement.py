"""The steps that ask for the best turn: each turns on a proof, and accepts every turn that carries out its idea."""

from functools import cache

import pytest

from blooms_learn import Best, analyse, solve
from blooms_learn.course import lesson_files
from blooms_learn.engine.coach.facts import Fate
from blooms_learn.engine.coach.stakes import goal_for, stake_of
from blooms_learn.engine.coach.verdict import judge
from blooms_learn.features.lessons.script import run_lesson, steps_of
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.puzzles.miner.weigh import Case, Weighed
from tests.engine.coach.test_facts import checked

# What each lesson's text says is right, in order.
ADVICE = {
    "07-sacrifice": ["let it go", "save it", "let it go", "save it", "let it go"],
    "08-one-colour": ["give up the weak colour", "look after the weak colour", "give up the weak colour", "save it"],
    "09-doomed-stones": ["wait", "capture it now", "wait", "save it"],
    "10-in-the-way": ["leave their outer liberties, or take one that they share", "wait"],
    "11-whole-game": ["save it", "let it go"],
}


@cache
def judgements(lesson):
    steps = steps_of(run_lesson(next(path for path in lesson_files() if path.stem == lesson)))
    asked = (step for step in steps if isinstance(step, Solve) and isinstance(step.goal, Best))
    return [Weighed(Case.of(step.position, step.goal), analyse(step.position)) for step in asked]


@pytest.mark.parametrize("lesson", ADVICE)
def test_the_better_plan_is_the_one_that_the_text_recommends_and_the_board_soon_shows_why(lesson):
    assert [each.case.dilemma.plans[each.right] for each in judgements(lesson)] == ADVICE[lesson]
    for each in judgements(lesson):
        each.check()


@pytest.mark.parametrize("lesson", [name for name in ADVICE if name != "10-in-the-way"])  # its tip is set as a capture
def test_the_learner_meets_both_sides_of_a_tip(lesson):
    met = [(each.case.dilemma, each.right) for each in judgements(lesson)]
    assert (met[0][0], 1 - met[0][1]) in met


@pytest.mark.parametrize("lesson", ADVICE)
def test_a_turn_with_the_idea_is_accepted_or_is_told_which_bloom_its_other_stone_costs(lesson):
    for each in judgements(lesson):
        position, goal = each.case.position, each.case.goal
        idea = solve(position, goal_for(stake_of(position, each.answers)))
        assert len(position.stones) <= 16 and len(each.answers) >= 0.9 * len(idea)
        for turn in set(idea) - set(each.answers):
            assert any(isinstance(fact, Fate) for fact in judge(position, goal, turn).facts), (position, turn)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", ADVICE)
def test_all_that_is_said_of_every_tenth_turn_is_true_and_nearly_each_wrong_one_is_shown_stones(lesson):
    for each in judgements(lesson):
        position = each.case.position
        verdicts = [checked(position, each.case.goal, turn) for turn in (*each.answers, *position.turns()[::10])]
        wrong = [verdict for verdict in verdicts if not verdict.correct]
        assert sum(bool(verdict.spaces) for verdict in wrong) >= 0.9 * len(wrong), position
