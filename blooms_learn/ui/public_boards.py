"""The boards that a program shows with no page round them: a puzzle to solve, and a game to step through."""

from functools import partial
from typing import Any

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.game import Game
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.free_play import Stepping
from blooms_learn.ui.shown import Shown, shown
from blooms_learn.ui.solving import Solving


def show_puzzle(puzzle: Puzzle) -> Shown:
    """A board on which to solve `puzzle` against the engine."""
    if not isinstance(puzzle, Puzzle):
        raise BloomsError(f"this needs one puzzle, such as load_puzzles()[0], not {quoted(puzzle)}")
    panel = BoardPanel(Solving)
    panel.activity.pose(puzzle.position, puzzle.goal)
    return shown(lambda _visit: panel.widget, f"{panel.activity.question}\n\n{puzzle.position.diagram()}")


def game_widget(game: Game) -> dict[str, Any]:
    widget: Any = shown(lambda _visit: BoardPanel(partial(Stepping, game=game)).widget, "")
    return {kind: data for kind, data in widget._repr_mimebundle_()[0].items() if kind != "text/plain"}
