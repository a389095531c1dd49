"""The one place where a user's bytes become text, however their editor saved them."""

import codecs
import os
import re
from pathlib import Path

from blooms_learn.errors import BloomsError, quoted

PathLike = str | os.PathLike[str]

LARGEST_FILE = 20_000_000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark begins the same way
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_OTHER_KINDS = {
    b"PK\x03\x04": "a zip archive or a word processor's document",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_FENCE = re.compile(r"\A(\s*)```\w*|```\s*\Z")
_INVISIBLE = str.maketrans(dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ") | dict.fromkeys("\ufeff\u200b", ""))


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise BloomsError(f"{quoted(path)} is not the name of a file")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - pathlib's raises on a name such as ~lesson.toml


def read_bytes(path: PathLike) -> bytes:
    """A file's content, or enough of it to show that it is too large."""
    file = as_path(path)
    try:
        if file.is_dir():
            raise BloomsError(f"{path}: this is a folder, not a file")
        with file.open("rb") as stream:
            return stream.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise BloomsError(f"{path}: there is no such file") from None
    except OSError as error:
        raise BloomsError(f"{path}: the file cannot be read ({error.strerror})") from None


def read_text(path: PathLike) -> str:
    return decode(read_bytes(path), str(path))


def decode(data: bytes, name: str) -> str:
    """The text of the file called `name`, with plain line ends and plain spaces."""
    if len(data) > LARGEST_FILE:
        raise BloomsError(f"{name}: the file is larger than the limit of {LARGEST_FILE // 1_000_000} MB")
    for signature, kind in _OTHER_KINDS.items():
        if data.startswith(signature):
            raise BloomsError(f"{name}: this is {kind}, not a plain text file")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return tidy_text(text)
    raise BloomsError(f"{name}: this is not a text file, or it is damaged; save it again as UTF-8 text")


def tidy_text(text: str) -> str:
    """Typed or pasted text with plain line ends and plain spaces."""
    return text.replace("\r\n", "\n").replace("\r", "\n").translate(_INVISIBLE).rstrip("\x1a")


def without_fence(text: str) -> str:
    """`text` without the ``` marks that a chat or a web page puts round it. Its lines keep their numbers."""
    return _FENCE.sub(r"\1", text)


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return [encoding]
    head = data[:200]
    if head.count(0) > len(head) // 4:
        return ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
    return ["utf-8", "cp1252"]
