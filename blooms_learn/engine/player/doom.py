"""Which stones will be captured."""

from math import fsum

from blooms_learn.engine.life.living import living_stones
from blooms_learn.engine.player.evaluation import chance_from, opinions
from blooms_learn.engine.player.state import State
from blooms_learn.rules.game import Game

DOOMED = 0.75  # a stone with this chance of being captured is called doomed


def doom_along(line: Game) -> dict[str, float]:
    """For each stone at the start of a `line` of best play, its chance of being captured before the game ends.

    The network is asked at every turn of the line, since it sees better as the fight goes on. A living stone has none.
    """
    start, asked = line.start, [position for position in line.positions if not position.winner]
    guesses = chance_from(opinions([State.of(position) for position in asked]).doom).tolist()
    guesses = [dict(zip(start.spaces, guess, strict=True)) for guess in guesses]
    boards = [position.stones for position in line.positions[: len(asked)]]
    living = living_stones(start, 1) | living_stones(start, 2)
    doom: dict[str, float] = {}
    for bloom in start.blooms:
        falls_at = next((at for at, board in enumerate(boards) if bloom[0] not in board), len(boards))
        chances = [fsum(guess[space] for space in bloom) / len(bloom) for guess in guesses[:falls_at]]
        chance = (fsum(chances) + len(boards) - falls_at) / len(boards)
        doom |= dict.fromkeys(bloom, 0.0 if bloom[0] in living else chance)
    return doom


def doomed_stones(doom: dict[str, float]) -> tuple[str, ...]:
    return tuple(space for space, chance in doom.items() if chance >= DOOMED)
