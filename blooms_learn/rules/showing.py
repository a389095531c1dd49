"""The hook by which a position, a game or a result draws itself in a notebook. Its imports alone point down."""

from importlib import import_module
from typing import Any


class DrawsItself:
    __slots__ = ()

    def _repr_png_(self) -> bytes:
        picture: bytes = import_module("blooms_learn.drawing.portraits").portrait(self)
        return picture


def stepping_board(game: object) -> dict[str, Any]:
    """A widget, by its media type. A reader with no kernel sees the picture instead."""
    board: dict[str, Any] = import_module("blooms_learn.ui.public_boards").game_widget(game)
    return board
