"""The opponent's five levels."""

import random

from blooms_learn.analysis._bot._judgement import best_turns
from blooms_learn.analysis._bot._tactics import saving_turn
from blooms_learn.rules._errors import BloomsError, whole_number
from blooms_learn.rules._position import Position
from blooms_learn.rules._turn import Turn

_NOISE = {1: 0.12, 2: 0.04, 3: 0.012, 4: 0.005, 5: 0.002}


class Bot:
    """A computer opponent, from level 1 (a beginner) to level 5."""

    def __init__(self, level: int = 3, seed: int | None = None) -> None:
        self.level = whole_number(level, "the level", 1, 5)
        self.seed = random.randrange(2**32) if seed is None else seed

    def choose(self, position: Position) -> Turn:
        """The turn that it plays."""
        if position.winner:
            raise BloomsError(f"the game is over: player {position.winner} has reached {position.target}")
        luck = random.Random(f"{self.seed} {position!r}")
        return max(best_turns(position, 30), key=lambda pair: pair[1] + luck.gauss(0, _NOISE[self.level]))[0]

    def concedes(self, position: Position) -> bool:
        """Whether it would give up, as the player to move."""
        return not position.winner and saving_turn(position) is None
