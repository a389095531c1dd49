"""Zip archives: those that school platforms give out, and those in which a page keeps what it has open."""

import hashlib
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from blooms_learn.errors import BloomsError, Fault, Faults
from blooms_learn.files.disk import LARGEST_FILE, File, own_text, write_whole
from blooms_learn.files.links import carried_file, is_carried
from blooms_learn.files.store import put_first, stored_files
from blooms_learn.language import figure, tr

MOST_FILES, LARGEST_CONTENTS = 2_000, 100_000_000  # of one archive, with the archives in it
_TIGHTEST, _SMALL = 100, 200_000  # real files shrink to about a tenth; a small one may shrink as it likes
MOST_KEPT = 50
_DEEPEST = 3
_FOLDER = "opened"
_OUR_TEXT = b"UTF-8"  # the comment on an entry whose encoding need not be guessed
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, zlib.error)


class _TooMuch(Exception):
    pass


def unpacked(file: File, faults: Faults) -> list[File]:
    """The files in a zip archive, or else the file itself. Each that cannot be had is named in `faults`."""
    most = min(LARGEST_CONTENTS, 10 * _SMALL + _TIGHTEST * len(file.content))  # so that little input is little work
    found, room = [], {"files": MOST_FILES, "bytes": most}
    try:
        found = list(_files_in(file, faults, room, depth=0))
    except _TooMuch:
        faults.append(
            Fault(
                tr(
                    "it holds more than the limit of {most} files or {megabytes} MB for an archive of its size; "
                    "unzip it, and choose the files",
                    most=figure(MOST_FILES),
                    megabytes=most // 1_000_000,
                ),
                file.name,
            )
        )
    return found


def _files_in(file: File, faults: Faults, room: dict[str, int], depth: int) -> Iterator[File]:
    if not (file.name.lower().endswith(".zip") and isinstance(file.content, bytes)) or depth == _DEEPEST:
        yield file
        return
    with faults.caught(file.name):
        if len(file.content) > LARGEST_FILE:
            raise BloomsError(
                tr("it is larger than the limit of {megabytes} MB; unzip it first", megabytes=LARGEST_FILE // 1_000_000)
            )
        try:
            archive = ZipFile(BytesIO(file.content))
        except _DAMAGE:
            raise BloomsError(tr("this zip archive is damaged, or is not one")) from None
        # As in a folder, hidden files are the system's own.
        entries = [
            entry for entry in archive.infolist() if not re.search(r"(^|/)(\.[^./]|__MACOSX/)|/$", entry.filename)
        ]
        if not entries:
            raise BloomsError(tr("this zip archive is empty"))
        room["files"] -= len(entries)
        room["bytes"] -= sum(entry.file_size for entry in entries if not _is_blown_up(entry))
        if min(room.values()) < 0:
            raise _TooMuch
        for entry in entries:
            name = f"{file.name}/{''.join(filter(str.isprintable, entry.filename))}"
            with faults.caught(name):
                yield from _files_in(File(name, _content(archive, entry)), faults, room, depth + 1)


def _is_blown_up(entry: ZipInfo) -> bool:
    return entry.file_size > max(_SMALL, _TIGHTEST * entry.compress_size)


def _content(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & 1:
        raise BloomsError(tr("it needs a password; unzip it first"))
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others with no limit
        raise BloomsError(tr("it is packed in an unusual way; unzip it first"))
    if _is_blown_up(entry):
        raise BloomsError(tr("it would unpack to over {most} times its size, as no file of ours does", most=_TIGHTEST))
    try:
        with archive.open(entry) as stream:
            return stream.read(min(entry.file_size, LARGEST_FILE) + 1)
    except _DAMAGE:
        raise BloomsError(tr("this part of the zip archive is damaged")) from None


def keep_open(folder: Path, *files: File) -> str:
    """A name for a page's address, by which `kept_open` finds the files after a reload. Only the latest are kept."""
    stream = BytesIO()
    with ZipFile(stream, "w") as archive:
        for number, (name, content) in enumerate(files):
            entry = ZipInfo(f"{number}/{name.encode(errors='replace').decode()}")
            entry.comment = _OUR_TEXT if isinstance(content, str) else b""
            archive.writestr(entry, content, ZIP_DEFLATED)
    name = hashlib.sha256(stream.getvalue()).hexdigest()[:12]
    with suppress(BloomsError, OSError):  # it is only a convenience: the user still has the files
        write_whole(folder / _FOLDER / f"{name}.zip", stream.getvalue())
        put_first(folder / _FOLDER, name)
        for old in list(stored_files(folder / _FOLDER, ".zip"))[MOST_KEPT:]:
            old.unlink()
    return name


def kept_open(folder: Path, name: str) -> Sequence[File]:
    """A link that is shared has the file itself in place of its name."""
    if is_carried(name):
        return [carried_file(name)]
    for path in stored_files(folder / _FOLDER, ".zip"):
        if path.stem == name:
            with suppress(*_DAMAGE), ZipFile(path) as archive:
                return [_kept(entry, archive.read(entry)) for entry in archive.infolist()]
    raise BloomsError(
        tr('the file that this page had open is no longer kept here, so open it again. To share one, use "Copy a link"')
    )


def _kept(entry: ZipInfo, content: bytes) -> File:
    return File(entry.filename.partition("/")[2], own_text(content) if entry.comment == _OUR_TEXT else content)
