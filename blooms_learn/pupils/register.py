"""The pupils who share a login: who is at the keyboard, and moving their progress in and out."""

import json
import re
from contextlib import suppress
from itertools import count

from blooms_learn.errors import BloomsError
from blooms_learn.files.store import file_stem, write_whole
from blooms_learn.files.text import read_text
from blooms_learn.pupils.progress_file import GUEST, LONGEST_NAME, progress_text, pupil_name, read_progress
from blooms_learn.pupils.progress_store import ProgressStore, progress_folder, progress_path

_LAST_CHOSEN = "last-pupil.txt"
_NAME_IN_FILE = re.compile(r'"pupil"\s*:\s*("(?:[^"\\\n]|\\.){1,500}")', re.IGNORECASE)


class Pupils:
    """`store` is the current pupil's. A page starts with the pupil who was chosen last, and only it can change that."""

    def __init__(self) -> None:
        self._stores: dict[str, ProgressStore] = {}  # kept, since one may hold what could not be saved
        self._store_of(GUEST)
        self.store = self._store_of(_last_chosen())

    def names(self) -> list[str]:
        """The guest, then every other pupil in alphabetical order."""
        known = (*_saved_names(), *(store.pupil for store in self._stores.values()))
        others = {name.casefold(): name for name in known if name.casefold() != GUEST.casefold()}
        return [GUEST, *(others[key] for key in sorted(others))]

    def choose(self, name: str) -> None:
        """Go on as this pupil, who may be new."""
        self.store = self._store_of(pupil_name(name))
        self.store.create()
        with suppress(BloomsError):  # the store's notice already says that nothing can be saved
            write_whole(progress_folder() / _LAST_CHOSEN, self.store.pupil + "\n")

    def start_afresh(self) -> None:
        """Go on with no progress, under a numbered name. The old progress stays under the old name."""
        stem = re.sub(r" \(\d+\)$", "", self.store.pupil)[: LONGEST_NAME - len(" (999)")].rstrip()
        taken = {name.casefold() for name in self.names()}
        self.choose(next(name for number in count(2) if (name := f"{stem} ({number})").casefold() not in taken))

    def download(self) -> tuple[str, str]:
        """A file name, and the current pupil's progress."""
        stem = file_stem(self.store.pupil, "pupil")
        return f"blooms-progress-{stem}.json", progress_text(self.store.pupil, self.store.load())

    def upload(self, name: str, content: bytes) -> int:
        """Merge a file into the progress of the pupil it names, and go on as them. Returns how many events were new.

        A guest's file names nobody, so it goes to the current pupil.
        """
        pupil, progress = read_progress(content, name)
        if pupil.casefold() != GUEST.casefold():
            self.choose(pupil)
        before = len(self.store.load().events)
        return len(self.store.add(progress.events).events) - before

    def _store_of(self, pupil: str) -> ProgressStore:
        return self._stores.setdefault(pupil.casefold(), ProgressStore(pupil))


def _last_chosen() -> str:
    try:
        return pupil_name(read_text(progress_folder() / _LAST_CHOSEN))
    except BloomsError:
        return GUEST


def _saved_names() -> list[str]:
    """The files are searched rather than parsed: it is quick, and a pupil whose file is damaged is still listed."""
    names = []
    with suppress(OSError):
        for file in progress_folder().glob("*.json"):
            with suppress(ValueError):
                found = _NAME_IN_FILE.search(read_text(file))
                if found and progress_path(name := pupil_name(json.loads(found[1]))) == file:
                    names.append(name)
    return names
