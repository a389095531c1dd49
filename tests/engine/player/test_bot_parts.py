"""The opponent's own model of the game, and the exactness that lets a seed repeat on any machine."""

import os
import random
import subprocess
import sys
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from blooms_learn import Position
from blooms_learn.engine.player.evaluation import exp, opinions
from blooms_learn.engine.player.inputs import features
from blooms_learn.engine.player.network import LIMIT, WEIGHT_UNIT, WEIGHTS_FILE, weights
from blooms_learn.engine.player.state import State, turn_of
from blooms_learn.engine.player.tactics import is_safe, safe_turn, winning_turn
from tests.engine.solver.second_opinions import fresh_positions


def legal_steps(state):
    return np.flatnonzero(features([state]).legal[0]).tolist()


def test_steps_make_every_legal_turn_and_lead_where_the_rules_do():
    for position in [Position.start(3), *islice(fresh_positions(1, 3), 25)]:
        state, reached = State.of(position), {}
        for first in legal_steps(state):
            middle = state.after(first)
            if middle.midway:
                reached |= {turn_of(position, [first, step]): middle.after(step) for step in legal_steps(middle)}
            else:
                reached[turn_of(position, [first])] = middle
        assert reached == {turn: State.of(position.play(turn)) for turn in position.turns()}


def test_the_short_cuts_to_a_win_and_to_a_defence_agree_with_trying_every_turn():
    luck, seen = random.Random(1), set()
    for position in islice(fresh_positions(4, 4, most_empty=14), 300):
        position = replace(position, score=(luck.randint(5, 14), luck.randint(9, 14)))
        wins = any(position.play(turn).winner for turn in position.turns())
        holds = any(is_safe(position, turn) for turn in position.turns())
        assert (bool(winning_turn(position)), bool(safe_turn(position))) == (wins, holds)
        seen.add((wins, holds))
    assert len(seen) == 3


def test_no_sum_of_products_can_outgrow_the_24_bits_of_a_float32():
    for name, matrix in weights().items():
        if name == "verdict":  # what it multiplies is never negative, so its two signs cannot add up
            assert max((sign * matrix).clip(0).sum(-2).max() for sign in (1, -1)) * LIMIT / WEIGHT_UNIT < 2**24
        elif "bias" not in name:
            assert np.abs(matrix).sum(-2).max() * LIMIT / WEIGHT_UNIT < 2**24, name


def test_the_network_is_small_enough_for_a_browser():
    assert WEIGHTS_FILE.stat().st_size < 3_000_000


@pytest.mark.parametrize("size", [4, 7])
def test_an_opinion_is_the_same_to_the_bit_alone_or_in_a_batch(size):
    states = [State.of(position) for position in islice(fresh_positions(5, size), 12)]
    together = opinions(states)
    for index, state in enumerate(states):
        assert all(
            np.array_equal(alone[0], batch[index]) for alone, batch in zip(opinions([state]), together, strict=True)
        )


def test_exp_is_close_to_the_real_one():
    powers = np.linspace(-6, 6, 50)
    assert exp(powers) == pytest.approx(np.exp(powers), rel=0.02)


SEEDED_GAME = """
from blooms_learn import Bot, Position
position = Position.start(5)
for level in (1, 2, 3, 4) * 4:
    position = position.play(Bot(level, seed=1).choose(position))
print(position.diagram(compact=True), end="")
"""


@pytest.mark.parametrize("settings", [{}, {"OPENBLAS_CORETYPE": "Nehalem", "PYTHONHASHSEED": "5"}])
def test_a_seed_gives_the_same_game_on_every_machine_and_with_another_matrix_routine(settings):
    run = subprocess.run([sys.executable, "-c", SEEDED_GAME], env=os.environ | settings, capture_output=True, text=True)
    assert run.stdout == "...../.TRRR./YTTTTY./.YYTRRT./.YK.R..Y./.KKK.R../..TKKK./.YKY../....."
