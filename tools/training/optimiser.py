"""Moving the weights down a slope: Muon for the square matrices, and Adam for the rest."""

import numpy as np

from blooms_learn.engine.player.inputs import Array
from tools.training.weights import IN_SQUARES, WIDTH, copied

_MOMENTUM, _SPREAD_MEMORY, _DECAY, _AVERAGE_MEMORY = 0.92, 0.99, 0.04, 0.995
_WARM_UP = 200  # updates


class Optimiser:
    """`average` follows the weights at a distance. It plays better than they do, and is what is kept."""

    def __init__(self, weights: Array) -> None:
        self.weights, self.average, self.updates = weights, copied(weights), 0
        self._momentum, self._spread = np.zeros_like(weights), np.zeros_like(weights[IN_SQUARES:])

    def update(self, slope: Array, rate: float) -> None:
        self.updates += 1
        self._momentum += (1 - _MOMENTUM) * (slope - self._momentum)
        self._spread += (1 - _SPREAD_MEMORY) * (slope[IN_SQUARES:] ** 2 - self._spread)
        ahead = slope + _MOMENTUM * (self._momentum - slope)
        squares = 0.2 * WIDTH**0.5 * _orthogonal(ahead[:IN_SQUARES].reshape(-1, WIDTH, WIDTH))
        change = np.concatenate([squares.ravel(), 0.5 * ahead[IN_SQUARES:] / (np.sqrt(self._spread) + 1e-8)])
        # A new array, since other threads are reading the old one.
        self.weights = copied(self.weights - rate * min(1, self.updates / _WARM_UP) * (change + _DECAY * self.weights))
        self.average = copied(self.average + (1 - _AVERAGE_MEMORY) * (self.weights - self.average))


def _orthogonal(matrices: Array) -> Array:
    """Each matrix with all its singular values brought near to 1, by Newton and Schulz's iteration."""
    matrices = matrices / (np.linalg.norm(matrices, axis=(1, 2), keepdims=True) + 1e-12)
    for _ in range(5):
        gram = matrices @ matrices.swapaxes(1, 2).copy()
        matrices = 3.4445 * matrices + (2.0315 * gram @ gram - 4.775 * gram) @ matrices
    return matrices
