"""Where demonstrations are kept as the teacher works: a file for each.

Each has a spare copy to mend it from, and an empty marker file while the teacher has a download of it as it stands.
"""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from blooms_learn import host
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.file import demonstration_text, read_demonstration
from blooms_learn.files.disk import file_at, write_whole
from blooms_learn.files.opening import text_of
from blooms_learn.files.store import Stored, new_name, stored_files
from blooms_learn.files.syntax import parse_toml
from blooms_learn.files.tables import tidy_table

READY = {file.stem: file for file in sorted((Path(__file__).parent / "ready").glob("*.toml"))}

_FOLDER = "demonstrations"
_UNTITLED = "Untitled"


class Shelf:
    """One page's use of the folder. `name` is that of what it has open, and is empty until that is first saved."""

    def __init__(self) -> None:
        self.start_afresh()

    def start_afresh(self) -> None:
        self.name = ""
        self.notice = ""  # what the teacher should be told of the latest opening or saving
        self._stored = _stored(new_name())

    def listings(self) -> dict[str, str]:
        """Words for each name: the teacher's own, the latest first, and then the ready ones."""
        own = {file.stem: f"{_title(file)} ({changed:%d %b, %H:%M})" for file, changed in _own_files().items()}
        return own | {name: f"{_title(file)} (ready-made)" for name, file in READY.items()}

    def latest(self) -> str | None:
        return next((file.stem for file in _own_files()), None)

    def open(self, name: str) -> Demonstration:
        """A ready demonstration is never replaced: a change to it is saved under a new name."""
        is_own = name in (file.stem for file in _own_files())
        stored = _stored(name if is_own else new_name())
        if not (demonstration := read_demonstration(file_at(READY[name])) if name in READY else stored.load()):
            raise BloomsError(f"there is no demonstration called {quoted(name)} here")
        damage = f"The saved file was damaged, so this is its spare copy. The damaged one is kept as {stored.kept_as}."
        self.name, self._stored, self.notice = name, stored, damage if stored.kept_as else ""
        return demonstration

    def save(self, demonstration: Demonstration) -> None:
        if self._stored.replace(demonstration):
            self.notice = "This was changed elsewhere too, so yours is now a separate copy. Open lists both."
        path, self.name = self._stored.path, self._stored.path.stem
        with suppress(OSError):
            path.with_suffix(".downloaded").unlink()
        write_whole(path.with_suffix(".spare"), file_at(path).content)

    def find(self, demonstration: Demonstration) -> str | None:
        """The name under which this very demonstration is kept already."""
        content = demonstration_text(demonstration).encode()
        for file in _own_files():
            with suppress(BloomsError):
                if file_at(file).content == content:
                    return file.stem
        return None

    def remove(self, name: str) -> None:
        """The spare copy stays in the folder, in case this was a slip."""
        _stored(name).remove()

    def note_download(self) -> None:
        if self.name == self._stored.path.stem:
            with suppress(OSError):
                self._stored.path.with_suffix(".downloaded").touch()

    def not_downloaded(self) -> list[str]:
        return [file.stem for file in _own_files() if not file.with_suffix(".downloaded").exists()]


def _stored(name: str) -> Stored[Demonstration]:
    return Stored(host.data_folder() / _FOLDER / f"{name}.toml", read_demonstration, demonstration_text, _spare_copy)


def _spare_copy(path: Path, damage: BloomsError) -> Demonstration:
    """With no sound spare copy the file is left as it is, for the teacher to mend."""
    try:
        return read_demonstration(file_at(path.with_suffix(".spare")))
    except BloomsError:
        raise damage from None


def _own_files() -> dict[Path, datetime]:
    files = stored_files(_FOLDER, ".toml")
    return {file: changed for file, changed in files.items() if re.fullmatch("[0-9a-f]{8}", file.stem)}


def _title(file: Path) -> str:
    with suppress(BloomsError):
        heading = text_of(file_at(file).content).partition("\n[[")[0]
        return str(tidy_table(parse_toml(heading)).get("title", "")).strip() or _UNTITLED
    return _UNTITLED
