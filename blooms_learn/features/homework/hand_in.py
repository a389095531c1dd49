"""What a pupil hands in: each turn that they played, in order, and no result."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Annotated

from blooms_learn import host
from blooms_learn.engine.solver.goals import MOST_TURNS
from blooms_learn.errors import BloomsError, Faults, at_place, quoted, whole_number
from blooms_learn.features.homework.assignment import Homework
from blooms_learn.files.disk import File, file_stem
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened
from blooms_learn.files.tables import Table, Via, check_keys, read_each, read_part, read_table
from blooms_learn.pupils.clock import TimeField, time_text
from blooms_learn.pupils.progress import later_than
from blooms_learn.pupils.pupil import Pupil, PupilField
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn

MOST_TURNS_KEPT = 10_000
_MOST_TRIES_IN_FORMAT_1 = 100  # at one puzzle
_UNKNOWN_TIME = datetime(2000, 1, 1, tzinfo=UTC)  # format 1 has no times

TriedLine = tuple[Turn, ...]  # the pupil's turns and the replies to them, by turns, on the board as it was set


def _line(text: str) -> TriedLine:
    if text.count("/") >= 2 * MOST_TURNS:
        raise BloomsError("it has more turns than any puzzle allows")
    return tuple(map(Turn.parse, text.split("/")))


_Word = Annotated[str, Via(str, lambda text: text.strip().lower())]


@dataclass(frozen=True)
class TriedTurn:
    """The last turn of `line`, at the puzzle with this key."""

    id: _Word
    time: TimeField
    puzzle: _Word
    line: Annotated[TriedLine, Via(str, _line)]


@dataclass(frozen=True)
class HandIn:
    """`id` tells namesakes apart, and is empty in format 1."""

    pupil: Pupil
    turns: tuple[TriedTurn, ...] = ()
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    title: str = field(default="", compare=False)  # of the homework, as a file gave it

    def lines_at(self, key: str) -> list[TriedLine]:
        return [tried.line for tried in self.turns if tried.puzzle == key]

    def with_turn(self, key: str, line: TriedLine) -> "HandIn":
        if len(self.turns) >= MOST_TURNS_KEPT:
            raise BloomsError(f"no more than {MOST_TURNS_KEPT:,} turns can be kept for one piece of homework")
        time = later_than((last.time for last in self.turns[-1:]), host.now())
        return replace(self, turns=(*self.turns, TriedTurn(secrets.token_hex(4), time, key, line)))

    def lacks(self, other: "HandIn") -> list[TriedTurn]:
        """Format 1 kept only the furthest point of each try, so there a longer line stands for its beginnings."""
        own = set(self.turns)
        begun = {(it.puzzle, it.line[:end]) for it in own if it.time == _UNKNOWN_TIME for end in range(len(it.line))}
        missing = (tried for tried in other.turns if tried not in own)
        return [tried for tried in missing if tried.time != _UNKNOWN_TIME or (tried.puzzle, tried.line) not in begun]

    def merged(self, other: "HandIn") -> "HandIn":
        turns = sorted((*self.turns, *self.lacks(other)), key=lambda tried: tried.time)
        return replace(self, turns=tuple(turns), id=self.id or other.id)


def hand_in_file(homework: Homework, hand_in: HandIn) -> File:
    name = f"tries-{file_stem(homework.title, 'homework')}-{file_stem(hand_in.pupil.name, 'pupil')}.json"
    return File(name, hand_in_text(homework, hand_in))


def hand_in_text(homework: Homework | None, hand_in: HandIn) -> str:
    about = {"title": (homework or hand_in).title, "pupil": hand_in.pupil.name, "id": hand_in.id}
    heading = json.dumps({"format": FileKind.TRIES.newest_format, "kind": "tries", **about}, ensure_ascii=False)
    tables = (vars(it) | {"time": time_text(it.time), "line": " / ".join(map(str, it.line))} for it in hand_in.turns)
    return heading[:-1] + ', "turns": [\n' + ",\n".join(map(json.dumps, tables)) + "\n]}\n"


@dataclass
class _Version:
    format: int


@dataclass(kw_only=True)
class _Heading(_Version):
    kind: str
    pupil: PupilField
    title: str = ""


@dataclass
class _Format2(_Heading):
    turns: list[Table]
    id: _Word = ""


@dataclass
class _Format1(_Heading):
    homework: _Word
    puzzles: list[Table] = field(default_factory=list)


@dataclass
class _PuzzleTries:
    number: int
    tries: list[str] = field(default_factory=list)


def read_hand_in(file: File, homework: Homework | None) -> HandIn:
    """Each turn at one of `homework`'s puzzles is checked to be legal. The file is only ever read as data."""
    with opened(file, FileKind.TRIES) as content:
        table = content.json("those come from the homework page's download button")
        if str(table.get("kind")).strip().lower() != "tries":
            raise BloomsError('this is not a pupil\'s tries: it does not say "kind": "tries"')
        if read_part(table, _Version).format == 1 and homework:
            return _from_format_1(table, homework)
        check_keys(table, _Format2)
        found = read_part(table, _Format2)
        puzzles = dict(zip(homework.keys, homework.puzzles, strict=True)) if homework else {}
        if len(found.turns) > MOST_TURNS_KEPT:
            raise BloomsError(f"it has {len(found.turns):,} turns, more than the limit of {MOST_TURNS_KEPT:,}")

        def read(each: Table) -> TriedTurn:
            if (tried := read_table(each, TriedTurn)).puzzle in puzzles:
                _checked(puzzles[tried.puzzle], tried.line)
            return tried

        turns = sorted(dict.fromkeys(read_each(found.turns, read, "entry")), key=lambda tried: tried.time)
        is_same_title = not homework or found.title.casefold() == homework.title.casefold()
        if not (any(tried.puzzle in puzzles for tried in turns) or is_same_title):
            raise _for_other_homework(found)
        return HandIn(found.pupil, tuple(turns), found.id, found.title)


def _checked(puzzle: Puzzle, line: Sequence[Turn | str]) -> TriedLine:
    if len(line) > 2 * puzzle.goal.turns:
        raise BloomsError("it has more turns than the puzzle allows")
    return Game(puzzle.position, line).turns


def _for_other_homework(found: _Heading) -> BloomsError:
    return BloomsError(
        f"these tries are for other homework ({quoted(found.title)}), or for another version of this one"
    )


def _from_format_1(table: Table, homework: Homework) -> HandIn:
    """Its tries are on the boards as the pupil saw them, and it knows puzzles by their places."""
    check_keys(table, _Format1)
    found, turns, faults = read_part(table, _Format1), [], Faults()
    if not (given := homework.earlier_version(found.homework)):
        raise _for_other_homework(found)
    if len(found.puzzles) > len(given.puzzles):
        raise BloomsError(f"it lists {len(found.puzzles)} puzzles, but the homework has {len(given.puzzles)}")
    for each in found.puzzles:
        with faults.caught():
            stated = read_table(each, _PuzzleTries)
            number = whole_number(stated.number, "a puzzle's number", 1, len(given.puzzles))
            if (count := len(stated.tries)) > _MOST_TRIES_IN_FORMAT_1:
                raise BloomsError(
                    f"puzzle {number} has {count} tries, more than the limit of {_MOST_TRIES_IN_FORMAT_1}"
                )
            seen, back = given.puzzle_for(found.pupil, number), given.symmetry(found.pupil, number).inverse()
            for place, text in enumerate(stated.tries, start=1):
                with at_place(f"puzzle {number}, try {place}"):
                    line = tuple(back.turn(turn, seen.position.size) for turn in _checked(seen, text.split("/")))
                    turns.append(TriedTurn("", _UNKNOWN_TIME, given.keys[number - 1], line))
    faults.refuse_if_any()
    return HandIn(found.pupil, tuple(dict.fromkeys(turns)), id="")
