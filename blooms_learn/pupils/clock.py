"""Times and order, when any device's clock may be wrong. A time is only what a clock said, and is never changed."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import MAXYEAR, MINYEAR, UTC, datetime
from heapq import heappop, heappush
from typing import Annotated, Protocol, TypeVar

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.files.tables import Via
from blooms_learn.language import tr


class Happening(Protocol):
    """`after` is the id of the latest one that was known when this happened, or is empty."""

    @property
    def id(self) -> str: ...
    @property
    def time(self) -> datetime: ...
    @property
    def after(self) -> str: ...


_Happening = TypeVar("_Happening", bound=Happening)


def in_order(happenings: Iterable[_Happening]) -> tuple[_Happening, ...]:
    """Each once, and after the one that it names. Clocks decide only between two that knew nothing of each other."""
    by_time = sorted(dict.fromkeys(happenings), key=lambda each: (each.time, each.id))
    ids, waiting = {each.id for each in by_time}, defaultdict(list)
    for place, each in enumerate(by_time):
        waiting[each.after if each.after in ids else None].append(place)
    ready, places = waiting.pop(None, []), []
    while ready:
        places.append(heappop(ready))
        for place in waiting.pop(by_time[places[-1]].id, ()):
            heappush(ready, place)
    in_a_circle = sorted(place for rest in waiting.values() for place in rest)  # only in an edited file
    return tuple(by_time[place] for place in places + in_a_circle)


def time_text(time: datetime) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _time(text: str) -> datetime:
    with suppress(ValueError):
        time = datetime.fromisoformat(text.strip().upper())
        if MINYEAR < time.year < MAXYEAR:  # so that it can be put in any zone
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    raise BloomsError(tr("the time {time} cannot be read; write it like 2026-03-31T14:05:00Z", time=quoted(text)))


TimeField = Annotated[datetime, Via(str, _time)]
