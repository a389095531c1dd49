"""A teacher's classes. One is open at a time."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from blooms_learn.errors import BloomsError
from blooms_learn.features.live_class import kept
from blooms_learn.features.live_class.classroom import FIRST_CLASS, Classroom
from blooms_learn.files.disk import own_file, write_whole
from blooms_learn.files.names import one_line, sort_key
from blooms_learn.files.store import new_name
from blooms_learn.language import tr, translated

LONGEST_TITLE = 60
_LAST_OPENED = "last-class.txt"


class School:
    """`on_switch` is called once another class is open, and `stop` is to end the server."""

    on_switch: Callable[[], object] = tuple
    stop: Callable[[], object] = tuple

    def __init__(self, data_folder: Path) -> None:
        self._folder, last = data_folder, ""
        with suppress(BloomsError):
            last = str(own_file(data_folder / _LAST_OPENED).content).strip()
        self._others = self._titles()
        self.classroom = Classroom(data_folder, last if last in self._others else next(iter(self._others), FIRST_CLASS))

    @property
    def classes(self) -> dict[str, str]:
        """Each one's title, by the name of its folder."""
        titles = self._others | {self.classroom.folder.name: self.classroom.title}
        return dict(sorted(titles.items(), key=lambda item: sort_key(translated(item[1]))))

    def open(self, name: str) -> None:
        """It ends the meeting of the one that was open."""
        if name in self._others and name != self.classroom.folder.name:
            self._change_to(name)

    def create(self, title: str) -> None:
        self._change_to(f"{FIRST_CLASS}-{new_name()}", self._checked(title))

    def rename(self, title: str) -> None:
        if one_line(title) != translated(self.classroom.title):
            self.classroom.save_record(title=self._checked(title))

    def delete(self) -> None:
        """All that is kept of its pupils. Another class takes its place, or an empty one with a new code."""
        try:
            if self.classroom.folder.exists():
                shutil.rmtree(self.classroom.folder)
        except OSError as error:
            refusal = tr("the folder cannot be deleted ({cause})", cause=error.strerror)
            raise BloomsError(refusal, at=self.classroom.folder) from None
        self.classroom.games.close()
        self.classroom.seats.clear()
        self.classroom.rounds.clear()
        self._take_up(Classroom(self._folder, next(iter(self._titles()), FIRST_CLASS)))

    def close(self) -> None:
        self._end_meeting()
        self.stop()

    def _end_meeting(self) -> None:
        self.classroom.end_meeting()
        if self.classroom.keeper.has_unsaved:
            raise BloomsError(tr("this class is not saved yet, so it must stay open"))

    def _checked(self, title: str) -> str:
        if not 0 < len(title := one_line(title)) <= LONGEST_TITLE:
            raise BloomsError(tr("a class's name needs 1 to {most} letters", most=LONGEST_TITLE))
        if title in translated(self.classes).values():
            raise BloomsError(tr("you have a class called {title} already", title=title))
        return title

    def _change_to(self, name: str, title: str = "") -> None:
        self._end_meeting()
        following = Classroom(self._folder, name)
        self.classroom.games.close()
        if title:
            following.save_record(title=title)
        self._take_up(following)

    def _take_up(self, classroom: Classroom) -> None:
        self.classroom, self._others = classroom, self._titles()
        with suppress(BloomsError):  # it is only a convenience
            write_whole(self._folder / _LAST_OPENED, classroom.folder.name)
        self.on_switch()

    def _titles(self) -> dict[str, str]:
        titles = {}
        for folder in (path for path in sorted(self._folder.glob(f"{FIRST_CLASS}*")) if path.is_dir()):
            titles[folder.name] = folder.name
            with suppress(BloomsError):  # opening it will say what is wrong
                stored = kept.stored_record(folder)
                titles[folder.name] = stored.read(own_file(stored.path)).title or kept.UNTITLED_CLASS
        return titles
