"""However a board is turned or coloured, and whichever page asks, the engine gives one answer."""

from dataclasses import replace
from itertools import islice

import pytest

from blooms_learn import Best, Bot, Game, Position, Turn, analyse, review_game
from blooms_learn.engine.answers import meets_goal
from blooms_learn.engine.coach.grading import last_turn_told
from blooms_learn.engine.coach.remarks import points_in_words
from blooms_learn.engine.coach.verdict import judge
from blooms_learn.engine.player.analysis import Throw
from blooms_learn.engine.player.matches import played_out
from blooms_learn.engine.solver.goals import transformed_goal
from blooms_learn.features.demonstration.engine_view import view_of
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.games.walk import Walk
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES, RECOLOURINGS, standard_view
from tests.engine.coach.coaching import LOST_BLOOM, TO_ATTACK, TO_DEFEND
from tests.engine.known import cases, position_of
from tests.engine.solver.second_opinions import fresh_positions

EVERY_VIEW = [replace(way, colours=colours) for way in BOARD_SYMMETRIES for colours in RECOLOURINGS]
TWELVE_VIEWS = [replace(way, colours=RECOLOURINGS[at % 8]) for at, way in enumerate(BOARD_SYMMETRIES)]
FLIPS = [case for case in cases("judgement") if case["kind"] == "flips"]


def test_every_view_of_a_position_has_the_same_standard_view():
    for position in [Position.start(3), Position.start(4).play("Yd4"), *islice(fresh_positions(1, 4), 5)]:
        views = [view.position(position) for view in EVERY_VIEW]
        [standard] = {standard_view(each).position(each) for each in views}
        assert standard.to_move == 1 and standard in views


@pytest.mark.slow
@pytest.mark.parametrize("case", FLIPS, ids=lambda case: case["id"])
def test_the_figures_the_verdict_and_the_lines_are_the_same_in_every_view(case):
    position, goal, turn = position_of(case), Best(case["marked"]), Turn.parse(case["turn"])
    size, analysis, verdict = position.size, analyse(position), judge(position, goal, turn)
    for view in TWELVE_VIEWS:
        seen, tried = view.position(position), view.turn(turn, size)
        assert analyse(seen).turns == tuple(each.seen_in(view, size) for each in analysis.turns)
        assert analyse(seen).rated(tried) == analysis.rated(turn).seen_in(view, size)
        assert analyse(seen).doomed == {view.space(space, size): doom for space, doom in analysis.doomed.items()}
        again = judge(seen, transformed_goal(goal, view, size), tried)
        assert (again.correct, again.line) == (verdict.correct, view.turns(verdict.line, size))
        assert set(again.spaces) == {view.space(space, size) for space in verdict.spaces}


def test_a_turn_outside_the_favourites_has_one_rating_even_on_a_symmetric_board():
    for position, turn in (TO_DEFEND, Turn.parse("Yg4 Ra1")), (Position.start(3).play("Yc3"), Turn.parse("Ta1 Kb3")):
        rated = analyse(position, 60).rated(turn)
        for view in EVERY_VIEW:
            seen = analyse(view.position(position), 60).rated(view.turn(turn, position.size))
            assert seen == rated.seen_in(view, position.size)


def test_a_review_is_the_same_in_another_view(monkeypatch):
    monkeypatch.setattr("blooms_learn.engine.player.analysis.USUAL_LINES", 60)
    monkeypatch.setattr("blooms_learn.engine.coach.review._MOST_LINES", 24)
    game, view = played_out(Position.start(4), Bot(1, 1), Bot(3, 1)), TWELVE_VIEWS[10]
    review, seen = review_game(game), review_game(Game(view.position(game.start), view.turns(game.turns, 4)))
    assert (seen.points_lost, seen.costs, seen.chances) == (review.points_lost, review.costs, review.chances)
    assert [(each.number, each.idea) for each in seen.moments] == [(each.number, each.idea) for each in review.moments]
    assert review.moments


def test_the_review_and_the_analysis_board_give_a_turn_the_same_figures_at_any_depth(monkeypatch):
    monkeypatch.setattr("blooms_learn.engine.player.analysis.USUAL_LINES", 60)
    lost = f"lost {points_in_words(analyse(TO_DEFEND).points_lost('Ra3'))}, and cost "
    assert lost in Walk(review_game(LOST_BLOOM), 1).why()
    slide = Slide.of(TO_DEFEND).with_line(LOST_BLOOM.turns).forward()
    [told] = {view_of(slide, float, depth).last_turn for depth in (1, 3)}
    assert lost in told


def test_a_missed_win_in_one_is_never_right_however_safe_the_game_is():
    position = replace(TO_ATTACK, score=(0, 14))
    for turn in position.turns()[::40]:
        wins = bool(position.play(turn).winner)
        assert meets_goal(position, Best(), turn) is wins
        assert analyse(position).throw(turn) is (None if wins else Throw.WIN)
    assert "missed a win" in last_turn_told(analyse(position), Turn.parse("Tc3"))


def test_a_turn_that_loses_at_once_is_never_right_while_another_holds_out():
    position = replace(TO_DEFEND, score=(0, 10))
    assert analyse(position).throw("Ra3") is Throw.GAME
    assert not meets_goal(position, Best(), "Ra3")
    assert meets_goal(position, Best(), analyse(position).turns[0].turn)
