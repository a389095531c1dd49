"""Puzzle files as they are written: read for what they state, with nothing proven yet."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.files.fields import Faults, Fields, parse_toml
from blooms_learn.files.kinds import FileKind, check_kind
from blooms_learn.files.text import PathLike, as_path, read_text, tidy_text, without_fence
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.table import read_stated_puzzle, written_id
from blooms_learn.rules.turn import Turn

FORMAT = 1
MOST_PUZZLES = 20_000

_HEADING = re.compile(r"^[ \t]*\[\[?[ \t]*puzzles?[ \t]*\]\]?(?=[ \t]*(?:#|$))", re.IGNORECASE | re.MULTILINE)


@dataclass
class StatedPuzzle:
    """One `[[puzzle]]` table. It has a `puzzle` if it could be read, and `stated` holds the solutions it claims."""

    file: str
    number: int
    id: str
    puzzle: Puzzle | None
    stated: tuple[Turn, ...]
    faults: list[str]

    @property
    def place(self) -> str:
        return f"{self.file}: puzzle {self.id!r}" if self.id else f"{self.file}: puzzle number {self.number}"


@dataclass
class PuzzleFile:
    """`faults` are those of the file as a whole, and each begins with its name."""

    title: str = ""
    entries: list[StatedPuzzle] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def or_refuse(self) -> "PuzzleFile":
        if self.faults:
            raise BloomsError("\n".join(self.faults))
        return self


def read_puzzle_path(path: PathLike) -> list[PuzzleFile]:
    """A file, or each `.toml` file in a folder and below it. An id may be used once in all of them."""
    names = _files_in(as_path(path)) if os.path.isdir(as_path(path)) else [path]  # noqa: PTH112 - it never raises
    files = [_read_from_disk(name) for name in names]
    _note_repeated_ids(entry for file in files for entry in file.entries)
    return files or [PuzzleFile(faults=[f"{path}: this folder has no puzzle files, whose names end in .toml"])]


def read_puzzle_file(text: str, name: str) -> PuzzleFile:
    file, faults = PuzzleFile(), Faults()
    with faults.caught():
        document = _parse(tidy_text(text), name)
        with faults.caught(name):
            fields = Fields(document)
            if "format" in fields:
                fields.check_format(FORMAT)
            with faults.caught(name):
                _check_keys(fields)
            with faults.caught(name):
                file.title = fields.optional("title", str, "")
            tables = fields.several("puzzle", dict)
            _check_count(len(tables))
            if not tables:
                raise BloomsError("the file has no puzzles; each begins with a line that says [[puzzle]]")
            file.entries = [_entry(table, name, number) for number, table in enumerate(tables, start=1)]
    _note_repeated_ids(file.entries)
    file.faults = faults.messages
    return file


def _files_in(folder: Path) -> list[Path]:
    """Hidden files and folders are left out: editors and Jupyter keep their old copies there."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if name.lower().endswith(".toml") and not name.startswith(".")]
    return sorted(found)


def _read_from_disk(path: PathLike) -> PuzzleFile:
    try:
        return read_puzzle_file(read_text(path), str(path))
    except BloomsError as refusal:
        return PuzzleFile(faults=[str(refusal)])


def _parse(text: str, name: str) -> dict[str, object]:
    check_kind(text, name, FileKind.PUZZLES)
    if text.lstrip().startswith("{"):
        raise BloomsError(f"{name}: this looks like JSON, but a puzzle file is TOML")
    text, headings = _HEADING.subn("[[puzzle]]", without_fence(text))
    faults = Faults()
    with faults.caught(name):
        _check_count(headings)  # before parsing, so that the refusal is quick
    faults.refuse_if_any()
    return parse_toml(text, name)


def _check_count(count: int) -> None:
    if count > MOST_PUZZLES:
        raise BloomsError(f"the file has {count:,} puzzles, more than the limit of {MOST_PUZZLES:,}")


def _check_keys(fields: Fields) -> None:
    if "board" in fields:
        raise BloomsError("a line that says [[puzzle]] is missing above the first puzzle")
    fields.allow_only(("format", "title", "puzzle"))


def _entry(table: object, file: str, number: int) -> StatedPuzzle:
    puzzle, stated, faults = read_stated_puzzle(table)
    return StatedPuzzle(file, number, puzzle.id if puzzle and not faults else written_id(table), puzzle, stated, faults)


def _note_repeated_ids(entries: Iterable[StatedPuzzle]) -> None:
    firsts: dict[str, StatedPuzzle] = {}
    for entry in entries:
        first = firsts.setdefault(entry.id.casefold(), entry)
        if entry.id and first is not entry:
            where = f"puzzle number {first.number}" + ("" if first.file == entry.file else f" of {first.file}")
            fault = f"duplicate id: {quoted(entry.id)} is already the id of {where}"
            if fault not in entry.faults:
                entry.faults.append(fault)
