"""Stage one: games between computer players."""

from random import Random

from blooms_learn.engine.player.bot import Bot
from blooms_learn.rules.position import DEFAULT_TARGETS, Position, stone_masks

_LEVELS = (2, 3)  # good enough to build real shapes, quick, and weak enough to leave tactics on the board


def played_positions(size: int, seed: str) -> list[Position]:
    """The positions of one game, each with its score wiped, so that a puzzle stands by its stones alone.

    The game goes to twice the usual target: eyes and zugzwang only come up when the board is nearly full.
    """
    random = Random(seed)
    bots = {player: Bot(random.choice(_LEVELS), random.getrandbits(32)) for player in (1, 2)}
    position, positions = Position.start(size, 2 * DEFAULT_TARGETS[size]), []
    while not (position := position.play(bots[position.to_move].choose(position))).winner:
        positions.append(Position(size, stone_masks(position), position.to_move, (0, 0), DEFAULT_TARGETS[size]))
    return positions
