import json
import random
from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from benchmarks.ladder import RESULTS, fitted
from blooms_learn import Game, Position
from blooms_learn.pupils.games import PlayedGame, SavedGame
from blooms_learn.pupils.ladder import HALVING, RATINGS, Offer, Rung, next_match, opponent_rating, steps

LADDER = steps(20)


def begun(level, score=(0, 0), player=1, size=5, target=20):
    return PlayedGame(Game(replace(Position.start(size, target), score=score)), level, player)


def finished(step, won):
    played = begun(step.level, (max(step.head_start, 0), max(-step.head_start, 0)), target=step.target)
    return replace(played, game=played.game.concede(2 if won else 1))


def offer_after(*oldest_first):
    return next_match(SavedGame(None, played, datetime(2026, 1, 1, tzinfo=UTC)) for played in reversed(oldest_first))


def test_the_figures_are_those_that_the_kept_matches_give():
    measured, _, _ = fitted(json.loads(RESULTS.read_text())["5"], 5)
    shipped = [*(RATINGS[level] - RATINGS[1] for level in range(2, 7)), HALVING]
    assert shipped == pytest.approx(list(measured), abs=5)


def test_each_level_is_rated_above_the_one_below():
    ratings = [opponent_rating(begun(level)) for level in range(1, 7)]
    assert ratings == sorted(set(ratings))


def test_a_head_start_weakens_the_opponent_and_giving_one_strengthens_it():
    assert [opponent_rating(begun(3, score)) - RATINGS[3] for score in ((10, 0), (0, 10))] == [-HALVING, HALVING]
    assert opponent_rating(begun(3, (4, 0))) == opponent_rating(begun(3, (0, 4), player=2))


def test_a_head_start_counts_for_no_more_than_the_largest_that_was_measured():
    assert opponent_rating(begun(1, (0, 998), target=999)) == opponent_rating(begun(1, (0, 16)))


@pytest.mark.parametrize(
    "played",
    [
        begun(None),
        PlayedGame(Game(Position.start().play("Ye5")), 3),
        replace(begun(3), taken_up=True),
        begun(3, (19, 19)),
        begun(6, target=1),
        begun(3, size=3),
    ],
)
def test_a_game_that_says_little_of_the_persons_strength_does_not_count(played):
    assert opponent_rating(played) is None
    assert offer_after(replace(played, game=played.game.concede())) is None


@pytest.mark.parametrize("target", [*range(10, 51), 999])
def test_the_steps_are_small_and_pass_through_every_level_and_beyond(target):
    ladder = steps(target)
    assert all(0 < above.rating - below.rating <= 220 for below, above in pairwise(ladder))
    assert [step.level for step in ladder if not step.head_start] == [1, 2, 3, 4, 5, 6]
    assert ladder[0].rating < RATINGS[1] - 300 and ladder[-1].rating > RATINGS[6] + 400
    assert all(abs(step.head_start) < target for step in ladder)


@pytest.mark.parametrize("step", LADDER[1:-1])
def test_a_win_leads_up_by_two_steps_at_most_and_a_loss_leads_down(step):
    up, down = (LADDER.index(offer_after(finished(step, won)).step) - LADDER.index(step) for won in (True, False))
    assert up in (1, 2) and down < 0


@pytest.mark.parametrize("stray", [finished(Rung(6, 0, 20), False), finished(Rung(1, 3, 20), True)])
def test_one_game_far_from_the_persons_place_does_not_lose_it(stray):
    even = [finished(LADDER[11], True), finished(LADDER[12], False)] * 5
    assert offer_after(*even, stray).step in LADDER[11:13]


def test_a_strong_newcomer_goes_faster_after_three_wins_and_is_not_sent_far_down_by_a_loss():
    wins = [finished(step, True) for step in LADDER[15:18]]
    assert offer_after(*wins).step == LADDER[19]
    assert offer_after(wins[0], finished(LADDER[16], False)).step == LADDER[15]


def test_games_that_are_unfinished_or_do_not_count_are_passed_over():
    won = finished(LADDER[9], True)
    assert offer_after(won, replace(finished(LADDER[2], False), taken_up=True), begun(1)) == offer_after(won)


def test_the_ends_hold_and_the_target_is_the_last_games():
    assert offer_after(finished(LADDER[0], False)).step == LADDER[0]
    assert offer_after(finished(LADDER[-1], True)).step == LADDER[-1]
    assert offer_after(finished(LADDER[9], True), finished(Rung(3, 0, 15), True)).step in steps(15)


def test_an_offer_says_who_starts_ahead():
    told = [str(Offer(Rung(6, points, 20), begun(6))).partition(": ")[2] for points in (5, 0, -5)]
    assert told == [
        "you start five points ahead of level 6.",
        "level 6, with no head start.",
        "level 6 starts five points ahead of you.",
    ]


@pytest.mark.parametrize("strength", [400, 900, 1500, 2100, 2700])
def test_whoever_takes_the_offers_from_level_1_has_even_games_after_ten(strength):
    luck, step, games, chances = random.Random(strength), Rung(1, 0, 20), [], []
    for _ in range(210):
        chances.append(1 / (1 + 10 ** ((step.rating - strength) / 400)))
        games.append(finished(step, luck.random() < chances[-1]))
        step = offer_after(*games).step
    later = chances[10:]
    assert 0.45 < sum(played.game.winner == 1 for played in games[10:]) / len(later) < 0.55
    assert sum(0.2 < chance < 0.8 for chance in later) > 0.7 * len(later)
