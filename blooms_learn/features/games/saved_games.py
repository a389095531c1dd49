"""The play page's games, kept in the user's data folder: a file for each, so that no game replaces another."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from blooms_learn.errors import BloomsError
from blooms_learn.features.games.match import Match
from blooms_learn.files.fields import Fields, NewerFormat, parse_json
from blooms_learn.files.lock import locked
from blooms_learn.files.store import data_folder, set_aside, write_whole
from blooms_learn.files.text import read_text
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_game
from blooms_learn.words import counted

FORMAT = 1
MOST_LISTED = 20

_KEYS = ("format", "level", "player", "teaching", "seed", "game")


@dataclass(frozen=True)
class SavedGame:
    """`match`, as this page last saw it in `file`."""

    file: Path
    match: Match
    when: datetime

    def label(self) -> str:
        game = self.match.game
        opponent = f"level {self.match.level}" if self.match.level else "two people"
        return f"{self.when:%d %b %H:%M}, {opponent}, side {game.start.size}, {counted(len(game.turns), 'turn')}"


def save_match(match: Match, earlier: SavedGame | None = None) -> SavedGame:
    """Replace `earlier`, unless another tab has changed that game since: then both are kept, as two games."""
    folder = _folder()
    try:
        with locked(folder / "lock"):
            file = folder / f"{secrets.token_hex(6)}.json"
            if earlier and _stored(earlier.file) in (earlier.match, match):
                file = earlier.file
            write_whole(file, match_to_text(match))
    except BloomsError:
        raise BloomsError(f"this game cannot be saved in {folder}, so download it if you want to keep it") from None
    return SavedGame(file, match, datetime.now())


def saved_games() -> tuple[list[SavedGame], list[str]]:
    """The latest games, newest first, and a message for each file that could not be read."""
    games, messages = [], []
    for when, file in _newest_files():
        try:
            games.append(SavedGame(file, match_from_text(read_text(file), file.name), datetime.fromtimestamp(when)))
        except NewerFormat as refusal:
            messages.append(str(refusal))
        except BloomsError:
            with suppress(BloomsError):  # another tab may have just set it aside
                messages.append(f"A saved game was damaged. It has been set aside as {set_aside(file)}.")
    return games, messages


def match_to_text(match: Match) -> str:
    values = (FORMAT, match.level, match.player, match.teaching, match.seed, game_to_text(match.game))
    return json.dumps(dict(zip(_KEYS, values, strict=True)), indent=2) + "\n"


def match_from_text(text: str, name: str) -> Match:
    fields = Fields(parse_json(text, name))
    if fields.required("format", int) > FORMAT:
        raise NewerFormat(f"{name}: a later release of Blooms Learn saved this game; update to open it.")
    fields.allow_only(_KEYS)
    match = Match(
        read_game(fields.required("game", str), name),
        fields.required("level", int) if "level" in fields else None,
        fields.required("player", int),
        fields.required("teaching", bool),
        fields.required("seed", int),
    )
    # A turn that the computer has not answered may have been left with its warning showing.
    return replace(match, unchecked=match.teaching and match.needs_thought and bool(match.game.turns))


def _folder() -> Path:
    return data_folder() / "games"


def _stored(file: Path) -> Match | None:
    try:
        return match_from_text(read_text(file), file.name)
    except BloomsError:
        return None


def _newest_files() -> list[tuple[float, Path]]:
    dated = []
    with suppress(OSError):
        for file in _folder().glob("*.json"):
            with suppress(OSError):
                dated.append((file.stat().st_mtime, file))
    return sorted(dated, reverse=True)[:MOST_LISTED]
