"""The play page's games: a file for each, so that no game replaces another."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from blooms_learn import host
from blooms_learn.errors import BloomsError, Faults
from blooms_learn.features.games.match import Match
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened
from blooms_learn.files.store import Stored, new_name, stored_files
from blooms_learn.files.tables import read_table
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_game
from blooms_learn.rules.words import counted
from blooms_learn.ui.controls import Menu

MOST_LISTED = 20
_FOLDER = "games"


@dataclass
class _MatchTable:
    format: int
    player: int
    teaching: bool
    seed: int
    game: str
    level: int | None = None


@dataclass(frozen=True)
class SavedGame:
    """`match`, as this page last saw it in `stored`."""

    stored: Stored[Match]
    match: Match
    when: datetime

    def label(self) -> str:
        game = self.match.game
        opponent = f"level {self.match.level}" if self.match.level else "two people"
        return f"{self.when:%d %b %H:%M}, {opponent}, side {game.start.size}, {counted(len(game.turns), 'turn')}"


def save_match(match: Match, earlier: SavedGame | None = None) -> SavedGame:
    """Replace `earlier`, unless another tab has changed that game since: then both are kept, as two games."""
    folder = host.data_folder() / _FOLDER
    stored = replace(earlier.stored) if earlier else Stored(folder / f"{new_name()}.json", read_match, match_text)
    try:
        stored.replace(match)
    except BloomsError:
        raise BloomsError(f"this game cannot be saved in {folder}, so download it if you want to keep it") from None
    return SavedGame(stored, match, host.now().astimezone())


def saved_games() -> tuple[list[SavedGame], list[str]]:
    """The latest games, newest first, and a message for each file that could not be read."""
    games, messages = [], Faults()
    for path, when in islice(stored_files(_FOLDER, ".json").items(), MOST_LISTED):
        stored = Stored(path, read_match, match_text)
        with messages.caught():
            if match := stored.load():
                games.append(SavedGame(stored, match, when))
        if stored.kept_as:
            messages.append(f"A saved game was damaged. It has been set aside as {stored.kept_as}.")
    return games, messages


def match_text(match: Match) -> str:
    settings = {key: getattr(match, key) for key in ("level", "player", "teaching", "seed")}
    table = {"format": FileKind.SAVED_GAME.newest_format, **settings, "game": game_to_text(match.game)}
    return json.dumps(table, indent=2) + "\n"


def read_match(file: File) -> Match:
    with opened(file, FileKind.SAVED_GAME) as content:
        saved = read_table(content.json("the play page makes those"), _MatchTable)
        match = Match(read_game(File("its game", saved.game)), saved.level, saved.player, saved.teaching, saved.seed)
    # A turn that the computer has not answered may have been left with its warning showing.
    return replace(match, unchecked=match.teaching and match.needs_thought and bool(match.game.turns))


def games_menu(label: str, invitation: str, games: list[SavedGame], take: Callable[[SavedGame], object]) -> Menu | None:
    """Of those `games` that have begun, if any has."""
    begun = {saved.stored.path.stem: saved for saved in games if saved.match.game.turns}
    options = {"": invitation} | {name: saved.label() for name, saved in begun.items()}
    return Menu(label, lambda name: name and take(begun[name]), options, "") if begun else None
