"""When a puzzle that went wrong comes back, and which way up."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from blooms_learn.pupils.progress import Try
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES

# After a miss, and again after the first clean solve: a puzzle waits for so many others, or for so long.
WAITS = ((5, timedelta(hours=12)), (40, timedelta(days=3)))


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
        if len(tries) - 1 - place >= others or now - tries[place].time >= time:
            due.append(puzzle)
    return due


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
