"""The trainer has the rules and the network a second time, in C. These hold the two together."""

import random
import shutil
import subprocess
import sys
from itertools import islice

import numpy as np
import pytest

from blooms_learn import Position
from blooms_learn.engine import arrays
from blooms_learn.engine.player.inputs import adjacency, features
from blooms_learn.engine.player.network import WEIGHTS_FILE, forward
from blooms_learn.engine.player.state import State, spaces
from tests.engine.solver.second_opinions import fresh_positions
from tests.support.cases import ROOT
from tools.training import native, weights
from tools.training.native import MOST_SPACES, in_c
from tools.training.optimiser import Optimiser

pytestmark = pytest.mark.skipif(not shutil.which("gcc"), reason="only training needs gcc")


def states_of_a_random_game(size):
    luck, state = random.Random(size), State.of(Position.start(size))
    while not state.lost:
        step = luck.choice(np.flatnonzero(features([state]).legal[0]).tolist())
        yield state, step
        state = state.after(step)


@pytest.mark.parametrize("size", [3, 5, 10])
def test_a_step_leads_to_the_same_state(size):
    for state, step in states_of_a_random_game(size):
        native.library().step_on(native.address(stepped := in_c(state)), step)
        assert stepped.tolist() == in_c(state.after(step)).tolist()


@pytest.mark.parametrize("size", [4, 6])
def test_the_network_says_the_same_but_for_its_rounding(size, monkeypatch):
    monkeypatch.setattr(arrays.np, "rint", lambda values, out: values)
    flat, room = weights.read(WEIGHTS_FILE), len(spaces(size))
    for state in map(State.of, islice(fresh_positions(7, size), 15)):
        said, outputs = forward(features([state]), adjacency(size)), np.zeros(5 * MOST_SPACES + 3, np.float32)
        native.library().look_at(native.address(flat), native.address(given := in_c(state)), native.address(outputs))
        by_space, (stop, win, margin) = outputs[:-3].reshape(5, -1)[:, :room], outputs[-3:]
        assert np.append(by_space[:2], stop) == pytest.approx(said.steps[0], abs=0.001), given
        assert (win, margin) == pytest.approx((said.win[0], said.margin[0]), abs=0.001)


def test_rounding_moves_a_chance_by_under_two_points_on_average(monkeypatch):
    given = features([State.of(position) for position in islice(fresh_positions(7, 5), 60)])
    rounded = forward(given, adjacency(5)).win
    monkeypatch.setattr(arrays.np, "rint", lambda values, out: values)
    assert 0 < np.abs(rounded - forward(given, adjacency(5)).win).mean() / 4 < 0.02


def test_the_slope_is_that_of_the_loss_and_learning_lowers_it():
    flat = weights.untrained(0)
    examples = np.concatenate([native.play_game(flat, 3, 24, seed) for seed in range(3)])
    slope, loss, _ = native.slope_of_loss(flat, examples)
    for name in weights.SHAPES:
        way = weights.zeros()
        weights.named(way)[name][:] = weights.named(slope)[name] / np.linalg.norm(weights.named(slope)[name])
        up, down = (native.slope_of_loss(weights.copied(flat + step * way), examples)[1] for step in (0.005, -0.005))
        assert (up - down) / 0.01 == pytest.approx(slope @ way, rel=0.1), name
    optimiser = Optimiser(flat)
    for _ in range(30):
        optimiser.update(native.slope_of_loss(optimiser.weights, examples)[0], 0.01)
    assert native.slope_of_loss(optimiser.weights, examples)[1] < 0.9 * loss


@pytest.mark.slow
def test_the_command_goes_on_from_the_shipped_weights(tmp_path):
    file = shutil.copy(WEIGHTS_FILE, tmp_path)
    command = [sys.executable, "-m", "tools.training", file, "--minutes", "0.02", "--threads", "1"]
    assert "examples" in subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
    assert np.array_equal(weights.read(tmp_path / "weights.npz"), weights.read(WEIGHTS_FILE))


@pytest.mark.parametrize(("score", "wins"), [((14, 0), 6), ((0, 14), 0)])
@pytest.mark.parametrize("player", [1, 2])
def test_a_game_that_is_played_out_goes_to_the_side_that_is_far_ahead(score, wins, player):
    board = "..../.T.../....R./......./.Y..../...K./...."
    position = Position.parse(board, to_move=player, score=score if player == 1 else score[::-1])
    assert sum(native.mover_wins(weights.read(WEIGHTS_FILE), State.of(position), seed) for seed in range(6)) == wins
