"""The homework that a teacher sets, and its file. It holds no answer, and nothing that would lead to one."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.notebooks import code_cell, notebook_text
from blooms_learn.files.opening import opened
from blooms_learn.files.syntax import toml_lines
from blooms_learn.files.tables import Table, Versioned, Via, read_each, read_table
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.puzzles.file import puzzle_text
from blooms_learn.puzzles.puzzle import Puzzle, transformed_puzzle
from blooms_learn.puzzles.table import read_puzzle_table
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES, Symmetry

LONGEST_HOMEWORK = 100


@dataclass(frozen=True)
class Homework:
    """With `turn_boards`, each pupil's name decides how each board is turned and mirrored."""

    title: str
    puzzles: tuple[Puzzle, ...]
    turn_boards: bool

    @cached_property
    def fingerprint(self) -> str:
        """Ties a pupil's file to this homework. Pupils' files store it, so its recipe must never change."""
        facts: list[object] = [self.turn_boards]
        for puzzle in self.puzzles:
            position, goal = puzzle.position, puzzle.goal
            facts += [position.diagram(compact=True), position.to_move, position.score, position.target]
            facts += [type(goal).__name__, sorted(goal.marked), getattr(goal, "stones", None), goal.turns]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]

    def symmetry(self, pupil: Pupil, number: int) -> Symmetry:
        """How puzzle `number`, counted from 1, is turned for `pupil`. This recipe must never change either."""
        if not self.turn_boards:
            return Symmetry()
        digest = hashlib.sha256(f"{self.fingerprint} {number} {pupil.folded}".encode()).digest()
        return BOARD_SYMMETRIES[int.from_bytes(digest) % len(BOARD_SYMMETRIES)]

    def puzzle_for(self, pupil: Pupil, number: int) -> Puzzle:
        return transformed_puzzle(self.puzzles[number - 1], self.symmetry(pupil, number))


def set_homework(title: str, puzzles: Iterable[Puzzle], turn_boards: bool = False) -> Homework:
    """Themes are dropped and ids become numbers: with a library id, the trainer would show the answer."""
    bare = tuple(
        Puzzle(str(n), puzzle.position, puzzle.goal, puzzle.title) for n, puzzle in enumerate(puzzles, start=1)
    )
    _check_count(len(bare))
    return Homework(" ".join(title.split()) or "Blooms homework", bare, turn_boards)


def homework_text(homework: Homework) -> str:
    heading = toml_lines({"format": FileKind.HOMEWORK.newest_format, "kind": "homework"})
    heading += f"turn_boards = {json.dumps(homework.turn_boards)}\n{toml_lines({'title': homework.title})}"
    return heading + "".join(map(puzzle_text, homework.puzzles))


def _puzzles(tables: list[Table]) -> tuple[Puzzle, ...]:
    _check_count(len(tables))
    return read_each(tables, read_puzzle_table, "puzzle")


@dataclass
class _HomeworkTable(Versioned):
    kind: str = ""
    title: str = ""
    turn_boards: bool = False
    puzzle: Annotated[tuple[Puzzle, ...], Via(list[Table], _puzzles)] = ()


def read_homework(file: File) -> Homework:
    """Nothing is proven here: each try is judged when it is made. A plain puzzle file reads as homework too."""
    with opened(file, FileKind.HOMEWORK, FileKind.PUZZLES) as content:
        table = content.toml()
        if str(kind := table.get("kind", "homework")).strip().lower() != "homework":
            raise BloomsError(f"this is not homework, but a file of the kind {quoted(kind)}")
        found = read_table(table, _HomeworkTable)
        return set_homework(found.title, found.puzzle, found.turn_boards)


def _check_count(count: int) -> None:
    if not 1 <= count <= LONGEST_HOMEWORK:
        raise BloomsError(f"homework has from 1 to {LONGEST_HOMEWORK} puzzles, not {count}")


def homework_notebook(homework: Homework) -> str:
    """For a class that works in JupyterLab."""
    lines = "".join(f"    {line + chr(10)!r}\n" for line in homework_text(homework).split("\n"))
    hidden = code_cell(f"homework = (\n{lines})")
    hidden.metadata.jupyter = {"source_hidden": True}
    return notebook_text([hidden, code_cell("from blooms_learn import homework_page\n\nhomework_page(homework)")])
