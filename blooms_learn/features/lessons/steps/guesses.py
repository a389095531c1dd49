"""Guesses about whole games, answered by the games that the computer has played against itself."""

from abc import ABC, abstractmethod
from math import sqrt
from statistics import mean, stdev
from typing import ClassVar, Self

from blooms_learn.engine.player.matches import DEVIATIONS, Estimate
from blooms_learn.features.lessons.measurements import Bar, BarChart, self_play, share_bar
from blooms_learn.features.lessons.steps.step import YES, Press, Step
from blooms_learn.language import Plural, figure, tr

RULEBOOK_LENGTHS = {5: 15, 6: 25, 8: 45}  # turns for each player, by side
FAR_BEHIND = 10


class Guess(Step, ABC):
    """Press the choice that is nearest to what was measured on a board of this position's side."""

    is_browsed = True

    def after(self, action: Press) -> Self:
        if action == self.answer():
            return self.told(True, YES, self._finding(), done=True)
        guess = action.choice
        lead = tr("more than that") if guess < self._measured() else tr("fewer than that")
        return self.told(False, lead, tr("the chart shows what happened"), why=self._why_not(guess), done=self.done)

    def answer(self) -> Press:
        return Press(min(self.choices, key=lambda guess: abs(guess - self._measured())))

    @abstractmethod
    def _measured(self) -> float: ...

    @abstractmethod
    def _finding(self) -> str: ...

    @abstractmethod
    def _why_not(self, guess: float) -> str: ...


class GuessLength(Guess):
    choices: ClassVar = {turns: tr("About {number} turns each", number=turns) for turns in (5, 10, 25, 50, 100)}

    def chart(self) -> BarChart:
        bars = tuple(length_bar(side)._replace(stands_out=side == self.position.size) for side in RULEBOOK_LENGTHS)
        limit = 1.1 * max(bar.interval[1] for bar in bars)
        return BarChart(tr("Average turns each (an estimate)"), bars, limit, counts_turns=True)

    def _measured(self) -> float:
        return mean(lengths(self.position.size))

    def _finding(self) -> str:
        games, average = len(lengths(self.position.size)), figure(self._measured())
        return tr("in {games} games, each player had {number} turns on average", games=games, number=average)

    def _why_not(self, guess: float) -> str:
        played = lengths(self.position.size)
        if guess < self._measured():
            count = sum(turns <= guess for turns in played)
            none = tr("of the computer's {games} games, not one ended within {number} turns each")
            some = Plural(
                "of the computer's {games} games, {count:figures} ended within {number} turns each",
                "of the computer's {games} games, {count:figures} ended within {number} turns each",
            )
        else:
            count = sum(turns >= guess for turns in played)
            none = tr("of the computer's {games} games, not one lasted as long as {number} turns each")
            some = Plural(
                "of the computer's {games} games, {count:figures} lasted as long as {number} turns each",
                "of the computer's {games} games, {count:figures} lasted as long as {number} turns each",
            )
        return (some(count) if count else none).format(games=len(played), number=guess)


class GuessComebacks(Guess):
    choices: ClassVar = {
        0: tr("Never"),
        0.05: tr("About 1 game in 20"),
        1 / 3: tr("About 1 game in 3"),
        0.6: tr("Most games"),
    }

    def chart(self) -> BarChart:
        side = self.position.size
        bars = (
            share_bar(tr("{number} or more points down", number=points), comebacks(side, points), points == FAR_BEHIND)
            for points in (1, 5, FAR_BEHIND)
        )
        return BarChart(tr("The winner had been... (an estimate)"), tuple(bars))

    def _measured(self) -> float:
        return comebacks(self.position.size).share

    def _finding(self) -> str:
        found = comebacks(self.position.size)
        return tr(
            "in {number} of {games} games, the winner had been at least {points} points down",
            number=found.count,
            games=found.games,
            points=FAR_BEHIND,
        )

    def _why_not(self, guess: float) -> str:
        found = comebacks(self.position.size)
        if guess:
            words = tr("that would be about {guessed} of the computer's {games} games, but it happened in {number}")
        else:
            words = tr("that would be none of the computer's {games} games, but it happened in {number}")
        return words.format(guessed=figure(guess * found.games), games=found.games, number=found.count)


GUESSES: dict[str, type[Guess]] = {"game length": GuessLength, "comebacks": GuessComebacks}


def lengths(side: int) -> list[float]:
    """In turns for each player."""
    return [game.turns / 2 for game in self_play()[side]]


def length_bar(side: int) -> Bar:
    played = lengths(side)
    average, reach = mean(played), DEVIATIONS * stdev(played) / sqrt(len(played))
    interval, rulebook = (average - reach, average + reach), RULEBOOK_LENGTHS[side]
    in_words = tr("{number} (rulebook: {expected})", number=figure(average), expected=rulebook)
    return Bar(tr("Side {side}", side=side), average, interval, in_words, rulebook=rulebook)


def comebacks(side: int, points: int = FAR_BEHIND) -> Estimate:
    """The games whose winner had been at least so many points down."""
    games = self_play()[side]
    return Estimate(sum(game.winners_deficit >= points for game in games), len(games))
