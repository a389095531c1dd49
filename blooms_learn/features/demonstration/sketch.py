"""What a teacher has drawn on one position. Drawing the same thing again rubs it out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from string import ascii_uppercase

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.files.names import is_printable
from blooms_learn.language import tr

LONGEST_LABEL = 3


@dataclass(frozen=True)
class Sketch:
    marks: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    arrows: tuple[tuple[str, str], ...] = ()

    def with_mark(self, space: str, shape: str) -> "Sketch":
        bare = self._uncovered(space)
        return bare if self.marks.get(space) == shape else replace(bare, marks={**bare.marks, space: shape})

    def with_label(self, space: str, text: str = "") -> "Sketch":
        """With no `text`, a label that is there goes, and a new one is the first letter not yet used."""
        bare = self._uncovered(space)
        if space in self.labels and text in ("", self.labels[space]):
            return bare
        return replace(bare, labels={**bare.labels, space: checked_label(text or self._free_label())})

    def with_arrow(self, start: str, end: str) -> "Sketch":
        others = tuple(arrow for arrow in self.arrows if arrow != (start, end))
        return replace(self, arrows=(*others, (start, end)) if others == self.arrows else others)

    def without(self, space: str) -> "Sketch":
        return replace(self._uncovered(space), arrows=tuple(arrow for arrow in self.arrows if space not in arrow))

    def _uncovered(self, space: str) -> "Sketch":
        marks, labels = ({at: it for at, it in drawn.items() if at != space} for drawn in (self.marks, self.labels))
        return replace(self, marks=marks, labels=labels)

    def _free_label(self) -> str:
        used = set(self.labels.values())
        letters = (letter for letter in ascii_uppercase if letter not in used)
        return next(letters, None) or next(str(number) for number in count(1) if str(number) not in used)


def checked_label(text: str) -> str:
    if 0 < len(text) <= LONGEST_LABEL and all(map(is_printable, text)) and text == text.strip():
        return text
    raise BloomsError(
        tr("a label is one to {most} letters, digits or signs, not {text}", most=LONGEST_LABEL, text=quoted(text))
    )
