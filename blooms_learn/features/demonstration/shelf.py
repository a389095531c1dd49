"""Where demonstrations are kept as the teacher works: a file for each, in the user's data folder.

Each has a spare copy to mend it from, and an empty marker file while the teacher has a download of it as it stands.
"""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.reader import read_demonstration
from blooms_learn.features.demonstration.writer import demonstration_text
from blooms_learn.files.fields import Fields, parse_toml
from blooms_learn.files.lock import locked
from blooms_learn.files.store import data_folder, set_aside, write_whole
from blooms_learn.files.text import read_text

READY = {file.stem: file for file in sorted((Path(__file__).parent / "ready").glob("*.toml"))}
UNTITLED = "Untitled"

_NAME = re.compile(r"[0-9a-f]{8}")


@dataclass(frozen=True)
class ShelfItem:
    name: str
    title: str
    changed: datetime | None = None  # None for a ready demonstration


class Shelf:
    """One page's use of the folder. `name` is that of what it has open, and is empty until that is first saved."""

    def __init__(self) -> None:
        self.folder = data_folder() / "demonstrations"
        self._lock_file = self.folder / "shelf.lock"
        self.name = ""
        self.notice = ""  # what the teacher should be told of the latest opening or saving
        self._on_disk: str | None = None

    def listings(self) -> list[ShelfItem]:
        """The teacher's own, the latest first, and then the ready ones."""
        own = []
        for file in self._files():
            with suppress(OSError):  # another page has just removed it
                own.append(ShelfItem(file.stem, _title(file), datetime.fromtimestamp(file.stat().st_mtime)))
        own.sort(key=lambda listing: listing.changed or datetime.min, reverse=True)
        return own + [ShelfItem(name, _title(file)) for name, file in READY.items()]

    def open(self, name: str) -> Demonstration:
        if name not in READY and not (_NAME.fullmatch(name) and self._file(name).exists()):
            raise BloomsError(f"there is no demonstration called {quoted(name)} here")
        file, self.notice = READY.get(name) or self._file(name), ""
        try:
            text = read_text(file)
            demonstration = read_demonstration(text, str(file))
        except BloomsError as refusal:
            text, demonstration = self._mended(file, refusal)
        self.name, self._on_disk = name, text
        return demonstration

    def start_afresh(self) -> None:
        self.name, self.notice, self._on_disk = "", "", None

    def save(self, demonstration: Demonstration) -> None:
        """Neither a ready demonstration nor what another page has written is ever replaced."""
        text = demonstration_text(demonstration)
        with locked(self._lock_file):
            is_own = bool(_NAME.fullmatch(self.name))
            clash = is_own and _text_of(self._file(self.name)) != self._on_disk
            name = self.name if is_own and not clash else secrets.token_hex(4)
            self._file(name, ".downloaded").unlink(missing_ok=True)
            write_whole(self._file(name), text)
            self.name, self._on_disk = name, text
            write_whole(self._file(name, ".spare"), text)
        if clash:
            self.notice = "This was changed elsewhere too, so yours is now a separate copy. Open lists both."

    def find(self, demonstration: Demonstration) -> str | None:
        """The name under which this very demonstration is kept already."""
        text = demonstration_text(demonstration)
        return next((file.stem for file in self._files() if _text_of(file) == text), None)

    def remove(self, name: str) -> None:
        """The spare copy stays in the folder, in case this was a slip."""
        with locked(self._lock_file):
            self._file(name).unlink(missing_ok=True)

    def note_download(self) -> None:
        if _NAME.fullmatch(self.name):
            with suppress(OSError):
                self._file(self.name, ".downloaded").touch()

    def not_downloaded(self) -> list[str]:
        return [file.stem for file in self._files() if not self._file(file.stem, ".downloaded").exists()]

    def _mended(self, file: Path, refusal: BloomsError) -> tuple[str, Demonstration]:
        """With no sound spare copy, the file is left as it is: a later release may have written both."""
        try:
            text = read_text(file.with_suffix(".spare"))
            demonstration = read_demonstration(text, file.name)
        except BloomsError:
            raise refusal from None
        with locked(self._lock_file):
            kept_as = set_aside(file)
            write_whole(file, text)
        self.notice = f"The saved file was damaged, so this is its spare copy. The damaged one is kept as {kept_as}."
        return text, demonstration

    def _file(self, name: str, suffix: str = ".toml") -> Path:
        return self.folder / f"{name}{suffix}"

    def _files(self) -> list[Path]:
        with suppress(OSError):
            return [file for file in self.folder.glob("*.toml") if _NAME.fullmatch(file.stem)]
        return []


def _text_of(file: Path) -> str | None:
    with suppress(BloomsError):
        return read_text(file)
    return None


def _title(file: Path) -> str:
    with suppress(BloomsError):
        heading = read_text(file).partition("\n[[")[0]
        return Fields(parse_toml(heading, file.name)).optional("title", str, "").strip() or UNTITLED
    return UNTITLED
