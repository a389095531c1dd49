"""Stage one: games between computer players."""

from dataclasses import replace
from random import Random

from blooms_learn.engine.player.bot import Bot, played_out
from blooms_learn.rules.position import DEFAULT_TARGETS, Position

_LEVELS = (2, 3)  # good enough to build real shapes, quick, and weak enough to leave tactics on the board


def played_positions(size: int, seed: str) -> list[Position]:
    """The positions of one game, each with its score wiped, so that a puzzle stands by its stones alone.

    The game goes to twice the usual target: eyes and zugzwang only come up when the board is nearly full.
    """
    random = Random(seed)
    bots = [Bot(random.choice(_LEVELS), random.getrandbits(32)) for _ in range(2)]
    game = played_out(Position.start(size, 2 * DEFAULT_TARGETS[size]), *bots)
    return [replace(position, score=(0, 0), target=DEFAULT_TARGETS[size]) for position in game.positions[1:-1]]
