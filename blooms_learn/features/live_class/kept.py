"""What is kept of a class, in its folder: one file for the whole, and files of their own for each pupil and game."""

import json
import re
import secrets
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from blooms_learn import host
from blooms_learn.engine.solver.goals import Best, Goal
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.homework.assignment import Homework, homework_text, read_homework, set_homework
from blooms_learn.features.homework.hand_in import HandIn
from blooms_learn.features.homework.kept import stored_hand_in
from blooms_learn.features.live_class.question import Question
from blooms_learn.features.live_class.vote import Vote
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened
from blooms_learn.files.store import Stored, new_name
from blooms_learn.files.tables import Via, read_table
from blooms_learn.language import tr
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_game
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position

CODE_LENGTH, CARD_LENGTH = 6, 8
COMPUTER = ""  # in place of a pupil's id
DRAW = 3  # in place of a winner
UNTITLED_CLASS, UNTITLED_TOURNAMENT = tr("My class"), tr("Blooms tournament")
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowel, so that no code is a word

_Table = TypeVar("_Table")


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def timestamp() -> float:
    """Every time in these files is in seconds since 1970."""
    return round(host.now().timestamp(), 3)


def _checked_id(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{8}", text):  # it goes into the names of files
        raise BloomsError(tr("an id has eight hexadecimal digits, unlike {text}", text=quoted(text)))
    return text


_Id = Annotated[str, Via(str, _checked_id)]


@dataclass(kw_only=True, eq=False)
class _File:
    format: int = FileKind.CLASS.newest_format


def puzzle_as_text(position: Position, goal: Goal) -> str:
    return homework_text(set_homework("", [Puzzle("1", position, goal)]))


@dataclass(eq=False)
class Round:
    """A question, a set to work through, or homework. It has `puzzles`, as homework's text, or is a lesson's step.

    A set is for all, unless it lists its `pupils`. A question `is_told` once the engine's own answer has been shown.
    """

    id: _Id = field(default_factory=new_name)
    is_set: bool = False
    puzzles: str = ""
    lesson: str = ""
    step: str = ""
    is_revealed: bool = False
    is_over: bool = False
    letters: list[str] = field(default_factory=list)  # of a vote's blooms, such as "g1 A"
    is_told: bool = False
    is_homework: bool = False
    allows_hints: bool = False
    pupils: list[_Id] = field(default_factory=list)

    @staticmethod
    def asking(question: Question) -> "Round":
        if question.lesson:
            return Round(lesson=question.lesson, step=question.step.id)
        text = puzzle_as_text(question.step.position, question.goal or Best())
        letters = question.step.signs["labels"] if isinstance(question.step, Vote) else {}
        return Round(puzzles=text, letters=[f"{space} {letter}" for space, letter in letters.items()])

    def is_for(self, seat: "Seat") -> bool:
        return not self.pupils or seat.id in self.pupils

    @cached_property
    def homework(self) -> Homework:
        return read_homework(File(tr("what the class was asked"), self.puzzles))

    @cached_property
    def question(self) -> Question:
        if self.lesson:
            return Question.in_lesson(self.lesson, self.step)
        puzzle = self.homework.puzzles[0]
        if letters := dict(each.partition(" ")[::2] for each in self.letters):
            return Question(Vote.on(puzzle.position, letters))
        return Question.about(puzzle.position, puzzle.goal)


@dataclass
class Terms:
    """How the next games are played. The `head_start` goes to the weaker, and an odd pupil meets this `level`."""

    size: Annotated[int, range(4, 7)] = 4
    target: Annotated[int, range(1, 100)] = 15
    head_start: Annotated[int, range(100)] = 0
    minutes: Annotated[int, range(100)] = 0
    level: Annotated[int, range(1, 7)] = 2


@dataclass(eq=False)
class Tournament:
    title: str
    rounds: int
    id: _Id = field(default_factory=new_name)
    is_over: bool = False

    @property
    def called(self) -> str:
        """The file has the English of the title that stands in for none."""
        return UNTITLED_TOURNAMENT if self.title == UNTITLED_TOURNAMENT else self.title


@dataclass
class Record(_File):
    """`on_show` is what the projector has in place of its slides: "games", or the id of a set, game or tournament."""

    code: str = field(default_factory=new_code)
    title: str = ""
    is_open: bool = True
    allows_own_work: bool = False
    on_show: str = ""
    terms: Terms = field(default_factory=Terms)
    rounds: list[Round] = field(default_factory=list)
    tournaments: list[Tournament] = field(default_factory=list)


@dataclass
class KeptAnswer:
    round: _Id
    text: str


@dataclass
class OpenPuzzle:
    """The puzzle of a set that a pupil has open, and `since` when they have made no turn at it."""

    round: _Id
    number: int
    since: float


@dataclass
class Score:
    """How so many `turns` at a set went, so that a term need not be marked again at each start.

    Each of the `results` is "first" time, "later", "wrong", "begun" or, for a puzzle that was not tried, empty.
    """

    round: _Id
    turns: int
    results: list[str]


@dataclass(eq=False)
class Seat(_File):
    """One pupil. Only their nickname, `name`, goes to a device: never the `listed` name, nor the `aliases` from home.

    `key` is the SHA-256 of the secret that their browser got when it `signed_in`. `at` is their own work's page.
    """

    id: _Id
    name: Annotated[str, Via(str, lambda name: Pupil.stored(name).name)]
    key: str = ""
    signed_in: float = 0
    listed: str = ""
    aliases: list[str] = field(default_factory=list)
    card: str = ""
    is_removed: bool = False
    at: str = ""
    answers: list[KeptAnswer] = field(default_factory=list)
    places: list[OpenPuzzle] = field(default_factory=list)
    scores: list[Score] = field(default_factory=list)
    handed_in: list[_Id] = field(default_factory=list)  # the homework for which they have brought a file

    has_namesake = False

    @property
    def own_name(self) -> str:
        """For the teacher's own computer, as are `called` and `in_full`."""
        return self.listed or self.name

    @property
    def called(self) -> str:
        return self.in_full if self.has_namesake else self.own_name

    @property
    def in_full(self) -> str:
        return f"{self.listed} ({self.name})" if self.listed and self.listed != self.name else self.name

    def answer_to(self, round: Round) -> str:
        return next((answer.text for answer in self.answers if answer.round == round.id), "")

    def place_in(self, round: Round) -> OpenPuzzle | None:
        return next((place for place in self.places if place.round == round.id), None)


@dataclass
class Mistake:
    """One that the review found. `puzzle` is the position and the goal that was missed, as homework's text."""

    player: Annotated[int, range(1, 3)]
    idea: str
    points: float
    is_proven: bool
    puzzle: str


@dataclass(eq=False)
class ClassGame(_File):
    """`seconds` are on each player's clock, if any. One player `asks_back` a turn, or the teacher has `decided`.

    A tournament's game has its id, and the `stage`, or round, that it is in. It is `begun` again when it is resumed.
    """

    players: list[str]
    text: str
    id: _Id = field(default_factory=new_name)
    begun: float = field(default_factory=timestamp)
    level: Annotated[int, range(1, 7)] = 2
    seconds: list[float] = field(default_factory=list)
    asks_back: Annotated[int, range(3)] = 0
    decided: Annotated[int, range(DRAW + 1)] = 0
    is_adjourned: bool = False
    tournament: str = ""
    stage: int = 0
    is_reviewed: bool = False
    mistakes: list[Mistake] = field(default_factory=list)

    @cached_property
    def game(self) -> Game:
        return read_game(File(tr("its game"), self.text))

    def go_on_as(self, game: Game) -> None:
        self.game, self.text, self.asks_back = game, game_to_text(game), 0

    @property
    def result(self) -> int:
        """The winner, or `DRAW`; 0 until it is over."""
        return self.game.winner or self.decided

    @property
    def is_on(self) -> bool:
        return not (self.result or self.is_adjourned)

    @property
    def mover(self) -> str:
        return self.players[self.game.position.to_move - 1]

    def side_of(self, seat: Seat) -> int:
        return self.players.index(seat.id) + 1

    def won_by(self, player: int) -> float:
        """Their share of a game that is over."""
        return 0.5 if self.result == DRAW else float(self.result == player)


def stored_record(folder: Path) -> Stored[Record]:
    return Stored(folder / "class.json", partial(_read, Record), _text)


def stored_seat(folder: Path, seat_id: str) -> Stored[Seat]:
    return Stored(folder / f"pupil-{seat_id}.json", partial(_read, Seat), _text)


def stored_game(folder: Path, game_id: str) -> Stored[ClassGame]:
    return Stored(folder / f"game-{game_id}.json", _read_game, _text)


def ids_in(folder: Path, kind: str) -> list[str]:
    """Of each "pupil" or "game"."""
    return [path.stem.removeprefix(f"{kind}-") for path in sorted(folder.glob(f"{kind}-*.json"))]


def stored_tries(folder: Path, round: Round, seat: Seat) -> Stored[HandIn]:
    return stored_hand_in(folder / f"tries-{round.id}-{seat.id}.json", round.homework)


def _read(shape: type[_Table], file: File) -> _Table:
    with opened(file, FileKind.CLASS) as content:
        return read_table(content.json(tr("the class writes it")), shape)


def _read_game(file: File) -> ClassGame:
    found = _read(ClassGame, file)
    if len(found.players) != 2 or len(found.seconds) not in (0, 2) or not found.game:
        raise BloomsError(tr("a game has two players, and two clocks or none"))
    return found


def _text(table: Any) -> str:
    return json.dumps(asdict(table), ensure_ascii=False, indent=1) + "\n"
