"""The trainer's query parameters: the mode that a link asks for, and the link to a puzzle."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlsplit

from blooms_learn.course import Page
from blooms_learn.errors import BloomsError
from blooms_learn.features.trainer.modes import Daily, Linked, Practice, Streak, TrainingMode
from blooms_learn.host import shareable_address
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES, EASIEST, HARDEST
from blooms_learn.puzzles.loader import find_puzzle
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.topics import topic_named
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES
from blooms_learn.words import nearest, quoted

_MODES = ("daily", "streak", "progress")
_VIEWS = {str(view): view for view in range(len(BOARD_SYMMETRIES))}
_DIFFICULTIES = {word: level for level, name in DIFFICULTY_NAMES.items() for word in (str(level), name.lower())}


def puzzle_address(puzzle: Puzzle, view: int) -> str:
    """Empty in a plain notebook, where there is no page for a link to open."""
    address = shareable_address(Page.PUZZLES.address(puzzle=puzzle.id, view=view))
    return address if urlsplit(address).netloc else ""


def mode_asked_for(query: Mapping[str, str], library: Sequence[Puzzle]) -> TrainingMode:
    if name := query.get("puzzle"):
        return Linked(find_puzzle(name, library), _view(query.get("view") or "0"))
    mode = query.get("mode", "").lower()
    if mode in ("daily", "streak"):
        return Daily() if mode == "daily" else Streak()
    if mode and mode not in _MODES:
        raise BloomsError(f"there is no mode called {quoted(mode)}; {nearest(mode, _MODES)}")
    theme, difficulty = query.get("theme"), query.get("difficulty")
    return Practice(topic_named(theme) if theme else None, _difficulty(difficulty) if difficulty else None)


def asks_for_progress(query: Mapping[str, str]) -> bool:
    return query.get("mode", "").lower() == "progress"


def _view(text: str) -> int:
    if text not in _VIEWS:
        raise BloomsError(f"a view is a number from 0 to {len(_VIEWS) - 1}, not {quoted(text)}")
    return _VIEWS[text]


def _difficulty(text: str) -> int:
    if level := _DIFFICULTIES.get(text.lower().replace("-", " ")):
        return level
    raise BloomsError(f"a difficulty is a number from {EASIEST} to {HARDEST}, not {quoted(text)}")
