"""Matrix products by `web/product.wat`. The network's sums are of whole numbers, so no bit of them changes."""

from collections.abc import Callable
from math import prod

import numpy as np

from blooms_learn.engine.player.inputs import Array

_SPARE = 16  # the kernel writes whole runs of columns


def product(kernel: Callable[..., object], left: Array, right: Array) -> Array:
    """`left @ right`, where either or both may be a stack of matrices."""
    left, right = (np.ascontiguousarray(each, np.float32) for each in (left, right))
    (terms, columns), rows = right.shape[-2:], left.shape[-2]
    shape = (*(right.shape[:-2] or left.shape[:-2]), rows, columns)
    result = np.empty(prod(shape) + _SPARE, np.float32)[:-_SPARE].reshape(shape)
    if not (left.size and right.size):
        return np.zeros(shape, np.float32)
    a, b, c = (each.__array_interface__["data"][0] for each in (left, right, result))
    if right.ndim == 2:
        kernel(1, a, 0, b, 0, c, left.size // terms, terms, columns)
    else:
        kernel(len(right), a, 4 * rows * terms * (left.ndim == 3), b, 4 * terms * columns, c, rows, terms, columns)
    return result
