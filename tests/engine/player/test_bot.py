"""The opponent, as a player meets it."""

from dataclasses import replace
from itertools import islice

import pytest

from blooms_learn import BloomsError, Bot, Position, Win, solve
from blooms_learn.engine.player.judgement import glances
from tests.engine.solver.second_opinions import fresh_positions

LEVELS = range(1, 7)


def play(position, first, second):
    """The positions of a whole game."""
    yield position
    while not position.winner:
        position = position.play((first, second)[position.to_move - 1].choose(position))
        yield position


def winner(position, first, second):
    *_, last = play(position, first, second)
    return last.winner


def can_win(position):
    return any(position.play(turn).winner for turn in position.turns())


@pytest.mark.slow
@pytest.mark.parametrize("size", range(3, 11))
def test_a_game_is_played_to_its_end_on_every_size(size):
    assert winner(Position.start(size), Bot(1, size), Bot(3, size)) in (1, 2)


@pytest.mark.parametrize("level", LEVELS)
def test_the_first_turn_is_one_stone(level):
    assert len(Bot(level, 1).choose(Position.start(3)).stones) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_space_is_found(level):
    position = Position.parse("YYY/YYYY/YY.TT/TTTT/TTT", target=100)
    assert Bot(level, 1).choose(position).spaces == ("c3",)


@pytest.mark.parametrize("target", [1, 2, 1000, 10**400])
@pytest.mark.parametrize("level", [1, 3, 4])
def test_any_target_can_be_played_for(level, target):
    for position in islice(play(Position.start(4, target), Bot(level, 1), Bot(2, 1)), 12):
        assert 0 <= glances([position])[0].chance <= 1


def test_no_level_misses_a_win_in_one():
    near_the_end = (replace(p, score=(13, 12)) for p in fresh_positions(1, 4))
    for position in islice(filter(can_win, near_the_end), 60):
        for level in LEVELS:
            assert position.play(Bot(level, 1).choose(position)).winner == position.to_move


@pytest.mark.slow
def test_from_level_3_a_loss_in_one_is_put_off_whenever_it_can_be_and_only_a_lost_game_is_conceded():
    lost = saved = 0
    for position in islice((replace(p, score=(8, 8)) for p in fresh_positions(2, 3)), 150):
        saving = {turn for turn in position.turns() if not can_win(position.play(turn))}
        if not saving:
            lost += 1
            assert Bot(1).concedes(position)
        elif len(saving) < len(position.turns()):
            saved += 1
            assert Bot(3, 1).choose(position) in saving
            if Bot(1).concedes(position):
                assert all(solve(position.play(turn), Win(3)) for turn in saving)
    assert lost >= 5 and saved >= 20


def test_it_does_not_concede_at_the_start_when_it_can_win_or_when_the_game_is_over():
    one_to_go = Position.parse("TY./Y.../...../..../...", score=(9, 9))
    won = one_to_go.play(Bot().choose(one_to_go))
    assert won.winner == 1
    assert not any(map(Bot().concedes, [Position.start(5), Position.start(3, target=1), one_to_go, won]))


@pytest.mark.slow
def test_it_concedes_every_game_that_it_goes_on_to_lose_and_no_other():
    for seed in range(8):
        *positions, last = play(Position.start(5), Bot(3, seed), Bot(3, seed))
        assert {position.to_move for position in positions if Bot().concedes(position)} == {3 - last.winner}


def test_it_concedes_a_hopeless_game_before_the_last_turn_but_plays_on_when_the_race_is_close():
    board = """
           . Y . K
          K K R R .
         K K K R R T
        . K . K K R .
         T . T . K R
          T T T T K
           . T . Y
    """
    hopeless = Position.parse(board, score=(3, 12))
    assert not can_win(hopeless.play(Bot(3, 1).choose(hopeless)))
    assert Bot().concedes(hopeless)
    assert not Bot().concedes(Position.parse(board, score=(12, 9)))
    # A level score only looks close: every turn there is proven to lose.
    level = Position.parse(board, score=(12, 12))
    assert Bot().concedes(level) and all(solve(level.play(turn), Win(2)) for turn in level.turns())


@pytest.mark.slow
@pytest.mark.parametrize("level", [2, 3, 4])
def test_a_level_beats_the_one_below(level):
    wins, games = 0, 100
    for seed in range(games):
        bots = [Bot(level, seed), Bot(level - 1, seed)]
        wins += winner(Position.start(4), *(bots[::-1] if seed % 2 else bots)) == 1 + seed % 2
    assert wins >= 0.7 * games


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_turn_depends_on_the_seed_and_not_on_what_was_asked_before(level):
    positions = list(islice(play(Position.start(5), Bot(3, 0), Bot(3, 0)), 6))
    bot = Bot(level, 7)
    turns = [bot.choose(position) for position in positions]
    assert [bot.choose(position) for position in reversed(positions)] == turns[::-1]
    assert [Bot(level, 8).choose(position) for position in positions] != turns


def test_a_bot_with_no_seed_draws_one_that_repeats_it():
    bot = Bot(level=2)
    twin = eval(repr(bot))
    assert (twin.level, twin.seed) == (2, bot.seed)
    assert len({Bot().seed for _ in range(5)}) > 1


@pytest.mark.parametrize(
    ("ask", "reason"),
    [
        (lambda: Bot(0), "the level must be a whole number from 1 to 6, not 0"),
        (lambda: Bot(7), "from 1 to 6, not 7"),
        (lambda: Bot("hard"), "from 1 to 6, not 'hard'"),
        (lambda: Bot(1, seed=0.5), "the seed must be a whole number, not 0.5"),
        (lambda: Bot().choose("Ye5"), "position"),
        (lambda: Bot().concedes(None), "position"),
        (lambda: Bot().choose(Position.parse("Y../..../...../..../...", score=(10, 0))), "the game is over"),
    ],
)
def test_refusals(ask, reason):
    with pytest.raises(BloomsError, match=reason):
        ask()
