"""The network's opinion of states, with the same bits on every machine.

Libraries add up a matrix product in different orders, and round `exp` differently. One changed bit can send a search
down another line, and then a seed would not repeat its game. So weights and the numbers that they multiply are kept to
whole multiples of a power of two, small enough that no sum is ever rounded, and `exp` is built from multiplication.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from blooms_learn import host
from blooms_learn.engine.player.inputs import Array, adjacency, features
from blooms_learn.engine.player.network import WEIGHT_UNIT, WEIGHTS_FILE, forward, worth
from blooms_learn.engine.player.state import State

VALUE_UNIT, VALUE_LIMIT = 1 / 128, 24
_ROUNDER = np.float32(1.5 * 2**23 * VALUE_UNIT)  # a float32 of this size has no bit below VALUE_UNIT


class Opinion(NamedTuple):
    """From the mover's side."""

    chance: float
    worth: float
    logits: Array  # for each step; minus infinity if it is illegal


@cache
def weights() -> dict[str, Array]:
    with np.load(WEIGHTS_FILE) as stored:
        return {name: stored[name].astype(np.float32) * WEIGHT_UNIT for name in stored}


def opinions(states: Sequence[State], trust_life: bool = False) -> list[Opinion]:
    # The products are too small to share out: on a busy machine, threads that wait for each other cost ten times more.
    with host.on_one_core():
        given = features(states, trust_life)
        outputs = forward(weights(), given, adjacency(states[0].size), _settle, lambda values: np.maximum(values, 0))
    logits = np.concatenate([outputs.spaces[:, :, 0], outputs.spaces[:, :, 1], outputs.stop[:, None]], 1, dtype=float)
    logits[~given.legal] = -np.inf
    chances = 1 / (1 + exp(-outputs.win.astype(float)))
    return list(map(Opinion, chances.tolist(), worth(chances, outputs.margin.clip(-1, 1)).tolist(), logits))


def exp(powers: Array) -> Array:
    """Close to e ** powers, as the limit of (1 + powers / n) ** n."""
    result = 1 + np.maximum(powers, -100) / 2**10
    for _ in range(10):
        result = result * result
    return result


def _settle(values: Array) -> Array:
    settled = values + _ROUNDER
    settled -= _ROUNDER
    return settled.clip(-VALUE_LIMIT, VALUE_LIMIT, out=settled)
