"""A rating with its uncertainty, on the Elo scale, by OpenSkill's Bradley-Terry model. It has no ceiling."""

import math
from collections.abc import Sequence
from datetime import datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from blooms_learn.pupils.progress import MOST_EVENTS

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

_ELO = 400 / math.log(10)  # a lead of 400 makes the odds ten to one
_OPPONENTS_DEVIATION = 60
_LOWEST = 100
_DRIFT_A_RESULT, _DRIFT_A_DAY = 30, 15  # people change, so old results count for less


class Rating(NamedTuple):
    """The truth is within `deviation` of `value` about two times in three."""

    value: float
    deviation: float

    @property
    def _spread(self) -> float:
        return math.hypot(self.deviation, _OPPONENTS_DEVIATION, _ELO)

    def chance_against(self, opponent: float) -> float:
        return 1 / (1 + math.exp((opponent - self.value) / self._spread))

    def opponent_for(self, chance: float) -> float:
        """The rating against which success has this chance."""
        return self.value - self._spread * math.log(chance / (1 - chance))


NEWCOMER, GO_PLAYER = Rating(800, 350), Rating(1400, 350)


class Contest(NamedTuple):
    """A puzzle or a game. The `score` is 1, a half or 0. Only a skill's first contest has a use for its `start`."""

    time: datetime
    opponent: int
    score: float
    start: Rating = NEWCOMER


def ratings_through(contests: Sequence[Contest]) -> list[Rating]:
    """At the start, and after each."""
    ratings, last = [contests[0].start if contests else NEWCOMER], None
    for time, opponent, score, _ in contests:
        ratings.append(_after(ratings[-1], opponent, score, max(0, (time - (last or time)).days)))
        last = time
    return ratings


@lru_cache(maxsize=MOST_EVENTS)  # every drawing of the page goes through all the results again
def _after(rating: Rating, opponent: int, score: float, days_away: int) -> Rating:
    drifted = math.hypot(rating.deviation, _DRIFT_A_RESULT, _DRIFT_A_DAY * math.sqrt(days_away))
    model = _model()
    learner = model.rating(rating.value, min(drifted, NEWCOMER.deviation))
    [after], _ = model.rate([[learner], [model.rating(opponent, _OPPONENTS_DEVIATION)]], ranks=[1 - score, score])
    return Rating(max(after.mu, _LOWEST), after.sigma)


@cache
def _model() -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull  # a newcomer's first puzzle need not wait for it

    # Its own gamma suits games of many players, and would leave the deviation too wide.
    return BradleyTerryFull(beta=_ELO / math.sqrt(2), tau=0, gamma=lambda *_: 1.0)
