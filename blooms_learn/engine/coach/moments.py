"""A turn that mattered: what it cost, the idea that it missed, and a better line."""

from dataclasses import dataclass, field, replace
from itertools import chain

from blooms_learn.engine.coach.advice import advice, filled_eye
from blooms_learn.engine.coach.misses import misses
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import Remark, percentage
from blooms_learn.engine.player.analysis import Throw
from blooms_learn.engine.solver.goals import Better, Goal
from blooms_learn.language import joined, tr
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

_SWING = 0.2  # in the chance of winning


def is_thrown_away(before: float, after: float) -> bool:
    """Whether a game that was likely to be won, by these chances, is now likely to be lost."""
    return before > 0.5 > after and before - after >= _SWING


@dataclass(frozen=True)
class Moment:
    """Turn `number` of a game, counted from 1: `turn` was played in `position`, and lost so many points.

    `cost` is the chance that it lost. `line` is a better turn and the play that would have followed it.
    """

    number: int
    position: Position = field(repr=False)
    turn: Turn
    points_lost: float
    cost: float
    line: tuple[Turn, ...]
    remark: Remark = field(repr=False)
    chances: tuple[float, float] = field(repr=False)  # the mover's, before the turn and after it
    throws_the_win: bool = field(repr=False)

    @staticmethod
    def of(played: PlayedTurn, number: int) -> "Moment":
        remark = next(filter(None, chain(misses(played), advice(played))))
        if remark.stones in played.own_blooms and (eye := filled_eye(played, remark.stones)):
            remark = replace(remark, idea=eye.idea, opinion=eye.opinion)  # the cause says more than its result
        better, actual = (played.analysis.rated(turn) for turn in (remark.better, played.turn))
        line = (better.turn, *better.line)
        # Always against the best turn, which the better one may not be, so that the chances differ by the cost.
        chances = played.analysis.chance, actual.chance
        throws = played.analysis.throw(played.turn) is Throw.WIN or is_thrown_away(*chances)
        return Moment(
            number, played.before, played.turn, played.points_lost, played.cost, line, remark, chances, throws
        )

    @property
    def player(self) -> int:
        return self.position.to_move

    @property
    def better(self) -> Turn:
        return self.line[0]

    @property
    def idea(self) -> str:
        """Such as "a hurried capture"."""
        return self.remark.idea.heading

    @property
    def goal(self) -> Goal:
        """For trying again. Where nothing is proven, it is to win back most of the cost."""
        return self.remark.goal or Better(self.remark.stones, self.cost, self.points_lost)

    @property
    def sentences(self) -> list[str]:
        """Each with its label, the main one first."""
        best, actual = map(percentage, self.chances)
        if self.chances[0] == 1:
            compared = tr("The chance of winning was then about {after}.", after=actual)
        else:
            compared = tr("The chance of winning fell from about {before} to {after}.", before=best, after=actual)
        is_worth_saying = best != actual and self.chances[1] > 0
        estimate = joined(" ", [self.remark.opinion, compared if is_worth_saying else ""])
        both = [(tr("Estimate: {sentences}"), estimate), (tr("Proven: {sentences}"), self.remark.proven)]
        in_order = both if self.remark.opinion else reversed(both)
        return [label.format(sentences=text) for label, text in in_order if text]
