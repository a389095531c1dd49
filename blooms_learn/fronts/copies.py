"""The data folder, as a browser keeps it. `static/storage.js` is the other end.

Each file in the browser has a `home`. One from elsewhere (an earlier server on Binder, or a tab that wrote at the same
moment as another) is never written over ours: it is merged, and only then deleted there.
"""

import hashlib
import os
import re
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from blooms_learn.errors import BloomsError
from blooms_learn.files.disk import File, file_at, own_text, write_whole
from blooms_learn.files.store import Stored, new_name
from blooms_learn.pupils.progress import read_progress
from blooms_learn.pupils.progress_store import PROGRESS_FOLDER, ProgressStore
from blooms_learn.pupils.register import Register
from blooms_learn.ui.part import Message


class _Known(NamedTuple):
    digest: str
    stamp: object = None  # by which a file on disk is seen to be unchanged, without reading it


class BrowserCopy:
    """With no `home`, the browser's files are the only ones that last, and each tab's folder follows them."""

    def __init__(self, folder: Path, home: str = "") -> None:
        self.folder, self.home = folder, home
        self._may_have_changed = True
        self._known: dict[str, _Known] | None = None  # None until the browser has said what it has
        self._merged: list[Message] = []

    @staticmethod
    def of_a_server(folder: Path) -> "BrowserCopy | None":
        name = Stored(folder / ".home", lambda file: os.fsdecode(file.content), str)
        with suppress(BloomsError):
            return BrowserCopy(folder, name.update(lambda known: known or new_name()) or "")
        return None

    def notice_writing(self, event: str, _arguments: object) -> None:
        """An audit hook, for a folder that is this process's alone. A file is written by renaming a draft."""
        self._may_have_changed |= event in ("os.rename", "os.remove", "os.utime")

    def take(self, files: Sequence[Message], contents: Sequence[bytes]) -> None:
        """Each has a `home`, `name`, `digest` and `time`. One with no digest has been deleted."""
        known = self._known = self._known or {}
        self._may_have_changed = True
        for file, content in sorted(zip(files, contents, strict=True), key=lambda pair: pair[0]["home"] != self.home):
            if not re.fullmatch(r"\w+(/\w[\w.-]*)+", name := file["name"]):
                continue
            path = self.folder / name
            if file["home"] != self.home:
                with suppress(BloomsError, OSError):  # it then stays in the browser
                    _merge(path, content, file["time"])
                    self._merged.append({"home": file["home"], "name": name})
            elif not file.get("digest"):
                known.pop(name, None)
                path.unlink(missing_ok=True)
            else:
                known[name] = _Known(file["digest"])
                if not self.home:
                    _put(path, content, file["time"])

    def changes(self) -> list[Message]:
        """Each says what the browser `was` known to hold, so that it can tell if another tab has come between."""
        if (known := self._known) is None or not self._may_have_changed:
            return []
        self._may_have_changed = bool(self.home)  # a server's other pages write there too
        changes, self._merged, now = self._merged, [], {}
        for path in self.folder.glob("*/**/[!.]*"):
            name = path.relative_to(self.folder).as_posix()
            if self.home and (path.name == "lock" or name.startswith("opened/")):
                continue
            with suppress(IsADirectoryError, FileNotFoundError):
                status, was = path.stat(), known.get(name, _Known(""))
                now[name] = was if (stamp := (status.st_mtime_ns, status.st_size, status.st_ino)) == was.stamp else None
                if not now[name]:
                    now[name] = new = _Known(_digest(content := path.read_bytes()), stamp)
                    if new.digest != was.digest:
                        file = {"digest": new.digest, "time": status.st_mtime, "content": b64encode(content).decode()}
                        changes.append({"home": self.home, "name": name, "was": was.digest, **file})
        self._known = {name: each for name, each in now.items() if each}
        return changes + [{"home": self.home, "name": name} for name in known if name not in self._known]


def work_of(folder: Path, who: str | None) -> tuple[str, bytes]:
    """The progress and tries of the pupil with this key or else of everybody, and the teacher's own files.

    One file comes as it is, and more in a zip.
    """
    register = Register(folder, who or "")
    files = register.downloads() if who is None else [register.download()]
    tries = "homework/*.json" if who is None else f"homework/*-{register.store.pupil.key}.json"
    files += [
        file_at(path) for kind in (tries, "homework/set/*.toml", "demonstrations/*.toml") for path in folder.glob(kind)
    ]
    contents = {
        Path(name).name: text.encode() if isinstance(text, str) else text
        for name, text in files or [register.download()]
    }
    if len(contents) == 1:
        return contents.popitem()
    with ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return "blooms-work.zip", stream.getvalue()


def _merge(path: Path, content: bytes, time: float) -> None:
    from blooms_learn.features.homework.kept import merge_tries  # most pages have no other use for homework

    if not path.exists():
        _put(path, content, time)
    elif path.read_bytes() == content:
        return
    elif path.parent.name == PROGRESS_FOLDER and path.suffix == ".json":
        pupil, progress, _games = read_progress(File(path.name, own_text(content)))
        ProgressStore(path.parents[1], pupil).add(progress.events)
    elif path.parent.name == "homework" and path.suffix == ".json":
        merge_tries(path, content)
    elif path.suffix in (".json", ".toml") and re.fullmatch("[0-9a-f]{8}", path.stem):  # a game or a demonstration
        _put(path.with_stem(_digest(content)[:8]), content, time)


def _put(path: Path, content: bytes, time: float) -> None:
    write_whole(path, content)
    os.utime(path, (time, time))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
