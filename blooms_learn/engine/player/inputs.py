"""What the network is told about a batch of states, all of one size.

A "group" is a bloom or a connected region of empty spaces. Every matrix product here is of small whole numbers, and
so is exact.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from blooms_learn.engine.life.living import living_mask
from blooms_learn.engine.player.state import State, spaces
from blooms_learn.rules.grid import grid

Array = Any  # a NumPy array in play, and a PyTorch tensor in training
_PLENTY = 8
_EMPTY = 4  # the kind of a region; kinds 0 to 3 are the mover's colours and then the other player's


class Features(NamedTuple):
    """Each array's first axis runs over the states."""

    spaces: Array  # state, space, feature
    groups: Array  # state, group, feature
    reach: Array  # state, group, space: 1 on the group's own spaces and on its liberties
    reach_scale: Array  # state, group, 1: keeps a sum over a large group in range
    race: Array  # state, 1, feature
    legal: Array  # state, step


@cache
def adjacency(size: int) -> Array:
    """Space by space: 1 for neighbours."""
    return rows(size, [grid(size).neighbours[bit] for bit in spaces(size)])


def features(states: Sequence[State], trust_life: bool = False) -> Features:
    """With `trust_life`, a bloom that is proven alive is shown as rich in liberties, however few it has.

    The network was not told about life in training, and by itself it fears for a bloom that has only its three eyes.
    """
    neighbours = adjacency(states[0].size)
    members, kinds = _groups(states)
    empty = kinds[:, _EMPTY:] @ members
    liberties = np.minimum(members @ neighbours, 1) * (empty - members).clip(0)
    stones, liberty_counts = members.sum(2)[:, None], liberties.sum(2)[:, None]
    if trust_life:
        liberty_counts = np.maximum(liberty_counts, _PLENTY * _living(states, members))
    by_space = [
        empty @ neighbours / 4,
        np.broadcast_to(neighbours.sum(0) < 6, empty.shape),
        *_blooms_beside(liberties, kinds[:, :_EMPTY], stones, liberty_counts),
        *_liberties_of_a_new_stone(liberties, kinds[:, :_EMPTY], empty, neighbours),
    ]
    by_group = _group_traits(states, kinds, stones, liberty_counts)
    midway = np.array([[state.midway] for state in states])
    vacant = empty[:, 0] > 0
    return Features(
        spaces=np.concatenate([by_group @ members, *by_space], 1, dtype=np.float32).swapaxes(1, 2),
        groups=by_group.swapaxes(1, 2),
        reach=members + liberties,
        reach_scale=1 / np.sqrt(2 * (stones + liberty_counts) + 1).swapaxes(1, 2),
        race=np.array([[_race(state)] for state in states], np.float32),
        legal=np.concatenate([vacant & ~midway, vacant, midway], 1),
    )


def rows(size: int, masks: Sequence[int]) -> Array:
    """Each mask as a row with a 0 or 1 for every space."""
    length = spaces(size)[-1].bit_length() // 8 + 1
    packed = np.frombuffer(b"".join([mask.to_bytes(length, "little") for mask in masks]), np.uint8)
    unpacked = np.unpackbits(packed, bitorder="little").reshape(len(masks), -1)
    return unpacked.take(_bit_numbers(size), axis=1).astype(np.float32)


@cache
def _bit_numbers(size: int) -> Array:
    return np.array([bit.bit_length() - 1 for bit in spaces(size)])


def _groups(states: Sequence[State]) -> tuple[Array, Array]:
    """The spaces (state, group, space) and kinds (state, kind, group) of the groups, padded with rows of zeros."""
    board = grid(states[0].size)
    found = [
        [(group, kind) for kind, mask in enumerate((*s.mine, *s.theirs, s.empty)) for group in board.groups(mask)]
        for s in states
    ]
    most = max(map(len, found))
    masks, kinds = zip(*[pair for groups in found for pair in groups + [(0, -1)] * (most - len(groups))], strict=True)
    is_kind = np.array(kinds).reshape(len(states), 1, most) == np.arange(_EMPTY + 1)[:, None]
    return rows(board.size, masks).reshape(len(states), most, -1), is_kind.astype(np.float32)


def _living(states: Sequence[State], members: Array) -> Array:
    board = grid(states[0].size)
    alive = rows(board.size, [living_mask(board, *s.mine) | living_mask(board, *s.theirs) for s in states])
    return np.minimum(alive[:, None] @ members.swapaxes(1, 2), 1)


def _group_traits(states: Sequence[State], kinds: Array, stones: Array, liberty_counts: Array) -> Array:
    needs = np.array([[[state.their_need] * 2 + [state.my_need] * 2 + [1]] for state in states], np.float32) @ kinds
    is_bloom = 1 - kinds[:, _EMPTY:]
    traits = [
        kinds,
        (liberty_counts <= np.arange(6)[:, None]) * is_bloom,
        np.minimum(liberty_counts, 16) / 8,
        stones <= np.arange(1, 3)[:, None],
        np.minimum(stones, 24) / 8,
        np.floor(16 * stones / needs.clip(1)).clip(0, 16) / 16 * is_bloom,  # how much of the game its capture would win
    ]
    return np.concatenate(traits, 1, dtype=np.float32)


def _blooms_beside(liberties: Array, colours: Array, stones: Array, liberty_counts: Array) -> list[Array]:
    """For each colour: how many blooms breathe through a space, and their stones if they are short of liberties."""
    at_stake = [(colours * ((liberty_counts == count) * (stones + 1))) @ liberties for count in (1, 2, 3)]
    return [colours @ liberties, np.sqrt(np.concatenate(at_stake, 1)) / 2]


def _liberties_of_a_new_stone(liberties: Array, colours: Array, empty: Array, neighbours: Array) -> list[Array]:
    """For each colour: the liberties that a stone on a space would have, with the blooms that it joins."""
    beside, elsewhere = neighbours * empty, 1 - np.eye(len(neighbours), dtype=np.float32)
    counts = np.empty((len(empty), _EMPTY, len(neighbours)), np.float32)
    for colour in range(_EMPTY):
        shared = (liberties * colours[:, colour, :, None]).swapaxes(1, 2) @ liberties
        shared += beside
        counts[:, colour] = np.minimum(shared, elsewhere, out=shared) @ np.ones(len(neighbours), np.float32)
    return [np.minimum(counts, 16) / 8 * empty, *((counts <= most) * empty for most in (0, 2, 3))]


def _race(state: State) -> list[float]:
    """How far each player is from the target."""
    room, mine, theirs = len(spaces(state.size)), state.my_need, state.their_need
    nearness = [x for need in (mine, theirs) for x in (min(3 * need / room, 3), 4 / (need + 3), 12 / (need + 11))]
    lead = theirs - mine
    return [state.midway, 5 / state.size - 1, max(-4, min(6 * lead / room, 4)), 2 * lead / (mine + theirs), *nearness]
