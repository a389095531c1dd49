"""What a pupil has done: a set of events that only grows, so that two records merge by uniting them."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

Result = Literal["solved", "helped", "failed"]


@dataclass(frozen=True, kw_only=True)
class _Event:
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    time: datetime = field(default_factory=lambda: datetime.now(UTC))


@dataclass(frozen=True)
class LessonFinished(_Event):
    lesson: str  # its notebook's name, such as 01-rules


@dataclass(frozen=True)
class Try(_Event):
    """How one showing of a puzzle went. It keeps the themes and difficulty, which outlast a change of library."""

    puzzle: str
    result: Result
    themes: tuple[str, ...] = ()
    difficulty: int | None = None
    view: int = 0  # which of the board's twelve symmetries it was shown in
    streak: int = 0  # how long a streak it made, if it was solved as part of one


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
