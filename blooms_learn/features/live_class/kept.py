"""What is kept of a class, in the data folder: one file for what was asked, and files of their own for each pupil."""

import json
import re
import secrets
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.homework.assignment import Homework, homework_text, read_homework, set_homework
from blooms_learn.features.homework.hand_in import HandIn
from blooms_learn.features.homework.kept import stored_hand_in
from blooms_learn.features.live_class.question import Question
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened
from blooms_learn.files.store import Stored, new_name
from blooms_learn.files.tables import Versioned, Via, read_table
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.puzzles.puzzle import Puzzle

CODE_LENGTH = 6
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowel, so that no code is a word

_Table = TypeVar("_Table")


def _checked_id(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{8}", text):  # it goes into the names of files
        raise BloomsError(f"an id has eight hexadecimal digits, unlike {quoted(text)}")
    return text


_Id = Annotated[str, Via(str, _checked_id)]


@dataclass
class Round:
    """A question, or a set to work through. It has `puzzles`, as the text of homework, or else is a lesson's step."""

    id: _Id = field(default_factory=new_name)
    is_set: bool = False
    puzzles: str = ""
    lesson: str = ""
    step: str = ""
    is_revealed: bool = False
    is_over: bool = False

    @staticmethod
    def asking(question: Question) -> "Round":
        if question.lesson or not question.goal:
            return Round(lesson=question.lesson, step=question.step.id)
        return Round(puzzles=homework_text(set_homework("", [Puzzle("1", question.step.position, question.goal)])))

    @cached_property
    def homework(self) -> Homework:
        return read_homework(File("what the class was asked", self.puzzles))

    @cached_property
    def question(self) -> Question:
        if self.lesson:
            return Question.in_lesson(self.lesson, self.step)
        return Question.about(self.homework.puzzles[0].position, self.homework.puzzles[0].goal)


@dataclass
class Record(Versioned):
    code: str = field(default_factory=lambda: "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH)))
    is_open: bool = True
    rounds: list[Round] = field(default_factory=list)


@dataclass
class KeptAnswer:
    round: _Id
    text: str


@dataclass(eq=False)
class Seat:
    """One pupil. `key` is the SHA-256 of the secret that their browser holds."""

    format: int = field(default=1, kw_only=True)
    id: _Id
    name: Annotated[str, Via(str, lambda name: Pupil.stored(name).name)]
    key: str
    is_removed: bool = False
    answers: list[KeptAnswer] = field(default_factory=list)

    def answer_to(self, round: Round) -> str:
        return next((answer.text for answer in self.answers if answer.round == round.id), "")


def stored_record(folder: Path) -> Stored[Record]:
    return Stored(folder / "class.json", partial(_read, Record), _text)


def stored_seat(folder: Path, seat_id: str) -> Stored[Seat]:
    return Stored(folder / f"pupil-{seat_id}.json", partial(_read, Seat), _text)


def stored_seats(folder: Path) -> list[Stored[Seat]]:
    return [stored_seat(folder, path.stem.removeprefix("pupil-")) for path in sorted(folder.glob("pupil-*.json"))]


def stored_tries(folder: Path, round: Round, seat: Seat) -> Stored[HandIn]:
    return stored_hand_in(folder / f"tries-{round.id}-{seat.id}.json", round.homework)


def _read(shape: type[_Table], file: File) -> _Table:
    with opened(file, FileKind.CLASS) as content:
        return read_table(content.json("the class writes it"), shape)


def _text(table: Any) -> str:
    return json.dumps(asdict(table), ensure_ascii=False, indent=1) + "\n"
