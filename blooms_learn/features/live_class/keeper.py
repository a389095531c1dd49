"""Reading and writing a class's files. What the disk refuses is held, and tried again."""

from typing import Any, TypeVar

from blooms_learn.errors import BloomsError
from blooms_learn.files.kinds import NewerFormat
from blooms_learn.files.store import Stored
from blooms_learn.language import joined, tr

_Value = TypeVar("_Value")


class Keeper:
    def __init__(self) -> None:
        self.damage, self._obstacle = list[str](), ""
        self._unsaved: dict[object, tuple[Stored[Any], object]] = {}

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    @property
    def trouble(self) -> str:
        """For the teacher. It names no pupil."""
        unsaved = tr("The class is not being saved, so keep it running. ({cause})", cause=self._obstacle)
        return joined("\n", [*self.damage, unsaved * self.has_unsaved])

    def load(self, stored: Stored[_Value]) -> _Value | None:
        try:
            value = stored.load()
        except NewerFormat:
            raise
        except BloomsError as refusal:
            self.damage.append(str(refusal))
            return None
        if stored.kept_as:
            self.damage.append(
                tr("A file of this class was damaged. It has been set aside as {file}.", file=stored.kept_as)
            )
        return value

    def save(self, stored: Stored[_Value], value: _Value | None) -> None:
        """None removes the file."""
        self._unsaved[stored.path] = stored, value
        self.save_the_rest()

    def save_the_rest(self) -> None:
        """One file that is refused holds up no other."""
        for path, (stored, latest) in list(self._unsaved.items()):
            try:
                stored.overwrite(latest)
                del self._unsaved[path]
            except BloomsError as obstacle:
                self._obstacle = str(obstacle)

    def close(self) -> None:
        self.save_the_rest()
        if self._unsaved:
            raise BloomsError(f"the latest changes to the class could not be saved, and are lost: {self._obstacle}")
