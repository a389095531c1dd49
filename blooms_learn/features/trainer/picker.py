"""Picking a puzzle that suits a learner, or one whose time has come to be repeated. Nothing is solved here."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from random import Random
from statistics import median

from blooms_learn.features.trainer.placement import passed_over, skill_to_place
from blooms_learn.features.trainer.skill import SUCCESS_AIMED_AT, skill_ratings, theme_records, themes_to_practise
from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.rating import GO_PLAYER
from blooms_learn.puzzles.difficulty import EASIEST, HARDEST
from blooms_learn.puzzles.loader import without_replaced
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.ratings import Skill, puzzle_rating, rating_of_difficulty, skill_for
from blooms_learn.puzzles.themes import THEMES
from blooms_learn.puzzles.topics import CAPTURE_IN_TWO
from blooms_learn.rules.position import stone_masks
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES

# After a miss, and again after the first clean solve: a puzzle waits for so many others, or for so long.
WAITS = ((5, timedelta(hours=12)), (40, timedelta(days=3)))
_NEW_THEME_WEIGHT = 1.0  # as much as a theme in which every puzzle was missed
_MORE_STONES = 3
_ABOUT_AS_NEAR = 120  # in rating
_WEAK_THEME_SHARE = 0.6
_STRETCH = 200  # a weak theme's puzzle may be rated so much above the aim
_EASING = 150
_REST_AFTER_A_SKIP = 5  # puzzles, before a repeat that was skipped is offered again


def due_puzzles(tries: Sequence[Try], now: datetime) -> list[str]:
    """The ids of the puzzles whose time to come back has come, the one that has waited longest first."""
    waiting: dict[str, tuple[int, int]] = {}  # clean solves since the last miss, and the place of the last try
    for place, tried in enumerate(tries):
        earlier = waiting.pop(tried.puzzle, None)
        if tried.result != "solved":
            waiting[tried.puzzle] = (0, place)
        elif earlier and earlier[0] + 1 < len(WAITS):
            waiting[tried.puzzle] = (earlier[0] + 1, place)
    due = []
    for puzzle, (solves, place) in waiting.items():
        others, time = WAITS[solves]
        # A try that is dated far ahead had a wrong clock, or we have. Early is then better than never.
        if len(tries) - 1 - place >= others or abs(now - tries[place].time) >= time:
            due.append(puzzle)
    return due


def solved_ids(tries: Sequence[Try]) -> set[str]:
    """With help or without."""
    return {tried.puzzle for tried in tries if tried.result != "failed"}


def fresh_view(puzzle: Puzzle, views_seen: Sequence[int], random: Random) -> int:
    """A way to turn or mirror the board that gives a new picture or, failing that, not the latest one."""
    if not views_seen:
        return 0
    pictures = [symmetry.position(puzzle.position) for symmetry in BOARD_SYMMETRIES]
    for to_avoid in (views_seen, views_seen[-1:]):
        seen = {pictures[view] for view in to_avoid}
        if fresh := [view for view, picture in enumerate(pictures) if picture not in seen]:
            return random.choice(fresh)
    return 0


def nearest_in_difficulty(puzzles: Sequence[Puzzle], wanted: int) -> list[Puzzle]:
    """Those of the wanted difficulty or, if there are none, of the nearest; the easier wins a tie."""
    present = {puzzle.difficulty for puzzle in puzzles}
    best = min(present, key=lambda level: (abs(level - wanted), level) if level else (math.inf, 0))
    return [puzzle for puzzle in puzzles if puzzle.difficulty == best]


def nearest_in_rating(puzzles: Sequence[Puzzle], aims: Mapping[Skill, float]) -> list[Puzzle]:
    """Of each skill, those that are rated about its aim; or all of its easiest difficulty, if the aim is below those.

    A skill waits while even its easiest are too hard for the learner's best skill, unless all do.
    """
    by_skill = defaultdict(list)
    for puzzle in puzzles:
        by_skill[skill_for(puzzle.goal)].append(puzzle)
    easiest = {skill: nearest_in_difficulty(its, EASIEST) for skill, its in by_skill.items()}
    floors = {skill: median(map(_rating, its)) for skill, its in easiest.items()}
    hardest_start = max(*aims.values(), min(floors.values())) + _ABOUT_AS_NEAR
    nearest = []
    for skill, its in by_skill.items():
        if aims[skill] > floors[skill]:
            gaps = [abs(_rating(puzzle) - aims[skill]) for puzzle in its]
            widest = min(gaps) + _ABOUT_AS_NEAR
            nearest += [puzzle for gap, puzzle in zip(gaps, its, strict=True) if gap <= widest]
        elif floors[skill] <= hardest_start:
            nearest += easiest[skill]
    return nearest


def _rating(puzzle: Puzzle) -> int:
    return puzzle_rating(puzzle.id, puzzle.difficulty) or 0


def _aims(tries: Iterable[Try]) -> dict[Skill, float]:
    return {skill: rating.opponent_for(SUCCESS_AIMED_AT) for skill, rating in skill_ratings(tries).items()}


def _is_in_reach(puzzle: Puzzle, aims: Mapping[Skill, float]) -> bool:
    """By both of its estimates."""
    harder = max(_rating(puzzle), rating_of_difficulty(puzzle.difficulty or EASIEST))
    return harder <= aims[skill_for(puzzle.goal)] + _STRETCH


def next_unsolved(puzzles: Sequence[Puzzle], tries: Sequence[Try]) -> Puzzle | None:
    """Those that the learner was placed beyond come last."""
    solved, behind = solved_ids(tries), passed_over(tries)
    return min((it for it in puzzles if it.id not in solved), key=lambda it: it.id in behind, default=None)


def is_finished(puzzles: Sequence[Puzzle], tries: Sequence[Try]) -> bool:
    """Whether each is solved, or the learner was placed beyond it."""
    return solved_ids(tries) | passed_over(tries) >= {puzzle.id for puzzle in puzzles}


def cleanest(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """Of each kind of goal, those with about the fewest stones."""
    counts = [(puzzle, sum(stone_masks(puzzle.position)).bit_count()) for puzzle in puzzles]
    fewest = {type(puzzle.goal): count for puzzle, count in sorted(counts, key=lambda pair: -pair[1])}
    return [puzzle for puzzle, count in counts if count <= fewest[type(puzzle.goal)] + _MORE_STONES]


def daily_puzzle(library: Sequence[Puzzle], day: date) -> Puzzle:
    """The same for everyone: each middling capture in two has its day before any comes round again."""
    offered = without_replaced(library)
    suitable = [p for p in offered if CAPTURE_IN_TWO.covers(p) and p.difficulty not in (EASIEST, HARDEST)]
    in_order = sorted(suitable or library, key=lambda puzzle: puzzle.id)
    return in_order[day.toordinal() % len(in_order)]


class Picker:
    """`tries` is the learner's record. `shown` is what this page has put before them, tried or not, latest last."""

    def __init__(self, tries: Sequence[Try], shown: Sequence[Puzzle], now: datetime, random: Random) -> None:
        self._tries, self._shown, self._random = tries, shown, random
        self.now = now

    def has_finished(self, puzzles: Sequence[Puzzle]) -> bool:
        return is_finished(puzzles, self._tries)

    def first_unsolved(self, puzzles: Sequence[Puzzle]) -> Puzzle:
        """Once all are solved, the first."""
        return next_unsolved(puzzles, self._tries) or puzzles[0]

    def for_learner(self, puzzles: Sequence[Puzzle]) -> Puzzle:
        """A puzzle that is due to come back, or else a new one that suits the learner's rating for its skill."""
        return self.due(puzzles) or self._new(puzzles, self._suited)

    def of_difficulty(self, puzzles: Sequence[Puzzle], wanted: int) -> Puzzle:
        return self._new(puzzles, lambda new: self._by_theme(nearest_in_difficulty(new, wanted)))

    def for_placing(self, puzzles: Sequence[Puzzle]) -> Puzzle:
        """A result tells most when it could go either way."""

        def telling(new: Sequence[Puzzle]) -> Puzzle:
            aims = {skill: rating.value for skill, rating in skill_ratings(self._tries, GO_PLAYER).items()}
            return self._random.choice(cleanest(nearest_in_rating(new, aims)))

        skill = skill_to_place(self._tries)
        return self._new([puzzle for puzzle in puzzles if skill_for(puzzle.goal) is skill] or puzzles, telling)

    def due(self, puzzles: Sequence[Puzzle]) -> Puzzle | None:
        """Never two repeats running, so that a bad day does not shut out everything new."""
        missed_before = {tried.puzzle for tried in self._tries[:-1] if tried.result != "solved"}
        if self._shown and missed_before and self._tries[-1].puzzle in missed_before:
            return None
        by_id = {puzzle.id: puzzle for puzzle in self._for_a_change(puzzles)}
        just_seen = {puzzle.id for puzzle in self._shown[-_REST_AFTER_A_SKIP:]}
        due = (name for name in due_puzzles(self._tries, self.now) if name in by_id and name not in just_seen)
        return by_id.get(next(due, ""))

    def _new(self, puzzles: Sequence[Puzzle], choose: Callable[[Sequence[Puzzle]], Puzzle]) -> Puzzle:
        """One that is chosen among the new or, once all have been seen, the one seen longest ago."""
        history = [*(tried.puzzle for tried in self._tries), *(puzzle.id for puzzle in self._shown)]
        last_seen = {name: place for place, name in enumerate(history)}
        offered = without_replaced(puzzles) or puzzles
        if new := [puzzle for puzzle in offered if puzzle.id not in last_seen]:
            return choose(self._for_a_change(new))
        return min(offered, key=lambda puzzle: last_seen[puzzle.id])

    def _suited(self, puzzles: Sequence[Puzzle]) -> Puzzle:
        """A share goes to the weakest theme that has puzzles within reach. The rest are then easier, to make up."""
        aims = _aims(self._tries)
        for theme in themes_to_practise(self._tries):
            # Misses at the theme pull the rating down, which must not put it out of reach.
            otherwise = _aims(tried for tried in self._tries if theme.id not in tried.themes)
            if on_it := [puzzle for puzzle in puzzles if theme.id in puzzle.themes and _is_in_reach(puzzle, otherwise)]:
                if self._random.random() < _WEAK_THEME_SHARE:
                    return self._random.choice(cleanest(nearest_in_rating(on_it, aims)))
                aims = {skill: aim - _EASING for skill, aim in aims.items()}
                break
        return self._by_theme(nearest_in_rating(puzzles, aims))

    def _for_a_change(self, puzzles: Sequence[Puzzle]) -> Sequence[Puzzle]:
        """Without the ideas that the last two puzzles shared, but for any that there is no getting away from."""
        shown = {puzzle.id: puzzle.themes for puzzle in self._shown[-2:]}
        before = [tried.themes for tried in self._tries[-3:] if tried.puzzle not in shown]  # on an earlier visit
        *_, earlier, last = (), (), *before, *shown.values()
        for theme in (theme for theme in last if theme in earlier):
            puzzles = [puzzle for puzzle in puzzles if theme not in puzzle.themes] or puzzles
        return puzzles

    def _by_theme(self, puzzles: Sequence[Puzzle]) -> Puzzle:
        """Weak themes come up more often, and new ones are brought in one at a time, in teaching order."""
        by_theme = defaultdict(list)
        for puzzle in puzzles:
            for theme in puzzle.themes:
                by_theme[theme].append(puzzle)
        weakness = {theme: 0.5 for puzzle in self._shown for theme in puzzle.themes}
        weakness |= {record.theme.id: 1 - record.strength for record in theme_records(self._tries)}
        weights = {theme: weakness[theme] for theme in by_theme if theme in weakness}
        if unmet := [theme for theme in THEMES if theme in by_theme and theme not in weakness]:
            weights[unmet[0]] = _NEW_THEME_WEIGHT
        if not weights:
            return self._random.choice(cleanest(puzzles))
        (theme,) = self._random.choices(list(weights), list(weights.values()))
        return self._random.choice(cleanest(by_theme[theme]))
