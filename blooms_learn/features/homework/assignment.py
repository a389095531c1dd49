"""The homework that a teacher sets, and its file. It holds no answer, and nothing that would lead to one."""

import ast
import hashlib
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from blooms_learn.course import lesson_named
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.files.disk import File, digest_of, file_stem
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.links import carried_file
from blooms_learn.files.notebooks import code_cell, notebook_text
from blooms_learn.files.opening import opened
from blooms_learn.files.syntax import parse_json, toml_lines
from blooms_learn.files.tables import Table, Versioned, Via, read_each, read_table
from blooms_learn.language import tr, tr_in
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.puzzles.file import puzzle_text
from blooms_learn.puzzles.puzzle import Puzzle, transformed_puzzle
from blooms_learn.puzzles.set_titles import our_title
from blooms_learn.puzzles.table import read_puzzle_table
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES, Symmetry

LONGEST_HOMEWORK = 100
UNTITLED = tr("Blooms homework")
_LONGEST_CELL = 500_000


@dataclass(frozen=True)
class Homework:
    """With `turn_boards`, each pupil's name decides how each board is turned and mirrored.

    `id` is new each time that homework is set, which tells a retest from the first time. A puzzle file has none.
    `lessons` are the names of those of the course that are to be done.
    """

    title: str
    puzzles: tuple[Puzzle, ...]
    turn_boards: bool
    id: str = ""
    lessons: tuple[str, ...] = ()

    @cached_property
    def facts(self) -> tuple[str, ...]:
        """Of each puzzle. Stored tries depend on this recipe and on the three that follow, so none may ever change."""
        return tuple(map(_facts, self.puzzles))

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """What a pupil's tries know each puzzle by, whatever its title and its place."""
        return tuple(digest_of([facts]) for facts in self.facts)

    @cached_property
    def fingerprint(self) -> str:
        return digest_of([json.dumps(self.turn_boards), *self.facts])

    @property
    def name(self) -> str:
        """For the files that are kept of it."""
        return digest_of([self.id, json.dumps(self.title), self.fingerprint, *self.lessons])

    def symmetry(self, pupil: Pupil, number: int) -> Symmetry:
        """How puzzle `number`, counted from 1, is turned for `pupil`. This recipe must never change either."""
        if not self.turn_boards:
            return Symmetry()
        digest = hashlib.sha256(f"{self.fingerprint} {number} {pupil.folded}".encode()).digest()
        return BOARD_SYMMETRIES[int.from_bytes(digest) % len(BOARD_SYMMETRIES)]

    def puzzle_for(self, pupil: Pupil, number: int) -> Puzzle:
        return transformed_puzzle(self.puzzles[number - 1], self.symmetry(pupil, number))


def _facts(puzzle: Puzzle) -> str:
    position, goal = puzzle.position, puzzle.goal
    board = [position.diagram(compact=True), position.to_move, position.score, position.target]
    task = [type(goal).__name__, sorted(goal.marked), getattr(goal, "stones", None), goal.turns]
    return json.dumps(board + task)[1:-1]


def set_homework(
    title: str, puzzles: Iterable[Puzzle], turn_boards: bool = False, id: str = "", lessons: Iterable[str] = ()
) -> Homework:
    """Themes are dropped and ids become numbers: with a library id, the trainer would show the answer."""
    bare = tuple(
        Puzzle(str(n), puzzle.position, puzzle.goal, puzzle.title) for n, puzzle in enumerate(puzzles, start=1)
    )
    names = tuple(sorted({lesson_named(name).name for name in lessons}))
    if bare or not names:
        _check_count(len(bare))
    return Homework(tidy_title(title), bare, turn_boards, id, names)


def tidy_title(title: str) -> str:
    """A file has the English of the title that stands in for none, which each reader gets in their own language."""
    tidy = " ".join(title.split())
    return UNTITLED if tidy in ("", UNTITLED) else our_title(title if tidy == title else tidy)


def homework_file(homework: Homework) -> File:
    return File(f"{file_stem(homework.title, 'homework')}.toml", homework_text(homework))


def homework_text(homework: Homework) -> str:
    heading = toml_lines({"format": FileKind.HOMEWORK.newest_format, "kind": "homework", "id": homework.id})
    heading += f"turn_boards = {json.dumps(homework.turn_boards)}\n{toml_lines({'title': homework.title})}"
    heading += f"lessons = {json.dumps(homework.lessons)}\n" * bool(homework.lessons)
    return heading + "".join(map(puzzle_text, homework.puzzles))


def _puzzles(tables: list[Table]) -> tuple[Puzzle, ...]:
    _check_count(len(tables))
    return read_each(tables, read_puzzle_table, tr_in("place in a file", "puzzle"))


@dataclass
class _HomeworkTable(Versioned):
    kind: str = ""
    id: str = ""
    title: str = ""
    turn_boards: bool = False
    lessons: list[str] = field(default_factory=list)
    puzzle: Annotated[tuple[Puzzle, ...], Via(list[Table], _puzzles)] = ()


def read_homework(file: File) -> Homework:
    """Nothing is proven here. The homework's notebook will do too, and so will a plain puzzle file."""
    with opened(file, FileKind.HOMEWORK, FileKind.PUZZLES, FileKind.NOTEBOOK) as content:
        if content.found is FileKind.NOTEBOOK:
            return read_homework(File(tr("its homework"), _text_in_notebook(content.text)))
        table = content.toml()
        if str(kind := table.get("kind", "homework")).strip().lower() != "homework":
            raise BloomsError(tr("this is not homework, but a file of the kind {kind}", kind=quoted(kind)))
        found = read_table(table, _HomeworkTable)
        return set_homework(found.title, found.puzzle, found.turn_boards, found.id.strip().lower(), found.lessons)


def homework_in_link(link: str) -> Homework:
    """As it was pasted: mail may have wrapped it, and Binder's link has the page's address escaped inside it."""
    if not (found := re.search(r"(?i:homework(?:=|%(?:25)*3D))(v\d+-[\w-]*)", "".join(link.split()))):
        raise BloomsError(tr("this is not a link to homework: paste the whole of the one that your pupils were given"))
    return read_homework(carried_file(found[1]))


def _check_count(count: int) -> None:
    if not 1 <= count <= LONGEST_HOMEWORK:
        raise BloomsError(
            tr("homework has from 1 to {most} puzzles, not {number}", most=LONGEST_HOMEWORK, number=count)
        )


def homework_notebook(homework: Homework) -> str:
    """For a class that works in JupyterLab."""
    lines = "".join(f"    {line + chr(10)!r}\n" for line in homework_text(homework).split("\n"))
    hidden = code_cell(f"homework = (\n{lines})", is_hidden=True)
    return notebook_text([hidden, code_cell("from blooms_learn import homework_page\n\nhomework_page(homework)")])


def _text_in_notebook(text: str) -> str:
    """Only the literal text is read. Nothing is run."""
    cells = parse_json(text).get("cells")
    for cell in cells if isinstance(cells, list) else ():
        with suppress(TypeError, KeyError, ValueError, SyntaxError, RecursionError, MemoryError):
            name, _, value = "".join(cell["source"]).partition("=")
            if name.strip() == "homework" and len(value) < _LONGEST_CELL:
                return "".join(ast.literal_eval(value.strip()))
    raise BloomsError(tr("this notebook holds no homework; it is never run here, so open it where you run notebooks"))
