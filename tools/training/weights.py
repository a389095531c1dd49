"""The network's weights as one flat array, which is how the C code and the optimiser see them."""

import math
from pathlib import Path

import numpy as np

from blooms_learn.engine.player.inputs import Array
from blooms_learn.engine.player.network import LIMIT, WEIGHT_UNIT

WIDTH, BLOCKS = 64, 6
_SQUARE = WIDTH, WIDTH
SHAPES = {
    **dict.fromkeys(["gather", "scatter", "own", "near", "board", "update"], (BLOCKS, *_SQUARE)),
    "start": _SQUARE,
    "summary": (2, *_SQUARE),
    "summary_race": (2, *_SQUARE),
    "spaces": (51, WIDTH),
    "groups": (17, WIDTH),
    "race": (10, WIDTH),
    "groups_bias": (WIDTH,),
    "race_bias": (WIDTH,),
    "bias": (BLOCKS, WIDTH),
    "summary_bias": (2, WIDTH),
    "by_space": (5, WIDTH),
    "verdict": (3, 2, WIDTH),
}
_ENDS = np.cumsum([math.prod(shape) for shape in SHAPES.values()])
IN_SQUARES = int(_ENDS[list(SHAPES).index("summary_race")])  # the square matrices come first


def zeros() -> Array:
    """It starts on a cache line, which makes the C code a third faster."""
    spare = np.zeros(_ENDS[-1] + 16, np.float32)
    return spare[-spare.ctypes.data % 64 // 4 :][: _ENDS[-1]]


def copied(flat: Array) -> Array:
    copy = zeros()
    copy[:] = flat
    return copy


def named(flat: Array) -> dict[str, Array]:
    parts = np.split(flat, _ENDS[:-1])
    return {name: part.reshape(shape) for (name, shape), part in zip(SHAPES.items(), parts, strict=True)}


def untrained(seed: int) -> Array:
    flat = copied(np.random.default_rng(seed).normal(0, 0.6 / WIDTH**0.5, _ENDS[-1]))
    for name in ("update", "by_space", "verdict"):
        named(flat)[name] *= 0.1
    return flat


def read(path: Path) -> Array:
    with np.load(path) as stored:
        return copied(np.concatenate([stored[name].ravel() * WEIGHT_UNIT for name in SHAPES]))


def write(flat: Array, path: Path) -> None:
    unfinished, whole = path.with_suffix(".part.npz"), named((flat / WEIGHT_UNIT).round().astype(np.int16))
    # These outputs grow most, and are scaled back if a sum of their products could be rounded.
    for output in whole["by_space"].reshape(len(whole["by_space"]), -1):
        output[:] = np.trunc(output * min(1, (2**24 - 1) / LIMIT / max(1, np.abs(output).sum())))
    np.savez_compressed(unfinished, **whole)
    unfinished.replace(path)
