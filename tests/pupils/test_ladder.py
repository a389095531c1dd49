from dataclasses import replace

from blooms_learn import Game, Position
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.ladder import opponent_rating


def begun(level, score=(0, 0), player=1):
    return PlayedGame(Game(replace(Position.start(), score=score)), level, player)


def test_each_level_is_rated_above_the_one_below():
    ratings = [opponent_rating(begun(level)) for level in range(1, 7)]
    assert ratings == sorted(set(ratings))


def test_a_head_start_weakens_the_opponent_and_giving_one_strengthens_it():
    assert opponent_rating(begun(3, (4, 0))) < opponent_rating(begun(3)) < opponent_rating(begun(3, (0, 4)))
    assert opponent_rating(begun(3, (4, 0))) == opponent_rating(begun(3, (0, 4), player=2))


def test_a_game_between_people_or_from_another_position_does_not_count():
    assert opponent_rating(begun(None)) is None
    assert opponent_rating(PlayedGame(Game(Position.start().play("Ye5")), 3)) is None
