"""A ladder of games against the computer. Head starts fill the gaps between its levels, and go on past both ends.

The figures are estimates on the Elo scale, which `benchmarks/ladder.py` fits to matches between the levels.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from math import copysign, log2

from blooms_learn.language import tr
from blooms_learn.pupils.games import PlayedGame, SavedGame
from blooms_learn.pupils.rating import Contest, ratings_through
from blooms_learn.rules.position import SIDE_NAMES
from blooms_learn.rules.words import POINTS

RATINGS = {1: 600, 2: 900, 3: 1340, 4: 1620, 5: 1970, 6: 2410}  # only the gaps are measured
HALVING = 265  # what a head start is worth for each time that it halves the stones that a player needs
_SHARES = (0.25, 0.45, 0.6, 0.7, 0.8)  # of the target: the head starts that were measured
_SMALLEST_STEP = 70
_LOWEST_TARGET = 10  # one lucky capture decides a shorter game
_LONGEST_CLIMB = 2  # steps above the best that has been beaten, since one win may be luck
_RUN = 3  # games
_GAMES_WEIGHED = 30  # earlier ones hardly move the rating, and take time to read


@dataclass(frozen=True)
class Rung:
    """The person starts `head_start` points ahead of the computer at `level`, or behind it if that is negative."""

    level: int
    head_start: int
    target: int

    @property
    def rating(self) -> int:
        share = min(abs(self.head_start) / self.target, _SHARES[-1])
        return round(RATINGS[self.level] - copysign(-HALVING * log2(1 - share), self.head_start))


@dataclass(frozen=True)
class Offer:
    """The `step` to play `after` a game."""

    step: Rung
    after: PlayedGame

    def __str__(self) -> str:
        ladder, level, points = steps(self.step.target), self.step.level, self.step.head_start
        if points > 0:
            told = tr("Next is step {step} of {steps}: you start {points} ahead of level {level}.")
        elif points < 0:
            told = tr("Next is step {step} of {steps}: level {level} starts {points} ahead of you.")
        else:
            told = tr("Next is step {step} of {steps}: level {level}, with no head start.")
        return told.format(step=ladder.index(self.step) + 1, steps=len(ladder), level=level, points=POINTS(abs(points)))


def head_starts(target: int) -> list[int]:
    """Those that are on offer, from the person's largest to the computer's largest."""
    points = {round(share * target) for share in _SHARES}
    return sorted({0, *points, *(-each for each in points)}, reverse=True)


def steps(target: int) -> list[Rung]:
    """From the easiest. Each level gives fewer and fewer points, and then the strongest takes more and more."""
    ladder: list[Rung] = []
    for level in RATINGS:
        for points in head_starts(target):
            step, below = Rung(level, points, target), ladder[-1].rating if ladder else 0
            if not points or ((points > 0 or level == max(RATINGS)) and step.rating >= below + _SMALLEST_STEP):
                ladder.append(step)
    return ladder


def opponent_rating(played: PlayedGame) -> int | None:
    """The computer's strength, with the head start allowed for. None if the game should not count."""
    start = played.game.start
    is_whole = not (played.taken_up or start.stones or min(start.score))
    if not (played.level and is_whole and start.size >= min(SIDE_NAMES) and start.target >= _LOWEST_TARGET):
        return None
    return Rung(played.level, played.head_start, start.target).rating


def counts(played: PlayedGame) -> bool:
    return bool(played.game.winner) and opponent_rating(played) is not None


def game_contests(newest_first: Iterable[SavedGame]) -> list[Contest]:
    """The finished games against the computer, oldest first."""
    return [
        Contest(saved.when, rating, float(saved.played.game.winner == saved.played.player))
        for saved in reversed(list(newest_first))
        if saved.played.game.winner and (rating := opponent_rating(saved.played)) is not None
    ]


def next_match(newest_first: Iterable[SavedGame]) -> Offer | None:
    """The step nearest to the person's rating, of those above their last game if they won it, or else below it."""
    games = list(islice((saved for saved in newest_first if counts(saved.played)), _GAMES_WEIGHED))
    if not (contests := game_contests(games)):
        return None
    last, ladder = contests[-1], steps(games[0].played.game.start.target)
    if last.score:
        best = max(contest.opponent for contest in contests if contest.score)
        too_far = [step for step in ladder if step.rating > best][_LONGEST_CLIMB:]
        onward = [step for step in ladder if step.rating > last.opponent and step not in too_far] or ladder[-1:]
    else:
        onward = [step for step in ladder if step.rating < last.opponent] or ladder[:1]
    # A strong newcomer's rating is slow to catch up, so their latest wins speak for them too.
    beaten = [contest.opponent for contest in contests[-_RUN:] if contest.score]
    aim = onward[-1].rating if len(beaten) == _RUN else max([ratings_through(contests)[-1].value, *beaten])
    return Offer(min(onward, key=lambda step: abs(step.rating - aim)), games[0].played)
