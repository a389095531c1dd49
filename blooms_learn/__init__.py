"""Learn and teach Blooms, Nick Bentley's four-colour capture game.

The names in `__all__` are the whole public interface. Each is imported on first use, so that a script which only
plays turns loads neither Jupyter nor matplotlib.
"""

from importlib import import_module

_MODULES = {
    "rules._errors": ["BloomsError"],
    "rules._turn": ["Turn"],
    "rules._position": ["Position"],
    "rules._game": ["Game"],
    "records._games": ["load_game", "save_game"],
    "analysis._goals": ["Capture", "Live", "Save", "Win"],
    "analysis._solver": ["solve"],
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
__all__ = sorted(_HOME)


def __getattr__(name: str) -> object:
    if name not in _HOME:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOME[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
