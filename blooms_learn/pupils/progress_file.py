"""Progress as text: the file in the data folder, which is also the file that a pupil downloads."""

import json
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import get_args

from blooms_learn.errors import BloomsError, quoted, whole_number
from blooms_learn.files.fields import Faults, Fields, nearest, parse_json
from blooms_learn.files.kinds import FileKind, check_kind
from blooms_learn.files.text import decode
from blooms_learn.pupils.progress import Event, LessonFinished, Progress, Result, Try
from blooms_learn.puzzles.difficulty import EASIEST, HARDEST
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES

FORMAT = 1
GUEST = "Guest"
LONGEST_NAME = 40
MOST_EVENTS = 40_000  # about as many as fit in an upload

_MOST_FAULTS = 20
_LESSON_KEYS = ("id", "time", "lesson")
_TRY_KEYS = ("id", "time", "puzzle", "result", "themes", "difficulty", "view", "streak")
_CURLY_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e", '"'))
_YEARS = range(2000, 3000)


def pupil_name(typed: str) -> str:
    """The name with plain spaces, and without the invisible characters that would make two names look alike."""
    joiners = "\u200c\u200d"  # part of the spelling in some scripts
    visible = "".join(letter for letter in typed if letter.isprintable() or letter.isspace() or letter in joiners)
    name = unicodedata.normalize("NFC", " ".join(visible.split()))
    if not name.strip(joiners) or len(name) > LONGEST_NAME:
        raise BloomsError(f"a name needs 1 to {LONGEST_NAME} letters")
    return name


def progress_text(pupil: str, progress: Progress) -> str:
    """JSON with an event on each line, which lets `salvaged` save what it can."""
    events = ",\n".join(map(_event_line, progress.events))
    return f'{{"format": {FORMAT}, "pupil": {json.dumps(pupil, ensure_ascii=False)}, "events": [\n{events}\n]}}\n'


def read_progress(data: bytes, name: str) -> tuple[str, Progress]:
    """The pupil's name and progress in the file called `name`. One refusal lists its faults."""
    fields = _progress_table(decode(data, name), name)
    faults, pupil, events = Faults(), GUEST, []
    with faults.caught(name):
        fields.allow_only(("format", "pupil", "events"))
    with faults.caught(name):
        pupil = pupil_name(fields.optional("pupil", str, GUEST))
    with faults.caught(name):
        tables = fields.several("events", dict) or fields.required("events", list)
        if len(tables) > MOST_EVENTS:
            raise BloomsError(f"the file holds more than the limit of {MOST_EVENTS:,} events")
        for number, table in enumerate(tables, 1):
            with faults.caught(f"{name}, event {number}"):
                events.append(_event(table))
            if len(faults.messages) >= _MOST_FAULTS:
                raise BloomsError("the rest of the file was not checked")
    faults.refuse_if_any()
    return pupil, Progress(events)


def salvaged(data: bytes) -> Progress:
    """The events of a damaged file that can still be read. Events are ASCII, so dropping zero bytes undoes UTF-16."""
    events = []
    for table in re.findall(r"\{[^{}\n]*\}", data.replace(b"\0", b"").decode(errors="replace")):
        with suppress(BloomsError):
            events.append(_event(parse_json(table, "")))
    return Progress(events)


def _progress_table(text: str, name: str) -> Fields:
    check_kind(text, name, FileKind.PROGRESS)
    wrong_file = BloomsError(f'{name}: this is not a progress file; choose one that "Download progress" made')
    if text.strip() and not text.lstrip().startswith("{"):
        raise wrong_file
    typed_curly = text.lstrip("{ \t\n").startswith(("\u201c", "\u201d", "\u201e"))
    table = parse_json(text.translate(_CURLY_QUOTES) if typed_curly else text, name)
    faults = Faults()
    with faults.caught(name):
        fields = Fields(table)
        is_newer = fields.optional("format", int, FORMAT) > FORMAT  # its keys may be any at all
        if is_newer or "events" in fields or ("format" in fields and "pupil" in fields):
            fields.check_format(FORMAT)
            return fields
    faults.refuse_if_any()
    raise wrong_file


def _event(table: object) -> Event:
    fields = Fields(table)
    fields.allow_only(_LESSON_KEYS if "lesson" in fields else (*_TRY_KEYS, "lesson"))
    identity, time = _word(fields, "id"), _time(fields.required("time", str))
    if "lesson" in fields:
        return LessonFinished(_word(fields, "lesson"), id=identity, time=time)
    difficulty = None
    if "difficulty" in fields:
        difficulty = whole_number(fields.required("difficulty", int), "'difficulty'", EASIEST, HARDEST)
    return Try(
        _word(fields, "puzzle"),
        _result(_word(fields, "result")),
        tuple(theme.strip().lower() for theme in fields.several("themes", str)),
        difficulty,
        whole_number(fields.optional("view", int, 0), "'view'", 0, len(BOARD_SYMMETRIES) - 1),
        whole_number(fields.optional("streak", int, 0), "'streak'", 0, MOST_EVENTS),
        id=identity,
        time=time,
    )


def _word(fields: Fields, key: str) -> str:
    if word := fields.required(key, str).strip().lower():
        return word
    raise BloomsError(f"{key!r} is empty")


def _result(word: str) -> Result:
    results: tuple[Result, ...] = get_args(Result)
    if word not in results:
        raise BloomsError(f"unknown result {quoted(word)}; {nearest(word, results)}")
    return results[results.index(word)]


def _time(text: str) -> datetime:
    with suppress(ValueError):
        time = datetime.fromisoformat(text.strip().upper())
        if time.year in _YEARS:
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    raise BloomsError(f"the time {quoted(text)} cannot be read; write it like 2026-03-31T14:05:00Z")


@lru_cache(maxsize=MOST_EVENTS)  # every save writes all the events again
def _event_line(event: Event) -> str:
    keys = _LESSON_KEYS if isinstance(event, LessonFinished) else _TRY_KEYS
    table = {key: value for key in keys if (value := getattr(event, key))}
    return json.dumps(table | {"time": event.time.isoformat().replace("+00:00", "Z")})
