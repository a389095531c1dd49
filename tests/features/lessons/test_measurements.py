"""What the lessons estimate: that each question of judgement is clear, and that the whole games bear the text out."""

import json
from functools import cache

import pytest

from blooms_learn import Bot, Position
from blooms_learn.course import course, lesson_files
from blooms_learn.engine.player.matches import played_out
from blooms_learn.features.lessons.measurements import LEVEL, self_play
from blooms_learn.features.lessons.script import course_steps
from blooms_learn.features.lessons.steps.guesses import RULEBOOK_LENGTHS, comebacks, length_bar
from blooms_learn.puzzles.miner.weigh import is_clear
from tools import measure_lessons
from tools.measure_lessons import GAMES_BY_SIDE, judgements, outline_of

# What each lesson's text says is right, in order.
ADVICE = {
    "07-sacrifice": ["let it go", "save it", "let it go", "save it", "save it", "let it go"],
    "08-one-colour": ["give up the weak colour", "look after the weak colour", "give up the weak colour", "save it"],
    "09-doomed-stones": ["wait", "capture it now", "wait", "save it"],
    "10-in-the-way": ["attack just one of them", "attack both at once", "attack just one of them", "wait"],
    "11-whole-game": ["let it go", "save it", "attack just one of them"],
}


@cache
def leads(lesson):
    return judgements(next(path for path in lesson_files() if path.stem == lesson))


@pytest.mark.parametrize("lesson", ADVICE)
def test_the_better_plan_is_the_one_that_the_text_recommends(lesson):
    assert [lead.case.dilemma.plans[lead.right] for lead in leads(lesson)] == ADVICE[lesson]


@pytest.mark.parametrize("lesson", ADVICE)
def test_the_learner_meets_both_sides_of_a_tip(lesson):
    met = [(lead.case.dilemma, lead.right) for lead in leads(lesson)]
    assert (met[0][0], 1 - met[0][1]) in met


@pytest.mark.slow
@pytest.mark.parametrize("lesson", ADVICE)
def test_each_lead_holds_in_a_deep_search_and_in_games(lesson):
    assert [lead.case.position for lead in leads(lesson) if not is_clear(lead)] == []


def test_every_whole_game_is_stored():
    assert {side: len(games) for side, games in self_play().items()} == GAMES_BY_SIDE


@pytest.mark.parametrize("side", GAMES_BY_SIDE)
def test_stored_self_play_repeats(side):
    assert outline_of(played_out(Position.start(side), Bot(LEVEL, seed=1))) == self_play()[side][1], (
        "measure the lessons afresh"
    )


def test_what_the_last_lesson_says_of_whole_games():
    text = " ".join(step.then for step in course_steps(course()[10]))
    assert "games are longer on all three" in text
    assert all(length_bar(side).interval[0] > turns for side, turns in RULEBOOK_LENGTHS.items())
    assert "only about one game in ten. Smaller comebacks are far more common" in text
    assert comebacks(6).share == pytest.approx(0.1, abs=0.02)
    assert comebacks(6, 5).is_clearly_above(comebacks(6))


def test_the_command_plays_only_the_missing_games(tmp_path, monkeypatch):
    monkeypatch.setattr(measure_lessons, "SELF_PLAY_FILE", tmp_path / "games.json")
    monkeypatch.setattr(measure_lessons, "GAMES_BY_SIDE", {5: 2})
    measure_lessons.measure_self_play({5: [(1, 2, 3)]})
    assert json.loads((tmp_path / "games.json").read_bytes()) == {"5": [[1, 2, 3], list(self_play()[5][1])]}
