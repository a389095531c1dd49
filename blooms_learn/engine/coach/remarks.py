"""What is said of a turn that could have been better, with what is proven kept apart from what is estimated."""

from dataclasses import dataclass

from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.engine.solver.goals import Goal
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import counted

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
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def cost_in_words(cost: float) -> str:
    """Of the chance of winning."""
    return f"{cost:.0%}" if cost >= 0.005 else "under 1%"


def points_in_words(points: float) -> str:
    """Whole points, since an estimate is no finer."""
    return counted(round(points), "point") if round(points) else "under one point"


def bloom_in_words(position: Position, bloom: Bloom) -> str:
    """'the yellow stone at d4', 'the red bloom at c2 (five stones)'."""
    colour = COLOUR_NAMES[position.stones[bloom[0]]]
    if len(bloom) == 1:
        return f"the {colour} stone at {bloom[0]}"
    return f"the {colour} bloom at {bloom[0]} ({counted(len(bloom), 'stone')})"
