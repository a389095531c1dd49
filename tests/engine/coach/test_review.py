from dataclasses import replace
from functools import cache

import pytest

from blooms_learn import Bot, Game, Position, analyse, review_game, solve
from blooms_learn.engine.coach.review import Review, reviewing, summary
from blooms_learn.engine.coach.verdict import judge
from blooms_learn.engine.player.matches import played_out
from blooms_learn.features.games.walk import Walk, missed_puzzles
from tests.engine.coach.coaching import LOST_BLOOM, TO_ATTACK, TO_DEFEND, believe


@cache
def stages():
    """Of the real engine's review of a beginner's loss."""
    return list(reviewing(played_out(Position.start(4), Bot(1, 1), Bot(3, 1)), (1, 2)))


def test_every_turn_has_its_cost_from_the_first_stage_on():
    for review in stages():
        assert len(review.costs) == len(review.game.turns) == len(review.chances) - 1
        assert all(0 <= cost <= 1 for cost in review.costs)
        assert review.chances[-1] == 0
    shares = [review.share_done for review in stages()]
    assert shares == sorted(set(shares)) and (shares[0], shares[-1]) == (0, 1)


def test_the_moments_are_the_costliest_turns_and_agree_with_the_analysis():
    review = stages()[-1]
    costs = [moment.cost for moment in review.moments]
    assert 3 <= len(costs) <= 5 and costs == sorted(review.costs, reverse=True)[: len(costs)]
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


@pytest.mark.parametrize(("costs", "shown"), [([0.3] * 6, 5), ([0.3] * 4 + [0.05], 4), ([0.3, 0.05, 0.04, 0.03], 3)])
def test_a_fourth_and_fifth_moment_must_be_real_mistakes(costs, shown):
    review = stages()[-1]
    assert len(replace(review, slips=tuple(replace(review.slips[0], cost=cost) for cost in costs)).moments) == shown


def test_a_sacrifice_that_the_engine_agrees_with_is_no_mistake(monkeypatch):
    believe(monkeypatch, TO_DEFEND, "Ra3")
    review = review_game(LOST_BLOOM)
    assert (review.costs, review.moments) == ((0, 0), ())


def test_stepping_through_the_game_and_along_the_better_line(monkeypatch):
    believe(monkeypatch)
    walk = Walk(review_game(LOST_BLOOM), 0).next()
    assert walk.text().startswith("Turn 1, player 1: a bloom that could have been saved (cost 30%).\nProven: ")
    assert "red a3.\nEstimate: that turn cost 30%, and player 1's chance" in walk.next().text()
    assert "captured five stones.\nThe game is unfinished, at 0 to 5." in walk.at(9).text()
    assert walk.at(2).shown.position == LOST_BLOOM.position

    aside = walk.along(1)
    assert aside.shown.position == TO_DEFEND.play("Yd4 Rb2") and not aside.scene().suggested
    assert aside.text().startswith("The better line, turn 1 of 2. Player 1 would play yellow d4 and red b2")
    assert aside.next().next() == aside.next() != aside and aside.back() == walk
    assert aside.of(Review(LOST_BLOOM, (0.5,) * 3, (0, 0))).shown.position == TO_DEFEND


def test_a_game_with_no_turns_has_nothing_to_remark_on():
    review = review_game(Game(Position.start()))
    assert summary(review).endswith("The review found no clear mistake.")
    assert review._repr_png_().startswith(b"\x89PNG")
