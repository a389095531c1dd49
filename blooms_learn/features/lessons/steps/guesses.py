"""Guesses about whole games, answered by the games that the computer has played against itself."""

from abc import ABC, abstractmethod
from math import sqrt
from statistics import mean, stdev
from typing import ClassVar, Self

from blooms_learn.engine.player.matches import DEVIATIONS, Estimate
from blooms_learn.features.lessons.measurements import Bar, BarChart, self_play, share_bar
from blooms_learn.features.lessons.steps.step import Press, Step

RULEBOOK_LENGTHS = {5: 15, 6: 25, 8: 45}  # turns for each player, by side
FAR_BEHIND = 10


class Guess(Step, ABC):
    """Press the choice that is nearest to what was measured on a board of this position's side."""

    is_browsed = True

    def after(self, action: Press) -> Self:
        if action == self.answer():
            return self.told(True, "yes", self._finding(), done=True)
        guess = action.choice
        lead = "more than that" if guess < self._measured() else "fewer than that"
        return self.told(False, lead, "the chart shows what happened", why=self._why_not(guess), done=self.done)

    def answer(self) -> Press:
        return Press(min(self.choices, key=lambda guess: abs(guess - self._measured())))

    @abstractmethod
    def _measured(self) -> float: ...

    @abstractmethod
    def _finding(self) -> str: ...

    @abstractmethod
    def _why_not(self, guess: float) -> str: ...


class GuessLength(Guess):
    choices: ClassVar = {turns: f"About {turns} turns each" for turns in (5, 10, 25, 50, 100)}

    def chart(self) -> BarChart:
        bars = tuple(length_bar(side)._replace(stands_out=side == self.position.size) for side in RULEBOOK_LENGTHS)
        return BarChart("Average turns each (an estimate)", bars, 1.1 * max(bar.interval[1] for bar in bars), " turns")

    def _measured(self) -> float:
        return mean(lengths(self.position.size))

    def _finding(self) -> str:
        side = self.position.size
        average = f"each player had {self._measured():.0f} turns on average"
        return f"in {len(lengths(side))} games, {average}"

    def _why_not(self, guess: float) -> str:
        played = lengths(self.position.size)
        if guess < self._measured():
            count, verb = sum(turns <= guess for turns in played), "ended within"
        else:
            count, verb = sum(turns >= guess for turns in played), "lasted as long as"
        return f"of the computer's {len(played)} games, {count or 'not one'} {verb} {guess} turns each"


class GuessComebacks(Guess):
    choices: ClassVar = {0: "Never", 0.05: "About 1 game in 20", 1 / 3: "About 1 game in 3", 0.6: "Most games"}

    def chart(self) -> BarChart:
        side = self.position.size
        bars = (
            share_bar(f"{points} or more points down", comebacks(side, points), points == FAR_BEHIND)
            for points in (1, 5, FAR_BEHIND)
        )
        return BarChart("The winner had been... (an estimate)", tuple(bars))

    def _measured(self) -> float:
        return comebacks(self.position.size).share

    def _finding(self) -> str:
        found = comebacks(self.position.size)
        return f"in {found.count} of {found.games} games, the winner had been at least {FAR_BEHIND} points down"

    def _why_not(self, guess: float) -> str:
        found = comebacks(self.position.size)
        meaning = f"about {guess * found.games:.0f}" if guess else "none"
        return f"that would be {meaning} of the computer's {found.games} games, but it happened in {found.count}"


GUESSES: dict[str, type[Guess]] = {"game length": GuessLength, "comebacks": GuessComebacks}


def lengths(side: int) -> list[float]:
    """In turns for each player."""
    return [game.turns / 2 for game in self_play()[side]]


def length_bar(side: int) -> Bar:
    played = lengths(side)
    average, reach = mean(played), DEVIATIONS * stdev(played) / sqrt(len(played))
    interval, rulebook = (average - reach, average + reach), RULEBOOK_LENGTHS[side]
    return Bar(f"Side {side}", average, interval, f"{average:.0f} (rulebook: {rulebook})", rulebook=rulebook)


def comebacks(side: int, points: int = FAR_BEHIND) -> Estimate:
    """The games whose winner had been at least so many points down."""
    games = self_play()[side]
    return Estimate(sum(game.winners_deficit >= points for game in games), len(games))
