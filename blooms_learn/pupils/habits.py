"""The mistakes that a pupil keeps making, from the reviews of their games against the computer."""

from dataclasses import dataclass

from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.engine.coach.remarks import points_in_words
from blooms_learn.engine.coach.review import Review
from blooms_learn.language import joined, spelt, tr
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.progress import GameReviewed, Progress

GAMES_COUNTED = 10  # the latest, so that a habit can be outgrown
FEWEST_GAMES = 3
_MOST_NAMED = 3


@dataclass(frozen=True)
class Habit:
    """It showed so many `times`, in so many `games` `of` those counted, and lost these `points`."""

    idea: Idea
    times: int
    points: tuple[int, ...]  # older reviews kept none
    games: int
    of: int

    def __str__(self) -> str:
        often = (
            tr("{mistake:cap}: twice, in {games} of your last {of} games.")
            if self.times == 2
            else tr("{mistake:cap}: {times} times, in {games} of your last {of} games.", times=spelt(self.times))
        ).format(mistake=self.idea.heading, games=self.games, of=self.of)
        lost = tr("Those turns lost {points} in all.", points=points_in_words(sum(self.points)))
        return joined(" ", (often, lost if len(self.points) == self.times else "", self.idea.advice))


def game_key(played: PlayedGame) -> str:
    return f"{played.seed:x}"


def review_event(played: PlayedGame, review: Review) -> GameReviewed:
    """Only the moments count, since a review shows no other slips."""
    shown = [moment for moment in review.moments if moment.player == played.player]
    ideas, points = tuple(each.remark.idea.id for each in shown), tuple(round(each.points_lost) for each in shown)
    return GameReviewed(game_key(played), len(played.game.turns), ideas, points=points)


def reviews_in(progress: Progress) -> dict[str, GameReviewed]:
    """The latest of each game, by its key."""
    return {event.game: event for event in progress.events if isinstance(event, GameReviewed)}


def needs_review(played: PlayedGame, progress: Progress) -> bool:
    known = reviews_in(progress).get(game_key(played))
    counts = played.level and played.game.winner and any(turn.player == played.player for turn in played.game.turns)
    return bool(counts) and not (known and known.length == len(played.game.turns))


def habits_in(progress: Progress) -> list[Habit]:
    """The mistakes that were made in more than one game, those that lost most points in all first."""
    reviews = list(reviews_in(progress).values())[-GAMES_COUNTED:]
    habits = [_habit(idea, reviews) for idea in Idea if len(reviews) >= FEWEST_GAMES]
    ranked = sorted(habits, key=lambda habit: (-sum(habit.points), -habit.times))
    return [habit for habit in ranked if habit.games > 1][:_MOST_NAMED]


def _habit(idea: Idea, reviews: list[GameReviewed]) -> Habit:
    counts = [review.ideas.count(idea.id) for review in reviews]
    lost = (pair for review in reviews for pair in zip(review.ideas, review.points, strict=False))
    points = tuple(points for name, points in lost if name == idea.id)
    return Habit(idea, sum(counts), points, sum(map(bool, counts)), len(reviews))
