"""What a pupil hands in: the turns that they tried, on the boards as they saw them, and no claim of any result."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from blooms_learn.errors import BloomsError, Faults, at_place, whole_number
from blooms_learn.features.homework.assignment import Homework
from blooms_learn.files.disk import File, file_stem
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened
from blooms_learn.files.tables import Table, check_keys, read_part, read_table
from blooms_learn.pupils.pupil import Pupil, PupilField
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn
from blooms_learn.words import quoted

MOST_TRIES = 100  # at one puzzle

TriedLine = tuple[Turn, ...]  # the pupil's turns and the replies to them, by turns


@dataclass(frozen=True)
class HandIn:
    pupil: Pupil
    tries: Mapping[int, tuple[TriedLine, ...]] = field(default_factory=dict)  # by the puzzle's number, oldest first

    def with_try(self, number: int, new: TriedLine) -> "HandIn":
        """A try that goes on from an earlier one takes its place, and one that adds nothing is not counted."""
        tries = list(self.tries.get(number, ()))
        if any(old[: len(new)] == new for old in tries):
            return self
        place = next((place for place, old in enumerate(tries) if new[: len(old)] == old), len(tries))
        tries[min(place, MOST_TRIES - 1) : place + 1] = [new]
        return HandIn(self.pupil, {**self.tries, number: tuple(tries)})

    def merged(self, other: "HandIn") -> "HandIn":
        for number, tries in other.tries.items():
            for line in tries:
                self = self.with_try(number, line)
        return self


def hand_in_file(homework: Homework, hand_in: HandIn) -> File:
    name = f"tries-{file_stem(homework.title, 'homework')}-{file_stem(hand_in.pupil.name, 'pupil')}.json"
    return File(name, hand_in_text(homework, hand_in))


def hand_in_text(homework: Homework, hand_in: HandIn) -> str:
    document = {
        "format": FileKind.TRIES.newest_format,
        "kind": "tries",
        "homework": homework.fingerprint,
        "title": homework.title,
        "pupil": hand_in.pupil.name,
        "puzzles": [
            {"number": number, "tries": [" / ".join(map(str, line)) for line in tries]}
            for number, tries in sorted(hand_in.tries.items())
        ],
    }
    return json.dumps(document, indent=1) + "\n"


@dataclass
class _PuzzleTries:
    number: int
    tries: list[str] = field(default_factory=list)


@dataclass
class _TriesTable:
    format: int
    kind: str
    homework: str
    pupil: PupilField
    title: str = ""
    puzzles: list[Table] = field(default_factory=list)


def read_hand_in(file: File, homework: Homework) -> HandIn:
    """Every turn is checked to be legal on that pupil's board. The file is only ever read as data."""
    with opened(file, FileKind.TRIES) as content:
        table = content.json("those come from the homework page's download button")
        if str(table.get("kind")).strip().lower() != "tries":
            raise BloomsError('this is not a pupil\'s tries: it does not say "kind": "tries"')
        check_keys(table, _TriesTable)
        found = read_part(table, _TriesTable)
        if found.homework.strip().lower() != homework.fingerprint:
            raise BloomsError(
                f"these tries are for other homework ({quoted(found.title)}), or for another version of this one"
            )
        if len(found.puzzles) > len(homework.puzzles):
            raise BloomsError(f"it lists {len(found.puzzles)} puzzles, but the homework has {len(homework.puzzles)}")
        hand_in, faults = HandIn(found.pupil), Faults()
        for each in found.puzzles:
            with faults.caught():
                hand_in = _with_tries(hand_in, read_table(each, _PuzzleTries), homework)
        faults.refuse_if_any()
    return hand_in


def _with_tries(hand_in: HandIn, stated: _PuzzleTries, homework: Homework) -> HandIn:
    number = whole_number(stated.number, "a puzzle's number", 1, len(homework.puzzles))
    puzzle = homework.puzzle_for(hand_in.pupil, number)
    if len(stated.tries) > MOST_TRIES:
        raise BloomsError(f"puzzle {number} has {len(stated.tries)} tries, more than the limit of {MOST_TRIES}")
    for place, text in enumerate(stated.tries, start=1):
        with at_place(f"puzzle {number}, try {place}"):
            if text.count("/") >= 2 * puzzle.goal.turns:
                raise BloomsError("it has more turns than the puzzle allows")
            hand_in = hand_in.with_try(number, Game(puzzle.position, text.split("/")).turns)
    return hand_in
