from dataclasses import replace
from functools import cache

import pytest

from blooms_learn import Bot, Game, Position, analyse, review_game, solve
from blooms_learn.engine.coach.review import Review, reviewing, summary
from blooms_learn.engine.coach.verdict import judge
from blooms_learn.engine.player.matches import played_out
from blooms_learn.engine.solver.goals import Better
from blooms_learn.features.games.walk import Walk, missed_puzzles
from tests.engine.coach.coaching import LOST_BLOOM, TO_ATTACK, TO_DEFEND, believe


@cache
def stages():
    """Of the real engine's review of a beginner's loss."""
    return list(reviewing(played_out(Position.start(4), Bot(1, 1), Bot(3, 1)), (1, 2)))


def test_every_turn_has_its_cost_from_the_first_stage_on():
    for review in stages():
        assert len(review.costs) == len(review.points_lost) == len(review.game.turns) == len(review.chances) - 1
        assert all(0 <= cost <= 1 for cost in review.costs) and min(review.points_lost) == 0
        assert review.chances[-1] == 0
    shares = [review.share_done for review in stages()]
    assert shares == sorted(set(shares)) and (shares[0], shares[-1]) == (0, 1)


def test_the_moments_are_the_turns_that_lost_most_points_and_agree_with_the_analysis():
    review = stages()[-1]
    points = [moment.points_lost for moment in review.moments]
    assert 3 <= len(points) <= 5 and points == sorted(points, reverse=True) and points[0] == max(review.points_lost)
    for number in review.examined:
        analysis, turn = analyse(review.game.positions[number - 1]), review.game.turns[number - 1]
        assert (review.points_lost[number - 1], review.costs[number - 1]) == (
            analysis.points_lost(turn),
            analysis.cost(turn),
        )
    assert sum(moment.cost for moment in review.moments if moment.player == 1) > 0.3
    for moment in review.moments:
        assert (moment.position, moment.turn) == (
            review.game.positions[moment.number - 1],
            review.game.turns[moment.number - 1],
        )
        assert analyse(moment.position).cost(moment.turn) == moment.cost == review.costs[moment.number - 1]
        assert len(Game(moment.position, moment.line).turns) > 1 or moment.position.play(moment.better).winner


def test_a_retry_accepts_the_better_turn_and_not_the_one_played():
    for moment in stages()[-1].moments:
        assert judge(moment.position, moment.goal, moment.better).correct
        assert judge(moment.position, moment.goal, moment.turn).correct is False


def test_a_missed_win_is_found_even_in_a_game_that_was_won_anyway():
    game = Game(replace(TO_ATTACK, score=(0, 14)), ["Tg4", "Yd4 Rb2"])
    review = review_game(game)
    [puzzle] = (puzzle for puzzle in missed_puzzles(review) if puzzle.position == game.start)
    assert game.turns[0] not in solve(puzzle.position, puzzle.goal) != []
    assert "Turn 1, player 2: a missed win" in repr(review)


def with_slips(points, thrown=()):
    review = stages()[-1]
    slips = (replace(review.slips[0], points_lost=each, throws_the_win=each in thrown) for each in points)
    return replace(review, slips=tuple(slips))


@pytest.mark.parametrize(("points", "shown"), [([6] * 6, 5), ([6] * 4 + [2], 4), ([6, 2, 2, 1], 3)])
def test_a_fourth_and_fifth_moment_must_be_real_mistakes(points, shown):
    assert len(with_slips(points).moments) == shown


def test_a_turn_that_throws_away_the_win_is_a_moment_however_few_points_it_loses():
    moments = with_slips([9, 8, 7, 6, 5, 4, 0.1], thrown=[0.1]).moments
    assert [moment.points_lost for moment in moments] == [9, 8, 7, 6, 0.1]


def test_the_worst_turn_of_a_decided_game_is_found_by_its_points_and_can_be_tried_again(monkeypatch):
    believe(monkeypatch, gain=0)
    [worst] = review_game(LOST_BLOOM).moments
    assert (worst.number, worst.cost, worst.points_lost) == (1, 0, 6)
    retry = Better((), worst.cost, worst.points_lost)
    assert [judge(worst.position, retry, turn).correct for turn in (worst.better, worst.turn)] == [True, False]


def test_a_sacrifice_that_the_engine_agrees_with_is_no_mistake(monkeypatch):
    believe(monkeypatch, TO_DEFEND, "Ra3")
    review = review_game(LOST_BLOOM)
    assert (review.costs, review.points_lost, review.moments) == ((0, 0), (0, 0), ())


def test_stepping_through_the_game_and_along_the_better_line(monkeypatch):
    believe(monkeypatch)
    walk = Walk(review_game(LOST_BLOOM), 0).next()
    assert walk.text() == "Turn 1, player 1: a bloom that could have been saved (lost six points)."
    assert walk.why().startswith("Proven: ") and walk.next().text().endswith("red a3.")
    assert walk.next().why().startswith("Estimate: that turn lost six points, and cost 30%. Player 1's chance")
    assert walk.at(9).text().endswith("captured five stones.")
    assert walk.at(2).shown.position == LOST_BLOOM.position

    aside = walk.along(1)
    assert aside.shown.position == TO_DEFEND.play("Yd4 Rb2") and not aside.scene().suggested
    assert aside.text().startswith("The better line, turn 1 of 2. Player 1 would play yellow d4 and red b2")
    assert aside.next().next() == aside.next() != aside and aside.back() == walk
    assert aside.of(Review(LOST_BLOOM, (0.5,) * 3, (0, 0), (0, 0))).shown.position == TO_DEFEND


def test_a_game_with_no_turns_has_nothing_to_remark_on():
    review = review_game(Game(Position.start()))
    assert summary(review).endswith("The review found no clear mistake.")
    assert review._repr_png_().startswith(b"\x89PNG")
