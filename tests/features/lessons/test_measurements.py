"""What the lessons estimate: that the whole games bear the text out."""

import json

import pytest

from blooms_learn import Bot, Position
from blooms_learn.course import course
from blooms_learn.engine.player.matches import played_out
from blooms_learn.features.lessons.measurements import LEVEL, self_play
from blooms_learn.features.lessons.script import course_steps
from blooms_learn.features.lessons.steps.guesses import RULEBOOK_LENGTHS, comebacks, length_bar
from tools import measure_lessons
from tools.measure_lessons import GAMES_BY_SIDE, outline_of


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
    assert "fewer than one game in 20. Smaller comebacks are far more common" in text
    assert 0.025 < comebacks(6).share < 0.05
    assert comebacks(6, 5).is_clearly_above(comebacks(6))


def test_the_command_plays_only_the_missing_games(tmp_path, monkeypatch):
    monkeypatch.setattr(measure_lessons, "SELF_PLAY_FILE", tmp_path / "games.json")
    monkeypatch.setattr(measure_lessons, "GAMES_BY_SIDE", {5: 2})
    measure_lessons.measure_self_play({5: [(1, 2, 3)]})
    assert json.loads((tmp_path / "games.json").read_bytes()) == {"5": [[1, 2, 3], list(self_play()[5][1])]}
