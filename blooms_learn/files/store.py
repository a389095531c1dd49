"""Writing files so that a crash loses nothing, and the folder for what the pages remember."""

import os
import re
import secrets
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from blooms_learn.errors import BloomsError
from blooms_learn.files.text import PathLike, as_path


def data_folder() -> Path:
    """The user's data folder, or `BLOOMS_LEARN_DATA` if that is set. It may not exist yet."""
    chosen = os.environ.get("BLOOMS_LEARN_DATA")
    return as_path(chosen) if chosen else user_data_path("blooms-learn", appauthor=False)


def write_whole(path: PathLike, content: str | bytes) -> None:
    """Replace the file in one step: a reader, or a kill half way, finds all of the old or all of the new."""
    file = as_path(path).resolve()
    draft = file.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    except OSError as error:
        raise BloomsError(f"{path}: the file cannot be written ({error.strerror})") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def file_stem(text: str, fallback: str) -> str:
    """A user's name or title as part of a file's name: only its letters and digits, joined by hyphens."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:50].rstrip("-") or fallback


def set_aside(file: Path) -> Path:
    """Rename a file that cannot be read, so that nothing overwrites it. Returns its new path."""
    names = (file.with_name(f"{file.name}.damaged-{number}") for number in count(1))
    try:
        return file.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise BloomsError(f"{file}: the file is damaged and cannot be set aside ({error.strerror})") from None
