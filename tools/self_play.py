"""Games of the network against itself, turned into examples to learn from."""

import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch

from blooms_learn import Position
from blooms_learn.engine.player.inputs import Features, features
from blooms_learn.engine.player.network import Outputs, final_margin, worth
from blooms_learn.engine.player.state import State, spaces

Network = Callable[[Features, int], tuple[torch.Tensor, Outputs]]  # gives each step's log probability too
STEP_MEMORY, VERDICT_MEMORY = 0.75, 0.9  # the lambdas of TD(lambda), for judging a step and for judging a state


class Targets(NamedTuple):
    step: torch.Tensor
    log_probability: torch.Tensor
    advantage: torch.Tensor
    verdict: torch.Tensor  # the chance of winning, and the margin
    fate: torch.Tensor  # for each space: who holds it at the end, and the captures to come on it


class Moment(NamedTuple):
    """One step in each of the games that are still going on."""

    games: list[int]
    given: Features
    step: torch.Tensor
    log_probability: torch.Tensor
    verdict: torch.Tensor
    after: list[State]


def starting_state(size: int, luck: random.Random) -> State:
    """Mostly the usual start; sometimes another target, a lead, or stones strewn at random."""
    state = State.of(Position.start(size))
    if luck.random() < 0.3:
        target = luck.randint(1, 2 * state.my_need)
        state = state._replace(my_need=target, their_need=max(1, round(target * luck.uniform(0.6, 1.4))))
    if luck.random() < 0.25:
        room = len(spaces(size))
        for space in luck.sample(range(room), luck.randrange(room // 2)):
            following = state.after(space + room * (state.midway or luck.randrange(2)))
            if following.lost:
                break
            state = following
    return state


@torch.no_grad()
def play(network: Network, size: int, count: int, luck: random.Random) -> tuple[Features, Targets]:
    """Play `count` games side by side, drawing each step from the network's own probabilities."""
    states = {game: starting_state(size, luck) for game in range(count)}
    moments = []
    while states:
        given = Features(*map(torch.from_numpy, features(list(states.values()))))
        log_probabilities, outputs = network(given, size)
        steps = torch.multinomial(log_probabilities.exp(), 1)
        after = [state.after(step) for state, step in zip(states.values(), steps[:, 0].tolist(), strict=True)]
        verdict = torch.stack([outputs.win.sigmoid(), outputs.margin], 1)
        moments.append(
            Moment(list(states), given, steps[:, 0], log_probabilities.gather(1, steps)[:, 0], verdict, after)
        )
        states = {game: state for game, state in zip(states, after, strict=True) if not state.lost}
    return _joined([moment.given for moment in moments]), _targets(moments, size, count)


def _targets(moments: list[Moment], size: int, count: int) -> Targets:
    """Carry each game's result back from its end, changing sides wherever a turn ended."""
    room = len(spaces(size))
    # For the state that follows: its verdict as each lambda sees it, with the chance running from -0.5 to 0.5.
    ahead, memory = np.zeros((count, 2, 2), np.float32), np.float32([[STEP_MEMORY], [VERDICT_MEMORY]])
    fate, holders = np.zeros((count, room, 2), np.float32), np.zeros((count, room), np.float32)
    even, found = np.float32([0.5, 0]), []
    for moment in reversed(moments):
        games, estimate = moment.games, moment.verdict.numpy()
        for game, state in zip(games, moment.after, strict=True):
            if state.lost:
                ahead[game] = -0.5, -final_margin(state.my_need, size)
                holders[game] = [bool(bit & sum(state.mine)) - bool(bit & sum(state.theirs)) for bit in spaces(size)]
                fate[game, :, 0] = holders[game]
        sign = np.float32([1 if state.midway else -1 for state in moment.after])[:, None, None]
        returns = ahead[games] * sign
        ahead[games] = memory * returns + (1 - memory) * (estimate - even)[:, None]
        held = (moment.given.spaces[:, :, :4] @ torch.tensor([1.0, 1, -1, -1])).numpy()
        fate[games] *= sign
        fate[games, :, 1] += (held < 0) & (holders[games] == 0)
        holders[games] = held
        advantage = worth(*(returns[:, 0] + even).T) - worth(*estimate.T)
        learnt = map(torch.from_numpy, (advantage, returns[:, 1] + even, fate[games]))
        found.append((moment.step, moment.log_probability, *learnt))
    return Targets(*map(torch.cat, zip(*reversed(found), strict=True)))


def _joined(batches: list[Features]) -> Features:
    """One batch, with the arrays that run over groups padded to one length."""
    return Features(
        *(
            torch.nn.utils.rnn.pad_sequence([row for array in arrays for row in array], batch_first=True)
            if name in ("groups", "reach", "reach_scale")
            else torch.cat(arrays)
            for name, arrays in zip(Features._fields, zip(*batches, strict=True), strict=True)
        )
    )
