"""The one store for what pages keep: files in the data folder, safe from other tabs, crashes and damage."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

from blooms_learn import host
from blooms_learn.errors import BloomsError, at_place
from blooms_learn.files.disk import File, file_at, own_text, remove_drafts, write_whole
from blooms_learn.files.kinds import NewerFormat
from blooms_learn.language import tr

_ORDER = "order"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)  # Windows cannot convert a time near it
_Value = TypeVar("_Value")


class _Damaged(BloomsError):
    pass


@dataclass
class Stored(Generic[_Value]):
    """One file, as one page last saw it. A fault of the disk, or a newer format, is refused and changes nothing.

    A damaged file is copied to `kept_as`, and replaced by whatever `rescue` can make of it.
    """

    path: Path
    read: Callable[[File], _Value]
    write: Callable[[_Value], str]
    rescue: Callable[[Path, BloomsError], _Value | None] = lambda _path, _damage: None
    kept_as: Path | None = None
    _content: bytes | str | None = None
    _value: _Value | None = None

    def load(self) -> _Value | None:
        """None if there is no such file."""
        with suppress(_Damaged):
            return self._current()
        return self.update(lambda value: value)

    def update(self, change: Callable[[_Value | None], _Value | None]) -> _Value | None:
        """For what several tabs add to: none can write between this one's reading and its writing. None removes."""
        with host.writing_in(self.path.parent):
            try:
                value = self._current()
            except _Damaged as damage:
                value = self.rescue(self.path, damage)
                self.kept_as = _copied_aside(self.path)
            self._put(change(value))
        return self._value

    def replace(self, value: _Value) -> bool:
        """For what cannot be merged: if another tab has changed the file, this one takes a new one, and says so."""
        with host.writing_in(self.path.parent):
            on_disk = self._on_disk()
            is_apart = on_disk != self._content and on_disk != self.write(value).encode()
            if is_apart:
                self.path, self._content = self.path.with_stem(new_name()), None
            self._put(value)
        return is_apart

    def overwrite(self, value: _Value | None) -> None:
        """For a file that only one process ever writes. None removes."""
        with host.writing_in(self.path.parent):
            self._put(value)

    def remove(self) -> None:
        with host.writing_in(self.path.parent):
            self._put(None)

    def _on_disk(self) -> bytes | str | None:
        try:
            return file_at(self.path).content if self.path.exists() else None
        except OSError as error:
            raise BloomsError(tr("the file cannot be read ({cause})", cause=error.strerror), at=self.path) from None

    def _current(self) -> _Value | None:
        if (content := self._on_disk()) != self._content:
            try:
                with at_place(str(self.path)):
                    file = None if content is None else File(str(self.path), own_text(content))
                self._value = None if file is None else self.read(file)
            except NewerFormat:
                raise
            except BloomsError as refusal:
                raise _Damaged(*refusal.faults) from None
            self._content = content
        return self._value

    def _put(self, value: _Value | None) -> None:
        content = None if value is None else self.write(value).encode()
        if content is None:
            host.when_file_is_free(lambda: self.path.unlink(missing_ok=True))
        else:
            remove_drafts(self.path.parent)  # the folder is locked, so nobody is writing one
            write_whole(self.path, content)
        self._content, self._value = content, value


def new_name() -> str:
    return secrets.token_hex(4)


def stored_files(folder: Path, suffix: str) -> dict[Path, datetime]:
    """Each with the time of its last change, the latest first. The clock places only those that `put_first` has not."""
    changed, order = {}, {stem: place for place, stem in enumerate(_order_in(folder))}
    with suppress(OSError):
        for path in folder.glob(f"*{suffix}"):
            with suppress(OSError):  # another page has just removed it
                changed[path] = _EPOCH + timedelta(seconds=path.stat().st_mtime)
    return dict(sorted(changed.items(), key=lambda item: (order.get(item[0].stem, -1), _EPOCH - item[1])))


def put_first(folder: Path, *stems: str) -> None:
    """Note that these files are the latest, whatever the clock says."""
    others = (path.stem for path in stored_files(folder, ".*"))
    if (order := list(dict.fromkeys([*stems, *others]))) != _order_in(folder):
        with suppress(BloomsError):  # no work depends on it
            write_whole(folder / _ORDER, "\n".join(order))


def _order_in(folder: Path) -> list[str]:
    with suppress(BloomsError):
        return own_text(file_at(folder / _ORDER).content).splitlines()
    return []


def _copied_aside(path: Path) -> Path:
    """The file stays until its replacement is written, so a full disk leaves it where it was."""
    content = host.when_file_is_free(path.read_bytes)
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    copy = next(name for name in names if not name.exists() or name.read_bytes() == content)
    write_whole(copy, content)
    return copy
