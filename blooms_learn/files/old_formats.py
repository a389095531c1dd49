"""The one place that knows old formats. Each is converted as it is read, so all other code sees only the newest."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from blooms_learn import host
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.files.disk import file_at, write_whole
from blooms_learn.files.kinds import FileKind, NewerFormat
from blooms_learn.files.tables import Table, Versioned, read_part

# From a table of each version to one of the next. `dict` is for a version that only added to what may be said.
_STEPS: dict[tuple[FileKind, int], Callable[[Table], Table]] = {
    (FileKind.PUZZLES, 1): dict,  # the goals with no turns
    (FileKind.GAME, 1): dict,  # a loss on time
    (FileKind.PROGRESS, 1): dict,  # events with a kind, and games
    (FileKind.PROGRESS, 2): dict,  # `after`; without it the times give the order, and those were kept rising
}


def in_newest_format(table: object, kind: FileKind) -> Table:
    """Before all else, since the keys of a newer format may be any at all."""
    tidy = read_part(table, Table)
    version, newest = read_part(tidy, Versioned).format, kind.newest_format
    if version > newest:
        raise NewerFormat(
            f"this file has format {quoted(version)}, newer than the {newest} known here: update Blooms Learn"
        )
    if version < 1:
        raise BloomsError(f"there is no format {quoted(version)}: write format = {newest}")
    while step := _STEPS.get((kind, version)):
        tidy, version = step(tidy), version + 1
    return tidy | {"format": version} if "format" in tidy else tidy


def share_out_games(data_folder: Path, guest: str) -> None:
    """Games once lay in `games/` itself, and named nobody. The guest and each known pupil get a copy."""
    with suppress(BloomsError, OSError):  # what is not done now is done at the next reading
        for game in list(data_folder.glob("games/*.json")):
            with host.writing_in(game.parent):
                for key in {guest, *(file.stem for file in data_folder.glob("progress/*.json"))}:
                    _copy(game, game.parent / key / game.name)
                game.unlink()


def restore_removed_files(shelf: Path) -> None:
    """Removing a demonstration once left only its spare copy."""
    with suppress(BloomsError, OSError):
        for spare in shelf.glob("*.spare"):
            if not (spare.with_suffix(".toml").exists() or spare.with_suffix(".removed").exists()):
                _copy(spare, spare.with_suffix(".removed"))


def _copy(source: Path, copy: Path) -> None:
    if not copy.exists():
        write_whole(copy, file_at(source).content)
        os.utime(copy, (source.stat().st_mtime,) * 2)
