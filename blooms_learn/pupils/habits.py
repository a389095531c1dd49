"""The mistakes that a pupil keeps making, from the reviews of their games against the computer."""

from collections import defaultdict
from dataclasses import dataclass

from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.engine.coach.remarks import cost_in_words
from blooms_learn.engine.coach.review import Review
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.progress import GameReviewed, Progress
from blooms_learn.rules.words import counted, sentence

GAMES_COUNTED = 10  # the latest, so that a habit can be outgrown
_MOST_NAMED = 3
_IDEAS = {idea.id: idea for idea in Idea}


@dataclass(frozen=True)
class Habit:
    """It showed in so many `games` `of` those counted, with these `costs`."""

    idea: Idea
    costs: tuple[float, ...]
    games: int
    of: int

    def __str__(self) -> str:
        times = "twice" if len(self.costs) == 2 else counted(len(self.costs), "time")
        where = f"in {self.games} of your last {self.of} games" if self.of > 1 else "in one game"
        mean = sum(self.costs) / len(self.costs)
        # In a game that was decided already, a mistake loses points and next to none of the chance.
        cost = f", at a cost of about {cost_in_words(mean)} each" if mean >= 0.01 else ""
        return f"{sentence(f'{self.idea.heading}: {times} {where}{cost}')} {self.idea.advice}"


def game_key(played: PlayedGame) -> str:
    return f"{played.seed:x}"


def review_event(played: PlayedGame, review: Review) -> GameReviewed:
    slips = [slip for slip in review.slips if slip.player == played.player]
    ideas, costs = tuple(slip.remark.idea.id for slip in slips), tuple(round(100 * slip.cost) for slip in slips)
    return GameReviewed(game_key(played), len(played.game.turns), ideas, costs)


def reviews_in(progress: Progress) -> dict[str, GameReviewed]:
    """The latest of each game, by its key."""
    return {event.game: event for event in progress.events if isinstance(event, GameReviewed)}


def needs_review(played: PlayedGame, progress: Progress) -> bool:
    known = reviews_in(progress).get(game_key(played))
    return bool(played.level and played.game.winner) and not (known and known.length == len(played.game.turns))


def habits_in(progress: Progress) -> list[Habit]:
    """The mistakes that were made more than once, those that cost most in all first."""
    reviews, costs = list(reviews_in(progress).values())[-GAMES_COUNTED:], defaultdict(list)
    for review in reviews:
        for idea, cost in zip(review.ideas, review.costs, strict=False):
            costs[idea].append(cost / 100)
    habits = [
        Habit(idea, tuple(costs[name]), sum(name in review.ideas for review in reviews), len(reviews))
        for name, idea in _IDEAS.items()
        if len(costs[name]) > 1
    ]
    return sorted(habits, key=lambda habit: -sum(habit.costs))[:_MOST_NAMED]
