"""The computer playing itself to the end of a game, and what many such games show."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from blooms_learn.engine.player.bot import Bot
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position

LEVEL = 3  # the strongest that is quick enough to play thousands of games
DEVIATIONS = 1.96  # of a 95% interval


def played_out(position: Position, seed: int, level: int = LEVEL) -> Game:
    """One game from `position` to the target, with nobody conceding. The same seed gives the same game."""
    bot, start, turns = Bot(level, seed), position, []
    while not position.winner:
        turns.append(bot.choose(position))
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


class Outline(NamedTuple):
    """What is kept of a whole game. A deficit is the most points that the player was ever down before the last turn."""

    turns: int
    winners_deficit: int
    losers_deficit: int

    @staticmethod
    def of(game: Game) -> "Outline":
        sign = 1 if game.winner == 1 else -1
        leads = [sign * (position.score[0] - position.score[1]) for position in game.positions[:-1]]
        return Outline(len(game.turns), -min(leads), max(leads))
