"""Marking: every try is played through the engine."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, get_args

from blooms_learn.engine.coach.verdict import AttemptState, Line
from blooms_learn.errors import Faults
from blooms_learn.features.homework.assignment import Homework
from blooms_learn.features.homework.hand_in import HandIn, TriedLine, read_hand_in
from blooms_learn.files.disk import File
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.game import Game

Outcome = Literal["solved", "unsettled", "unfinished", "wrong", "not tried"]  # the best first

SIGNS: dict[Outcome, str] = {
    "solved": "\N{CHECK MARK}",
    "unsettled": "?",
    "unfinished": "\N{HORIZONTAL ELLIPSIS}",
    "wrong": "\N{BALLOT X}",
    "not tried": "\N{EN DASH}",
}
_OUTCOMES: dict[AttemptState, Outcome] = {
    "solved": "solved",
    "failed": "wrong",
    "open": "unfinished",
    "unsettled": "unsettled",
}


@dataclass(frozen=True)
class Mark:
    """`mistakes` are the wrong tries before any right one, each up to its wrong turn, on the board as it was set."""

    outcome: Outcome
    mistakes: tuple[TriedLine, ...] = ()

    @property
    def first_time(self) -> bool:
        return self.outcome == "solved" and not self.mistakes

    @property
    def sign(self) -> str:
        return str(len(self.mistakes) + 1) if self.outcome == "solved" and self.mistakes else SIGNS[self.outcome]

    def __str__(self) -> str:
        return f"solved on try {len(self.mistakes) + 1}" if self.outcome == "solved" and self.mistakes else self.outcome


@dataclass(frozen=True)
class Row:
    pupil: str
    marks: tuple[Mark, ...]


@dataclass(frozen=True)
class Marks:
    """`remarks` names each file that was damaged or a duplicate."""

    homework: Homework
    rows: tuple[Row, ...]
    remarks: tuple[str, ...]

    def commonest_mistakes(self, most: int) -> list[tuple[int, TriedLine, int]]:
        """The puzzle's number, the wrong try, and how many pupils made it."""
        numbered = (each for row in self.rows for each in enumerate(row.marks, start=1))
        tally = Counter((number, mistake) for number, mark in numbered for mistake in mark.mistakes)
        ranked = sorted(tally.items(), key=lambda item: (-item[1], item[0]))
        return [(number, mistake, pupils) for (number, mistake), pupils in ranked[:most]]


def mark_files(homework: Homework, files: Iterable[File], on_progress: Callable[[float], object] = float) -> Marks:
    faults, readable = Faults(), []
    for file in files:
        with faults.caught():
            readable.append((file.name, read_hand_in(file, homework)))
    hand_ins, rows = _without_duplicates(readable, faults), []
    namesakes = Counter(hand_in.pupil for _, hand_in in hand_ins)
    for name, hand_in in hand_ins:
        row = mark_pupil(homework, hand_in)
        if namesakes[hand_in.pupil] > 1:
            remark = f"another file from {row.pupil} has different tries, so each is marked in a row of its own"
            faults.append(f"{name}: {remark}")
            row = replace(row, pupil=f"{row.pupil} ({name})")
        rows.append(row)
        on_progress(len(rows) / len(hand_ins))
    return Marks(homework, tuple(sorted(rows, key=lambda row: row.pupil.casefold())), tuple(faults))


def mark_pupil(homework: Homework, hand_in: HandIn) -> Row:
    marks = []
    for number, puzzle in enumerate(homework.puzzles, start=1):
        back, size = homework.symmetry(hand_in.pupil, number).inverse(), puzzle.position.size
        tries = [tuple(back.turn(turn, size) for turn in line) for line in hand_in.tries.get(number, ())]
        marks.append(_mark(puzzle, tries))
    return Row(hand_in.pupil.name, tuple(marks))


def _mark(puzzle: Puzzle, tries: Sequence[TriedLine]) -> Mark:
    outcomes: list[Outcome] = []
    mistakes: dict[TriedLine, None] = {}
    for line in tries:
        outcome, judged = _judged(puzzle, line)
        outcomes.append(outcome)
        if outcome == "solved":
            break
        if outcome == "wrong":
            mistakes[judged] = None
    return Mark(min(outcomes, key=get_args(Outcome).index, default="not tried"), tuple(mistakes))


@lru_cache(maxsize=4096)
def _judged(puzzle: Puzzle, turns: TriedLine) -> tuple[Outcome, TriedLine]:
    """The outcome, and the turns up to the one that decided it."""
    state, played = Line(Game(puzzle.position, turns), puzzle.goal).state()
    return _OUTCOMES[state], turns[:played]


def _without_duplicates(files: list[tuple[str, HandIn]], faults: Faults) -> list[tuple[str, HandIn]]:
    """A file is a duplicate if another from that pupil holds all its tries: a second copy, or an earlier download."""
    kept: list[tuple[str, HandIn]] = []
    for name, hand_in in sorted(files, key=lambda file: (-_turn_count(file[1]), len(file[0]), file[0])):
        for original, other in kept:
            if other.pupil == hand_in.pupil and other.merged(hand_in) == other:
                remark = f"a duplicate; {original} has all of these tries by {hand_in.pupil}, and is the one marked"
                faults.append(f"{name}: {remark}")
                break
        else:
            kept.append((name, hand_in))
    return kept


def _turn_count(hand_in: HandIn) -> int:
    return sum(len(line) for tries in hand_in.tries.values() for line in tries)
