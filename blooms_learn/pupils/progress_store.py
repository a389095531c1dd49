"""Keeping one pupil's progress, whatever other tabs, crashes and the disk do."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from blooms_learn.errors import BloomsError
from blooms_learn.files.disk import LARGEST_FILE, File
from blooms_learn.files.store import Stored
from blooms_learn.language import figure, joined, tr, tr_plural
from blooms_learn.pupils.progress import (
    MOST_EVENTS,
    Event,
    LessonFinished,
    Progress,
    progress_text,
    read_progress,
    salvaged,
)
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.pupils.removal import Enrolment

PROGRESS_FOLDER = "progress"


class ProgressStore:
    """No method raises for a fault of the disk: show `notice` instead.

    What cannot be saved is kept in memory, where it can be downloaded, and is saved at the next chance.
    """

    def __init__(self, folder: Path, pupil: Pupil) -> None:
        self.pupil, self.path = pupil, folder / PROGRESS_FOLDER / f"{pupil.key}.json"
        self.enrolment = Enrolment(folder, pupil)
        self._stored = Stored(self.path, self._read, self._write, self._rescue)
        self._progress, self._rescued, self._obstacle = Progress(), 0, ""

    @property
    def notice(self) -> str:
        """What the pupil should know about their file; empty when all is well."""
        if not self._stored.kept_as:
            return self._obstacle
        damage = tr_plural(
            "Your progress file was damaged. It is kept, unchanged, as {file}, "
            "and one result could be recovered from it.",
            "Your progress file was damaged. It is kept, unchanged, as {file}, "
            "and {count} results could be recovered from it.",
            self._rescued,
            file=self._stored.kept_as,
        )
        return joined("\n", (damage, self._obstacle))

    @property
    def is_unsaved(self) -> bool:
        return bool(self._obstacle and self._progress.events)

    def load(self) -> Progress:
        """The progress as it is now, with whatever other tabs have added."""
        return self.add(())

    def add(self, events: Iterable[Event], create: bool = False) -> Progress:
        """With `create`, the file is written even if there is nothing in it yet, so that the pupil is listed."""
        try:
            self.enrolment.check()
        except BloomsError as removal:
            self._progress, self._obstacle = Progress(), str(removal) + "."
            return self._progress
        if new := tuple(events):
            self._progress = self._progress.with_events(new)
        self._obstacle = ""
        try:
            saved = self._stored.load() or Progress()
            if create or len(self._progress.events) > len(saved.events):
                self._stored.update(lambda _saved: self._progress)
        except BloomsError as obstacle:
            self._obstacle = tr(
                "Your progress is not being saved, so download it before you leave. ({why})", why=obstacle
            )
        return self._progress

    def record(self, event: Event) -> None:
        """Add what has just happened."""
        so_far = self.load().events
        self.add([replace(event, after=so_far[-1].id if so_far else "")])

    def finish_lesson(self, lesson: str) -> None:
        if lesson not in self.load().lessons:
            self.record(LessonFinished(lesson))

    def _read(self, file: File) -> Progress:
        """Whatever is read joins what is in memory."""
        pupil, saved, _games = read_progress(file)
        if pupil == self.pupil:
            self.pupil = pupil  # as it was first spelt
        self._progress = self._progress.with_events(saved.events)
        return saved

    def _write(self, progress: Progress) -> str:
        self.enrolment.check()
        text = progress_text(self.pupil, progress)
        if len(progress.events) > MOST_EVENTS or len(text) > LARGEST_FILE:  # it could not be read back
            raise BloomsError(
                tr("this pupil has the most results that can be kept, {most}: start afresh", most=figure(MOST_EVENTS))
            )
        return text

    def _rescue(self, path: Path, _damage: BloomsError) -> Progress:
        events = salvaged(path.read_bytes()).events
        self._progress, self._rescued = self._progress.with_events(events), len(events)
        return self._progress
