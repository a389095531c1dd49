"""What is said of a turn that could have been better, with what is proven kept apart from what is estimated."""

from dataclasses import dataclass

from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.engine.solver.goals import Goal
from blooms_learn.language import percent, tr
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import POINTS, STONES

Bloom = tuple[str, ...]


@dataclass(frozen=True)
class Remark:
    """A proven miss has the `goal` that `better` meets, and the turn played does not."""

    idea: Idea
    better: Turn
    stones: Bloom = ()  # those that it is about
    proven: str = ""
    opinion: str = ""
    goal: Goal | None = None


def percentage(chance: float) -> str:
    """An estimate never reads as a certainty."""
    return percent(min(max(chance, 0.01), 0.99))


def cost_in_words(cost: float) -> str:
    """Of the chance of winning."""
    return percent(cost) if cost >= 0.005 else tr("under {share}", share=percent(0.01))


def points_in_words(points: float) -> str:
    """Whole points, since an estimate is no finer."""
    return POINTS(round(points)) if round(points) else tr("under one point")


def bloom_named(position: Position, bloom: Bloom) -> str:
    """'the yellow stone at d4', 'the red bloom at c2'."""
    # Translators: these are fields of other messages, so give each the forms that those need.
    words = tr("the {colour} bloom at {space}") if bloom[1:] else tr("the {colour} stone at {space}")
    return words.format(colour=COLOUR_NAMES[position.stones[bloom[0]]], space=bloom[0])


def bloom_in_words(position: Position, bloom: Bloom) -> str:
    """'the yellow stone at d4', 'the red bloom at c2 (five stones)'."""
    if len(bloom) == 1:
        return bloom_named(position, bloom)
    colour = COLOUR_NAMES[position.stones[bloom[0]]]
    return tr("the {colour} bloom at {space} ({stones})", colour=colour, space=bloom[0], stones=STONES(len(bloom)))
