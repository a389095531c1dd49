"""What the computer's games show, as estimates and charts. `python -m tools.measure_lessons` plays the stored ones."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.player.matches import Estimate, played_out
from blooms_learn.language import figure, joined, tr
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

LEVEL = 3  # the strongest that is quick enough to play thousands of games

SELF_PLAY_FILE = Path(__file__).with_name("measured_self_play.json")
GAMES_ON_REQUEST = 60

_on_request: dict[tuple[Position, Turn], str] = {}


class Bar(NamedTuple):
    label: str
    value: float
    interval: tuple[float, float]
    in_words: str
    stands_out: bool = False
    rulebook: float | None = None  # the value that the rulebook gives


@dataclass(frozen=True)
class BarChart:
    title: str
    bars: tuple[Bar, ...]
    limit: float = 100
    counts_turns: bool = False  # or else percentages

    def __str__(self) -> str:
        if self.counts_turns:
            words = tr("{label}: {value}, probably between {low} and {high} turns.")
        else:
            words = tr("{label}: {value}, probably between {low} and {high}%.")
        bars = (
            words.format(label=bar.label, value=bar.in_words, low=figure(bar.interval[0]), high=figure(bar.interval[1]))
            for bar in self.bars
        )
        return joined(" ", (self.title + ".", *bars))


def share_bar(label: str, estimate: Estimate, stands_out: bool) -> Bar:
    low, high = estimate.interval
    in_words = tr("{number} of {games} games", number=estimate.count, games=estimate.games)
    return Bar(label, 100 * estimate.share, (100 * low, 100 * high), in_words, stands_out)


class Outline(NamedTuple):
    """What is kept of a whole game. A deficit is the most points that the player was ever down before the last turn."""

    turns: int
    winners_deficit: int
    losers_deficit: int


def known_results(position: Position, turn: Turn) -> str:
    """For each seed from 0, W if the player of `turn` goes on to win, and L if not. Empty until they are measured."""
    return _on_request.get((position, turn), "")


def measured_results(position: Position, turn: Turn, on_game: Callable[[], object] = lambda: None) -> str:
    """The known results, after playing the games if there are none. That takes some seconds."""
    if not known_results(position, turn):
        results = ""
        for seed in range(GAMES_ON_REQUEST):
            results += "W" if played_out(position.play(turn), Bot(LEVEL, seed)).winner == position.to_move else "L"
            on_game()
        _on_request[position, turn] = results
    return known_results(position, turn)


def wins_among(results: str) -> Estimate:
    return Estimate(results.count("W"), len(results))


@cache
def self_play() -> dict[int, list[Outline]]:
    """By side, a game from the empty board for each seed from 0."""
    stored = json.loads(SELF_PLAY_FILE.read_bytes())
    return {int(side): [Outline(*game) for game in games] for side, games in stored.items()}
