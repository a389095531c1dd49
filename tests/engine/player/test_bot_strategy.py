"""The opponent follows the rulebook's advice from level 3, and makes a beginner's mistakes at level 1."""

import pytest

from blooms_learn import Bot, Position, living_stones

SEEDS = range(20)

ONE_EYE_SHORT = Position.parse("""
       . Y . .
      Y Y Y Y .
     T T T Y Y Y
    . . T T T T T
     . . . . . .
      . R R . .
       . . . .
""")

# Black's stone in the corner cannot get out, so taking it can wait.
DOOMED_STONE = Position.parse("""
        . K Y . .
       Y Y Y . . .
      . . . . . . .
     . . . . . . . .
    . . . . . . . . .
     . . . . . T T .
      . . R . . . .
       . . . K . .
        . . . . .
""")

# Yellow's stone has two liberties, and one way out along the edge.
STONE_TO_GIVE_UP = Position.parse("""
        . Y . . .
       T T T . . .
      . . . . . . .
     . . . . . . . .
    . . . . . . . . .
     . . R . . . . .
      . . R . Y . .
       . . . . . .
        . . . . .
""")


def turns(level, position):
    return [Bot(level, seed).choose(position) for seed in SEEDS[: {4: 4, 5: 1, 6: 2}.get(level)]]


def share(level, position, happens):
    chosen = turns(level, position)
    return sum(map(happens, chosen)) / len(chosen)


@pytest.mark.parametrize("level", [5, 6])
def test_the_higher_levels_make_a_third_eye(level):
    assert not living_stones(ONE_EYE_SHORT, 1)
    assert share(level, ONE_EYE_SHORT, lambda turn: "f1" in living_stones(ONE_EYE_SHORT.play(turn), 1)) >= 0.8


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_it_does_not_fill_its_own_eyes(level):
    alive = ONE_EYE_SHORT.play("Yg4").play("Tc2 Kc5")
    assert share(level, alive, lambda turn: "f1" in living_stones(alive.play(turn), 1)) == 1


@pytest.mark.slow
def test_level_3_builds_living_blooms_in_many_games():
    with_life = 0
    for seed in range(40):
        position, bot = Position.start(5), Bot(3, seed)
        while not (position.winner or living_stones(position, 3 - position.to_move)):
            position = position.play(bot.choose(position))
        with_life += not position.winner
    assert with_life > 10


def test_a_beginner_hurries_to_take_a_doomed_stone_and_the_stronger_levels_leave_it():
    def takes(turn):
        return DOOMED_STONE.play(turn).score[0] == 1

    assert share(1, DOOMED_STONE, takes) > 0
    assert share(3, DOOMED_STONE, takes) == share(4, DOOMED_STONE, takes) == 0


def test_a_beginner_tries_to_rescue_a_stone_that_the_stronger_levels_give_up():
    def rescues(turn):
        return len(STONE_TO_GIVE_UP.play(turn).bloom("i2")) > 1

    assert share(1, STONE_TO_GIVE_UP, rescues) > 0
    assert share(3, STONE_TO_GIVE_UP, rescues) == share(4, STONE_TO_GIVE_UP, rescues) == 0


@pytest.mark.parametrize("level", [3, 4])
def test_nothing_is_given_up_when_it_would_lose_the_game(level):
    position = Position.parse(STONE_TO_GIVE_UP.diagram(), target=1)
    assert share(level, position, lambda turn: len(position.play(turn).liberties("i2")) > 2) == 1
