"""The network's opinion of states at a glance, with what the atlas knows better. All searches start here."""

from collections.abc import Sequence
from typing import NamedTuple

from blooms_learn import host
from blooms_learn.engine.arrays import np
from blooms_learn.engine.life.sealed import sealed_blooms
from blooms_learn.engine.player.inputs import Array, adjacency, features
from blooms_learn.engine.player.network import forward
from blooms_learn.engine.player.state import State, spaces
from blooms_learn.rules.grid import bits, grid

_MARGIN_SHARE = 0.25
_LIKELY, _SURE = 1, 4  # logits of capture: 73% and 98%


class Opinions(NamedTuple):
    """From the mover's side. Each array's first axis runs over the states."""

    chances: Array
    worths: Array
    leads: Array  # in points, when the game ends
    logits: Array  # for each step; minus infinity if it is illegal
    doom: Array  # for each space, the logit that its stone will be captured


def opinions(states: Sequence[State]) -> Opinions:
    host.give_way()
    # The products are too small to share out: on a busy machine, threads that wait for each other cost ten times more.
    with host.on_one_core():
        given = features(states)
        outputs = forward(given, adjacency(states[0].size))
    outputs.steps[~given.legal] = -np.inf
    for each in zip(states, outputs.steps, outputs.doom, strict=True):
        _apply_the_atlas(*each)
    chances = chance_from(outputs.win)
    leads = outputs.margin.astype(float) * len(spaces(states[0].size)) / 3
    return Opinions(chances, worth(chances, outputs.margin.clip(-1, 1)), leads, outputs.steps, outputs.doom)


def _apply_the_atlas(state: State, logits: Array, doom: Array) -> None:
    """The network is unsure of big eyes. A vital point is always worth a try, and a solved bloom's fate is known."""
    board, every = grid(state.size), spaces(state.size)
    for wall, status, vital_points in sealed_blooms(board, state.mine + state.theirs, state.empty):
        stones, is_own = [every.index(bit) for bit in bits(wall)], bool(wall & sum(state.mine))
        vital = [colour * len(every) + every.index(bit) for bit in bits(vital_points) for colour in (0, 1)]
        logits[vital] = np.where(np.isfinite(logits[vital]), np.maximum(logits[vital], logits.max() - 1), -np.inf)
        fence = [every.index(bit) for bit in bits(board.around(wall) & ~state.empty)]
        if status == "alive" or (status == "unsettled" and is_own):
            doom[stones] = np.minimum(doom[stones], -_SURE)
        elif doom[fence].max(initial=0) < _LIKELY:  # the atlas supposes that the fence stands
            doom[stones] = np.maximum(doom[stones], _SURE)


def worth(chance: Array, margin: Array) -> Array:
    """What the opponent plays for, from -1 to 1. The margin keeps its play sensible when the result is clear."""
    return (1 - _MARGIN_SHARE) * (2 * chance - 1) + _MARGIN_SHARE * margin


def worth_of_winning_now(state: State) -> float:
    return float(worth(1.0, min(1, 3 * state.their_need / len(spaces(state.size)))))


def chance_from(logits: Array) -> Array:
    return 1 / (1 + exp(-logits.astype(float)))


def exp(powers: Array) -> Array:
    """Close to e ** powers, as the limit of (1 + powers / n) ** n. Libraries round the real one in different ways."""
    result = 1 + np.maximum(powers, -100) / 2**10
    for _ in range(10):
        result *= result
    return result
