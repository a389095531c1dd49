"""Games to and from files: our text, Abstract Play's exports, and bare lists of turns."""

import re

from blooms_learn.errors import BloomsError, at_place, quoted
from blooms_learn.files.disk import File, PathLike, file_at, write_whole
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened, text_of
from blooms_learn.files.syntax import parse_json
from blooms_learn.files.tables import tidy_table
from blooms_learn.language import tr
from blooms_learn.records.abstract_play import record_from_json
from blooms_learn.records.game_text import game_to_text, record_from_text
from blooms_learn.records.replay import GameRecord, GivenSetUp
from blooms_learn.rules.game import Game

_COMMENT = re.compile(r"^(#|//).*|^[ \t]*```\w*", re.MULTILINE)  # a chat may put a fence round only the turns
_JSON = re.compile(r"\s*+(?:[{\[]\s*+)++(?:[\"'\u201c\u201d\u201e}\]]|null|\Z)")  # and not a remark in brackets


def load_game(path: PathLike, size: int | None = None, target: int | None = None) -> Game:
    """Read a game: one saved by `save_game`, either of Abstract Play's exports, or a bare list of turns.

    A bare list does not say what it was played on, so it needs `size` and `target`. A `Game` has no variations.
    """
    return read_game(file_at(path), size, target)


def save_game(game: Game, path: PathLike) -> None:
    """Write `game` as plain text, with a few header lines and a turn a line. An existing file is replaced."""
    if not isinstance(game, Game):
        raise BloomsError(f"only a game can be saved as one, not {quoted(game)}")
    write_whole(path, game_to_text(game))


def read_game(file: File, size: int | None = None, target: int | None = None) -> Game:
    return read_record(file, size, target).game


def read_record(file: File, size: int | None = None, target: int | None = None) -> GameRecord:
    with opened(file, FileKind.GAME) as content:
        if not content.text.strip():
            raise BloomsError(tr("this is empty, and holds no game"))
        given, bare = GivenSetUp(size, target), _COMMENT.sub("", content.text)
        if not _JSON.match(bare):
            return record_from_text(content.text, given)
        document = parse_json(bare, tr("a second game starts here; a file holds one"))
        table = tidy_table(document) if isinstance(document, dict) else {}
        # The play page's saved game. Its other keys, in any format, are about the opponent.
        if isinstance(text := table.get("game"), str) and "\n" in text and "stack" not in table:
            with at_place(tr("its game")):
                return record_from_text(text_of(text), given)
        return record_from_json(document, given)
