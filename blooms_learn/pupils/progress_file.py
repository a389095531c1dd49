"""Progress as text: the file in the data folder, which is also the file that a pupil downloads."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from blooms_learn.errors import BloomsError
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened
from blooms_learn.files.syntax import parse_json
from blooms_learn.files.tables import Table, Via, check_keys, read_each, read_part, read_table, tidy_table
from blooms_learn.pupils.progress import MOST_EVENTS, Event, LessonFinished, Progress, Try
from blooms_learn.pupils.pupil import GUEST, Pupil, PupilField

_ADVICE = 'choose one that "Download progress" made'


def _event(table: Table) -> Event:
    if missing := [key for key in ("id", "time") if key not in table]:  # a new event makes its own
        raise BloomsError(f"{missing[0]!r} is missing")
    check_keys(table, LessonFinished, Try)
    return read_table(table, LessonFinished) if "lesson" in table else read_part(table, Try)


def _events(tables: list[Table]) -> Progress:
    if len(tables) > MOST_EVENTS:
        raise BloomsError(f"the file holds more than the limit of {MOST_EVENTS:,} events")
    return Progress(read_each(tables, _event, "event"))


@dataclass
class _ProgressTable:
    format: int
    events: Annotated[Progress, Via(list[Table], _events)]
    pupil: PupilField = GUEST


def read_progress(file: File) -> tuple[Pupil, Progress]:
    with opened(file, FileKind.PROGRESS) as content:
        table = content.json(_ADVICE)
        if "events" not in table and not {"format", "pupil"} <= table.keys():
            raise BloomsError(f"this is not a progress file; {_ADVICE}")
        found = read_table(table, _ProgressTable)
    return found.pupil, found.events


def progress_text(pupil: Pupil, progress: Progress) -> str:
    """JSON with an event on each line, which lets `salvaged` save what it can."""
    name, events = json.dumps(pupil.name, ensure_ascii=False), ",\n".join(map(_event_line, progress.events))
    return f'{{"format": {FileKind.PROGRESS.newest_format}, "pupil": {name}, "events": [\n{events}\n]}}\n'


def salvaged(data: bytes) -> Progress:
    """The events of a damaged file that can still be read. Events are ASCII, so dropping zero bytes undoes UTF-16."""
    events = []
    for table in re.findall(r"\{[^{}\n]*\}", data.replace(b"\0", b"").decode(errors="replace")):
        with suppress(BloomsError):
            events.append(_event(tidy_table(parse_json(table))))
    return Progress(events)


@lru_cache(maxsize=MOST_EVENTS)  # every save writes all the events again
def _event_line(event: Event) -> str:
    table = {key: value for key, value in vars(event).items() if value}
    return json.dumps(table | {"time": event.time.isoformat().replace("+00:00", "Z")})
