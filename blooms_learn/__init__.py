"""Learn and teach Blooms, Nick Bentley's four-colour capture game.

The names in `__all__` are the whole public interface. Each is imported on first use, so that a script which only
plays turns loads neither Jupyter nor matplotlib.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from blooms_learn.analysis._bot import Bot
    from blooms_learn.analysis._clock import Undecided
    from blooms_learn.analysis._eyes import eye_status
    from blooms_learn.analysis._goals import Capture, Live, Save, Win
    from blooms_learn.analysis._life import living_stones
    from blooms_learn.analysis._solver import solve
    from blooms_learn.analysis._verdict import Verdict
    from blooms_learn.classroom._demonstration_page import demonstration_page
    from blooms_learn.classroom._homework_page import homework_page
    from blooms_learn.classroom._marking_page import marking_page
    from blooms_learn.classroom._paper_page import paper_page
    from blooms_learn.drawing._figure import draw
    from blooms_learn.puzzles._loader import load_puzzles
    from blooms_learn.puzzles._puzzle import Puzzle
    from blooms_learn.records._games import load_game, save_game
    from blooms_learn.rules._errors import BloomsError
    from blooms_learn.rules._game import Game
    from blooms_learn.rules._position import Position
    from blooms_learn.rules._turn import Turn
    from blooms_learn.widgets._atlas_page import atlas_page
    from blooms_learn.widgets._free_board import show_board
    from blooms_learn.widgets._front_page import front_page
    from blooms_learn.widgets._lesson import Lesson
    from blooms_learn.widgets._play_page import play_page
    from blooms_learn.widgets._puzzle_panel import show_puzzle
    from blooms_learn.widgets._review_page import review_page
    from blooms_learn.widgets._trainer_page import trainer_page

__all__ = [
    "BloomsError",
    "Bot",
    "Capture",
    "Game",
    "Lesson",
    "Live",
    "Position",
    "Puzzle",
    "Save",
    "Turn",
    "Undecided",
    "Verdict",
    "Win",
    "atlas_page",
    "demonstration_page",
    "draw",
    "eye_status",
    "front_page",
    "homework_page",
    "living_stones",
    "load_game",
    "load_puzzles",
    "marking_page",
    "paper_page",
    "play_page",
    "review_page",
    "save_game",
    "show_board",
    "show_puzzle",
    "solve",
    "trainer_page",
]

_MODULES = {
    "rules._errors": ["BloomsError"],
    "rules._turn": ["Turn"],
    "rules._position": ["Position"],
    "rules._game": ["Game"],
    "records._games": ["load_game", "save_game"],
    "analysis._goals": ["Capture", "Live", "Save", "Win"],
    "analysis._solver": ["solve"],
    "analysis._verdict": ["Verdict"],
    "analysis._clock": ["Undecided"],
    "analysis._life": ["living_stones"],
    "analysis._eyes": ["eye_status"],
    "analysis._bot": ["Bot"],
    "puzzles._puzzle": ["Puzzle"],
    "puzzles._loader": ["load_puzzles"],
    "drawing._figure": ["draw"],
    "widgets._free_board": ["show_board"],
    "widgets._puzzle_panel": ["show_puzzle"],
    "widgets._lesson": ["Lesson"],
    "widgets._front_page": ["front_page"],
    "widgets._atlas_page": ["atlas_page"],
    "widgets._trainer_page": ["trainer_page"],
    "widgets._play_page": ["play_page"],
    "widgets._review_page": ["review_page"],
    "classroom._demonstration_page": ["demonstration_page"],
    "classroom._paper_page": ["paper_page"],
    "classroom._homework_page": ["homework_page"],
    "classroom._marking_page": ["marking_page"],
}
_HOME = {name: module for module, names in _MODULES.items() for name in names}


def __getattr__(name: str) -> object:
    if name not in _HOME:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_import_module(f"{__name__}.{_HOME[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
