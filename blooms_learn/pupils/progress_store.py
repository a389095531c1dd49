"""Keeping one pupil's progress in the data folder, whatever other tabs, crashes and the disk do."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from blooms_learn.errors import BloomsError
from blooms_learn.files.fields import NewerFormat
from blooms_learn.files.lock import locked
from blooms_learn.files.store import data_folder, set_aside, write_whole
from blooms_learn.files.text import LARGEST_FILE, read_bytes
from blooms_learn.pupils.progress import Event, LessonFinished, Progress
from blooms_learn.pupils.progress_file import MOST_EVENTS, progress_text, read_progress, salvaged
from blooms_learn.words import counted


def progress_folder() -> Path:
    return data_folder() / "progress"


def progress_path(pupil: str) -> Path:
    """A digest names the file, so that any name is safe on any file system, and its letter case does not matter."""
    return progress_folder() / f"{hashlib.sha256(pupil.casefold().encode()).hexdigest()[:16]}.json"


class ProgressStore:
    """The progress of the pupil called `pupil`. No method raises for a fault of the disk: show `notice` instead.

    What cannot be saved is kept in memory, where it can be downloaded, and is saved at the next chance.
    """

    def __init__(self, pupil: str) -> None:
        self.pupil = pupil
        self.path = progress_path(pupil)
        self._progress = Progress()
        self._content: bytes | None = None  # the file as it was last read or written
        self._events_saved = 0
        self._damage = self._obstacle = ""

    @property
    def notice(self) -> str:
        """What the pupil should know about their file; empty when all is well."""
        return "\n".join(filter(None, (self._damage, self._obstacle)))

    def load(self) -> Progress:
        """The progress as it is now, with whatever other tabs have added."""
        return self.add(())

    def add(self, events: Iterable[Event]) -> Progress:
        if new := tuple(events):
            self._progress = self._progress.with_events(new)
        self._obstacle = ""
        try:
            if not self._read() or len(self._progress.events) > self._events_saved:
                self._save()
        except BloomsError as obstacle:
            self._warn(obstacle)
        return self._progress

    def create(self) -> None:
        """Write the file even if there is nothing in it yet, so that the pupil is listed."""
        try:
            self._save()
        except BloomsError as obstacle:
            self._warn(obstacle)

    def finish_lesson(self, lesson: str) -> None:
        if lesson not in self.load().lessons:
            self.add([LessonFinished(lesson)])

    def _warn(self, obstacle: BloomsError) -> None:
        self._obstacle = f"Your progress is not being saved, so download it before you leave. ({obstacle})"

    def _read(self) -> bool:
        """Take in the file's events. False if it is damaged."""
        content = self._on_disk()
        if content != self._content:
            try:
                pupil, saved = (self.pupil, Progress()) if content is None else read_progress(content, str(self.path))
            except NewerFormat:
                raise
            except BloomsError:
                return False
            if pupil.casefold() == self.pupil.casefold():
                self.pupil = pupil  # as it was first spelt
            self._progress = self._progress.with_events(saved.events)
            self._content, self._events_saved = content, len(saved.events)
        return True

    def _on_disk(self) -> bytes | None:
        try:
            return read_bytes(self.path) if self.path.exists() else None
        except OSError as error:
            raise BloomsError(f"{self.path}: the file cannot be read ({error.strerror})") from None

    def _save(self) -> None:
        with locked(self.path.with_suffix(".lock")):
            if not self._read():
                self._recover()
            content = progress_text(self.pupil, self._progress).encode()
            if len(self._progress.events) > MOST_EVENTS or len(content) > LARGEST_FILE:  # it could not be read back
                raise BloomsError(f"this pupil has the most results that can be kept, {MOST_EVENTS:,}: start afresh")
            write_whole(self.path, content)
            self._content, self._events_saved = content, len(self._progress.events)

    def _recover(self) -> None:
        rescued = salvaged(read_bytes(self.path))
        self._progress = self._progress.with_events(rescued.events)
        kept_as = set_aside(self.path)
        self._damage = (
            f"Your progress file was damaged. It is kept, unchanged, as {kept_as}, "
            f"and {counted(len(rescued.events), 'result')} could be recovered from it."
        )
