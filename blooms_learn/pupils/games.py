"""A pupil's games: a file for each, so that no game replaces another."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from heapq import merge
from pathlib import Path
from typing import Annotated

from blooms_learn import host
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats
from blooms_learn.engine.player.bot import LEVELS
from blooms_learn.errors import BloomsError, Faults, whole_number
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.old_formats import share_out_games
from blooms_learn.files.opening import opened
from blooms_learn.files.store import Stored, new_name, put_first, stored_files
from blooms_learn.files.tables import Table, Via, read_each, read_table
from blooms_learn.language import day, joined, tr, tr_in
from blooms_learn.pupils.clock import TimeField, time_text
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.removal import Enrolment
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_game
from blooms_learn.rules.colours import checked_player
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import head_start_of
from blooms_learn.rules.words import TURNS

_FOLDER = "games"


@dataclass(frozen=True)
class PlayedGame:
    """The person is `player` against the computer at `level`; with no level, two people play."""

    game: Game
    level: int | None = None
    player: int = 1
    teaching: bool = False
    seed: int = 0
    taken_up: bool = False  # its first turns came from a file or another game

    def __post_init__(self) -> None:
        checked_player(self.player)
        if self.level is not None:
            whole_number(self.level, tr("the level"), LEVELS[0], LEVELS[-1])

    @property
    def seats(self) -> Seats:
        return Seats(self.player, against_computer=True) if self.level else TWO_PLAYERS

    @property
    def head_start(self) -> int:
        """In points: the person's or, between two people, player 1's. Negative if the other player has it."""
        return head_start_of(self.game.start, self.player if self.level else 1)

    def goes_on_from(self, other: "PlayedGame") -> bool:
        """Whether this is the same game as `other`, at the same point or a later one."""
        game, earlier = self.game, other.game
        if (self.seed, self.level, self.player, game.start) != (other.seed, other.level, other.player, earlier.start):
            return False
        return game == earlier or (not earlier.winner and game.turns[: len(earlier.turns)] == earlier.turns)


@dataclass(frozen=True)
class SavedGame:
    """`played`, as this page last saw it in `stored`."""

    stored: Stored[PlayedGame]
    played: PlayedGame
    when: datetime

    @property
    def name(self) -> str:
        return self.stored.path.stem

    def label(self) -> str:
        game, level, when = self.played.game, self.played.level, self.when.astimezone()
        own, other = game.start.score[:: -1 if level and self.played.player == 2 else 1]
        facts = (
            day(when.date(), "MMMd") + f" {when:%H:%M}",
            tr("level {level}", level=level) if level else tr("two people"),
            tr_in("score", "from {own} to {other}", own=own, other=other) if self.played.head_start else "",
            tr("side {size}", size=game.start.size),
            TURNS(len(game.turns)),
            self._ending(),
        )
        return joined(", ", facts)

    def _ending(self) -> str:
        if not (winner := self.played.game.winner):
            return tr_in("game", "unfinished")
        if not self.played.level:
            return tr("player {number} won", number=winner)
        return tr("you won") if winner == self.played.player else tr("the computer won")


class SavedGames:
    def __init__(self, folder: Path, pupil: Pupil, enrolment: Enrolment | None = None) -> None:
        self._enrolment = enrolment or Enrolment(folder, pupil)
        share_out_games(folder, GUEST.key)
        self.pupil, self._folder = pupil, folder / _FOLDER / pupil.key
        self.faults = Faults()  # one for each file that the latest listing could not read

    def __iter__(self) -> Iterator[SavedGame]:
        """The newest first, each read only when it is reached."""
        return self._read("")

    def named(self, name: str) -> SavedGame:
        for saved in self._read(name):
            return saved
        self.faults.refuse_if_any()
        raise BloomsError(tr("the game in this address is not one of {pupil}'s, or has been removed", pupil=self.pupil))

    def save(self, played: PlayedGame, earlier: SavedGame | None = None, when: datetime | None = None) -> SavedGame:
        """Replace `earlier`, unless another tab has changed that game since: then both are kept, as two games."""
        saved = self._write(played, earlier, when)
        put_first(self._folder, saved.name)
        return saved

    def tables(self) -> list[Table]:
        """For a download of progress."""
        return [{"time": time_text(saved.when), **_table(saved.played)} for saved in self if saved.played.game.turns]

    def add(self, games: Iterable[tuple[PlayedGame, datetime]]) -> int:
        """Returns how many were new, or had gone further than the copy here."""
        here, added = list(self), []
        known: dict[int, list[SavedGame]] = {}
        for saved in here:
            known.setdefault(saved.played.seed, []).append(saved)
        for played, when in games:
            alike = known.setdefault(played.seed, [])
            if not any(saved.played.goes_on_from(played) for saved in alike):
                earlier = next((saved for saved in alike if played.goes_on_from(saved.played)), None)
                alike.append(self._write(played, earlier, when))
                added.append(alike[-1])
        if added:  # each list keeps its own order, and only between the two is there nothing but clocks to go by
            both = merge(added, here, key=lambda saved: saved.when, reverse=True)
            put_first(self._folder, *(saved.name for saved in both))
        return len(added)

    def _write(self, played: PlayedGame, earlier: SavedGame | None, when: datetime | None) -> SavedGame:
        self._enrolment.check()
        stored = replace(earlier.stored) if earlier else self._stored(self._folder / f"{new_name()}.json")
        try:
            stored.replace(played)
        except BloomsError:
            raise BloomsError(
                tr("this game cannot be saved in {folder}, so download it to keep it", folder=self._folder)
            ) from None
        if when:
            with suppress(OSError):
                os.utime(stored.path, (when.timestamp(), when.timestamp()))
        return SavedGame(stored, played, when or host.now())

    def _stored(self, path: Path) -> Stored[PlayedGame]:
        def text(played: PlayedGame) -> str:
            self._enrolment.check()
            return played_game_text(played)

        return Stored(path, read_played_game, text)

    def _read(self, name: str) -> Iterator[SavedGame]:
        self.faults = Faults()
        for path, when in stored_files(self._folder, ".json").items():
            if name not in ("", path.stem):
                continue
            stored, played = self._stored(path), None
            with self.faults.caught():
                played = stored.load()
            if stored.kept_as:
                self.faults.append(
                    tr("A saved game was damaged. It has been set aside as {file}.", file=stored.kept_as)
                )
            if played:
                yield SavedGame(stored, played, when)


@dataclass(kw_only=True)
class _GameTable:
    player: int
    teaching: bool
    seed: int
    game: Annotated[Game, Via(str, lambda text: read_game(File(tr("its game"), text)))]
    level: int | None = None
    taken_up: bool = False

    def played(self) -> PlayedGame:
        return PlayedGame(self.game, self.level, self.player, self.teaching, self.seed, self.taken_up)


@dataclass
class _InItsFile(_GameTable):
    format: int


@dataclass
class _InProgress(_GameTable):
    time: TimeField


def games_in_progress_file(tables: list[Table]) -> list[tuple[PlayedGame, datetime]]:
    def read(table: Table) -> tuple[PlayedGame, datetime]:
        found = read_table(table, _InProgress)
        return found.played(), found.time

    return list(read_each(tables, read, tr_in("place in a file", "game")))


def played_game_text(played: PlayedGame) -> str:
    return json.dumps({"format": FileKind.SAVED_GAME.newest_format, **_table(played)}, indent=2) + "\n"


def read_played_game(file: File) -> PlayedGame:
    with opened(file, FileKind.SAVED_GAME) as content:
        return read_table(content.json(tr("the play page makes those")), _InItsFile).played()


def _table(played: PlayedGame) -> Table:
    settings = {key: getattr(played, key) for key in ("level", "player", "teaching", "seed", "taken_up")}
    return {**settings, "game": game_to_text(played.game)}
