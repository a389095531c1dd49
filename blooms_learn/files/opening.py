"""The one way to open a user's file, however it was typed, saved or pasted."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from blooms_learn.errors import BloomsError, at_place
from blooms_learn.files.disk import LARGEST_FILE, File
from blooms_learn.files.kinds import FileKind, kind_of
from blooms_learn.files.old_formats import in_newest_format
from blooms_learn.files.syntax import ODD_SPACES, parse_json, parse_toml
from blooms_learn.files.tables import Table
from blooms_learn.language import figure, tr, tr_in

MOST_LINES = 1_000_000  # the largest puzzle file has 620,000

_NOT_TEXT = {
    b"PK\x03\x04": tr_in("kind of file", "a zip archive or a word processor's document"),
    b"%PDF": tr_in("kind of file", "a PDF"),
    b"{\\rtf": tr_in("kind of file", "rich text"),
    b"\x89PNG": tr_in("kind of file", "a picture"),
    b"\xff\xd8\xff": tr_in("kind of file", "a picture"),
}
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
            raise BloomsError(
                tr("this looks like JSON, but {wanted} is TOML, and its name ends in .toml", wanted=self.wanted.called)
            )
        return in_newest_format(parse_toml(self.text), self.wanted)

    def json(self, advice: str) -> Table:
        """Pages write these, so `advice` says which button makes one."""
        if self.text.strip() and not self.text.lstrip().startswith("{"):
            raise BloomsError(tr("this is not {wanted}; {advice}", wanted=self.wanted.called, advice=advice))
        return in_newest_format(parse_json(self.text), self.wanted)


@contextmanager
def opened(file: File, *wanted: FileKind) -> Iterator[Opened]:
    """Read the file inside the block, where each line of a refusal gets the file's name."""
    with at_place(file.name):
        text = _HEADING.sub(_plain_heading, _FENCE.sub(r"\1", text_of(file.content)))
        yield Opened(text, wanted[0], kind_of(text, wanted))


def text_of(content: bytes | str) -> str:
    """With plain line ends and plain spaces."""
    if len(content) > LARGEST_FILE:
        raise BloomsError(
            tr("the file is larger than the limit of {megabytes} MB", megabytes=LARGEST_FILE // 1_000_000)
        )
    if max(content.count(end) if isinstance(content, str) else content.count(ord(end)) for end in "\r\n") > MOST_LINES:
        raise BloomsError(tr("the file is longer than the limit of {most} lines", most=figure(MOST_LINES)))
    for signature, kind in _NOT_TEXT.items():
        if isinstance(content, bytes) and content.startswith(signature):
            raise BloomsError(tr("this is {kind}, not a plain text file", kind=kind))
    text = content if isinstance(content, str) else _decoded(content)
    for odd, plain in {"\r\n": "\n", "\r": "\n", **ODD_SPACES}.items():  # `translate` is slow beyond ASCII
        text = text.replace(odd, plain)
    return text.rstrip("\x1a")


def _decoded(data: bytes) -> str:
    import chardet  # the static site fetches it only when it is needed

    # By default it would call a long file ASCII, if its first accent comes late. It still weighs only 256 kB.
    guess = chardet.detect(data, max_bytes=LARGEST_FILE)
    with suppress(UnicodeDecodeError):
        if guess["encoding"]:
            return data.decode(guess["encoding"])
    raise BloomsError(tr("this is not a text file, or it is damaged; save it again as UTF-8 text"))


def _plain_heading(written: re.Match[str]) -> str:
    return "[[slide]]" if written[1] else "[[slide.step]]" if written[2] else "[[puzzle]]"
