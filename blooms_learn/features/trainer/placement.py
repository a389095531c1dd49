"""Finding the level of somebody who comes from Go: the skills that a dozen problems test, and a place on the path."""

from collections.abc import Sequence
from itertools import takewhile
from statistics import fmean

from blooms_learn.features.trainer.skill import SUCCESS_AIMED_AT, skill_ratings
from blooms_learn.pupils.progress import PLACING_PROBLEMS, Try
from blooms_learn.pupils.rating import Rating
from blooms_learn.puzzles.loader import PuzzleSet, path_chapters
from blooms_learn.puzzles.ratings import Skill, puzzle_rating, skill_for

_ROUND = (Skill.CAPTURES, Skill.CAPTURES, Skill.LIFE, Skill.JUDGEMENT)


def skill_to_place(tries: Sequence[Try]) -> Skill:
    return _ROUND[sum(tried.placing for tried in tries) % len(_ROUND)]


def passed_over(tries: Sequence[Try]) -> set[str]:
    """The problems of the path's first chapters, if the ratings that the dozen gave made those chapters easy."""
    places = [place for place, tried in enumerate(tries) if tried.placing]
    if len(places) < PLACING_PROBLEMS:
        return set()
    ratings = {skill: Rating(it.value, 0) for skill, it in skill_ratings(tries[: places[-1] + 1]).items()}

    def is_easy(chapter: PuzzleSet) -> bool:
        rated = ((ratings[skill_for(it.goal)], puzzle_rating(it.id, it.difficulty) or 0) for it in chapter.puzzles)
        return fmean(learner.chance_against(puzzle) for learner, puzzle in rated) >= SUCCESS_AIMED_AT

    return {puzzle.id for chapter in takewhile(is_easy, path_chapters()[:-1]) for puzzle in chapter.puzzles}
