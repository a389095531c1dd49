"""The stored results: that they are complete, that the games repeat, and that they bear the lessons out."""

from functools import cache

import pytest

from blooms_learn import Bot, Position
from blooms_learn.course import lesson_files
from blooms_learn.engine.player.matches import played_out
from blooms_learn.features.lessons.measurements import (
    LEVEL,
    choice_key,
    known_results,
    result,
    self_play,
    stored_choices,
    wins_among,
)
from blooms_learn.features.lessons.steps.guesses import RULEBOOK_LENGTHS, comebacks, length_bar
from tools import measure_lessons
from tools.measure_lessons import GAMES_BY_LEVEL, GAMES_BY_SIDE, comparisons, outline_of

# What each lesson's text recommends, in order.
ADVICE = {
    "07-sacrifice": ["Give both up", "Give them up", "Save the three"],
    "08-one-colour": ["Use yellow to cut", "Give up yellow"],
    "09-doomed-stones": ["Play elsewhere", "Attack black"],
    "10-in-the-way": ["Attack only teal", "Contain black"],
    "11-whole-game": ["Let them go"],
}
EVERY_STEP = [(lesson, number) for lesson, advice in ADVICE.items() for number in range(len(advice))]
SACRIFICE_STEPS = [(lesson, number) for lesson, number in EVERY_STEP if lesson[:2] in ("07", "08")]
LARGE = 0.3  # a difference in the share of games won
UNSEEN_SEEDS = range(1000, 1012)


@cache
def steps():
    return {path.stem: found for path in lesson_files() if (found := comparisons(path))}


def lead(lesson, number, share):
    """By how much the recommended plan beats the best of the others."""
    step = steps()[lesson][number]
    shares = {plan.name: share(step.position, plan.turn) for plan in step.plans}
    return shares.pop(ADVICE[lesson][number]) - max(shares.values())


def test_exactly_the_games_that_the_lessons_need_are_stored():
    tries = [(step.position, plan.turn) for found in steps().values() for step in found for plan in step.plans]
    wanted = {choice_key(*tried, level): games for tried in tries for level, games in GAMES_BY_LEVEL.items()}
    assert {key: len(results) for key, results in stored_choices().items()} == wanted
    assert {side: len(games) for side, games in self_play().items()} == GAMES_BY_SIDE


def test_the_only_right_answer_is_the_plan_that_the_lesson_recommends():
    standing_out = {
        lesson: [bar.label[3:] for step in found for bar in step.chart().bars if bar.stands_out]
        for lesson, found in steps().items()
    }
    assert standing_out == ADVICE


@pytest.mark.parametrize(("lesson", "number"), EVERY_STEP)
def test_stored_games_repeat(lesson, number):
    step = steps()[lesson][number]
    for plan in step.plans:
        stored = known_results(step.position, plan.turn)
        for seed in map(stored.index, set(stored)):  # the first win and the first loss
            assert result(step.position, plan.turn, seed) == stored[seed], "measure the lessons afresh"


@pytest.mark.parametrize("side", GAMES_BY_SIDE)
def test_stored_self_play_repeats(side):
    assert outline_of(played_out(Position.start(side), Bot(LEVEL, seed=1))) == self_play()[side][1], (
        "measure the lessons afresh"
    )


@pytest.mark.parametrize(("lesson", "number"), SACRIFICE_STEPS)
def test_the_sacrifice_lessons_differences_are_large_and_hold_at_other_levels(lesson, number):
    leads = {
        level: lead(lesson, number, lambda *tried, level=level: wins_among(known_results(*tried, level)).share)
        for level in GAMES_BY_LEVEL
    }
    assert leads[LEVEL] >= LARGE
    assert min(leads.values()) > 0


@pytest.mark.parametrize(("lesson", "number"), SACRIFICE_STEPS)
def test_the_sacrifice_lessons_hold_under_other_seeds(lesson, number):
    def share(position, turn):
        return wins_among("".join(result(position, turn, seed) for seed in UNSEEN_SEEDS)).share

    assert lead(lesson, number, share) > 0


def test_the_low_target_changes_nothing_else():
    high, low = steps()["07-sacrifice"][1:]
    assert (high.position.stones, high.position.score) == (low.position.stones, low.position.score)
    assert [plan.turn for plan in high.plans] == [plan.turn for plan in low.plans]


def test_what_the_last_lesson_says_of_whole_games():
    (text,) = (path.read_text(encoding="utf-8") for path in lesson_files() if path.stem == "11-whole-game")
    assert "games are longer on all three" in text
    assert all(length_bar(side).interval[0] > turns for side, turns in RULEBOOK_LENGTHS.items())
    assert "only about one game in ten. Smaller comebacks are far more common" in text
    assert comebacks(6).share == pytest.approx(0.1, abs=0.02)
    assert comebacks(6, 5).is_clearly_above(comebacks(6))


def test_the_command_plays_only_missing_games_and_drops_unused_results(tmp_path, monkeypatch):
    monkeypatch.setattr(measure_lessons, "CHOICES_FILE", tmp_path / "choices.json")
    monkeypatch.setattr(measure_lessons, "GAMES_BY_LEVEL", {LEVEL: 3})
    step = steps()["07-sacrifice"][2]
    save, give_up = (choice_key(step.position, plan.turn) for plan in step.plans)
    results = measure_lessons.measure_plans([step], {save: "L", "an old position": "WW"}, [LEVEL])
    assert results == {save: "LWW", give_up: "LLL"}
    assert '"LWW"' in (tmp_path / "choices.json").read_text()
