"""Marking a class. Every file is marked, or is named with the reason."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from blooms_learn.engine.budget import Allowance
from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.errors import BloomsError, Fault, Faults, quoted
from blooms_learn.features.homework.assignment import Homework, read_homework
from blooms_learn.features.homework.hand_in import Given, HandIn, TriedLine, TriedTurn, read_hand_in, read_tries
from blooms_learn.features.homework.mark import Mark, Marker
from blooms_learn.files.archives import unpacked
from blooms_learn.files.disk import File
from blooms_learn.files.names import sort_key
from blooms_learn.language import tr, tr_plural
from blooms_learn.pupils.progress import Progress
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.rules.words import some_of


@dataclass(frozen=True)
class Row:
    pupil: str
    marks: tuple[Mark, ...]
    lessons: tuple[str, ...] = ()  # how far they are in each that was set
    lesson_outcomes: tuple[str, ...] = ()  # the same as a puzzle's outcome, or "" for one not begun

    @staticmethod
    def of(name: str, marks: Iterable[Mark], homework: Homework, hand_in: HandIn) -> "Row":
        progress = Progress(hand_in.lessons)
        outcomes = dict.fromkeys(progress.lessons_begun, "unfinished") | dict.fromkeys(progress.lessons, "solved")
        how_far = tuple(map(progress.how_far_in, homework.lessons))
        return Row(name, tuple(marks), how_far, tuple(outcomes.get(lesson, "") for lesson in homework.lessons))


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
        whose = f"{hand_in.pupil} ({name})" if namesakes[hand_in.pupil] > 1 else hand_in.pupil.name
        rows.append(Row.of(whose, marks, homework, hand_in))
        if gone := {tried.puzzle for tried in hand_in.turns} - set(homework.keys):
            left_out = tr_plural(
                "its tries at one puzzle that this homework does not have were left out",
                "its tries at {count} puzzles that this homework does not have were left out",
                len(gone),
            )
            faults.append(Fault(left_out, name))
    rows.sort(key=lambda row: sort_key(row.pupil))
    return Marks(homework, tuple(rows), (*faults, *_left_unmarked(rows)), tuple(_remarks(homework, hand_ins)))


def likeliest_homework(open_now: Homework | None, files: Sequence[File]) -> tuple[Homework | None, list[File]]:
    """Homework may come in with the pupils' files. It is taken only if more of them fit it. The rest are to mark."""
    inside = [inner for file in files for inner in unpacked(file, Faults())]
    offered: dict[Homework, None] = dict.fromkeys([open_now] if open_now else [])
    others = []
    for file in inside:
        try:
            offered[read_homework(file)] = None
        except BloomsError:
            others.append(file)
    tried_at = Counter(_given(file, offered) for file in others if len(offered) > 1)

    def fit(homework: Homework) -> int:
        return sum(count for given, count in tried_at.items() if given.is_version_of(homework))

    best = max(offered, key=fit) if len(offered) > 1 else next(iter(offered), None)
    if best and best != open_now:
        for place, file in enumerate(files):
            if _is_a_copy(file, best):
                return best, [*files[:place], *files[place + 1 :]]
    return best, list(files)


def _given(file: File, offered: Iterable[Homework]) -> Given:
    for homework in (None, *islice(offered, 4)):  # the oldest tries can be read only beside their own
        with suppress(BloomsError):
            return read_tries(file, homework).given
    return Given()


def _hand_in(file: File, homework: Homework) -> HandIn:
    try:
        return read_hand_in(file, homework)
    except BloomsError:
        if not _is_a_copy(file, homework):
            raise
    raise BloomsError(
        tr(
            "this is the homework itself, and holds no tries. "
            'If a pupil handed it in, ask for their file from "Download my tries"'
        ),
        at=file.name,
    )


def _is_a_copy(file: File, homework: Homework) -> bool:
    with suppress(BloomsError):
        return ((copy := read_homework(file)).keys, copy.lessons) == (homework.keys, homework.lessons)
    return False


def _without_duplicates(files: list[tuple[str, HandIn]], faults: Faults) -> list[tuple[str, HandIn]]:
    """A file is a duplicate if another from that pupil holds all its tries: a second copy, or an earlier download."""
    kept: list[tuple[str, HandIn]] = []
    holders = defaultdict[tuple[Pupil, object], list[tuple[str, set[object]]]](list)  # of each turn, and each id
    for name, hand_in in sorted(
        files, key=lambda file: (-len(file[1].turns) - len(file[1].lessons), len(file[0]), file[0])
    ):
        pupil, turns = hand_in.pupil, {*hand_in.turns, *hand_in.lessons}
        likely = min((holders[pupil, tried] for tried in turns), key=len, default=holders[pupil, hand_in.id])
        if original := next((other for other, theirs in likely if turns <= theirs), None):
            words = tr(
                "a duplicate; {file} has all of these tries by {pupil}, and is the one marked",
                file=original,
                pupil=pupil,
            )
            faults.append(Fault(words, name))
            continue
        kept.append((name, hand_in))
        for part in {*turns, hand_in.id, ""}:
            holders[pupil, part].append((name, turns))
    return kept


def _remarks(homework: Homework, hand_ins: list[tuple[str, HandIn]]) -> Iterator[str]:
    """Nothing shows which of two files is the copy, so such a remark names both alike."""
    namesakes = Counter(hand_in.pupil for _, hand_in in hand_ins)
    first_with: dict[TriedTurn, tuple[str, Pupil]] = {}
    for name, hand_in in hand_ins:
        pupil = hand_in.pupil
        if namesakes[pupil] > 1:
            yield tr(
                "{file}: another file from {pupil} has different tries, so each has a row of its own",
                file=name,
                pupil=pupil,
            )
        if hand_in.was:
            yield tr(
                "{file}: {pupil} began under the name {earlier}, and corrected it",
                file=name,
                pupil=pupil,
                earlier=hand_in.was,
            )
        given = hand_in.given
        if not given.is_named_as(homework) or (homework.id and given.id != homework.id):
            yield tr(
                "{file}: these tries were made at another version of this homework ({title})",
                file=name,
                title=quoted(given.title),
            )
        for other, whose in sorted({first_with.setdefault(tried, (name, pupil)) for tried in hand_in.turns}):
            if whose != pupil:
                yield tr(
                    "{other} and {file} have the very same turns, "
                    "under the names {whose} and {pupil}: a name was corrected, or one is a copy",
                    other=other,
                    file=name,
                    whose=whose,
                    pupil=pupil,
                )


def _left_unmarked(rows: list[Row]) -> Iterator[str]:
    for number, marks in enumerate(zip(*(row.marks for row in rows), strict=True), start=1):
        if marks[0].outcome == "no answer":
            yield tr("Puzzle {number} has no answer, so nobody is marked on it.", number=number)
    doubts = [
        tr("{pupil} at {puzzle}", pupil=row.pupil, puzzle=n)
        for row in rows
        for n, mark in enumerate(row.marks, start=1)
        if mark.has_doubt
    ]
    if doubts:
        yield tr(
            "There was no time to settle a turn by {pupils}. Each is shown with a question mark.",
            pupils=some_of(doubts),
        )
