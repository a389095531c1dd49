"""Playing at a glance: each step is drawn from the network's suggestions, with no looking ahead."""

import random

from blooms_learn.engine.arrays import np
from blooms_learn.engine.player.evaluation import exp, opinions
from blooms_learn.engine.player.inputs import Array, rows
from blooms_learn.engine.player.state import State, turn_of
from blooms_learn.engine.player.tactics import last_liberties
from blooms_learn.rules.grid import bits, grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn


def instinctive_turn(position: Position, luck: random.Random, vagueness: float, habit: float = 0) -> Turn:
    """A `vagueness` of 1 follows the network's own probabilities, and more flattens them.

    `habit` is the pull, in logits, of taking whatever can be taken and rescuing whatever is threatened.
    """
    return turn_of(position, instinctive_steps(State.of(position), luck, vagueness, habit))


def instinctive_steps(state: State, luck: random.Random, vagueness: float, habit: float = 0) -> list[int]:
    [logits] = opinions([state]).logits
    appeal = (logits - logits.max()) / vagueness
    if habit:
        captures = last_liberties(state, state.theirs, 1 if state.midway else 2)
        tempting = [captures | last_liberties(state, [stones]) for stones in state.mine]
        pointless = [_pointless(state, stones) & ~captures for stones in state.mine]
        appeal[(_by_step(state, pointless) > 0) & (appeal < 0)] = -np.inf
        appeal += habit * _by_step(state, tempting)
    steps = np.flatnonzero(np.isfinite(appeal))
    step = int(luck.choices(steps.tolist(), exp(appeal[steps] - appeal.max()).tolist())[0])
    following = state.after(step)
    return [step, *instinctive_steps(following, luck, vagueness, habit)] if following.midway else [step]


def _pointless(state: State, stones: int) -> int:
    """Where even a beginner would not add to `stones`: in a small eye of his own, or with at most one liberty."""
    board, empty = grid(state.size), state.empty
    enemy = sum(state.theirs)
    eyes = sum(region for region in board.groups(empty) if region.bit_count() <= 2 and not board.spread(region) & enemy)
    cramped = (bit for bit in bits(empty) if (board.around(board.flood(bit, stones | bit)) & empty).bit_count() <= 1)
    return eyes | sum(cramped)


def _by_step(state: State, masks: list[int]) -> Array:
    """1 for each step that puts a colour inside its mask."""
    return np.append(rows(state.size, masks), np.float64(0))
