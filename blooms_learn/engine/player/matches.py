"""Games between two players, and how far their result can be trusted."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from math import sqrt

from blooms_learn import host
from blooms_learn.engine.player.bot import Bot, checked_seed
from blooms_learn.engine.player.players import Player, checked_chooser, name_of, turn_by
from blooms_learn.errors import whole_number
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.showing import DrawsItself
from blooms_learn.rules.words import counted

DEVIATIONS = 1.96  # of a 95% interval


@dataclass(frozen=True)
class Estimate:
    """Something that happened in `count` of `games`."""

    count: float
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


@dataclass(frozen=True, repr=False)
class MatchResult(DrawsItself):
    """The first of the `names` started the first of the `games`, and every second one after it."""

    names: tuple[str, str]
    games: tuple[Game, ...]

    @property
    def wins(self) -> tuple[int, int]:
        """The first player's, and the second's."""
        first = sum(game.winner == 1 + number % 2 for number, game in enumerate(self.games))
        return first, len(self.games) - first

    @property
    def interval(self) -> tuple[float, float]:
        """Where the first player's true share of wins probably lies. A game that is repeated adds no certainty."""
        different = len(set(self.games))
        return Estimate(different * self.wins[0] / len(self.games), different).interval

    @property
    def sentences(self) -> list[str]:
        (low, high), different = self.interval, len(set(self.games))
        leader = self.names[0] if low > 0.5 else self.names[1] if high < 0.5 else None
        return [
            f"{self.names[0]} won {self.wins[0]} of {len(self.games)} against {self.names[1]}.",
            f"Its true share is probably from {low:.0%} to {high:.0%} (a 95% interval).",
            f"So {leader} is the stronger." if leader else "That is too close to say which is the stronger.",
            *[f"There {'was' if different == 1 else 'were'} only {counted(different, 'different game')}."]
            * (different < len(self.games)),
        ]

    def __repr__(self) -> str:
        return " ".join(self.sentences)


def play_match(
    first: Player, second: Player, games: int = 20, size: int = 5, target: int | None = None, seed: int | None = None
) -> MatchResult:
    """Have two players take turns to start. Each is a `Bot`, or a function from a position to a turn or its text.

    The result has `wins`, a pair, and the `games`. A `seed` repeats a match, also of functions that use `random`.
    """
    players, start, played = (checked_chooser(first), checked_chooser(second)), Position.start(size, target), []
    whole_number(games, "the number of games", 1)
    with host.progress_bar("Playing") as advance, _seeded(checked_seed(seed)):
        for number in range(games):
            seated = [_for_one_game(player, seed, 2 * number + place) for place, player in enumerate(players)]
            played.append(played_out(start, *seated[:: -1 if number % 2 else 1]))
            advance(len(played) / games)
    return MatchResult((name_of(first), name_of(second)), tuple(played))


def played_out(start: Position, first: Player, second: Player | None = None) -> Game:
    """One game to the target, with nobody conceding. With no `second` for player 2, `first` plays both sides."""
    game = Game(start)
    while not game.winner:
        game = game.play(turn_by(first if game.position.to_move == 1 else second or first, game.position))
    return game


def _for_one_game(player: Player, seed: int | None, seat: int) -> Player:
    """With one seed for all its games, a bot would play the same one again and again."""
    if isinstance(player, Bot):
        bot = copy(player)
        bot.seed = random.Random(f"{player.seed if seed is None else seed:x} {seat}").getrandbits(32)
        return bot
    return player


@contextmanager
def _seeded(seed: int | None) -> Iterator[None]:
    earlier = random.getstate()
    if seed is not None:
        random.seed(seed)
    try:
        yield
    finally:
        if seed is not None:
            random.setstate(earlier)
