"""The experiments on the opening, and the two kinds of step that its lesson brings."""

import pickle
from itertools import islice

import pytest

from blooms_learn import BloomsError, Game, Position, Turn, analyse
from blooms_learn.course import course
from blooms_learn.engine.player.search import Search
from blooms_learn.features.lessons.experiments import EXPERIMENTS, results
from blooms_learn.features.lessons.script import Script, course_steps, steps_of
from blooms_learn.features.lessons.steps.guess_game import GuessGame
from blooms_learn.features.lessons.steps.step import GoTo, Press
from blooms_learn.features.lessons.trail import followed
from tests.features.lessons.learner import Click, act
from tests.features.lessons.test_strategy_steps import opened
from tests.support.user import in_view
from tools import measure_opening

START = Position.start(4)
PAIR = Game(START, ["Yc2", "Tf4 Kb4", "Yc3 Rf2", "Te5 Kc5"]).position


def games():
    return [step for step in course_steps(course()[11]) if isinstance(step, GuessGame)]


@pytest.mark.parametrize(
    ("name", "stones", "kinds"),
    [
        ("first stone", "Yd1 Yd2 Yd3 Yd4", ("The edge", "Ring 2", "Ring 3", "The centre")),
        ("two colours", "Ye2 Yd2 Yd6 Yg1", ("Touching", "One space between", "Further apart", None)),
        ("one colour", "Yd4 Yd5 Yd6", ("Touching", "One space between", "Further apart")),
        ("gaps", "Ye4 Yd5 Yd4", ("One way to join", "Two ways to join", None)),
        ("clumps", "Yd4 Yd3 Yd6", ("Chain", "Clump", None)),
        ("contact", "Yd3 Yd5", ("Apart", "Touching")),
    ],
)
def test_a_stones_kind(name, stones, kinds):
    assert tuple(EXPERIMENTS[name].kind_of(PAIR.play(stone), stone[1:]) for stone in stones.split()) == kinds


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_trial_moves_one_stone_and_every_experiment_has_its_games(name):
    experiment = EXPERIMENTS[name]
    for trial in islice(measure_opening.trials(experiment, 4), 2):
        first, *others = (position.stones.items() for position in trial.values())
        assert tuple(trial) == experiment.kinds and all(len(first ^ other) == 2 for other in others)
    for side in (4, 5):
        assert tuple(results(name, side)) == experiment.kinds
        assert min(won.games for won in results(name, side).values()) >= 1000


def test_kinds_that_the_games_cannot_tell_apart_are_both_accepted():
    (script := Script("trial")).best_kind(Position.start(5), "first stone", ["Ye1", "Ye2", "Ye3"], ask="Which?")
    [step] = steps_of(script)
    edge, second, third = (step.after(Press(kind)) for kind in step.kinds)
    assert (edge.correct, second.correct, third.correct) == (False, True, True)
    assert second.remark.startswith("Too close to call") and third.remark.startswith("Yes")
    assert step.signs["labels"] == {"e1": "A", "e2": "B", "e3": "C"}


@pytest.mark.parametrize(
    ("position", "name", "turns", "cause"),
    [
        (START, "luck", ["Yd1"], "the experiments are"),
        (START, ["room"], ["Yd1"], "the experiments are"),
        (Position.start(6), "first stone", ["Yd1", "Yd2"], "sides 4 and 5"),
        (START, "first stone", [], "differ in where one stone goes"),
        (START, "first stone", ["Yd1"], "differ in where one stone goes"),
        (START, "first stone", ["Yd1", "Ya1"], "a different one of"),
        (PAIR, "clumps", ["Yd4 Re2", "Yd3 Re3"], "differ in where one stone goes"),
    ],
)
def test_a_question_that_no_experiment_answers_is_refused(position, name, turns, cause):
    with pytest.raises(BloomsError, match=cause):
        Script("trial").best_kind(position, name, turns, ask="Which?")


def test_three_games_are_guessed_to_the_end_and_their_own_turns_lose_nothing():
    assert len(games()) == 3
    for step in games():
        assert len(step.position.stones) <= 1 and len(step.positions_asked) >= 8
        assert step.line.winner == step.position.to_move and analyse(step.positions_asked[-1]).chance > 0.98
        assert not any(map(lambda it, turn: analyse(it).points_lost(turn), step.positions_asked, step.line.turns[::2]))


def test_a_guess_is_scored_once_and_the_game_goes_its_own_way(monkeypatch):
    step = games()[0].after(GoTo(2))
    lines, exploring = [], Search.exploring
    monkeypatch.setattr(Search, "exploring", lambda it, count, at=None: lines.append(count) or exploring(it, count, at))
    guess = Turn.parse("Ya1 Rg4")
    lost, after = round(analyse(step.position).points_lost(guess)), step.after(guess)
    assert lost > 2 and after.guesses[3].points_lost == lost and max(lines, default=0) <= 1
    assert after.correct is False and after.remark.endswith("too near the edge.") and "Estimate: " in after.why
    assert after.position == step.line.positions[3] and after.signs["marks"] == {"a1": "triangle", "g4": "triangle"}
    assert not after.is_open and not after.after(GoTo(2)).is_open and after.after(GoTo(4)).is_open
    end = after.after(GoTo(len(step.line.turns)))
    assert end.done and end.remark.endswith(f"{lost:.1f} a turn.") and "In one guess" in end.remark
    assert pickle.loads(pickle.dumps(after)) == after == followed(games()[0], ("go2", "Ya1 Rg4"))[0]


def test_a_turn_that_was_shown_cannot_be_guessed_and_is_not_scored():
    game = games()[0].line
    _, panel = opened(lambda lesson: lesson.guess_turns(game, len(game.turns) - 2, ask="Guess."))
    assert panel.entry.can_play and "Next turn" not in in_view(panel.form)
    act(panel, Click("Show me"))
    act(panel, Click("Back"))
    assert not panel.entry.can_play
    for label in ("Next turn", "Next turn", "Show me"):
        act(panel, Click(label))
    assert panel.activity.is_done and panel.note.text == "Your opponent concedes. You made no guess."
