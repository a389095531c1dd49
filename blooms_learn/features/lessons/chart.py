"""What a chart of estimates shows, as plain data."""

from dataclasses import dataclass
from typing import NamedTuple

from blooms_learn.engine.player.play_outs import Estimate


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
    unit: str = "%"

    def __str__(self) -> str:
        bars = (
            f"{bar.label}: {bar.in_words}, probably between {bar.interval[0]:.0f} and {bar.interval[1]:.0f}{self.unit}."
            for bar in self.bars
        )
        return " ".join((f"{self.title}.", *bars))


def share_bar(label: str, estimate: Estimate, stands_out: bool) -> Bar:
    low, high = estimate.interval
    in_words = f"{estimate.count} of {estimate.games} games"
    return Bar(label, 100 * estimate.share, (100 * low, 100 * high), in_words, stands_out)
