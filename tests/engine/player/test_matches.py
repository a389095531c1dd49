import random

import pytest

from blooms_learn import BloomsError, Bot, Position, play_match


def at_random(position):
    return random.choice(position.turns())


def first_turn(position):
    return str(position.turns()[0])


def test_the_players_take_turns_to_start_and_the_wins_are_theirs():
    match = play_match(first_turn, Bot(3), games=6, size=3, target=4, seed=1)
    assert match.wins == (0, 6)
    assert [game.winner for game in match.games] == [2, 1] * 3
    assert {game.start for game in match.games} == {Position.start(3, 4)}
    assert repr(match).startswith("first_turn won 0 of 6 against level 3.")


def test_a_seed_repeats_a_match_whose_games_differ_and_leaves_random_as_it_was():
    state = random.getstate()
    first, again, other = (play_match(at_random, Bot(2), games=6, size=3, seed=seed) for seed in (5, 5, 6))
    assert first.games == again.games != other.games and random.getstate() == state
    assert len(set(play_match(Bot(2, seed=1), Bot(2, seed=1), games=6, size=4).games)) == 6


def test_a_game_that_is_only_repeated_adds_no_certainty():
    match = play_match(first_turn, lambda position: position.turns()[-1], games=40, size=3)
    assert match.interval[1] - match.interval[0] > 0.6
    assert "only two different games" in repr(match) and "too close to say" in repr(match)


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda: None, "returned None, which is not a turn (is a return missing?)"),
        (lambda: "Ta1", "chose the illegal turn 'Ta1': "),
        (lambda: "somewhere", "chose the illegal turn 'somewhere': "),
    ],
)
def test_a_bot_that_fails_is_named_with_a_position_to_paste(chosen, cause):
    seen = []

    def mine(position):
        seen.append(position)
        return chosen()

    with pytest.raises(BloomsError) as refusal:
        play_match(first_turn, mine, size=3)
    assert str(refusal.value).startswith(f"the player mine {cause}")
    pasted = {"Position": Position}
    exec(str(refusal.value).split("\n")[-1], pasted)
    assert pasted["position"] == seen[-1]


def test_an_interrupt_is_not_taken_for_a_bots_fault():
    def interrupted(_position):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_match(interrupted, first_turn)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"first": Bot}, "is not a player"),
        ({"second": 3}, "3 is not a player"),
        ({"games": 0}, "the number of games"),
        ({"size": 2}, "side"),
        ({"seed": "x"}, "the seed"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(BloomsError, match=cause):
        play_match(**{"first": first_turn, "second": first_turn} | options)
