from dataclasses import replace

from blooms_learn import Game, Position
from blooms_learn.engine.coach.review import review_game
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.habits import habits_in, needs_review, review_event
from blooms_learn.pupils.progress import GameReviewed, Progress
from tests.engine.coach.coaching import LOST_BLOOM, believe


def habits_after(*games):
    events = [GameReviewed(str(number), 9, ideas, points=(4,) * len(ideas)) for number, ideas in enumerate(games)]
    return [(habit.idea.id, habit.times, habit.games, habit.of) for habit in habits_in(Progress(events))]


def test_a_habit_waits_for_three_games_and_must_show_in_two():
    games = ("save", "gift", "gift"), ("save", "save")
    assert habits_after(*games) == []
    assert habits_after(*games, ()) == [("save", 3, 2, 3)]


def test_habits_add_up_the_points_that_the_reviews_gave_and_are_ranked_by_them():
    events = [GameReviewed(game, 9, ("gift", "gift", "save"), points=(1, 2, 5)) for game in "abc"]
    save, gift = map(str, habits_in(Progress(events)))
    assert "saved: three times, in 3 of your last 3 games. Those turns lost 15 points in all." in save
    assert "six times" in gift and "nine points" in gift


def test_a_review_from_before_points_were_kept_counts_but_gives_no_total():
    events = [GameReviewed("a", 9, ("save",), (31,)), *(GameReviewed(it, 9, ("save",), points=(5,)) for it in "bc")]
    [habit] = habits_in(Progress(events))
    assert habit.times == 3 and "points" not in str(habit)


def test_slips_that_the_review_does_not_show_are_not_counted(monkeypatch):
    believe(monkeypatch)
    review = review_game(LOST_BLOOM)
    slips = tuple(replace(review.slips[0], number=2 * it + 1, points_lost=2 - it / 10) for it in range(7))
    review = replace(review, slips=slips)
    event = review_event(PlayedGame(LOST_BLOOM, level=1), review)
    assert len(event.ideas) == len(review.moments) == 3 and event.points == (2, 2, 2)


def test_a_game_given_up_before_the_pupil_played_is_not_one_of_the_three():
    game = Game(Position.start(), ["Ye5"]).concede(2)
    assert [needs_review(PlayedGame(game, 1, player), Progress()) for player in (1, 2)] == [True, False]
