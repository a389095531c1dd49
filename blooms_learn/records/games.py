"""Games to and from files: our text, Abstract Play's exports, and bare lists of turns."""

import re

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.files.fields import parse_json
from blooms_learn.files.kinds import FileKind, check_kind
from blooms_learn.files.store import write_whole
from blooms_learn.files.text import PathLike, read_text, tidy_text
from blooms_learn.records.abstract_play import game_from_json
from blooms_learn.records.game_text import game_from_text, game_to_text
from blooms_learn.records.replay import Given
from blooms_learn.rules.game import Game

_OTHER_FILES = {
    r"\(\s*;": "an SGF record, of Go or a game like it",
    r'\[(Event|Site|Date|White|Black|FEN) "': "a PGN record, of chess or a game like it",
    r"<(!doctype|html|\?xml)": "a web page",
}
_NOT_CONTENT = re.compile(r"^(```[a-z]*|#.*|//.*)$", re.MULTILINE)  # comments, and a chat's marks round pasted text
_CURLY_QUOTES = str.maketrans("\u201c\u201d", '""')


def load_game(path: PathLike, size: int | None = None, target: int | None = None) -> Game:
    """Read a game: one saved by `save_game`, either of Abstract Play's exports, or a bare list of turns.

    A bare list does not say what it was played on, so it needs `size` and `target`.
    """
    return read_game(read_text(path), str(path), size, target)


def save_game(game: Game, path: PathLike) -> None:
    """Write `game` as plain text, with a few header lines and a turn a line. An existing file is replaced."""
    if not isinstance(game, Game):
        raise BloomsError(f"only a game can be saved as one, not {quoted(game)}")
    write_whole(path, game_to_text(game))


def read_game(text: str, name: str = "the game", size: int | None = None, target: int | None = None) -> Game:
    """`load_game` for text that was pasted or uploaded; `name` stands for it in messages."""
    text = _NOT_CONTENT.sub("", tidy_text(text))
    opening = text.lstrip()[:2000]
    if not opening:
        raise BloomsError(f"{name}: this is empty, and holds no game")
    check_kind(text, name, FileKind.GAME)
    for pattern, kind in _OTHER_FILES.items():
        if re.match(pattern, opening, re.IGNORECASE):
            raise BloomsError(f"{name}: this is {kind}, not a game of Blooms")
    is_json = opening[0] in "{["
    document = parse_json(text if '"' in text else text.translate(_CURLY_QUOTES), name) if is_json else None
    given = Given(size, target)
    try:
        return game_from_json(document, given) if is_json else game_from_text(text, given)
    except BloomsError as refusal:
        raise type(refusal)("\n".join(f"{name}: {line}" for line in str(refusal).split("\n"))) from None
