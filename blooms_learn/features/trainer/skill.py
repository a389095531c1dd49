"""Estimates of how good a learner is, overall and theme by theme. Only the first sight of a puzzle counts."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from blooms_learn.pupils.progress import Try
from blooms_learn.puzzles.difficulty import EASIEST, HARDEST
from blooms_learn.puzzles.themes import THEMES, Theme

SUCCESS_AIMED_AT = 0.75
STARTING_LEVEL = EASIEST - 0.5  # below the easiest, so that it takes a few successes to leave it
RECENT_TRIES = 20
TRIES_TO_JUDGE = 3

_CREDIT = {"solved": 1.0, "helped": 0.5, "failed": 0.0}
_STEEPNESS = 1.2  # a level up divides the odds of success by e ** 1.2, about 3
_SMALLEST_STEP = 0.35
_TRIES_TO_HALVE_THE_STEP = 25
_WEAK_BELOW = 0.6


@dataclass(frozen=True)
class ThemeRecord:
    """How the latest `tried` puzzles of a theme went; `solved` counts those that needed no help."""

    theme: Theme
    solved: int
    tried: int
    helped: int = 0

    @property
    def share(self) -> float:
        return self.solved / self.tried

    @property
    def strength(self) -> float:
        """The share solved, drawn towards a half while there is little to go on."""
        return (self.solved + 1) / (self.tried + 2)

    @property
    def standing(self) -> Literal["strong", "fair", "weak", "too few"]:
        if self.tried < TRIES_TO_JUDGE:
            return "too few"
        return "strong" if self.share >= SUCCESS_AIMED_AT else "weak" if self.share < _WEAK_BELOW else "fair"

    @property
    def summary(self) -> str:
        count = f"{self.solved} of {self.tried}" + (f", and {self.helped} with help" if self.helped else "")
        return f"{self.standing}, {count}" if self.standing in ("strong", "weak") else count


def first_tries(tries: Iterable[Try]) -> list[Try]:
    firsts: dict[str, Try] = {}
    for tried in tries:
        firsts.setdefault(tried.puzzle, tried)
    return list(firsts.values())


def levels(tries: Iterable[Try]) -> list[float]:
    """The learner's level at the start and after each puzzle: the difficulty at which they solve three in four.

    As with an Elo rating, each result moves it by how surprising the result was.
    """
    history = [STARTING_LEVEL]
    for tried in first_tries(tries):
        if tried.difficulty:
            step = max(_SMALLEST_STEP, 1 / (1 + len(history) / _TRIES_TO_HALVE_THE_STEP))
            level = history[-1] + step * (_CREDIT[tried.result] - _chance(history[-1], tried.difficulty))
            history.append(min(max(level, STARTING_LEVEL), HARDEST + 0.5))
    return history


def on_the_scale(level: float) -> float:
    return min(max(level, EASIEST), HARDEST)


def theme_records(tries: Iterable[Try]) -> list[ThemeRecord]:
    """A record for each theme that has been tried, strongest first, and last those with too few tries to judge."""
    outcomes = defaultdict(list)
    for tried in first_tries(tries):
        for theme in tried.themes:
            outcomes[theme].append(tried.result)
    latest = {theme: outcomes[name][-RECENT_TRIES:] for name, theme in THEMES.items() if name in outcomes}
    records = [ThemeRecord(theme, it.count("solved"), len(it), it.count("helped")) for theme, it in latest.items()]
    return sorted(records, key=lambda record: (record.standing == "too few", -record.share, -record.tried))


def _chance(level: float, difficulty: int) -> float:
    odds = SUCCESS_AIMED_AT / (1 - SUCCESS_AIMED_AT) * math.exp(_STEEPNESS * (level - difficulty))
    return odds / (1 + odds)
