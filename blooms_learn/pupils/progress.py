"""What a pupil has done: a set of events that only grows, so that two records merge by uniting them; and its file."""

import json
import re
import secrets
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Annotated, Literal, get_args

from blooms_learn import host
from blooms_learn.errors import BloomsError, one_of
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened
from blooms_learn.files.syntax import parse_json
from blooms_learn.files.tables import Table, Unfit, Via, check_keys, read_each, read_part, read_table, tidy_table
from blooms_learn.language import figure, tr, tr_in
from blooms_learn.pupils.clock import TimeField, in_order, time_text
from blooms_learn.pupils.pupil import GUEST, Pupil, PupilField
from blooms_learn.puzzles.ratings import PUZZLE_SKILLS, Skill
from blooms_learn.puzzles.table import DifficultyField
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES
from blooms_learn.rules.turn import Turn

Result = Literal["solved", "helped", "failed"]

MOST_EVENTS = 40_000  # about as many as fit in an upload
PLACING_PROBLEMS = 12
_ADVICE = tr('choose one that "Download progress" made')


def _word(text: str) -> str:
    if word := text.strip().lower():
        return word
    raise Unfit(tr("{what} is empty"))


_Word = Annotated[str, Via(str, _word)]
_Count = Annotated[int, range(MOST_EVENTS + 1)]
ViewField = Annotated[int, range(len(BOARD_SYMMETRIES))]  # which way up a board was shown


@dataclass(frozen=True, kw_only=True)
class Event:
    id: _Word = field(default_factory=lambda: secrets.token_hex(4))
    time: TimeField = field(default_factory=host.now)
    after: Annotated[str, Via(str, lambda text: text.strip().lower())] = ""  # the id of the event before it


@dataclass(frozen=True)
class LessonFinished(Event):
    lesson: _Word  # its notebook's name, such as 01-rules


@dataclass(frozen=True)
class Try(Event):
    """How one showing of a puzzle went. Its themes, difficulty and skill outlast a change of library."""

    puzzle: _Word
    result: Annotated[Result, Via(str, partial(one_of, choices=get_args(Result), what=tr_in("kind of word", "result")))]
    themes: Annotated[tuple[str, ...], Via(list[str], lambda ids: tuple(each.strip().lower() for each in ids))] = ()
    difficulty: DifficultyField | None = None
    view: ViewField = 0
    streak: _Count = 0  # how long a streak it made, if it was solved as part of one
    skill: (
        Annotated[Skill, Via(str, lambda name: Skill(one_of(name, PUZZLE_SKILLS, tr_in("kind of word", "skill"))))]
        | None
    ) = None
    placing: bool = False  # whether it was one of the problems that find a newcomer's level


@dataclass(frozen=True)
class StepDone(Event):
    lesson: _Word
    step: _Word
    of: _Count = 0  # how many steps the lesson then had; unknown until its last cell has run


@dataclass(frozen=True)
class StepTried(Event):
    """All that the pupil has done at a step since it was last started, and the stones `placed` but not confirmed."""

    lesson: _Word
    step: _Word
    trail: Annotated[tuple[str, ...], Via(list[str], tuple)] = ()
    placed: str = ""


@dataclass(frozen=True)
class Hinted(Event):
    """Kept at once, since the page may be gone before there is a result."""

    puzzle: _Word


@dataclass(frozen=True)
class StreakPuzzle(Event):
    """A streak of length `streak` came to this puzzle."""

    puzzle: _Word
    view: ViewField = 0
    streak: _Count = 0
    skipped: bool = False  # whether its one skip had been used


@dataclass(frozen=True)
class HalfWay(Event):
    """The pupil's right turns at a puzzle that is not over. With none, they have started again or finished."""

    puzzle: _Word
    view: ViewField = 0
    turns: Annotated[tuple[Turn, ...], Via(list[str], lambda turns: tuple(map(Turn.parse, turns)))] = ()


@dataclass(frozen=True)
class GameReviewed(Event):
    """The `ideas` that the pupil missed in a game of this `length`, and the `points` that each lost.

    Older reviews have `costs` instead, in hundredths of the chance of winning.
    """

    game: _Word
    length: _Count = 0
    ideas: Annotated[tuple[str, ...], Via(list[_Word], tuple)] = ()
    costs: Annotated[tuple[int, ...], Via(list[Annotated[int, range(101)]], tuple)] = ()
    points: Annotated[tuple[int, ...], Via(list[_Count], tuple)] = ()


_KINDS: dict[str, type[Event]] = {
    "step": StepDone,
    "tried": StepTried,
    "hint": Hinted,
    "streak": StreakPuzzle,
    "turns": HalfWay,
    "review": GameReviewed,
}
_KIND_NAMES = {kind: name for name, kind in _KINDS.items()}


class Progress:
    """One pupil's events, each once, oldest first."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.events = in_order(events)
        self.tries = tuple(event for event in self.events if isinstance(event, Try))
        self.lessons = frozenset(event.lesson for event in self.events if isinstance(event, LessonFinished))

    @property
    def placing_left(self) -> int:
        """How many of the problems that find their level are still to do."""
        return max(0, PLACING_PROBLEMS - sum(tried.placing for tried in self.tries))

    @property
    def is_being_placed(self) -> bool:
        return 0 < self.placing_left < PLACING_PROBLEMS

    def with_events(self, events: Iterable[Event]) -> "Progress":
        return Progress((*self.events, *events))

    def before(self, event: Event) -> "Progress":
        return Progress(self.events[: self.events.index(event)])

    def since(self, event: Event | None) -> tuple[Event, ...]:
        return self.events[self.events.index(event) + 1 :] if event else self.events

    def steps_done(self, lesson: str) -> set[str]:
        return {event.step for event in self.events if isinstance(event, StepDone) and event.lesson == lesson}

    def in_lessons(self, lessons: Collection[str]) -> tuple[Event, ...]:
        """The events that say how far these lessons have been done."""
        return tuple(it for it in self.events if isinstance(it, StepDone | LessonFinished) and it.lesson in lessons)

    def how_far_in(self, lesson: str) -> str:
        """ "done", "3 of 9 steps", "begun" or "not begun"."""
        if lesson in self.lessons or lesson not in self.lessons_begun:
            return tr_in("lesson", "done") if lesson in self.lessons else tr_in("lesson", "not begun")
        done, steps = self.lessons_begun[lesson]
        return tr("{done} of {steps} steps", done=done, steps=steps) if done < steps else tr_in("lesson", "begun")

    @property
    def lessons_begun(self) -> dict[str, tuple[int, int]]:
        """The steps done, and in all if that is known, of each unfinished lesson. The latest worked on comes first."""
        totals: dict[str, int] = {}
        for event in reversed(self.events):
            if isinstance(event, StepDone | StepTried) and event.lesson not in self.lessons:
                totals[event.lesson] = totals.get(event.lesson) or (event.of if isinstance(event, StepDone) else 0)
        return {lesson: (len(self.steps_done(lesson)), total) for lesson, total in totals.items()}

    @property
    def puzzles_solved(self) -> int:
        """How many different puzzles have been solved without help."""
        return len({tried.puzzle for tried in self.tries if tried.result == "solved"})

    @property
    def results(self) -> int:
        return sum(isinstance(event, LessonFinished | Try | StepDone) for event in self.events)

    @property
    def best_streak(self) -> int:
        return max((tried.streak for tried in self.tries), default=0)


def _event(table: Table) -> Event:
    if missing := [key for key in ("id", "time") if key not in table]:  # a new event makes its own
        raise BloomsError(tr("{what} is missing", what=repr(missing[0])))
    if "kind" in table:
        kind = _KINDS[one_of(str(table["kind"]), _KINDS, tr_in("kind of word", "kind"))]
        return read_table({key: value for key, value in table.items() if key != "kind"}, kind)
    check_keys(table, LessonFinished, Try)
    return read_table(table, LessonFinished) if "lesson" in table else read_part(table, Try)


def read_events(tables: list[Table]) -> Progress:
    if len(tables) > MOST_EVENTS:
        raise BloomsError(tr("the file holds more than the limit of {most} events", most=figure(MOST_EVENTS)))
    return Progress(read_each(tables, _event, tr_in("place in a file", "event")))


@dataclass
class _ProgressTable:
    format: int
    events: Annotated[Progress, Via(list[Table], read_events)]
    pupil: PupilField = GUEST
    games: list[Table] = field(default_factory=list)


def read_progress(file: File) -> tuple[Pupil, Progress, list[Table]]:
    """The last part is the games, which only a download has."""
    with opened(file, FileKind.PROGRESS) as content:
        table = content.json(_ADVICE)
        if "events" not in table and not {"format", "pupil"} <= table.keys():
            raise BloomsError(tr("this is not a progress file; {advice}", advice=_ADVICE))
        found = read_table(table, _ProgressTable)
    return found.pupil, found.events, found.games


def progress_text(pupil: Pupil, progress: Progress, games: Sequence[Table] = ()) -> str:
    """JSON with an event on each line, which lets `salvaged` save what it can."""
    name, events = json.dumps(pupil.name, ensure_ascii=False), ",\n".join(map(event_line, progress.events))
    more = ', "games": [\n' + ",\n".join(map(json.dumps, games)) + "\n]" if games else ""
    return f'{{"format": {FileKind.PROGRESS.newest_format}, "pupil": {name}, "events": [\n{events}\n]{more}}}\n'


def salvaged(data: bytes) -> Progress:
    """The events of a damaged file that can still be read. Events are ASCII, so dropping zero bytes undoes UTF-16."""
    events = []
    for table in re.findall(r"\{[^{}\n]*\}", data.replace(b"\0", b"").decode(errors="replace")):
        with suppress(BloomsError):
            events.append(_event(tidy_table(parse_json(table))))
    return Progress(events)


@lru_cache(maxsize=MOST_EVENTS)  # every save writes all the events again
def event_line(event: Event) -> str:
    table = {"id": event.id, "time": None, "after": None, "kind": _KIND_NAMES.get(type(event))} | vars(event)
    return json.dumps(
        {key: value for key, value in table.items() if value} | {"time": time_text(event.time)}, default=str
    )
