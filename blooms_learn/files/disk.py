"""Files by name and content, wherever they came from, and writing one so that a crash loses nothing."""

import hashlib
import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from blooms_learn import host
from blooms_learn.errors import BloomsError, at_place, quoted
from blooms_learn.files.names import words_in
from blooms_learn.host import when_file_is_free
from blooms_learn.language import tr

PathLike = str | os.PathLike[str]

LARGEST_FILE = 20_000_000
_SECONDS_TO_WRITE = 60
_LONGEST_STEM = 110  # bytes; a name may have two stems, and a disk allows it 255


class File(NamedTuple):
    """From the disk, uploaded, pasted, or made to be downloaded. `name` stands for it in messages."""

    name: str
    content: bytes | str


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise BloomsError(f"{quoted(path)} is not the name of a file")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - pathlib's raises on a name such as ~lesson.toml


def file_at(path: PathLike) -> File:
    """With all its content, or enough to show that it is too large."""
    try:
        if as_path(path).is_dir():
            os.scandir(as_path(path)).close()  # for one that cannot be listed, that is the cause to give
            raise BloomsError(tr("this is a folder, not a file"), at=path)
        with when_file_is_free(lambda: as_path(path).open("rb")) as stream:
            return File(str(path), stream.read(LARGEST_FILE + 1))
    except FileNotFoundError:
        raise BloomsError(tr("there is no such file"), at=path) from None
    except OSError as error:
        raise BloomsError(tr("the file cannot be read ({cause})", cause=error.strerror), at=path) from None


def own_text(content: bytes | str) -> str:
    """What we wrote ourselves, in the data folder or in a link, is UTF-8: nothing is guessed."""
    try:
        return content if isinstance(content, str) else content.decode()
    except UnicodeDecodeError:
        raise BloomsError(tr("it is damaged, or is not UTF-8 text")) from None


def own_file(path: PathLike) -> File:
    name, content = file_at(path)
    with at_place(name):
        return File(name, own_text(content))


def files_under(path: PathLike, is_wanted: Callable[[str], bool]) -> list[PathLike]:
    """The file at `path`, or those in that folder and below it whose suffix `is_wanted`.

    Hidden files and folders are left out: editors and Jupyter keep their old copies there. A folder that cannot be
    listed is given as a file, so that opening it says why.
    """
    if not os.path.isdir(as_path(path)):  # noqa: PTH112 - it never raises
        return [path]
    found: list[Path] = []
    seen = set()  # links can lead in a circle
    walk = os.walk(as_path(path), onerror=lambda fault: found.append(Path(fault.filename)), followlinks=True)
    for parent, folders, names in walk:
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if name[0] != "." and is_wanted(Path(name).suffix.lower())]
    return [*sorted(found)]


def write_whole(path: PathLike, content: str | bytes) -> None:
    """Replace the file in one step: a reader, or a kill half way, finds all of the old or all of the new."""
    file = as_path(path).resolve()
    draft = file.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        remove_drafts(file.parent, _SECONDS_TO_WRITE)
        with draft.open("xb") as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        when_file_is_free(lambda: draft.replace(file))
    except OSError as error:
        raise BloomsError(tr("the file cannot be written ({cause})", cause=error.strerror), at=path) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def remove_drafts(folder: Path, older_than: float = -inf) -> None:
    """Those that a writer left when it was killed."""
    for draft in folder.glob(f".{'[0-9a-f]' * 16}.tmp"):
        with suppress(OSError):
            if host.now().timestamp() - draft.stat().st_mtime > older_than:
                draft.unlink()


def digest_of(facts: list[str]) -> str:
    """Files are named by it, and hold it, so the recipe must never change."""
    return hashlib.sha256(f"[{', '.join(facts)}]".encode(errors="replace")).hexdigest()[:12]


def file_stem(text: str, fallback: str) -> str:
    """A user's name or title as part of a file's name: only its letters and digits, joined by hyphens."""
    stem = "-".join(words_in(normalize("NFC", text.replace("\u0130", "i").lower())))[:50]
    return stem.encode()[:_LONGEST_STEM].decode(errors="ignore").rstrip("-") or fallback
