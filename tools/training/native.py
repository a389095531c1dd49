"""Compiling self_play.c for this processor, and calling it. Other threads run while a call is at work."""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from blooms_learn.engine.player.inputs import Array, adjacency, rows
from blooms_learn.engine.player.state import State
from blooms_learn.rules.position import DEFAULT_TARGETS
from tools.training import weights

MOST_SPACES, EMPTY = 271, 4
_FLAGS = ["-O3", "-march=native", "-fno-math-errno", "-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math"]
_FLAGS += ["-ffinite-math-only", "-fno-strict-aliasing", "-mprefer-vector-width=512", "-shared", "-fPIC"]


@cache
def library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built, source = Path(folder, "self_play.so"), Path(__file__).with_name("self_play.c")
        subprocess.run(["gcc", *_FLAGS, "-o", built, source, "-lm"], check=True)
        loaded = ctypes.CDLL(str(built))
    loaded.add_slopes.restype = ctypes.c_double
    for side, target in DEFAULT_TARGETS.items():
        for space, other in np.argwhere(adjacency(side)).tolist():
            loaded.add_neighbours(side, len(adjacency(side)), target, space, other)
    return loaded


def constant(name: str) -> int:
    return ctypes.c_int.in_dll(library(), name).value


def address(array: Array) -> Any:
    return array.ctypes.data_as(ctypes.c_void_p)


def in_c(state: State) -> Array:
    cells = np.full(MOST_SPACES + 1, EMPTY, np.uint8)
    for colour, row in enumerate(rows(state.size, state.mine + state.theirs)):
        cells[np.flatnonzero(row)] = colour
    head = np.array([state.size, state.my_need, state.their_need, state.midway], np.int16)
    return np.concatenate([head.view(np.uint8), cells])


def room_for_examples(count: int) -> Array:
    return np.empty((count, constant("EXAMPLE_BYTES")), np.uint8)


def play_game(flat: Array, side: int, lines: int, seed: int) -> Array:
    """The examples from one game of self-play, a row of bytes each."""
    examples = room_for_examples(constant("MOST_EXAMPLES"))
    return examples[: library().play_game(address(flat), side, lines, ctypes.c_uint64(seed), address(examples))]


def slope_of_loss(flat: Array, examples: Array) -> tuple[Array, float, Array]:
    """The mean over `examples` of the slope, of the loss, and of the loss's parts."""
    slope, parts, count = weights.zeros(), np.zeros(constant("LOSS_COUNT")), len(examples)
    loss = library().add_slopes(address(flat), address(examples), count, address(slope), address(parts))
    return slope / count, loss / count, parts / count


def wins(flat: Array, other: Array, side: int, lines: int, games: int) -> int:
    """How many games `flat` wins against `other`, starting every second one."""
    pairs = [(flat, other), (other, flat)]
    return sum(
        library().first_wins(*map(address, pairs[game % 2]), side, lines, ctypes.c_uint64(game)) != game % 2
        for game in range(games)
    )


def mover_wins(flat: Array, state: State, seed: int) -> bool:
    """In one game of self-play from `state`, played as level 4 would, at a glance."""
    start = in_c(state)
    return bool(library().mover_wins(address(flat), address(start), ctypes.c_uint64(seed)))
