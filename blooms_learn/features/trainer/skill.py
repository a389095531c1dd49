"""Estimates of how good a learner is, skill by skill and theme by theme. Only the first sight of a puzzle counts."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from blooms_learn.language import joined, tr, tr_in
from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.rating import GO_PLAYER, NEWCOMER, Contest, Rating, ratings_through
from blooms_learn.puzzles.loader import load_puzzles
from blooms_learn.puzzles.ratings import PUZZLE_SKILLS, Skill, puzzle_rating, skill_for
from blooms_learn.puzzles.themes import THEMES, Theme

SUCCESS_AIMED_AT = 0.75
RECENT_TRIES = 20
TRIES_TO_JUDGE = 3

_CREDIT = {"solved": 1.0, "helped": 0.5, "failed": 0.0}
_STANDINGS_NAMED = {"strong": tr_in("theme", "strong"), "weak": tr_in("theme", "weak")}
_WEAK_BELOW = 0.6
_CLEAR_SHORTFALL = 1.2


@dataclass(frozen=True)
class ThemeRecord:
    """How the latest `tried` puzzles of a theme went; `solved` counts those that needed no help."""

    theme: Theme
    solved: int
    tried: int
    helped: int = 0

    @property
    def share(self) -> float:
        return self.solved / self.tried

    @property
    def strength(self) -> float:
        """The share solved, drawn towards a half while there is little to go on."""
        return (self.solved + 1) / (self.tried + 2)

    @property
    def standing(self) -> Literal["strong", "fair", "weak", "too few"]:
        if self.tried < TRIES_TO_JUDGE:
            return "too few"
        return "strong" if self.share >= SUCCESS_AIMED_AT else "weak" if self.share < _WEAK_BELOW else "fair"

    @property
    def summary(self) -> str:
        count = tr("{done} of {total}, and {helped} with help") if self.helped else tr("{done} of {total}")
        count = count.format(done=self.solved, total=self.tried, helped=self.helped)
        return joined(", ", (_STANDINGS_NAMED.get(self.standing, ""), count))


def first_tries(tries: Iterable[Try]) -> list[Try]:
    firsts: dict[str, Try] = {}
    for tried in tries:
        firsts.setdefault(tried.puzzle, tried)
    return list(firsts.values())


def puzzle_contests(tries: Iterable[Try]) -> dict[Skill, list[Contest]]:
    contests: dict[Skill, list[Contest]] = {skill: [] for skill in PUZZLE_SKILLS}
    for tried in first_tries(tries):
        if rating := puzzle_rating(tried.puzzle, tried.difficulty):
            start = GO_PLAYER if tried.placing else NEWCOMER
            contests[_skill_of(tried)].append(Contest(tried.time, rating, _CREDIT[tried.result], start))
    return contests


def skill_ratings(tries: Iterable[Try], unrated: Rating = NEWCOMER) -> dict[Skill, Rating]:
    return {skill: ratings_through(its)[-1] if its else unrated for skill, its in puzzle_contests(tries).items()}


def theme_records(tries: Iterable[Try]) -> list[ThemeRecord]:
    """A record for each theme that has been tried, strongest first, and last those with too few tries to judge."""
    outcomes = defaultdict(list)
    for tried in first_tries(tries):
        for theme in tried.themes:
            outcomes[theme].append(tried.result)
    latest = {theme: outcomes[name][-RECENT_TRIES:] for name, theme in THEMES.items() if name in outcomes}
    records = [ThemeRecord(theme, it.count("solved"), len(it), it.count("helped")) for theme, it in latest.items()]
    return sorted(records, key=lambda record: (record.standing == "too few", -record.share, -record.tried))


def weak_themes(tries: Iterable[Try]) -> list[Theme]:
    """The weakest first."""
    return [record.theme for record in theme_records(tries)[::-1] if record.standing == "weak"]


def themes_to_practise(tries: Sequence[Try]) -> list[Theme]:
    """The weak themes that go worse than the learner's ratings foretell, the worst first. The rest are only hard."""
    ratings, firsts = skill_ratings(tries), first_tries(tries)

    def shortfall(theme: Theme) -> float:
        """In standard deviations."""
        missing, variance = 0.0, 1.0  # from one, so that a slip or two is no evidence
        for tried in [it for it in firsts if theme.id in it.themes][-RECENT_TRIES:]:
            if rating := puzzle_rating(tried.puzzle, tried.difficulty):
                chance = ratings[_skill_of(tried)].chance_against(rating)
                missing, variance = missing + chance - _CREDIT[tried.result], variance + chance * (1 - chance)
        return missing / math.sqrt(variance)

    shortfalls = {theme: shortfall(theme) for theme in weak_themes(tries)}
    return sorted((it for it in shortfalls if shortfalls[it] >= _CLEAR_SHORTFALL), key=lambda it: -shortfalls[it])


def _skill_of(tried: Try) -> Skill:
    """If an old try names none, and the library lacks its puzzle, its theme's puzzles there are the best guide."""
    if tried.skill:
        return tried.skill
    known = _library_skills()
    return next((known[name] for name in (tried.puzzle, *tried.themes) if name in known), Skill.CAPTURES)


@cache
def _library_skills() -> dict[str, Skill]:
    """By the id of a puzzle or of a theme."""
    skills = defaultdict(list)
    for puzzle in load_puzzles():
        for name in (puzzle.id, *puzzle.themes):
            skills[name].append(skill_for(puzzle.goal))
    return {name: max(PUZZLE_SKILLS, key=found.count) for name, found in skills.items()}
