"""Loading puzzles: a user's are proven as they load, and the built-in library's as each is used."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import tomli

from blooms_learn.engine.answers import meets_goal, solutions
from blooms_learn.engine.budget import Allowance, Undecided
from blooms_learn.engine.life.arena import NotShutIn
from blooms_learn.engine.solver.goals import Best, goal_sentence
from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.errors import BloomsError, Fault, Faults, quoted
from blooms_learn.files.disk import File, PathLike
from blooms_learn.host import shipped_folder
from blooms_learn.language import looked_up, tr, tr_plural
from blooms_learn.puzzles.file import PuzzleFile, read_puzzle_file, read_puzzle_path
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.table import StatedPuzzle, trusted_puzzle
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import some_of

WITHDRAWN_FILE = Path(__file__).with_name("withdrawn.txt")
REPLACED_FILE = Path(__file__).with_name("replaced.txt")
_WRONG = tr("the stated solution {turn} is wrong: it does not meet the goal")
_WRONG_UNLIKE = tr("the stated solution {turn} is wrong: it does not meet the goal; {right} does")


@dataclass(frozen=True)
class PuzzleSet:
    """The puzzles of a file or a folder. `unsettled` holds the ids of those that there was no time to prove."""

    title: str
    puzzles: tuple[Puzzle, ...]
    unsettled: tuple[str, ...]

    @property
    def caveat(self) -> str:
        """A sentence that names the unsettled puzzles, if there are any."""
        if not self.unsettled:
            return ""
        return tr_plural(
            "There was no time to prove one puzzle: {ids}.",
            "There was no time to prove {count} puzzles: {ids}.",
            len(self.unsettled),
            ids=some_of(self.unsettled),
        )


def load_puzzles(path: PathLike | None = None, seconds: float = USUAL_SECONDS) -> tuple[Puzzle, ...]:
    """The puzzles of a file or a folder or, with no `path`, the built-in library, replaced puzzles included.

    Each puzzle at `path` is proven as it loads, and one `BloomsError` lists all the faults, by file, id and cause.
    A puzzle that is not settled within `seconds` is kept. After six times that in all, the rest get less.
    """
    return _library() if path is None else load_puzzle_set(path, Allowance(seconds)).puzzles


def load_puzzle_set(path: PathLike, allowance: Allowance | None = None) -> PuzzleSet:
    return _gathered(read_puzzle_path(path), allowance or Allowance(USUAL_SECONDS))


def puzzle_set_from(file: File, allowance: Allowance | None = None) -> PuzzleSet:
    return _gathered([read_puzzle_file(file)], allowance or Allowance(USUAL_SECONDS))


def unproven_puzzles(path: PathLike) -> tuple[Puzzle, ...]:
    """The puzzles at `path`, refused only for what can be seen without a search."""
    return _gathered(read_puzzle_path(path), None).puzzles


def unproven_set(file: File) -> PuzzleSet:
    return _gathered([read_puzzle_file(file)], None)


def find_puzzle(name: str, puzzles: Iterable[Puzzle] | None = None) -> Puzzle:
    """The puzzle with this id, in any letter case, among `puzzles` or else in the library."""
    wanted = name.strip().casefold()
    for puzzle in _library() if puzzles is None else puzzles:
        if puzzle.id.casefold() == wanted:
            return puzzle
    if wanted in WITHDRAWN_FILE.read_text("ascii").split():
        raise BloomsError(
            tr("the puzzle {id} has been withdrawn, since the engine could not judge it clearly enough", id=wanted)
        )
    raise BloomsError(tr("there is no puzzle with the id {name}", name=quoted(name)))


def without_replaced(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """Those to offer. A cluttered board stays in the library, for links and saved work, once a bare one replaces it."""
    replaced = _replaced_ids()
    return [puzzle for puzzle in puzzles if puzzle.id not in replaced]


@cache
def _replaced_ids() -> frozenset[str]:
    return frozenset(REPLACED_FILE.read_text("ascii").split())


def path_chapters(second: bool = False) -> list[PuzzleSet]:
    """The path, or the `second` and harder one: problems in teaching order, which are in the library too."""
    folder = "second-path" if second else "path"
    return [chapter for file, chapter in _library_files().items() if file.parent.name == folder]


@cache
def _library() -> tuple[Puzzle, ...]:
    return tuple(puzzle for part in _library_files().values() for puzzle in part.puzzles)


@cache
def _library_files() -> dict[Path, PuzzleSet]:
    """A browser is slow to read TOML, so the site has these files as JSON."""
    parsers: dict[str, Callable[[str], Any]] = {".toml": tomli.loads, ".json": json.loads}
    files = sorted(file for file in shipped_folder("puzzles").rglob("*") if file.suffix in parsers)
    tables = {file: parsers[file.suffix](file.read_text("utf-8")) for file in files}
    return {
        file: PuzzleSet(looked_up(table.get("title", "")), tuple(map(trusted_puzzle, table["puzzle"])), ())
        for file, table in tables.items()
    }


def _gathered(files: list[PuzzleFile], allowance: Allowance | None) -> PuzzleSet:
    faults, puzzles, unsettled = Faults(), [], []
    done, total = count(1), sum(len(file.entries) for file in files)
    for file in files:
        faults += file.faults
        for place, entry in file.placed():
            if allowance:
                if prove(entry, allowance) is None:
                    unsettled.append(entry.id)
                allowance.report(next(done) / total)
            faults += (Fault(fault, place) for fault in entry.faults)
            if entry.puzzle:
                puzzles.append(entry.puzzle)
    faults.refuse_if_any()
    return PuzzleSet(files[0].title if len(files) == 1 else "", tuple(puzzles), tuple(unsettled))


def prove(entry: StatedPuzzle, allowance: Allowance) -> list[Turn] | None:
    """Its solutions, or None if it is unreadable or time ran out. What the engine disproves joins its faults."""
    if not (puzzle := entry.puzzle):
        return None
    try:
        with allowance.search() as budget:
            found = solutions(puzzle.position, puzzle.goal, budget)
    except NotShutIn as cause:  # so no try at it could ever be judged
        entry.faults += cause.faults
        return None
    except Undecided:
        # One turn can often be judged even though there was no time to judge them all.
        with suppress(Undecided), allowance.search() as budget:
            for turn in entry.solutions:
                if not meets_goal(puzzle.position, puzzle.goal, turn, budget):
                    entry.faults.append(_WRONG.format(turn=turn))
        return None
    if found:
        right = min(found, key=lambda turn: len(turn.stones))
        wrong = [turn for turn in entry.solutions if turn not in found]
        if isinstance(puzzle.goal, Best):  # only the engine's favourites were found
            wrong = [turn for turn in wrong if not meets_goal(puzzle.position, puzzle.goal, turn)]
        entry.faults += (_WRONG_UNLIKE.format(turn=turn, right=right) for turn in wrong)
    else:
        task = goal_sentence(puzzle.position, puzzle.goal)
        entry.faults.append(tr("no solution: against the best defence, no turn meets the goal ({task})", task=task))
    return found
