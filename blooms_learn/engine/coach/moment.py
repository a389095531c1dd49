"""A turn that is worth a remark, with what is proven about it kept apart from what is estimated."""

from dataclasses import dataclass
from enum import Enum

from blooms_learn.engine.coach.played_turn import Bloom, PlayedTurn
from blooms_learn.engine.solver.goals import Goal
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn
from blooms_learn.words import counted

CLEAR_GAIN = 0.06  # a smaller difference between two estimates may well be noise
_STONES_PER_GAME = 30  # weighs an estimated gain in winning chances against stones


class MomentKind(Enum):
    """Each value completes a heading."""

    WIN = "a missed win"
    CAPTURE = "a missed capture"
    SAVE = "a bloom that could have been saved"
    LIFE = "a bloom that could have been made alive"
    RESCUE = "stones that were better given up"
    HASTE = "doomed stones taken too early"
    TURNING_POINT = "a turning point"


@dataclass(frozen=True)
class Moment:
    """`played` was played in `position`, and `better` was better. A proven miss has the `goal` that it missed."""

    kind: MomentKind
    position: Position
    played: Turn
    better: Turn
    stones: Bloom  # those that the remark is about
    proven: str
    estimate: str
    goal: Goal | None
    weight: float

    @property
    def player(self) -> int:
        return self.position.to_move

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """Each sentence with its label, the main one first."""
        both = [("Proven", self.proven), ("Estimate", self.estimate)]
        return [(label, text) for label, text in (both if self.goal else reversed(both)) if text]


def proven_miss(kind: MomentKind, played: PlayedTurn, better: Turn, goal: Goal, proven: str, stake: float) -> Moment:
    """`stake` is in stones."""
    gain = played.gain(better)
    estimate = f"The chances of winning were {compared(played, better)}." if gain >= CLEAR_GAIN else ""
    weight = stake + _STONES_PER_GAME * gain
    return Moment(kind, played.before, played.turn, better, goal.marked, proven, estimate, goal, weight)


def advice(
    kind: MomentKind, played: PlayedTurn, better: Turn, stones: Bloom, estimate: str, proven: str = "", stake: float = 0
) -> Moment:
    weight = stake + _STONES_PER_GAME * played.gain(better)
    return Moment(kind, played.before, played.turn, better, stones, proven, estimate, None, weight)


def compared(played: PlayedTurn, better: Turn) -> str:
    """'about 60% with Te3 Kc4, and 35% with Ta1'."""
    best, actual = (percentage(played.chance_after(turn)) for turn in (better, played.turn))
    return f"about {best} after {better}, and {actual} after {played.turn}"


def percentage(chance: float) -> str:
    """An estimate never reads as a certainty."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def bloom_in_words(position: Position, bloom: Bloom) -> str:
    """'the yellow stone at d4', 'the red bloom at c2 (five stones)'."""
    colour = COLOUR_NAMES[position.stones[bloom[0]]]
    if len(bloom) == 1:
        return f"the {colour} stone at {bloom[0]}"
    return f"the {colour} bloom at {bloom[0]} ({counted(len(bloom), 'stone')})"
