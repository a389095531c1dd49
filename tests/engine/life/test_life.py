from itertools import islice

import pytest

from blooms_learn import BloomsError, Position, living_stones
from blooms_learn.engine.life.living import eyes_of, stones_in_danger
from tests.engine.known import THROW_IN, TWO_EYES, cases, position_of
from tests.engine.solver import second_opinions as opinions


def test_two_eyes_are_not_enough_and_three_are():
    assert living_stones(TWO_EYES, 1) == set()
    assert eyes_of(TWO_EYES, "a1") == (("c4", "d3", "e3"), ("e1",))
    after = TWO_EYES.play("Yd3")
    assert living_stones(after, 1) == after.stones.keys()
    assert eyes_of(after, "a1") == (("c4",), ("e1",), ("e3",))


def test_enemy_stones_inside_an_eye_do_not_spoil_it():
    position = Position.parse("""
          . Y .
         Y Y Y Y
        Y Y Y Y Y
         Y Y Y Y
          T . Y
    """)
    assert "c3" in living_stones(position, 1)
    assert living_stones(position, 2) == set()


def test_the_rule_can_miss_life():
    assert living_stones(Position.parse(".YR/YYYY/YYYYY/YYYY/..Y", to_move=2), 1) == set()


def test_every_known_case():
    for case in cases("life"):
        try:
            position = position_of(case)
        except BloomsError:  # two of them give the turn to a player who may not have it
            position = position_of(case | {"to_move": 3 - case["to_move"]})
        assert living_stones(position, case["owner"]) == set(case["alive"]), case


def test_a_bloom_shows_three_eyes_exactly_when_it_lives():
    alive = 0
    for position, _ in islice(opinions.fresh_life_problems(1, 4, 1, 99), 200):
        living = living_stones(position, 1) | living_stones(position, 2)
        assert {space for space in position.stones if len(eyes_of(position, space)) >= 3} == living
        alive += bool(living)
    assert alive


def test_an_empty_space_has_no_eyes():
    assert eyes_of(TWO_EYES, "e1") == ()


def test_stones_in_danger_have_two_liberties_or_fewer():
    assert stones_in_danger(THROW_IN, 2) == {"a4", "f1"}
    assert stones_in_danger(THROW_IN.play("Te3 Kc4"), 1) == {"d3", "d4", "e4"}


@pytest.mark.parametrize(("position", "player"), [(TWO_EYES, 0), (TWO_EYES, "Y"), (".YR", 1)])
def test_bad_arguments_are_refused(position, player):
    with pytest.raises(BloomsError):
        living_stones(position, player)
