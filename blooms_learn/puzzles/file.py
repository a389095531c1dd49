"""Puzzle files: read for what they state, with nothing proven yet, and written."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from blooms_learn.errors import BloomsError, Fault, Faults, at_place, quoted
from blooms_learn.files.disk import File, PathLike, as_path, file_at, files_under, write_whole
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.old_formats import in_newest_format
from blooms_learn.files.opening import opened, text_of
from blooms_learn.files.syntax import TomlFaults, toml_lines
from blooms_learn.files.tables import Versioned, read_part, read_table
from blooms_learn.language import figure, joined, tr
from blooms_learn.puzzles.puzzle import Puzzle, with_free_id
from blooms_learn.puzzles.table import StatedPuzzle, puzzle_table, stated_puzzle

MOST_PUZZLES = 20_000


@dataclass
class _Heading(Versioned):
    title: str = ""
    puzzle: list[Any] = field(default_factory=list)


@dataclass
class PuzzleFile:
    """`faults` are those of the file as a whole, and each begins with its name."""

    name: str
    title: str = ""
    entries: list[StatedPuzzle] = field(default_factory=list)
    faults: Faults = field(default_factory=Faults)

    def placed(self) -> Iterator[tuple[str, StatedPuzzle]]:
        """Each entry, after the words by which a message names it."""
        for number, entry in enumerate(self.entries, start=1):
            which = tr("puzzle {id}", id=repr(entry.id)) if entry.id else tr("puzzle number {number}", number=number)
            yield joined(": ", [self.name, which]), entry


def read_puzzle_path(path: PathLike) -> list[PuzzleFile]:
    """A file, or each `.toml` file in a folder and below it. An id may be used once in all of them."""
    files = []
    for name in files_under(path, lambda suffix: suffix == ".toml"):
        files.append(PuzzleFile(str(name)))
        with files[-1].faults.caught():
            files[-1] = _read(file_at(name))
    empty = PuzzleFile(
        str(path), faults=Faults([Fault(tr("this folder has no puzzle files, whose names end in .toml"), path)])
    )
    return _with_repeats_noted(files) or [empty]


def read_puzzle_file(file: File) -> PuzzleFile:
    return _with_repeats_noted([_read(file)])[0]


def puzzles_text(puzzles: Iterable[Puzzle], title: str = "") -> str:
    heading = toml_lines({"format": FileKind.PUZZLES.newest_format, "title": title})
    return heading + "".join(map(puzzle_text, puzzles))


def puzzle_text(puzzle: Puzzle) -> str:
    return "\n[[puzzle]]\n" + toml_lines(puzzle_table(puzzle))


def add_puzzle(path: PathLike, puzzle: Puzzle) -> Puzzle:
    """Add to a file, unless it is there already. Returns the puzzle under the id that it has there."""
    entries = entries_so_far(path)
    for entry in entries:
        if entry.puzzle and replace(entry.puzzle, id=puzzle.id) == puzzle:
            return entry.puzzle
    added = with_free_id(puzzle, [entry.id for entry in entries])
    append_puzzle(path, added)
    return added


def entries_so_far(path: PathLike) -> list[StatedPuzzle]:
    """The file is read with a blank puzzle at its end, so that one which can take no more is refused."""
    found = read_puzzle_file(File(str(path), _text_so_far(path) + "\n[[puzzle]]"))
    found.faults.refuse_if_any()
    return found.entries[:-1]


def append_puzzle(path: PathLike, puzzle: Puzzle) -> None:
    """What was there stays as it was, comments and all."""
    text = _text_so_far(path)
    write_whole(path, text.rstrip("\n") + "\n" + puzzle_text(puzzle) if text.strip() else puzzles_text([puzzle]))


def _text_so_far(path: PathLike) -> str:
    content = file_at(path).content if os.path.lexists(as_path(path)) else ""
    with at_place(str(path)):
        return text_of(content)


def _read(file: File) -> PuzzleFile:
    found = PuzzleFile(file.name)
    with found.faults.caught(), opened(file, FileKind.PUZZLES) as content:
        _check_count(content.count("puzzle"))
        try:
            table = content.toml()
        except TomlFaults as refusal:
            found.entries = _readable_entries(refusal.rest or {})
            raise
        if "board" in table:
            raise BloomsError(tr("a line that says [[puzzle]] is missing above the first puzzle"))
        with found.faults.caught(file.name):
            found.title = read_table(table, _Heading).title
        tables = read_part(table.get("puzzle", []), list[Any])
        _check_count(len(tables))
        if not tables:
            raise BloomsError(tr("the file has no puzzles; each begins with a line that says [[puzzle]]"))
        found.entries = list(map(stated_puzzle, tables))
    return found


def _readable_entries(rest: object) -> list[StatedPuzzle]:
    """So that a fault of syntax in one puzzle hides nothing in the others."""
    tables = read_part(in_newest_format(rest, FileKind.PUZZLES).get("puzzle", []), list[Any])
    unread = tr("it was not checked, since a line of it cannot be read")
    return [stated_puzzle(table) if table else StatedPuzzle(faults=Faults([unread])) for table in tables[:MOST_PUZZLES]]


def _check_count(count: int) -> None:
    if count > MOST_PUZZLES:
        raise BloomsError(
            tr(
                "the file has {number} puzzles, more than the limit of {most}",
                number=figure(count),
                most=figure(MOST_PUZZLES),
            )
        )


def _with_repeats_noted(files: list[PuzzleFile]) -> list[PuzzleFile]:
    firsts: dict[str, tuple[PuzzleFile, int]] = {}
    for file in files:
        for number, entry in enumerate(file.entries, start=1):
            home, first = firsts.setdefault(entry.id.casefold(), (file, number))
            if entry.id and (home is not file or first != number):
                if home is file:
                    repeat = tr("duplicate id: {id} is already the id of puzzle number {number}")
                else:
                    repeat = tr(
                        "duplicate id: {id} is already the id of puzzle number {number} of {file}", file=home.name
                    )
                entry.faults.append(repeat.format(id=quoted(entry.id), number=first))
    return files
