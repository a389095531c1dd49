"""The homework that a teacher sets, and its file. It holds no answer, and nothing that would lead to one."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from blooms_learn.errors import BloomsError
from blooms_learn.files.fields import Faults, Fields, parse_toml
from blooms_learn.files.kinds import FileKind, check_kind
from blooms_learn.files.text import without_fence
from blooms_learn.puzzles.puzzle import Puzzle, transformed_puzzle
from blooms_learn.puzzles.table import read_puzzle_table
from blooms_learn.puzzles.writer import puzzles_text
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES, Symmetry

FORMAT = 1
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

    def symmetry(self, pupil: str, number: int) -> Symmetry:
        """How puzzle `number`, counted from 1, is turned for `pupil`. This recipe must never change either."""
        if not self.turn_boards:
            return Symmetry()
        digest = hashlib.sha256(f"{self.fingerprint} {number} {pupil.casefold()}".encode()).digest()
        return BOARD_SYMMETRIES[int.from_bytes(digest) % len(BOARD_SYMMETRIES)]

    def puzzle_for(self, pupil: str, number: int) -> Puzzle:
        return transformed_puzzle(self.puzzles[number - 1], self.symmetry(pupil, number))


def set_homework(title: str, puzzles: Iterable[Puzzle], turn_boards: bool = False) -> Homework:
    """Themes are dropped and ids become numbers: with a library id, the trainer would show the answer."""
    bare = tuple(
        Puzzle(str(n), puzzle.position, puzzle.goal, puzzle.title) for n, puzzle in enumerate(puzzles, start=1)
    )
    _check_count(len(bare))
    return Homework(" ".join(title.split()) or "Blooms homework", bare, turn_boards)


def homework_text(homework: Homework) -> str:
    _, _, titled_puzzles = puzzles_text(homework.puzzles, homework.title).partition("\n")
    return f'format = {FORMAT}\nkind = "homework"\nturn_boards = {json.dumps(homework.turn_boards)}\n{titled_puzzles}'


def read_homework(text: str, name: str) -> Homework:
    """Nothing is proven here: each try is judged when it is made. A plain puzzle file reads as homework too."""
    check_kind(text, name, FileKind.HOMEWORK, FileKind.PUZZLES)
    if text.lstrip().startswith("{"):
        raise BloomsError(f"{name}: this is not the homework file, whose name ends in .toml")
    document, faults = parse_toml(without_fence(text), name), Faults()
    title, turn_boards, puzzles = "", False, []
    with faults.caught(name):
        fields = Fields(document)
        if "format" in fields:
            fields.check_format(FORMAT)
        if (kind := fields.optional("kind", str, "homework")).strip().lower() != "homework":
            raise BloomsError(f"this is not homework, but a file of the kind {kind[:40]!r}")
        with faults.caught(name):
            fields.allow_only(("format", "kind", "title", "turn_boards", "puzzle"))
        with faults.caught(name):
            title, turn_boards = fields.optional("title", str, ""), fields.optional("turn_boards", bool, False)
        tables = fields.several("puzzle", dict)
        _check_count(len(tables))
        for number, table in enumerate(tables, start=1):
            with faults.caught(f"{name}: puzzle {number}"):
                puzzles.append(read_puzzle_table(table))
    faults.refuse_if_any()
    return set_homework(title, puzzles, turn_boards)


def _check_count(count: int) -> None:
    if not 1 <= count <= LONGEST_HOMEWORK:
        raise BloomsError(f"homework has from 1 to {LONGEST_HOMEWORK} puzzles, not {count}")
