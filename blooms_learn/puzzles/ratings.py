"""The skill that a puzzle tests, and its estimated rating. `tools/rate_puzzles.py` rates the library's."""

from enum import StrEnum
from functools import cache
from pathlib import Path

from blooms_learn.engine.solver.goals import Best, Goal, Live, Unlimited
from blooms_learn.puzzles.difficulty import EASIEST

RATINGS_FILE = Path(__file__).with_name("ratings.txt")  # an id and a rating on each line

_OF_THE_EASIEST, _A_LEVEL = 750, 225  # about the library's medians


class Skill(StrEnum):
    """The values stand in saved progress, so they never change."""

    CAPTURES = "captures"
    LIFE = "life"
    JUDGEMENT = "judgement"
    PLAY = "play"


PUZZLE_SKILLS = (Skill.CAPTURES, Skill.LIFE, Skill.JUDGEMENT)


def skill_for(goal: Goal) -> Skill:
    if isinstance(goal, Best):
        return Skill.JUDGEMENT
    return Skill.LIFE if isinstance(goal, Live | Unlimited) else Skill.CAPTURES


@cache
def simulated_ratings() -> dict[str, int]:
    return {name: int(rating) for name, rating in map(str.split, RATINGS_FILE.read_text("ascii").splitlines())}


def rating_of_difficulty(difficulty: int) -> int:
    return _OF_THE_EASIEST + _A_LEVEL * (difficulty - EASIEST)


def puzzle_rating(name: str, difficulty: int | None) -> int | None:
    """Of the puzzle with this id. If no simulated solver has tried it, its difficulty stands in."""
    return simulated_ratings().get(name) or (difficulty and rating_of_difficulty(difficulty))
