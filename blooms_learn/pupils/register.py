"""The pupils who share a login: who is at the keyboard, and moving their progress in and out."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain
from pathlib import Path

from blooms_learn import host
from blooms_learn.errors import BloomsError, at_place
from blooms_learn.files.disk import File, file_stem
from blooms_learn.files.opening import text_of
from blooms_learn.files.store import Stored, stored_files
from blooms_learn.language import joined, tr
from blooms_learn.pupils.games import PlayedGame, SavedGames, games_in_progress_file
from blooms_learn.pupils.progress import Event, progress_text, read_progress
from blooms_learn.pupils.progress_store import PROGRESS_FOLDER, ProgressStore
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.removal import remove_files
from blooms_learn.records.game_text import game_to_text
from blooms_learn.rules.words import numbered_until_free

BINDER_WARNING = joined(
    " ", (host.BINDER_FORGETS, tr("Download your progress before you leave, and upload it next time."))
)

_LONGEST_HEADING = 1_000
_NAME_IN_FILE = re.compile(r'"pupil"\s*:\s*("(?:[^"\\\n]|\\.){1,500}")', re.IGNORECASE)


class Register:
    """`store` is the current pupil's, and only this page can change who that is.

    It starts with the pupil whose key is `who`, if they are known here, and otherwise with the one chosen last.
    """

    def __init__(self, folder: Path, who: str = "") -> None:
        self.folder = folder
        self._stores: dict[Pupil, ProgressStore] = {}  # kept, since one may hold what could not be saved
        path = folder / PROGRESS_FOLDER / "last-pupil.txt"
        self._last_chosen = Stored(path, lambda file: Pupil.stored(text_of(file.content)), "{0.name}\n".format)
        self.store = self._store_of(GUEST)
        with suppress(BloomsError):
            known = (pupil for pupil in chain([GUEST], _saved_pupils(folder, who)) if pupil.key == who)
            self.store = self._store_of((next(known, None) if who else None) or self._last_chosen.load() or GUEST)

    def everyone(self) -> list[Pupil]:
        """The guest, then every other pupil in alphabetical order."""
        return [GUEST, *sorted(self._known() - {GUEST})]

    def alike(self, pupil: Pupil) -> list[Pupil]:
        """Who a new name may be meant for, such as Zoë for Zoe. A name that is known is meant for nobody else."""
        known = self._known() - {GUEST}
        return [] if pupil in known else sorted(other for other in known if other.likeness == pupil.likeness)

    def choose(self, pupil: Pupil) -> None:
        """Go on as this pupil, who may be new."""
        self.store = self._store_of(pupil)
        self.store.add((), create=True)
        with suppress(BloomsError):  # the store's notice already says that nothing can be saved
            self._last_chosen.update(lambda _earlier: self.store.pupil)

    def start_afresh(self) -> None:
        """Go on with no progress, under a numbered name. The old progress stays under the old name."""
        self.choose(self.store.pupil.numbered(self._known().__contains__))

    def remove(self, pupil: Pupil) -> None:
        """Delete their progress, games and tries for good. If they are the current pupil, go on as the guest."""
        if pupil == GUEST:
            raise BloomsError(tr('the guest is whoever has given no name, and cannot be removed; try "Start afresh"'))
        games = [saved.played.game for saved in SavedGames(self.folder, pupil)]
        remove_files(self.folder, pupil, [game_to_text(game).partition("\n\n")[2] for game in games if game.turns])
        self._last_chosen.update(lambda last: None if last == pupil else last)
        if self.store.pupil == pupil:
            self.store = self._store_of(GUEST)

    @property
    def games(self) -> SavedGames:
        return self._games_of(self.store)

    def download(self, pupil: Pupil | None = None) -> File:
        """The current pupil's progress and games, or another's."""
        store = self._store_of(pupil) if pupil else self.store
        text = progress_text(store.pupil, store.load(), self._games_of(store).tables())
        return File(f"blooms-progress-{file_stem(store.pupil.name, 'pupil')}.json", text)

    def downloads(self) -> list[File]:
        """Of everybody who has done something, saved or not. No two have the same name."""
        files: dict[str, File] = {}
        for store in map(self._store_of, self._known() | {GUEST}):
            if store.load().events or any(self._games_of(store)):
                name, text = self.download(store.pupil)
                stem = numbered_until_free(name.removesuffix(".json"), files)
                files[stem] = File(f"{stem}.json", text)
        return sorted(files.values())

    def others_unsaved(self) -> list[Pupil]:
        """Those who were at this page earlier, and whose work still cannot be saved."""
        others = [store for store in self._stores.values() if store is not self.store and store.is_unsaved]
        return [store.pupil for store in others if store.load().events and store.is_unsaved]

    def upload(self, file: File) -> tuple[int, int]:
        """Merge a file into the progress of the pupil it names, and go on as them.

        A guest's file names nobody, so it goes to the current pupil.
        """
        pupil, progress, tables = read_progress(file)
        with at_place(file.name):
            games = games_in_progress_file(tables)
        if pupil != GUEST:
            self.choose(pupil)
        return self.merge(progress.events, games)

    def merge(self, events: Iterable[Event], games: Iterable[tuple[PlayedGame, datetime]]) -> tuple[int, int]:
        """How many results, and how many games, were new to the current pupil."""
        before = self.store.load().results
        return self.store.add(events).results - before, self.games.add(games)

    def only_the_guests(self) -> tuple[list[Event], list[tuple[PlayedGame, datetime]]]:
        """The guest's events and games that the current pupil does not have."""
        events, games = set(self.store.load().events), {saved.played for saved in self.games}
        begun = (
            saved for saved in SavedGames(self.folder, GUEST) if saved.played.game.turns and saved.played not in games
        )
        unknown = [event for event in self._store_of(GUEST).load().events if event not in events]
        return unknown, [(saved.played, saved.when) for saved in begun]

    def _known(self) -> set[Pupil]:
        here = (store.pupil for store in self._stores.values() if not store.enrolment.has_ended)
        return {*here, *_saved_pupils(self.folder)}

    def _store_of(self, pupil: Pupil) -> ProgressStore:
        if pupil not in self._stores or self._stores[pupil].enrolment.has_ended:
            self._stores[pupil] = ProgressStore(self.folder, pupil)
        return self._stores[pupil]

    def _games_of(self, store: ProgressStore) -> SavedGames:
        return SavedGames(self.folder, store.pupil, store.enrolment)


def _saved_pupils(folder: Path, key: str = "") -> Iterator[Pupil]:
    """The files are searched rather than parsed: it is quick, and a pupil whose file is damaged is still listed."""
    for path in (path for path in stored_files(folder / PROGRESS_FOLDER, ".json") if key in ("", path.stem)):
        with suppress(ValueError, OSError):
            found = _NAME_IN_FILE.search(_start_of(path))
            if found and (pupil := Pupil.stored(json.loads(found[1]))).key == path.stem:
                yield pupil


def _start_of(path: Path) -> str:
    with host.when_file_is_free(lambda: path.open(encoding="utf-8", errors="replace")) as stream:
        return stream.read(_LONGEST_HEADING)
