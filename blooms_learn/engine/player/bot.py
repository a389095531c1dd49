"""The opponent's five levels, and putting one of them into a game."""

import random
from collections.abc import Callable
from functools import partial

from blooms_learn.engine.player.instinct import instinctive_steps
from blooms_learn.engine.player.judgement import is_hopeless
from blooms_learn.engine.player.search import searched_steps
from blooms_learn.engine.player.state import State, turn_of
from blooms_learn.engine.player.tactics import is_safe, safe_turn, winning_turn
from blooms_learn.errors import BloomsError, quoted, whole_number
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, checked_position, playable
from blooms_learn.rules.turn import Turn

_LEVELS: dict[int, Callable[[State, random.Random], list[int]]] = {
    1: partial(instinctive_steps, vagueness=4, habit=3.5),
    2: partial(instinctive_steps, vagueness=2.5, habit=1.5),
    3: partial(instinctive_steps, vagueness=0.8),
    4: partial(searched_steps, lines=80),
    5: partial(searched_steps, lines=1500),
}
_FIRST_WARY_LEVEL = 3  # from here up, a win in one is never allowed if it can be prevented


class Bot:
    """A computer opponent, from level 1 (a beginner) to level 5.

    Its turn depends only on the level, the seed and the position. With no seed, one is drawn at random.
    """

    def __init__(self, level: int = 3, seed: int | None = None) -> None:
        self.level = whole_number(level, "the level", min(_LEVELS), max(_LEVELS))
        if seed is not None and type(seed) is not int:
            raise BloomsError(f"the seed must be a whole number, not {quoted(seed)}")
        self.seed = random.SystemRandom().randrange(2**32) if seed is None else seed

    def choose(self, position: Position) -> Turn:
        """The turn that it plays for the player to move: always legal, and a win in one if there is any."""
        if win := winning_turn(playable(position)):
            return win
        state = State.of(position)
        luck = random.Random(f"{self.seed:x} {tuple(state)}")
        turn = turn_of(position, _LEVELS[self.level](state, luck))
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


def played_out(start: Position, first: Bot, second: Bot | None = None) -> Game:
    """One game to the target, with nobody conceding. With no `second` for player 2, `first` plays both sides."""
    position, turns = start, []
    while not position.winner:
        turns.append((first if position.to_move == 1 else second or first).choose(position))
        position = position.play(turns[-1])
    return Game(start, turns)
