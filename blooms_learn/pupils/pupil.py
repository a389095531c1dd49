"""Who somebody is. A name is all that there is to a pupil, in progress and in homework alike."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count, filterfalse
from typing import Annotated

from blooms_learn.errors import BloomsError
from blooms_learn.files.names import is_blank, likeness, one_line, sort_key
from blooms_learn.files.tables import Via
from blooms_learn.language import tr

LONGEST_NAME = 40


@dataclass(frozen=True, init=False)
class Pupil:
    """The same pupil in any letter case and spacing. Files are named after `folded`, so its recipe must never change.

    Names that are only probably the same are two pupils with one `likeness`: a page asks, and never merges them.
    """

    folded: str
    name: str = field(compare=False)

    def __init__(self, typed: str, is_stored: bool = False) -> None:
        """A name with nothing to see is refused, unless there is work stored under it."""
        name = unicodedata.normalize("NFC", one_line(typed))
        if not 1 <= len(name) <= LONGEST_NAME or (is_blank(name) and not is_stored):
            raise BloomsError(tr("a name needs 1 to {most} letters", most=LONGEST_NAME))
        vars(self).update(folded=name.casefold(), name=name)

    @classmethod
    def stored(cls, name: str) -> "Pupil":
        return cls(name, is_stored=True)

    @property
    def likeness(self) -> tuple[int, ...]:
        return likeness(self.name)

    def __lt__(self, other: "Pupil") -> bool:
        return sort_key(self.name) < sort_key(other.name)

    @property
    def key(self) -> str:
        """Names the pupil's files. Any name is safe on any file system this way."""
        return hashlib.sha256(self.folded.encode()).hexdigest()[:16]

    def numbered(self, is_taken: Callable[["Pupil"], bool]) -> "Pupil":
        """For a namesake: the name with the lowest number that is not taken."""
        stem = re.sub(r" \(\d+\)$", "", self.name)[: LONGEST_NAME - len(" (999)")].rstrip()
        return next(filterfalse(is_taken, (Pupil(f"{stem} ({number})") for number in count(2))))

    def __str__(self) -> str:
        """For a page. The guest is named in the reader's language, even after starting afresh."""
        if guest := re.fullmatch(r"Guest( \(\d+\)|)", self.name):
            return tr("Guest") + guest[1]
        return tr("(no name)") if is_blank(self.name) else self.name


GUEST = Pupil("Guest")  # whoever has given no name; stored files spell it so

PupilField = Annotated[Pupil, Via(str, Pupil.stored)]
