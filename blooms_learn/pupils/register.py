"""The pupils who share a login: who is at the keyboard, and moving their progress in and out."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from blooms_learn import host
from blooms_learn.errors import BloomsError
from blooms_learn.files.disk import File, file_at, file_stem
from blooms_learn.files.opening import text_of
from blooms_learn.files.store import Stored, stored_files
from blooms_learn.pupils.progress import progress_text, read_progress
from blooms_learn.pupils.progress_store import PROGRESS_FOLDER, ProgressStore
from blooms_learn.pupils.pupil import GUEST, LONGEST_NAME, Pupil
from blooms_learn.rules.words import numbered_until_free

BINDER_WARNING = f"{host.BINDER_FORGETS} Download your progress before you leave, and upload it next time."

_NAME_IN_FILE = re.compile(r'"pupil"\s*:\s*("(?:[^"\\\n]|\\.){1,500}")', re.IGNORECASE)


class Register:
    """`store` is the current pupil's. A page starts with the pupil who was chosen last, and only it can change that."""

    def __init__(self) -> None:
        self._stores: dict[Pupil, ProgressStore] = {}  # kept, since one may hold what could not be saved
        path = host.data_folder() / PROGRESS_FOLDER / "last-pupil.txt"
        self._last_chosen = Stored(path, lambda file: Pupil(text_of(file.content)), "{}\n".format)
        self.store = self._store_of(GUEST)
        with suppress(BloomsError):
            self.store = self._store_of(self._last_chosen.load() or GUEST)

    def everyone(self) -> list[Pupil]:
        """The guest, then every other pupil in alphabetical order."""
        return [GUEST, *sorted({*(store.pupil for store in self._stores.values()), *_saved_pupils()} - {GUEST})]

    def choose(self, pupil: Pupil) -> None:
        """Go on as this pupil, who may be new."""
        self.store = self._store_of(pupil)
        self.store.add((), create=True)
        with suppress(BloomsError):  # the store's notice already says that nothing can be saved
            self._last_chosen.update(lambda _earlier: self.store.pupil)

    def start_afresh(self) -> None:
        """Go on with no progress, under a numbered name. The old progress stays under the old name."""
        stem = re.sub(r" \(\d+\)$", "", self.store.pupil.name)[: LONGEST_NAME - len(" (999)")].rstrip()
        self.choose(Pupil(numbered_until_free(stem, [stem, *map(str, self.everyone())], "{} ({})")))

    def download(self) -> File:
        pupil = self.store.pupil
        return File(f"blooms-progress-{file_stem(pupil.name, 'pupil')}.json", progress_text(pupil, self.store.load()))

    def upload(self, file: File) -> int:
        """Merge a file into the progress of the pupil it names, and go on as them. Returns how many events were new.

        A guest's file names nobody, so it goes to the current pupil.
        """
        pupil, progress = read_progress(file)
        if pupil != GUEST:
            self.choose(pupil)
        before = len(self.store.load().events)
        return len(self.store.add(progress.events).events) - before

    def _store_of(self, pupil: Pupil) -> ProgressStore:
        return self._stores.setdefault(pupil, ProgressStore(pupil))


def _saved_pupils() -> Iterator[Pupil]:
    """The files are searched rather than parsed: it is quick, and a pupil whose file is damaged is still listed."""
    for path in stored_files(PROGRESS_FOLDER, ".json"):
        with suppress(ValueError):
            found = _NAME_IN_FILE.search(text_of(file_at(path).content))
            if found and (pupil := Pupil(json.loads(found[1]))).key == path.stem:
                yield pupil
