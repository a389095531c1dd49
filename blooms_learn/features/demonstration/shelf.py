"""Where demonstrations are kept as the teacher works: a file for each.

Each has a spare copy to mend it from, and an empty marker file while the teacher has a download of it as it stands.
Removing one only renames its file, and leaves those two for its return.
"""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from blooms_learn import host
from blooms_learn.course import course
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.demonstration.document import LONGEST_TITLE, Demonstration, free_title
from blooms_learn.features.demonstration.file import demonstration_text, read_demonstration
from blooms_learn.features.demonstration.our_words import COPY, UNTITLED, our_title
from blooms_learn.features.demonstration.our_words import READY as READY
from blooms_learn.features.demonstration.sources import lesson_demonstration
from blooms_learn.files.disk import LARGEST_FILE, file_at, own_file, own_text, write_whole
from blooms_learn.files.old_formats import restore_removed_files
from blooms_learn.files.opening import text_of
from blooms_learn.files.store import Stored, new_name, put_first, stored_files
from blooms_learn.files.syntax import parse_toml
from blooms_learn.files.tables import tidy_table
from blooms_learn.language import day, tr, translated
from blooms_learn.rules.words import numbered_until_free

_FOLDER = "demonstrations"
_LONGEST_HEADING = 10_000  # bytes


class Shelf:
    """One page's use of the folder. `name` is that of what it has open, and is empty until that is first saved."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / _FOLDER
        restore_removed_files(self._folder)
        self.start_afresh()

    def start_afresh(self, name: str = "") -> None:
        """The next save makes a new file. `name` is that of a ready demonstration."""
        self.name = name
        self.notice = ""  # what the teacher should be told of the latest opening or saving
        self._stored = _stored(self._folder, new_name())

    def listings(self) -> dict[str, str]:
        """Words for each name: the teacher's own, the latest first, and then the ready ones."""
        return _listed(_own_files(self._folder)) | {
            name: tr("{title} (ready-made)", title=_title(file)) for name, file in READY.items()
        }

    def removed(self) -> dict[str, str]:
        """Words for each that can be brought back, the latest first."""
        return _listed(_removed_files(self._folder))

    def copy_title(self, title: str) -> str:
        title = (title.strip() or UNTITLED)[: LONGEST_TITLE - len(COPY)] + COPY
        return our_title(free_title(title, map(_title, _own_files(self._folder))))

    def latest(self) -> str | None:
        return next((file.stem for file in _own_files(self._folder)), None)

    def open(self, name: str) -> Demonstration:
        """A ready demonstration is never replaced: a change to it is saved under a new name."""
        if name in (file.stem for file in _removed_files(self._folder)):
            raise BloomsError(tr("that demonstration was removed: bring it back under Open, Removed"))
        is_own = name in (file.stem for file in _own_files(self._folder))
        stored = _stored(self._folder, name if is_own else new_name())
        ready = read_demonstration(own_file(READY[name])) if name in READY else lesson_demonstration(name)
        if not (demonstration := ready or stored.load()):
            raise BloomsError(tr("there is no demonstration called {name} here", name=quoted(name)))
        damage = tr(
            "The saved file was damaged, so this is its spare copy. The damaged one is kept as {file}.",
            file=stored.kept_as,
        )
        self.name, self._stored, self.notice = name, stored, damage if stored.kept_as else ""
        return demonstration

    def save(self, demonstration: Demonstration) -> None:
        if self._stored.replace(demonstration):
            self.notice = tr("This was changed elsewhere too, so yours is now a separate copy. Open lists both.")
        path, self.name = self._stored.path, self._stored.path.stem
        with suppress(OSError):
            path.with_suffix(".downloaded").unlink()
        with host.writing_in(path.parent):
            write_whole(path.with_suffix(".spare"), file_at(path).content)
        put_first(self._folder, self.name)

    def find(self, demonstration: Demonstration) -> str | None:
        """The name under which this very demonstration is kept already."""
        content = demonstration_text(demonstration).encode()
        for file in _own_files(self._folder):
            with suppress(BloomsError):
                if file_at(file).content == content:
                    return file.stem
        return next((name for name, file in READY.items() if read_demonstration(own_file(file)) == demonstration), None)

    def remove(self, name: str) -> None:
        path = _stored(self._folder, name).path
        with host.writing_in(path.parent), suppress(FileNotFoundError):  # another tab was first
            path.replace(path.with_suffix(".removed")).touch()
        put_first(self._folder, name)

    def bring_back(self, name: str) -> None:
        path = _stored(self._folder, name).path
        with host.writing_in(path.parent):
            for file in (file for file in _removed_files(self._folder) if file.stem == name):
                file.replace(path)

    def discard(self, saved: Demonstration) -> None:
        """Leave no trace of the open file, unless another tab has changed it since this one `saved` it."""
        with suppress(BloomsError, OSError):
            if self._stored.load() == saved:
                for suffix in (".spare", ".downloaded"):
                    self._stored.path.with_suffix(suffix).unlink(missing_ok=True)
                self._stored.remove()

    def note_download(self) -> None:
        if self.name == self._stored.path.stem:
            with suppress(OSError):
                self._stored.path.with_suffix(".downloaded").touch()

    def not_downloaded(self) -> list[str]:
        return [file.stem for file in _own_files(self._folder) if not file.with_suffix(".downloaded").exists()]


def is_ready(name: str) -> bool:
    """Each lesson of the course is a ready demonstration too."""
    return name in READY or any(lesson.name == name for lesson in course())


def _stored(folder: Path, name: str) -> Stored[Demonstration]:
    return Stored(folder / f"{name}.toml", read_demonstration, _text_to_keep, _spare_copy)


def _text_to_keep(demonstration: Demonstration) -> str:
    """A file that could not be opened again must not replace one that can."""
    text = demonstration_text(demonstration)
    if len(text.encode()) > LARGEST_FILE:
        raise BloomsError(
            tr("A demonstration can hold {size} MB: shorten its comments.", size=LARGEST_FILE // 1_000_000)
        )
    return text


def _spare_copy(path: Path, damage: BloomsError) -> Demonstration:
    """With no sound spare copy the file is left as it is, for the teacher to mend."""
    try:
        return read_demonstration(own_file(path.with_suffix(".spare")))
    except BloomsError:
        raise damage from None


def _own_files(folder: Path, suffix: str = ".toml") -> dict[Path, datetime]:
    files = stored_files(folder, suffix)
    return {file: changed for file, changed in files.items() if re.fullmatch("[0-9a-f]{8}", file.stem)}


def _removed_files(folder: Path) -> dict[Path, datetime]:
    files = _own_files(folder, ".removed")
    return {file: time for file, time in files.items() if not file.with_suffix(".toml").exists()}


def _listed(files: dict[Path, datetime]) -> dict[str, str]:
    words: dict[str, str] = {}
    for file, changed in files.items():
        when = changed.astimezone()
        label = f"{translated(_title(file))} ({translated(day(when, 'MMMd'))}, {when:%H:%M})"
        words[file.stem] = numbered_until_free(label, words.values(), "{} {}")
    return words


def _title(file: Path) -> str:
    with suppress(BloomsError, OSError), file.open("rb") as stream:
        start = b"".join(stream.readlines(_LONGEST_HEADING))
        heading = text_of(own_text(start.partition(b"\n[[")[0])).partition("\n[[")[0]
        return our_title(str(tidy_table(parse_toml(heading)).get("title", "")).strip()) or UNTITLED
    return UNTITLED
