"""Puzzles as the text of a puzzle file."""

import os
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count

from blooms_learn.files.store import write_whole
from blooms_learn.files.text import PathLike, as_path, read_text
from blooms_learn.puzzles.file import FORMAT, StatedPuzzle, read_puzzle_file
from blooms_learn.puzzles.puzzle import LONGEST_ID, Puzzle
from blooms_learn.puzzles.table import puzzle_table


def puzzles_text(puzzles: Iterable[Puzzle], title: str = "", solutions: bool = False) -> str:
    """A whole puzzle file. With `solutions`, each puzzle states one of its answers."""
    heading = f"format = {FORMAT}\n" + (f"title = {toml_value(title)}\n" if title else "")
    return heading + "".join(puzzle_text(puzzle, solutions) for puzzle in puzzles)


def puzzle_text(puzzle: Puzzle, solution: bool = False) -> str:
    """One `[[puzzle]]` table, after a blank line."""
    lines = [
        f'board = """\n{puzzle.position.diagram()}\n"""' if key == "board" else f"{key} = {toml_value(value)}"
        for key, value in puzzle_table(puzzle, solution).items()
    ]
    return "\n[[puzzle]]\n" + "\n".join(lines) + "\n"


def add_puzzle(path: PathLike, puzzle: Puzzle, solution: bool = False) -> Puzzle:
    """Add to the end of a file, or start one. Returns the puzzle under the id that it has there."""
    text, added = with_puzzle(text_so_far(path), str(path), puzzle, solution)
    write_whole(path, text)
    return added


def with_puzzle(text: str, name: str, puzzle: Puzzle, solution: bool = False) -> tuple[str, Puzzle]:
    """The text of the file called `name` with one more puzzle, and that puzzle under the id that it has there.

    What was there stays as it was, comments and all. A puzzle that is there already is not added again.
    """
    entries = entries_so_far(text, name)
    for entry in entries:
        if entry.puzzle and replace(entry.puzzle, id=puzzle.id) == puzzle:
            return text, entry.puzzle
    taken = {entry.id.casefold() for entry in entries}
    ids = chain([puzzle.id], (f"{puzzle.id[: LONGEST_ID - 8]}-{number}" for number in count(2)))
    added = replace(puzzle, id=next(free for free in ids if free.casefold() not in taken))
    return appended(text, added, solution), added


def text_so_far(path: PathLike) -> str:
    return read_text(path) if os.path.lexists(as_path(path)) else ""


def entries_so_far(text: str, name: str) -> list[StatedPuzzle]:
    """What a file holds. It is read with a blank puzzle at its end, so that one which can take no more is refused."""
    return read_puzzle_file(text + "\n[[puzzle]]", name).or_refuse().entries[:-1]


def appended(text: str, puzzle: Puzzle, solution: bool = False) -> str:
    return (text.rstrip("\n") + "\n" if text.strip() else puzzles_text([])) + puzzle_text(puzzle, solution)


def toml_value(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, str):
        return '"' + "".join(map(_escaped, value.encode(errors="replace").decode())) + '"'
    return str(value).lower()  # a number, true or false


def _escaped(letter: str) -> str:
    """Odd spaces and invisible letters are spelt out too, because reading a file tidies those away."""
    if letter in '"\\':
        return "\\" + letter
    return letter if letter.isprintable() else f"\\U{ord(letter):08X}"
