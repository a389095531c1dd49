"""What a pupil hands in: each turn that they played, in order, and no result."""

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, NamedTuple

from blooms_learn import host
from blooms_learn.engine.solver.goals import MOST_TURNS
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.homework.assignment import UNTITLED, Homework
from blooms_learn.files.disk import File, file_stem
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.old_formats import tries_in_newest_format
from blooms_learn.files.opening import opened
from blooms_learn.files.store import new_name
from blooms_learn.files.tables import Table, Via, check_keys, read_each, read_part, read_table
from blooms_learn.language import figure, tr, tr_in
from blooms_learn.pupils.clock import TimeField, in_order, time_text
from blooms_learn.pupils.progress import Event, Progress, event_line, read_events
from blooms_learn.pupils.pupil import Pupil, PupilField
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn

MOST_TURNS_KEPT = 10_000

TriedLine = tuple[Turn, ...]  # the pupil's turns and the replies to them, by turns, on the board as it was set


@lru_cache(maxsize=1024)
def _line(text: str) -> TriedLine:
    if text.count("/") >= 2 * MOST_TURNS:
        raise BloomsError(tr("it has more turns than any puzzle allows"))
    return tuple(map(Turn.parse, text.split("/")))


_Word = Annotated[str, Via(str, lambda text: text.strip().lower())]


@dataclass(frozen=True)
class TriedTurn:
    """The last turn of `line`, at the puzzle with this key."""

    id: _Word
    time: TimeField
    puzzle: _Word
    line: Annotated[TriedLine, Via(str, _line)]
    after: _Word = field(default="", compare=False)  # the id of the turn before it


class Given(NamedTuple):
    """The homework that tries were made at, as far as their file tells."""

    title: str = ""
    id: str = ""
    keys: tuple[str, ...] = ()

    def is_named_as(self, homework: Homework) -> bool:
        return self.title.casefold() == homework.title.casefold()

    def is_version_of(self, homework: Homework) -> bool:
        """Puzzles may have been added or taken out. A retest is other homework, and a chance overlap is no proof.

        Under a new id, the title must be the same, and puzzles only added or only taken out. With no id on one side,
        one needs all the other's puzzles, or they need a puzzle and a typed title in common.
        """
        own, theirs = set(self.keys), set(homework.keys)
        if self.id and self.id == homework.id:
            return bool(own & theirs or homework.lessons)
        if self.id and homework.id:
            return self.is_named_as(homework) and (own < theirs or theirs < own)
        if self.is_named_as(homework) and homework.title != UNTITLED:
            return bool(own & theirs) or not own
        return bool(own) and (own <= theirs or theirs <= own)


@dataclass(frozen=True)
class HandIn:
    """`id` tells namesakes apart. `was` is the name under which the work was begun, if it has been corrected.

    `hinted` has the keys of the puzzles at which they took a hint, and `lessons` what they did of those that were set.
    """

    pupil: Pupil
    turns: tuple[TriedTurn, ...] = ()
    id: str = field(default_factory=new_name)
    was: str = ""
    given: Given = field(default=Given(), compare=False)
    hinted: tuple[str, ...] = ()
    lessons: tuple[Event, ...] = ()

    def lines_at(self, key: str) -> list[TriedLine]:
        return [tried.line for tried in self.turns if tried.puzzle == key]

    def with_turn(self, key: str, line: TriedLine) -> "HandIn":
        if len(self.turns) >= MOST_TURNS_KEPT:
            raise BloomsError(
                tr("no more than {most} turns can be kept for one piece of homework", most=figure(MOST_TURNS_KEPT))
            )
        after = self.turns[-1].id if self.turns else ""
        return replace(self, turns=(*self.turns, TriedTurn(new_name(), host.now(), key, line, after)))

    def merged(self, other: "HandIn") -> "HandIn":
        turns = in_order((*self.turns, *other.turns))
        hinted, lessons = tuple(sorted({*self.hinted, *other.hinted})), in_order((*self.lessons, *other.lessons))
        return replace(
            self, turns=turns, id=self.id or other.id, was=self.was or other.was, hinted=hinted, lessons=lessons
        )


def hand_in_file(homework: Homework, hand_in: HandIn) -> File:
    name = f"tries-{file_stem(homework.title, 'homework')}-{file_stem(hand_in.pupil.name, 'pupil')}.json"
    return File(name, hand_in_text(homework, hand_in))


def hand_in_text(homework: Homework | None, hand_in: HandIn) -> str:
    given = homework or hand_in.given
    about = {"format": FileKind.TRIES.newest_format, "kind": "tries", "title": given.title, "pupil": hand_in.pupil.name}
    about |= {
        "id": hand_in.id,
        "was": hand_in.was,
        "homework": given.id,
        "puzzles": given.keys,
        "hinted": hand_in.hinted,
    }
    heading = json.dumps({key: value for key, value in about.items() if value}, ensure_ascii=False)
    tables = (vars(it) | {"time": time_text(it.time), "line": " / ".join(map(str, it.line))} for it in hand_in.turns)
    lessons = ', "lessons": [\n' + ",\n".join(map(event_line, hand_in.lessons)) + "\n]" if hand_in.lessons else ""
    return heading[:-1] + lessons + ', "turns": [\n' + ",\n".join(map(json.dumps, tables)) + "\n]}\n"


@dataclass(kw_only=True)
class _Heading:
    format: int
    kind: str
    pupil: PupilField
    title: str = ""


@dataclass(kw_only=True)
class _Tries(_Heading):
    id: _Word = ""
    was: Annotated[str, Via(str, lambda name: Pupil.stored(name).name)] = ""
    homework: _Word = ""
    puzzles: list[_Word] = field(default_factory=list)
    hinted: list[_Word] = field(default_factory=list)
    lessons: Annotated[Progress, Via(list[Table], read_events)] = field(default_factory=Progress)
    turns: list[Table]


def read_hand_in(file: File, homework: Homework) -> HandIn:
    """Tries that were made at other homework are refused."""
    given = (hand_in := read_tries(file, homework)).given
    tried = {tried.puzzle for tried in hand_in.turns}
    if given.is_version_of(homework) and not (tried and tried.isdisjoint(homework.keys)):
        return hand_in
    is_retest = bool(given.keys) and set(given.keys) == set(homework.keys)
    if is_retest:
        raise BloomsError(
            tr("these tries are from another time that these puzzles were set ({title})", title=quoted(given.title)),
            at=file.name,
        )
    raise BloomsError(tr("these tries are for other homework ({title})", title=quoted(given.title)), at=file.name)


def read_tries(file: File, homework: Homework | None) -> HandIn:
    """Each turn at one of `homework`'s puzzles is checked to be legal. The file is only ever read as data."""
    puzzles = dict(zip(homework.keys, homework.puzzles, strict=True)) if homework else {}
    checked = set[tuple[str, TriedLine]]()

    def read(entry: Table) -> TriedTurn:
        tried = read_table(entry, TriedTurn)
        if (puzzle := puzzles.get(tried.puzzle)) and (tried.puzzle, tried.line) not in checked:
            if len(tried.line) > 2 * puzzle.goal.turns:
                raise BloomsError(tr("it has more turns than the puzzle allows"))
            checked.add((tried.puzzle, Game(puzzle.position, tried.line).turns))
        return tried

    with opened(file, FileKind.TRIES) as content:
        table = content.json(tr("those come from the homework page's download button"))
        if str(table.get("kind")).strip().lower() != "tries":
            raise BloomsError(tr('this is not a pupil\'s tries: it does not say "kind": "tries"'))
        check_keys(table, _Tries)
        found = read_part(tries_in_newest_format(table, homework, read_part(table, _Heading).pupil), _Tries)
        if len(found.turns) > MOST_TURNS_KEPT:
            raise BloomsError(
                tr(
                    "it has {number} turns, more than the limit of {most}",
                    number=figure(len(found.turns)),
                    most=figure(MOST_TURNS_KEPT),
                )
            )
        turns, given = (
            read_each(found.turns, read, tr_in("place in a file", "entry")),
            Given(found.title, found.homework, tuple(found.puzzles)),
        )
        return HandIn(
            found.pupil, in_order(turns), found.id, found.was, given, tuple(found.hinted), found.lessons.events
        )
