"""The computer playing in a game, or all of one, and what many such games show."""

from dataclasses import dataclass
from math import sqrt

from blooms_learn.engine.player.bot import Bot
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position

DEVIATIONS = 1.96  # of a 95% interval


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


@dataclass(frozen=True)
class Estimate:
    """Something that happened in `count` of `games`."""

    count: int
    games: int

    @property
    def share(self) -> float:
        return self.count / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sensible when every game ends the same way."""
        pull = DEVIATIONS**2 / self.games
        middle = self.share + pull / 2
        reach = sqrt(pull * self.share * (1 - self.share) + pull**2 / 4)
        return max(0, (middle - reach) / (1 + pull)), min(1, (middle + reach) / (1 + pull))

    def is_clearly_above(self, other: "Estimate") -> bool:
        return self.interval[0] > other.interval[1]
