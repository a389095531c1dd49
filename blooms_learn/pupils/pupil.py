"""Who somebody is. A name is all that there is to a pupil, in progress and in homework alike."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count, filterfalse
from typing import Annotated

from blooms_learn.errors import BloomsError
from blooms_learn.files.tables import Via

LONGEST_NAME = 40
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


@dataclass(frozen=True, order=True, init=False)
class Pupil:
    """The same pupil in any letter case and spacing, and whatever invisible characters came with the name."""

    folded: str
    name: str = field(compare=False)

    def __init__(self, typed: str) -> None:
        visible = "".join(letter for letter in typed if letter.isprintable() or letter.isspace() or letter in _JOINERS)
        name = unicodedata.normalize("NFC", " ".join(visible.split()))
        if not name.strip(_JOINERS) or len(name) > LONGEST_NAME:
            raise BloomsError(f"a name needs 1 to {LONGEST_NAME} letters")
        vars(self).update(folded=name.casefold(), name=name)

    @property
    def key(self) -> str:
        """Names the pupil's files. Any name is safe on any file system this way."""
        return hashlib.sha256(self.folded.encode()).hexdigest()[:16]

    def numbered(self, is_taken: Callable[["Pupil"], bool]) -> "Pupil":
        """For a namesake: the name with the lowest number that is not taken."""
        stem = re.sub(r" \(\d+\)$", "", self.name)[: LONGEST_NAME - len(" (999)")].rstrip()
        return next(filterfalse(is_taken, (Pupil(f"{stem} ({number})") for number in count(2))))

    def __str__(self) -> str:
        return self.name


GUEST = Pupil("Guest")  # whoever has given no name; stored files spell it so

PupilField = Annotated[Pupil, Via(str, Pupil)]
