"""The one way to open a user's file, however it was typed, saved or pasted."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import chardet

from blooms_learn.errors import BloomsError, at_place
from blooms_learn.files.disk import LARGEST_FILE, File
from blooms_learn.files.kinds import FileKind, kind_of
from blooms_learn.files.syntax import ODD_SPACES, parse_json, parse_toml
from blooms_learn.files.tables import Table, checked_format

_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a word processor's document",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_LIKE_A_DIAGRAM = ("tis-620", "cp874")  # in which a row of middle dots is Thai
_FENCE = re.compile(r"\A(\s*)```\w*|```\s*\Z")  # which a chat or a web page puts round pasted text
_HEADING = re.compile(
    r"(?im)^[ \t]*+\[\[?[ \t]*+(?:slides?[ \t]*\.[ \t]*)?(?:(slide)|(step)|puzzle)s?[ \t]*\]\]?(?=[ \t]*(?:#|$))"
)


@dataclass(frozen=True)
class Opened:
    """Tidy `text`, whose lines have kept their numbers. It is of the kind `found`, if that is plain to see."""

    text: str
    wanted: FileKind
    found: FileKind | None

    def count(self, heading: str) -> int:
        """How many tables have this heading, without parsing them, so that far too many are refused quickly."""
        return f"\n{self.text}".count(f"\n[[{heading}]]")

    def toml(self) -> Table:
        if self.text.lstrip().startswith("{"):
            raise BloomsError(f"this looks like JSON, but {self.wanted.called} is TOML, and its name ends in .toml")
        return checked_format(parse_toml(self.text), self.wanted)

    def json(self, advice: str) -> Table:
        """Pages write these, so `advice` says which button makes one."""
        if self.text.strip() and not self.text.lstrip().startswith("{"):
            raise BloomsError(f"this is not {self.wanted.called}; {advice}")
        return checked_format(parse_json(self.text), self.wanted)


@contextmanager
def opened(file: File, *wanted: FileKind) -> Iterator[Opened]:
    """Read the file inside the block, where each line of a refusal gets the file's name."""
    with at_place(file.name):
        text = _HEADING.sub(_plain_heading, _FENCE.sub(r"\1", text_of(file.content)))
        yield Opened(text, wanted[0], kind_of(text, wanted))


def text_of(content: bytes | str) -> str:
    """With plain line ends and plain spaces."""
    if len(content) > LARGEST_FILE:
        raise BloomsError(f"the file is larger than the limit of {LARGEST_FILE // 1_000_000} MB")
    text = content if isinstance(content, str) else _decoded(content)
    return text.replace("\r\n", "\n").replace("\r", "\n").translate(ODD_SPACES).rstrip("\x1a")


def _decoded(data: bytes) -> str:
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise BloomsError(f"this is {kind}, not a plain text file")
    # Keys and diagrams would outweigh the one title that shows the encoding.
    telling = b"".join(line for line in data.splitlines(True) if not line.isascii() or b"\0" in line)
    guess = chardet.detect(telling, encoding_era=chardet.EncodingEra.MODERN_WEB, exclude_encodings=_LIKE_A_DIAGRAM)
    with suppress(UnicodeDecodeError):
        if guess["encoding"] and "\0" not in (text := data.decode(guess["encoding"])):
            return text
    raise BloomsError("this is not a text file, or it is damaged; save it again as UTF-8 text")


def _plain_heading(written: re.Match[str]) -> str:
    return "[[slide]]" if written[1] else "[[slide.step]]" if written[2] else "[[puzzle]]"
