"""The opponent's six levels, and putting one of them into a game."""

import random
from collections.abc import Callable
from functools import partial

from blooms_learn.engine.player.instinct import instinctive_turn
from blooms_learn.engine.player.judgement import is_hopeless
from blooms_learn.engine.player.lookahead import searched_turn
from blooms_learn.engine.player.state import State
from blooms_learn.engine.player.tactics import is_safe, safe_turn, winning_turn
from blooms_learn.errors import BloomsError, quoted, whole_number
from blooms_learn.language import tr
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, checked_position, playable
from blooms_learn.rules.turn import Turn

_LEVELS: dict[int, Callable[[Position, random.Random], Turn]] = {
    1: partial(instinctive_turn, vagueness=1.7, habit=3.3),
    2: partial(instinctive_turn, vagueness=1.28, habit=1.5),
    3: partial(instinctive_turn, vagueness=0.77),
    4: partial(instinctive_turn, vagueness=0.44),
    5: partial(searched_turn, lines=20),
    6: partial(searched_turn, lines=2400, proves=True),
}
LEVELS = range(1, len(_LEVELS) + 1)
_FIRST_WARY_LEVEL = 3  # from here up, a win in one is never allowed if it can be prevented


class Bot:
    """A computer opponent, from level 1 (a beginner) to level 6 (the strongest).

    Its turn depends only on the level, the seed and the position. With no seed, one is drawn at random.
    """

    def __init__(self, level: int = 3, seed: int | None = None) -> None:
        self.level = whole_number(level, tr("the level"), LEVELS[0], LEVELS[-1])
        checked_seed(seed)
        self.seed = random.SystemRandom().randrange(2**32) if seed is None else seed

    def choose(self, position: Position) -> Turn:
        """The turn that it plays for the player to move: always legal, and a win in one if there is any."""
        if win := winning_turn(playable(position)):
            return win
        luck = random.Random(f"{self.seed:x} {tuple(State.of(position))}")
        turn = _LEVELS[self.level](position, luck)
        if self.level >= _FIRST_WARY_LEVEL and not is_safe(position, turn):
            return safe_turn(position) or turn
        return turn

    def concedes(self, position: Position) -> bool:
        """Whether it would give up as the player to move. False once the game is over."""
        return not checked_position(position).winner and is_hopeless(position)

    def __repr__(self) -> str:
        return f"Bot(level={self.level}, seed={self.seed})"


def answered(game: Game, bot: Bot) -> Game:
    """`game` after the bot's turn, or its concession."""
    return game.concede() if bot.concedes(game.position) else game.play(bot.choose(game.position))


def checked_seed(seed: int | None) -> int | None:
    if seed is not None and type(seed) is not int:
        raise BloomsError(f"the seed must be a whole number, not {quoted(seed)}")
    return seed
