"""Games to and from files: our text, Abstract Play's exports, and bare lists of turns."""

import re

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.files.disk import File, PathLike, file_at, write_whole
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened
from blooms_learn.files.syntax import parse_json
from blooms_learn.records.abstract_play import game_from_json
from blooms_learn.records.game_text import game_from_text, game_to_text
from blooms_learn.records.replay import Given
from blooms_learn.rules.game import Game

_COMMENT = re.compile(r"^(#|//).*|^[ \t]*```\w*", re.MULTILINE)  # a chat may put a fence round only the turns


def load_game(path: PathLike, size: int | None = None, target: int | None = None) -> Game:
    """Read a game: one saved by `save_game`, either of Abstract Play's exports, or a bare list of turns.

    A bare list does not say what it was played on, so it needs `size` and `target`.
    """
    return read_game(file_at(path), size, target)


def save_game(game: Game, path: PathLike) -> None:
    """Write `game` as plain text, with a few header lines and a turn a line. An existing file is replaced."""
    if not isinstance(game, Game):
        raise BloomsError(f"only a game can be saved as one, not {quoted(game)}")
    write_whole(path, game_to_text(game))


def read_game(file: File, size: int | None = None, target: int | None = None) -> Game:
    with opened(file, FileKind.GAME) as content:
        text = _COMMENT.sub("", content.text)
        if not text.strip():
            raise BloomsError("this is empty, and holds no game")
        given = Given(size, target)
        return game_from_json(parse_json(text), given) if text.lstrip()[0] in "{[" else game_from_text(text, given)
