"""Learn and teach Blooms, Nick Bentley's four-colour capture game.

The names in `__all__` are the whole public interface. Each is imported on first use, so that a script which only
plays turns loads neither Jupyter nor matplotlib.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from blooms_learn.drawing.figure import draw
    from blooms_learn.engine.budget import Undecided
    from blooms_learn.engine.coach.verdict import Verdict
    from blooms_learn.engine.life.living import living_stones
    from blooms_learn.engine.life.status import eye_status
    from blooms_learn.engine.player.bot import Bot
    from blooms_learn.engine.solver.goals import Capture, Live, Save, Win
    from blooms_learn.engine.solver.solutions import solve
    from blooms_learn.errors import BloomsError
    from blooms_learn.features.atlas.page import atlas_page
    from blooms_learn.features.demonstration.page import demonstration_page
    from blooms_learn.features.games.page import play_page
    from blooms_learn.features.games.review_page import review_page
    from blooms_learn.features.home.page import front_page
    from blooms_learn.features.homework.marking_page import marking_page
    from blooms_learn.features.homework.page import homework_page
    from blooms_learn.features.lessons.script import Lesson
    from blooms_learn.features.paper.page import paper_page
    from blooms_learn.features.trainer.page import trainer_page
    from blooms_learn.puzzles.loader import load_puzzles
    from blooms_learn.puzzles.puzzle import Puzzle
    from blooms_learn.records.games import load_game, save_game
    from blooms_learn.rules.game import Game
    from blooms_learn.rules.position import Position
    from blooms_learn.rules.turn import Turn
    from blooms_learn.ui.free_board import show_board
    from blooms_learn.ui.puzzle_panel import show_puzzle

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
    "engine.player.bot": ["Bot"],
    "engine.budget": ["Undecided"],
    "engine.life.status": ["eye_status"],
    "engine.solver.goals": ["Capture", "Live", "Save", "Win"],
    "engine.life.living": ["living_stones"],
    "engine.solver.solutions": ["solve"],
    "engine.coach.verdict": ["Verdict"],
    "features.demonstration.page": ["demonstration_page"],
    "features.homework.page": ["homework_page"],
    "features.homework.marking_page": ["marking_page"],
    "features.paper.page": ["paper_page"],
    "drawing.figure": ["draw"],
    "puzzles.loader": ["load_puzzles"],
    "puzzles.puzzle": ["Puzzle"],
    "records.games": ["load_game", "save_game"],
    "errors": ["BloomsError"],
    "rules.game": ["Game"],
    "rules.position": ["Position"],
    "rules.turn": ["Turn"],
    "features.atlas.page": ["atlas_page"],
    "ui.free_board": ["show_board"],
    "features.home.page": ["front_page"],
    "features.lessons.script": ["Lesson"],
    "features.games.page": ["play_page"],
    "ui.puzzle_panel": ["show_puzzle"],
    "features.games.review_page": ["review_page"],
    "features.trainer.page": ["trainer_page"],
}
_HOME = {name: module for module, names in _MODULES.items() for name in names}


def __getattr__(name: str) -> object:
    if name not in _HOME:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_import_module(f"{__name__}.{_HOME[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
