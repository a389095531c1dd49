"""Which stones will be captured."""

from math import fsum

from blooms_learn.engine.life.living import living_stones
from blooms_learn.engine.player.evaluation import chance_from, opinions
from blooms_learn.engine.player.state import State
from blooms_learn.rules.game import Game
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, empty_mask
from blooms_learn.rules.symmetry import standard_view

DOOMED = 0.75  # a stone with this chance of being captured is called doomed
_SURE = 0.02
_ROOM_TO_RUN = 8  # empty spaces within two steps: what a stone has in the corner of an empty board


def doom_along(line: Game) -> dict[str, float]:
    """For each stone at the start of a `line` of best play, its chance of being captured before the game ends.

    The network is asked at every turn of the line, since it sees better as the fight goes on, unless it is sure by the
    end of the first turn. A living stone has no chance of capture.
    """
    size, view = line.start.size, standard_view(line.start, next(iter(line.turns), None))
    doom = _doom_along(Game(view.position(line.start), view.turns(line.turns, size)))
    return {space: doom[view.space(space, size)] for space in line.start.stones}


def _doom_along(line: Game) -> dict[str, float]:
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
        if falls_at == len(boards):
            chance = next((each for each in chances[:2] if min(each, 1 - each) < _SURE), chance)
        doom |= dict.fromkeys(bloom, 0.0 if bloom[0] in living else chance)
    return doom


def doomed_stones(position: Position, doom: dict[str, float]) -> tuple[str, ...]:
    return tuple(space for space, chance in doom.items() if chance >= DOOMED and not is_free(position, space))


def is_free(position: Position, space: str) -> bool:
    """Whether the bloom on `space` is out of danger on an open board, with room to run.

    Most stones are captured in the end, so the chance of that says little about such a bloom.
    """
    board, empty = grid(position.size), empty_mask(position)
    liberties = board.mask(position.liberties(space))
    is_open = 2 * empty.bit_count() >= board.everywhere.bit_count()
    return is_open and liberties.bit_count() > 2 and (board.spread(liberties) & empty).bit_count() >= _ROOM_TO_RUN
