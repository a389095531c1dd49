"""What a pupil hands in, and keeps meanwhile: the turns tried, on the boards as they were seen, and no result."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from blooms_learn import host
from blooms_learn.errors import BloomsError, Faults, at_place, quoted, whole_number
from blooms_learn.features.homework.assignment import Homework, homework_text, read_homework
from blooms_learn.files.disk import File, file_at, file_stem, write_whole
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened
from blooms_learn.files.store import Stored
from blooms_learn.files.tables import Table, check_keys, read_part, read_table
from blooms_learn.pupils.pupil import Pupil, PupilField
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn

MOST_TRIES = 100  # at one puzzle
_LATEST = "latest.toml"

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


def remember_homework(homework: Homework) -> None:
    with suppress(BloomsError):  # it is only a convenience: the pupil still has the file
        write_whole(_kept(_LATEST), homework_text(homework))  # with no lock, since some disks have none


def latest_homework() -> Homework | None:
    with suppress(BloomsError):
        return read_homework(file_at(_kept(_LATEST)))
    return None


def keep_tries(homework: Homework, hand_in: HandIn) -> tuple[HandIn, str]:
    """Merge with what is stored for that pupil. Returns all their tries, and any trouble that they should hear of."""

    def merge(earlier: HandIn | None) -> HandIn:
        nonlocal hand_in
        hand_in = earlier.merged(hand_in) if earlier else hand_in
        return hand_in

    path = _kept(f"{homework.fingerprint}-{hand_in.pupil.key}.json")
    stored = Stored(path, partial(read_hand_in, homework=homework), partial(hand_in_text, homework))
    try:
        stored.update(merge)
    except BloomsError:
        return hand_in, "Your tries cannot be saved on this computer, so download them before you leave the page."
    damage = f"Your earlier tries could not be read. They have been set aside as {stored.kept_as}."
    return hand_in, damage if stored.kept_as else ""


def _kept(name: str) -> Path:
    return host.data_folder() / "homework" / name
