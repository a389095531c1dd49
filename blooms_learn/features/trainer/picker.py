"""Picking a puzzle that suits a learner, or one whose time has come to be repeated. Nothing is solved here."""

import math
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from random import Random

from blooms_learn.features.trainer.skill import levels, theme_records
from blooms_learn.pupils.progress import Try
from blooms_learn.puzzles.difficulty import EASIEST, HARDEST
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.themes import THEMES
from blooms_learn.puzzles.topics import CAPTURE_IN_TWO
from blooms_learn.rules.position import stone_masks
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES

# After a miss, and again after the first clean solve: a puzzle waits for so many others, or for so long.
WAITS = ((5, timedelta(hours=12)), (40, timedelta(days=3)))
_NEW_THEME_WEIGHT = 1.0  # as much as a theme in which every puzzle was missed
_MORE_STONES = 3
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


def cleanest(puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """Of each kind of goal, those with about the fewest stones."""
    counts = [(puzzle, sum(stone_masks(puzzle.position)).bit_count()) for puzzle in puzzles]
    fewest = {type(puzzle.goal): count for puzzle, count in sorted(counts, key=lambda pair: -pair[1])}
    return [puzzle for puzzle, count in counts if count <= fewest[type(puzzle.goal)] + _MORE_STONES]


def daily_puzzle(library: Sequence[Puzzle], day: date) -> Puzzle:
    """The same for everyone: each middling capture in two has its day before any comes round again."""
    suitable = [p for p in library if CAPTURE_IN_TWO.covers(p) and p.difficulty not in (EASIEST, HARDEST)]
    in_order = sorted(suitable or library, key=lambda puzzle: puzzle.id)
    return in_order[day.toordinal() % len(in_order)]


class Picker:
    """`tries` is the learner's record. `shown` is what this page has put before them, tried or not, latest last."""

    def __init__(self, tries: Sequence[Try], shown: Sequence[Puzzle], now: datetime, random: Random) -> None:
        self._tries, self._shown, self._random = tries, shown, random
        self.now = now

    def first_unsolved(self, puzzles: Sequence[Puzzle]) -> Puzzle:
        """Once all are solved, the first."""
        solved = solved_ids(self._tries)
        return next((puzzle for puzzle in puzzles if puzzle.id not in solved), puzzles[0])

    def for_learner(self, puzzles: Sequence[Puzzle]) -> Puzzle:
        """A puzzle that is due to come back, or else a new one at the learner's level."""
        # Rounding at random gives a learner at 2.3 a puzzle of difficulty 3 three times in ten.
        wanted = math.floor(levels(self._tries)[-1] + self._random.random())
        return self.due(puzzles) or self.of_difficulty(puzzles, wanted)

    def of_difficulty(self, puzzles: Sequence[Puzzle], wanted: int) -> Puzzle:
        """A new puzzle near that difficulty or, once all have been seen, the one seen longest ago."""
        history = [*(tried.puzzle for tried in self._tries), *(puzzle.id for puzzle in self._shown)]
        last_seen = {name: place for place, name in enumerate(history)}
        if new := [puzzle for puzzle in puzzles if puzzle.id not in last_seen]:
            return self._by_theme(nearest_in_difficulty(self._for_a_change(new), wanted))
        return min(puzzles, key=lambda puzzle: last_seen[puzzle.id])

    def due(self, puzzles: Sequence[Puzzle]) -> Puzzle | None:
        """Never two repeats running, so that a bad day does not shut out everything new."""
        missed_before = {tried.puzzle for tried in self._tries[:-1] if tried.result != "solved"}
        if self._shown and missed_before and self._tries[-1].puzzle in missed_before:
            return None
        by_id = {puzzle.id: puzzle for puzzle in self._for_a_change(puzzles)}
        just_seen = {puzzle.id for puzzle in self._shown[-_REST_AFTER_A_SKIP:]}
        due = (name for name in due_puzzles(self._tries, self.now) if name in by_id and name not in just_seen)
        return by_id.get(next(due, ""))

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
