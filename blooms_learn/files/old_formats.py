"""The one place that knows old formats. Each is converted as it is read, so all other code sees only the newest."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, combinations, islice
from pathlib import Path
from typing import Any

from blooms_learn import host
from blooms_learn.errors import BloomsError, Faults, at_place, quoted, whole_number
from blooms_learn.files.disk import digest_of, file_at, write_whole
from blooms_learn.files.kinds import FileKind, NewerFormat
from blooms_learn.files.tables import Table, Versioned, check_keys, read_part, read_table
from blooms_learn.language import tr
from blooms_learn.rules.game import Game

_VERSIONS_TRIED, _MOST_TRIES_AT_A_PUZZLE = 1_000, 100


@dataclass(kw_only=True)
class _TriesHeading(Versioned):
    kind: str = ""
    pupil: str = ""
    title: str = ""


@dataclass
class _Tries1(_TriesHeading):
    homework: str
    puzzles: list[Table] = field(default_factory=list)


@dataclass
class _TriesAtAPuzzle:
    number: int
    tries: list[str] = field(default_factory=list)


@dataclass
class _Tries2(_TriesHeading):
    turns: list[Table]


def _tries_from_format_2(table: Table) -> Table:
    """It did not list the puzzles. An entry with no id is from format 1, and stands for every turn of its try."""
    found, turns, after = read_part(table, _Tries2), [], ""
    for entry in found.turns:
        if entry.get("id") != "":
            turns.append(entry)
            continue
        line = str(entry.get("line")).split("/", 9)
        for end in (*range(1, len(line), 2), len(line)):
            begun = "/".join(line[:end]).strip()
            name = digest_of([found.pupil.casefold(), str(entry.get("puzzle")), begun])[:8]
            turns.append(entry | {"id": name, "after": after, "line": begun})
            after = name
    return table | {"turns": turns, "puzzles": list(dict.fromkeys(str(entry.get("puzzle")) for entry in turns))}


# From a table of each version to one of the next. `dict` is for a version that only added to what may be said.
_STEPS: dict[tuple[FileKind, int], Callable[[Table], Table]] = {
    (FileKind.PUZZLES, 1): dict,  # the goals with no turns
    (FileKind.GAME, 1): dict,  # a loss on time, and variations
    (FileKind.SAVED_GAME, 1): dict,  # `taken_up`
    (FileKind.PROGRESS, 1): dict,  # events with a kind, and games
    (FileKind.PROGRESS, 2): dict,  # `after`; without it the times give the order, and those were kept rising
    (FileKind.HOMEWORK, 1): dict,  # the goals with no turns
    (FileKind.HOMEWORK, 2): dict,  # the id
    (FileKind.TRIES, 2): _tries_from_format_2,
    (FileKind.DEMONSTRATION, 1): dict,  # `puzzle_id`
    (FileKind.CLASS, 1): dict,  # the list, homework, games and tournaments
}


def in_newest_format(table: object, kind: FileKind) -> Table:
    """Before all else, since the keys of a newer format may be any at all."""
    tidy = read_part(table, Table)
    version, newest = read_part(tidy, Versioned).format, kind.newest_format
    if version > newest:
        raise NewerFormat(
            tr(
                "this file has format {version}, newer than the {newest} known here: update Blooms Learn",
                version=quoted(version),
                newest=newest,
            )
        )
    if version < 1:
        raise BloomsError(
            tr("there is no format {version}: write format = {newest}", version=quoted(version), newest=newest)
        )
    while step := _STEPS.get((kind, version)):
        tidy, version = step(tidy), version + 1
    return tidy | {"format": version} if "format" in tidy else tidy


def with_lesson_steps(table: Table, step_of: Callable[[Table], Table]) -> Table:
    """Before format 3, only a slide's title, board and words told which lesson's step it was. `step_of` finds that."""
    if read_part(table, Versioned).format >= 3 or not isinstance(slides := table.get("slide"), list):
        return table
    return table | {"slide": [step_of(slide) | slide if isinstance(slide, dict) else slide for slide in slides]}


def tries_in_newest_format(table: Table, homework: Any, pupil: Any) -> Table:
    """Format 1 needs its `Homework`: it knows puzzles by their places, and has the boards as its `Pupil` saw them."""
    if read_part(table, Versioned).format != 1:
        return table
    check_keys(table, _Tries1)
    found, turns, faults = read_part(table, _Tries1), [], Faults()
    if not (version := homework and _versions_of(homework).get(found.homework.strip().lower())):
        raise BloomsError(
            tr(
                "these tries are for other homework ({title}), or another version of this one",
                title=quoted(found.title),
            )
        )
    given = replace(homework, puzzles=tuple(homework.puzzles[place] for place in version[0]), turn_boards=version[1])
    if len(found.puzzles) > len(given.puzzles):
        raise BloomsError(
            tr(
                "it lists {number} puzzles, but the homework has {most}",
                number=len(found.puzzles),
                most=len(given.puzzles),
            )
        )
    for each in found.puzzles:
        with faults.caught():
            stated = read_table(each, _TriesAtAPuzzle)
            number = whole_number(stated.number, tr("a puzzle's number"), 1, len(given.puzzles))
            if (count := len(stated.tries)) > (most := _MOST_TRIES_AT_A_PUZZLE):
                raise BloomsError(
                    tr(
                        "puzzle {number} has {tries} tries, more than the limit of {most}",
                        number=number,
                        tries=count,
                        most=most,
                    )
                )
            seen, back = given.puzzle_for(pupil, number).position, given.symmetry(pupil, number).inverse()
            for place, text in enumerate(stated.tries, start=1):
                with at_place(tr("puzzle {number}, try {attempt}", number=number, attempt=place)):
                    line = " / ".join(str(back.turn(turn, seen.size)) for turn in Game(seen, text.split("/", 9)).turns)
                    turns.append({"id": "", "time": "2000-01-01", "puzzle": given.keys[number - 1], "line": line})
    faults.refuse_if_any()
    second = {"format": 2, "kind": found.kind, "title": found.title, "pupil": found.pupil, "turns": turns}
    return in_newest_format(second, FileKind.TRIES) | {"puzzles": list(given.keys)}


@lru_cache(maxsize=4)
def _versions_of(homework: Any) -> dict[str, tuple[tuple[int, ...], bool]]:
    """By fingerprint, the places of the puzzles that it may have had before more were added, and if it was turned."""
    places = tuple(range(count := len(homework.puzzles)))
    runs = (places[start:end] for start in places for end in range(count, start, -1))
    others = (kept for fewer in range(count - 1, 1, -1) for kept in combinations(places, fewer))
    return {
        digest_of([json.dumps(turned), *(homework.facts[place] for place in kept)]): (kept, turned)
        for kept in chain(islice(runs, _VERSIONS_TRIED), islice(others, _VERSIONS_TRIED))
        for turned in (False, True)
    }


def rename_tries(old: Path, new: Path, title: str) -> None:
    """Stored tries were once named after the puzzles alone, so that a retest shared them."""
    with suppress(ValueError, OSError, AttributeError, RecursionError):  # what is damaged stays where it is
        if not new.exists() and json.loads(old.read_bytes()).get("title") == title:
            old.rename(new)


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
