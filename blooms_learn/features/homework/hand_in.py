"""What a pupil hands in: the turns that they tried, on the boards as they saw them, and no claim of any result."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from blooms_learn.errors import BloomsError, quoted, whole_number
from blooms_learn.features.homework.assignment import Homework
from blooms_learn.files.fields import Faults, Fields, parse_json
from blooms_learn.files.kinds import FileKind, check_kind
from blooms_learn.files.store import file_stem
from blooms_learn.files.text import decode
from blooms_learn.pupils.progress_file import pupil_name
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn

FORMAT = 1
MOST_TRIES = 100  # at one puzzle

TriedLine = tuple[Turn, ...]  # the pupil's turns and the replies to them, by turns


@dataclass(frozen=True)
class HandIn:
    pupil: str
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


def hand_in_file(homework: Homework, hand_in: HandIn) -> tuple[str, str]:
    """A file's name and its text."""
    document = {
        "format": FORMAT,
        "kind": "tries",
        "homework": homework.fingerprint,
        "title": homework.title,
        "pupil": hand_in.pupil,
        "puzzles": [
            {"number": number, "tries": [" / ".join(map(str, line)) for line in tries]}
            for number, tries in sorted(hand_in.tries.items())
        ],
    }
    name = f"tries-{file_stem(homework.title, 'homework')}-{file_stem(hand_in.pupil, 'pupil')}.json"
    return name, json.dumps(document, indent=1) + "\n"


def read_hand_in(content: bytes, name: str, homework: Homework) -> HandIn:
    """Every turn is checked to be legal on that pupil's board. The file is only ever read as data."""
    text = decode(content, name)
    check_kind(text, name, FileKind.TRIES)
    if text.strip() and not text.lstrip().startswith("{"):
        raise BloomsError(f"{name}: this is not a pupil's tries; those come from the homework page's download button")
    document, faults, hand_in = parse_json(text, name), Faults(), HandIn("")
    with faults.caught(name):
        fields = Fields(document)
        _check_heading(fields, homework)
        hand_in = HandIn(pupil_name(fields.required("pupil", str)))
        tables = fields.several("puzzles", dict)
        if len(tables) > len(homework.puzzles):
            raise BloomsError(f"it lists {len(tables)} puzzles, but the homework has {len(homework.puzzles)}")
        for table in tables:
            with faults.caught(name):
                hand_in = _with_puzzles_tries(hand_in, Fields(table), homework)
    faults.refuse_if_any()
    return hand_in


def _check_heading(fields: Fields, homework: Homework) -> None:
    if fields.optional("kind", str, "").strip().lower() != "tries":
        raise BloomsError('this is not a pupil\'s tries: it does not say "kind": "tries"')
    fields.check_format(FORMAT)
    fields.allow_only(("format", "kind", "homework", "title", "pupil", "puzzles"))
    if fields.required("homework", str).strip().lower() != homework.fingerprint:
        title = quoted(fields.optional("title", str, ""))
        raise BloomsError(f"these tries are for other homework ({title}), or for another version of this one")


def _with_puzzles_tries(hand_in: HandIn, fields: Fields, homework: Homework) -> HandIn:
    fields.allow_only(("number", "tries"))
    number = whole_number(fields.required("number", int), "a puzzle's number", 1, len(homework.puzzles))
    puzzle, texts = homework.puzzle_for(hand_in.pupil, number), fields.several("tries", str)
    if len(texts) > MOST_TRIES:
        raise BloomsError(f"puzzle {number} has {len(texts)} tries, more than the limit of {MOST_TRIES}")
    for place, text in enumerate(texts, start=1):
        try:
            if text.count("/") >= 2 * puzzle.goal.turns:
                raise BloomsError("it has more turns than the puzzle allows")
            hand_in = hand_in.with_try(number, Game(puzzle.position, text.split("/")).turns)
        except BloomsError as refusal:
            raise BloomsError(f"puzzle {number}, try {place}: {refusal}") from None
    return hand_in
