"""Removing a pupil's files, and keeping a page that was open at the time from writing them back."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from blooms_learn import host
from blooms_learn.errors import BloomsError, Faults
from blooms_learn.files.archives import kept_open, unpacked
from blooms_learn.files.disk import File, file_at, file_stem, own_text, remove_drafts, write_whole
from blooms_learn.files.opening import text_of
from blooms_learn.language import tr
from blooms_learn.pupils.pupil import Pupil

_REMOVALS = "progress/removals"  # a line for each, with the start of the pupil's key
_JSON_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/n])++')


class Enrolment:
    """A pupil as one page knows them. It ends when they are removed, even if somebody takes the name again."""

    def __init__(self, folder: Path, pupil: Pupil) -> None:
        self.folder, self.pupil = folder, pupil
        self._earlier = _removals(folder).count(_mark(pupil))

    @property
    def has_ended(self) -> bool:
        return _removals(self.folder).count(_mark(self.pupil)) > self._earlier

    def check(self) -> None:
        """Call this with the folder locked, before writing anything of the pupil's."""
        if self.has_ended:
            raise BloomsError(
                tr("{pupil} has been removed, so nothing is being saved. Reload the page", pupil=self.pupil)
            )


def remove_files(folder: Path, pupil: Pupil, games: Collection[str]) -> None:
    """`games` are texts by which a copy of one of their games is known. Damaged copies and drafts go too."""
    with host.writing_in(folder / "progress"):
        _delete(folder / "progress", f"{pupil.key}.*")  # first, to make room on a full disk
        write_whole(folder / _REMOVALS, "\n".join([*_removals(folder), _mark(pupil)]))
        _delete(folder / "progress", "last-pupil.txt.damaged-*")
    for place, pattern in {f"games/{pupil.key}": "*", "homework": f"*-{pupil.key}.json*"}.items():
        if (folder / place).is_dir():
            with host.writing_in(folder / place):
                _delete(folder / place, pattern)
    with suppress(OSError):  # Windows cannot delete a lock while it is held
        (folder / "games" / pupil.key / "lock").unlink(missing_ok=True)
        (folder / "games" / pupil.key).rmdir()
    for archive in list(folder.glob("opened/*.zip")):
        if _holds_theirs(archive, pupil, games):
            with host.writing_in(archive.parent):
                _delete(archive.parent, archive.name)


def _delete(folder: Path, pattern: str) -> None:
    remove_drafts(folder)
    for path in list(folder.glob(pattern)):
        if path.name != "lock":
            host.when_file_is_free(path.unlink)


def _holds_theirs(archive: Path, pupil: Pupil, games: Collection[str]) -> bool:
    """It is only a copy of what a user has, so one that cannot be read goes too."""
    try:
        kept = kept_open(archive.parents[1], archive.stem)
    except BloomsError:
        return True
    return any(_is_theirs(file, pupil, games) for outer in kept for file in unpacked(outer, Faults()))


def _is_theirs(file: File, pupil: Pupil, games: Collection[str]) -> bool:
    text = file.name
    with suppress(BloomsError):
        text += "\n" + text_of(file.content)
    text = _JSON_ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), text)
    spellings = (pupil.name, file_stem(pupil.name, pupil.name))
    name = "|".join(re.escape(spelling.casefold()) for spelling in spellings)
    return bool(re.search(rf"(?<![^\W_])(?:{name})(?![^\W_])", text.casefold())) or any(it in text for it in games)


def _removals(folder: Path) -> list[str]:
    with suppress(BloomsError):
        return own_text(file_at(folder / _REMOVALS).content).split()
    return []


def _mark(pupil: Pupil) -> str:
    return pupil.key[:8]
