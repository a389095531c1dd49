"""What a pupil has done: a set of events that only grows, so that two records merge by uniting them."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Literal, get_args

from blooms_learn import host
from blooms_learn.errors import BloomsError, one_of
from blooms_learn.files.tables import Unfit, Via
from blooms_learn.puzzles.table import DifficultyField
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES
from blooms_learn.words import quoted

Result = Literal["solved", "helped", "failed"]

MOST_EVENTS = 40_000  # about as many as fit in an upload


def _word(text: str) -> str:
    if word := text.strip().lower():
        return word
    raise Unfit("is empty")


def _time(text: str) -> datetime:
    with suppress(ValueError):
        time = datetime.fromisoformat(text.strip().upper())
        if 2000 <= time.year < 3000:
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    raise BloomsError(f"the time {quoted(text)} cannot be read; write it like 2026-03-31T14:05:00Z")


_Word = Annotated[str, Via(str, _word)]


@dataclass(frozen=True, kw_only=True)
class _Event:
    id: _Word = field(default_factory=lambda: secrets.token_hex(4))
    time: Annotated[datetime, Via(str, _time)] = field(default_factory=host.now)


@dataclass(frozen=True)
class LessonFinished(_Event):
    lesson: _Word  # its notebook's name, such as 01-rules


@dataclass(frozen=True)
class Try(_Event):
    """How one showing of a puzzle went. It keeps the themes and difficulty, which outlast a change of library."""

    puzzle: _Word
    result: Annotated[Result, Via(str, partial(one_of, choices=get_args(Result), what="result"))]
    themes: Annotated[tuple[str, ...], Via(list[str], lambda ids: tuple(each.strip().lower() for each in ids))] = ()
    difficulty: DifficultyField | None = None
    view: Annotated[int, range(len(BOARD_SYMMETRIES))] = 0  # which way up the board was shown
    streak: Annotated[int, range(MOST_EVENTS + 1)] = 0  # how long a streak it made, if it was solved as part of one


Event = LessonFinished | Try


class Progress:
    """One pupil's events, each once, oldest first."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.events = tuple(sorted(dict.fromkeys(events), key=lambda event: (event.time, event.id)))
        self.tries = tuple(event for event in self.events if isinstance(event, Try))
        self.lessons = frozenset(event.lesson for event in self.events if isinstance(event, LessonFinished))

    def with_events(self, events: Iterable[Event]) -> "Progress":
        return Progress((*self.events, *events))

    @property
    def puzzles_solved(self) -> int:
        """How many different puzzles have been solved without help."""
        return len({tried.puzzle for tried in self.tries if tried.result == "solved"})

    @property
    def best_streak(self) -> int:
        return max((tried.streak for tried in self.tries), default=0)
