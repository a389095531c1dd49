"""Marking a class. Every file is marked, or is named with the reason."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from blooms_learn.engine.budget import Allowance
from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.errors import BloomsError, Faults
from blooms_learn.features.homework.assignment import Homework, read_homework
from blooms_learn.features.homework.hand_in import HandIn, TriedLine, TriedTurn, read_hand_in
from blooms_learn.features.homework.mark import Mark, Marker
from blooms_learn.files.archives import unpacked
from blooms_learn.files.disk import File
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.rules.words import counted, some_of


@dataclass(frozen=True)
class Row:
    pupil: str
    marks: tuple[Mark, ...]
    now: str = ""  # in a live class, where they are


@dataclass(frozen=True)
class Marks:
    """`faults` say what was not marked, and why. `remarks` are about work that was."""

    homework: Homework
    rows: tuple[Row, ...]
    faults: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()

    def commonest_mistakes(self, most: int) -> list[tuple[int, TriedLine, int]]:
        """The puzzle's number, the wrong try, and how many pupils made it."""
        numbered = (each for row in self.rows for each in enumerate(row.marks, start=1))
        tally = Counter((number, mistake) for number, mark in numbered for mistake in set(mark.mistakes))
        ranked = sorted(tally.items(), key=lambda item: (-item[1], item[0]))
        return [(number, mistake, pupils) for (number, mistake), pupils in ranked[:most]]


def mark_files(homework: Homework, files: Iterable[File], allowance: Allowance | None = None) -> Marks:
    allowance, faults = allowance or Allowance(USUAL_SECONDS), Faults()
    readable = []
    for file in (inner for given in files for inner in unpacked(given, faults)):
        allowance.report(0)
        with faults.caught():
            readable.append((file.name, _hand_in(file, homework)))
    hand_ins, marker = _without_duplicates(readable, faults), Marker(allowance)
    rows: list[Row] = []
    namesakes = Counter(hand_in.pupil for _, hand_in in hand_ins)
    for name, hand_in in hand_ins:
        marks = []
        for mark in marker.marks(homework, hand_in):
            marks.append(mark)
            allowance.report((len(rows) + len(marks) / len(homework.puzzles)) / len(hand_ins))
        rows.append(
            Row(f"{hand_in.pupil} ({name})" if namesakes[hand_in.pupil] > 1 else hand_in.pupil.name, tuple(marks))
        )
        if gone := {tried.puzzle for tried in hand_in.turns} - set(homework.keys):
            others = counted(len(gone), "puzzle")
            faults.append(f"{name}: its tries at {others} that this homework does not have were left out")
    rows.sort(key=lambda row: row.pupil.casefold())
    return Marks(homework, tuple(rows), (*faults, *_left_unmarked(rows)), tuple(_likenesses(hand_ins)))


def likeliest_homework(open_now: Homework | None, files: Sequence[File]) -> tuple[Homework | None, list[File]]:
    """Homework may come in with the pupils' files. It is taken only if more of them fit it. The rest are to mark."""
    inside = [inner for file in files for inner in unpacked(file, Faults())]
    offered: dict[Homework, None] = dict.fromkeys([open_now] if open_now else [])
    for file in inside:
        with suppress(BloomsError):
            offered[read_homework(file)] = None

    def fit(homework: Homework) -> int:
        fitting = 0
        for file in inside:
            with suppress(BloomsError):
                fitting += bool(read_hand_in(file, homework))
        return fitting

    best = max(offered, key=fit) if len(offered) > 1 else next(iter(offered), None)
    if best and best != open_now:
        for place, file in enumerate(files):
            if _is_a_copy(file, best):
                return best, [*files[:place], *files[place + 1 :]]
    return best, list(files)


def _hand_in(file: File, homework: Homework) -> HandIn:
    try:
        return read_hand_in(file, homework)
    except BloomsError:
        if not _is_a_copy(file, homework):
            raise
    advice = 'If a pupil handed it in, ask for their file from "Download my tries"'
    raise BloomsError(f"this is the homework itself, and holds no tries. {advice}", at=file.name)


def _is_a_copy(file: File, homework: Homework) -> bool:
    with suppress(BloomsError):
        return read_homework(file).keys == homework.keys
    return False


def _without_duplicates(files: list[tuple[str, HandIn]], faults: Faults) -> list[tuple[str, HandIn]]:
    """A file is a duplicate if another from that pupil holds all its tries: a second copy, or an earlier download."""
    kept: dict[Pupil, list[tuple[str, HandIn]]] = {}
    for name, hand_in in sorted(files, key=lambda file: (-_length(file[1]), len(file[0]), file[0])):
        for original, other in kept.setdefault(hand_in.pupil, []):
            if (hand_in.turns or hand_in.id in ("", other.id)) and not other.lacks(hand_in):
                remark = f"a duplicate; {original} has all of these tries by {hand_in.pupil}, and is the one marked"
                faults.append(f"{name}: {remark}")
                break
        else:
            kept[hand_in.pupil].append((name, hand_in))
    return [file for own in kept.values() for file in own]


def _length(hand_in: HandIn) -> int:
    return sum(len(tried.line) for tried in hand_in.turns)


def _likenesses(hand_ins: list[tuple[str, HandIn]]) -> Iterator[str]:
    namesakes = Counter(hand_in.pupil for _, hand_in in hand_ins)
    first_with: dict[TriedTurn, tuple[str, Pupil]] = {}
    for name, hand_in in hand_ins:
        if namesakes[hand_in.pupil] > 1:
            yield f"{name}: another file from {hand_in.pupil} has different tries, so each has a row of its own"
        sources = {first_with.setdefault(tried, (name, hand_in.pupil)) for tried in hand_in.turns if tried.id}
        for other, pupil in sorted(sources):
            if pupil != hand_in.pupil:
                yield f"{name}: it has the very turns of {pupil} in {other}; a name was corrected, or it is a copy"


def _left_unmarked(rows: list[Row]) -> Iterator[str]:
    for number, marks in enumerate(zip(*(row.marks for row in rows), strict=True), start=1):
        if marks[0].outcome == "no answer":
            yield f"Puzzle {number} has no answer, so nobody is marked on it."
    doubts = [f"{row.pupil} at {n}" for row in rows for n, mark in enumerate(row.marks, start=1) if mark.has_doubt]
    if doubts:
        yield f"There was no time to settle a turn by {some_of(doubts)}. Each is shown with a question mark."
