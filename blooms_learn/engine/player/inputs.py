"""What the network is told about a batch of states, all of one size.

A "group" is a bloom or a connected region of empty spaces. Every matrix product here is of small whole numbers, and
so is exact. `tools/training/inputs.h` says the same in C, and a test holds the two together.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from blooms_learn.engine.arrays import np
from blooms_learn.engine.blooms import bloom_finder
from blooms_learn.engine.life.living import living_mask
from blooms_learn.engine.player.state import State, spaces
from blooms_learn.rules.grid import grid

Array = Any  # NumPy's types cannot say what the axes are, so comments do
_EMPTY = 4  # the kind of a region; kinds 0 to 3 are the mover's colours and then the other player's
_NO_GROUP = 0, 0, -1, False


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


def features(states: Sequence[State]) -> Features:
    size, found = states[0].size, [_groups(state) for state in states]
    shape = len(states), max(map(len, found)), -1
    padded = [group for groups in found for group in groups + [_NO_GROUP] * (shape[1] - len(groups))]
    member_masks, liberty_masks, kind_numbers, is_living = zip(*padded, strict=True)
    members, liberties = (rows(size, masks).reshape(shape) for masks in (member_masks, liberty_masks))
    stones, liberty_counts = members.sum(2)[:, None], liberties.sum(2)[:, None]
    kinds = (np.reshape(kind_numbers, (shape[0], 1, -1)) == np.arange(_EMPTY + 1)[:, None]).astype(np.float32)
    empty, neighbours = kinds[:, _EMPTY:] @ members, adjacency(size)
    by_space = [
        empty @ neighbours / 4,
        np.broadcast_to(_is_on_the_edge(size), empty.shape),
        *_blooms_beside(liberties, kinds[:, :_EMPTY], stones, liberty_counts),
        *_liberties_of_a_new_stone(states, empty),
    ]
    by_group = _group_traits(states, kinds, stones, liberty_counts, np.reshape(is_living, stones.shape))
    midway, vacant = np.array([[state.midway] for state in states]), empty[:, 0] > 0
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
    unpacked = np.unpackbits(_words(size, masks).view(np.uint8), axis=1, bitorder="little")
    return unpacked.take(_bit_numbers(size), axis=1).astype(np.float32)


def _words(size: int, masks: Sequence[int]) -> Array:
    """Each mask as a row of 64-bit words."""
    length = 8 * (spaces(size)[-1].bit_length() // 64 + 1)
    return np.frombuffer(b"".join([mask.to_bytes(length, "little") for mask in masks]), "<u8").reshape(len(masks), -1)


@cache
def _bit_numbers(size: int) -> Array:
    return np.array([bit.bit_length() - 1 for bit in spaces(size)])


@cache
def _is_on_the_edge(size: int) -> Array:
    return adjacency(size).sum(0) < 6


def _groups(state: State) -> list[tuple[int, int, int, bool]]:
    """The spaces, liberties and kind of each, and whether it is proven alive."""
    blooms, empty = bloom_finder(state.size), state.empty
    living = _living(state.size, state.mine) | _living(state.size, state.theirs)
    return [
        (bloom, halo & empty, kind, bloom & living > 0)
        for kind, stones in enumerate(state.mine + state.theirs)
        for bloom, halo, _ in blooms(stones)
    ] + [(region, 0, _EMPTY, False) for region in grid(state.size).groups(empty)]


@lru_cache(maxsize=1024)
def _living(size: int, colours: tuple[int, int]) -> int:
    return living_mask(grid(size), *colours)


def _group_traits(states: Sequence[State], kinds: Array, stones: Array, liberty_counts: Array, living: Array) -> Array:
    needs = np.array([[[state.their_need] * 2 + [state.my_need] * 2 + [1]] for state in states], np.float32) @ kinds
    is_bloom = 1 - kinds[:, _EMPTY:]
    traits = [
        kinds,
        (liberty_counts <= np.arange(6)[:, None]) * is_bloom,
        np.minimum(liberty_counts, 16) / 8,
        stones <= np.arange(1, 3)[:, None],
        np.minimum(stones, 24) / 8,
        np.minimum(16 * stones // np.maximum(needs, 1), 16) / 16 * is_bloom,  # how much of the game its capture wins
        living,
    ]
    return np.concatenate(traits, 1, dtype=np.float32)


def _blooms_beside(liberties: Array, colours: Array, stones: Array, liberty_counts: Array) -> list[Array]:
    """For each colour: how many blooms breathe through a space, and their stones if they are short of liberties."""
    at_stake = [colours * ((liberty_counts == count) * (stones + 1)) for count in (1, 2, 3)]
    return [colours @ liberties, np.sqrt(np.concatenate(at_stake, 1) @ liberties) / 2]


def _liberties_of_a_new_stone(states: Sequence[State], empty: Array) -> list[Array]:
    """For each colour: the liberties that a stone on a space would have, with the blooms that it joins."""
    size = states[0].size
    halos = np.array([[_halos_if_joined(size, stones) for stones in state.mine + state.theirs] for state in states])
    halos &= _words(size, [state.empty for state in states])[:, None, :, None]
    counts = np.bitwise_count(halos).sum(2, dtype=np.float32)
    return [np.minimum(counts, 16) / 8 * empty, *((counts <= most) * empty for most in (0, 2, 3))]


@lru_cache(maxsize=256)
def _halos_if_joined(size: int, stones: int) -> Array:
    """Word by space: what would lie beside a stone on that space, and beside the blooms of `stones` that it joins."""
    itself, neighbours = _spaces_and_neighbours(size)
    halos = _words(size, [0, *(halo for _, halo, _ in bloom_finder(size)(stones))])[:, :, None]
    joined: Array = np.bitwise_or.reduce(halos * (halos & itself).any(1, keepdims=True))
    return joined & ~itself | neighbours


@cache
def _spaces_and_neighbours(size: int) -> Array:
    """Both as word by space."""
    masks = spaces(size), [grid(size).neighbours[bit] for bit in spaces(size)]
    return np.array([_words(size, each).T for each in masks])


def _race(state: State) -> list[float]:
    """How far each player is from the target."""
    room, mine, theirs = len(spaces(state.size)), state.my_need, state.their_need
    nearness = [x for need in (mine, theirs) for x in (min(3 * need / room, 3), 4 / (need + 3), 12 / (need + 11))]
    lead = theirs - mine
    return [state.midway, 5 / state.size - 1, max(-4, min(6 * lead / room, 4)), 2 * lead / (mine + theirs), *nearness]
