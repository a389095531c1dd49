"""Loading puzzles: a user's are proven as they load, and the built-in library's as each is used."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.solver.goals import goal_sentence
from blooms_learn.engine.solver.solutions import USUAL_SECONDS, meets_goal, solve
from blooms_learn.errors import BloomsError, Faults, quoted
from blooms_learn.files.disk import File, PathLike
from blooms_learn.host import shipped_folder
from blooms_learn.puzzles.file import PuzzleFile, read_puzzle_file, read_puzzle_path
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.table import StatedPuzzle
from blooms_learn.rules.turn import Turn

_WRONG = "the stated solution {} is wrong: it does not meet the goal"


@dataclass(frozen=True)
class PuzzleSet:
    """The puzzles of a file or a folder. `unsettled` holds the ids of those that there was no time to prove."""

    title: str
    puzzles: tuple[Puzzle, ...]
    unsettled: tuple[str, ...]


def load_puzzles(path: PathLike | None = None, seconds: float = USUAL_SECONDS) -> tuple[Puzzle, ...]:
    """The puzzles of a file or a folder or, with no `path`, the built-in library.

    Each puzzle at `path` is proven as it loads, and one `BloomsError` lists all the faults, by file, id and cause.
    A puzzle that is not settled within `seconds` is kept.
    """
    return _library() if path is None else load_puzzle_set(path, seconds).puzzles


def load_puzzle_set(path: PathLike, seconds: float = USUAL_SECONDS) -> PuzzleSet:
    return _gathered(read_puzzle_path(path), partial(prove, seconds=seconds))


def puzzle_set_from(file: File, seconds: float = USUAL_SECONDS) -> PuzzleSet:
    return _gathered([read_puzzle_file(file)], partial(prove, seconds=seconds))


def unproven_puzzles(path: PathLike) -> tuple[Puzzle, ...]:
    """The puzzles at `path`, refused only for what can be seen without a search."""
    return _gathered(read_puzzle_path(path), lambda _entry: None).puzzles


def find_puzzle(name: str, puzzles: Iterable[Puzzle] | None = None) -> Puzzle:
    """The puzzle with this id, in any letter case, among `puzzles` or else in the library."""
    wanted = name.strip().casefold()
    for puzzle in _library() if puzzles is None else puzzles:
        if puzzle.id.casefold() == wanted:
            return puzzle
    raise BloomsError(f"there is no puzzle with the id {quoted(name)}")


@cache
def _library() -> tuple[Puzzle, ...]:
    return unproven_puzzles(shipped_folder("puzzles"))


def _gathered(files: list[PuzzleFile], solutions_of: Callable[[StatedPuzzle], object]) -> PuzzleSet:
    faults, puzzles, unsettled = Faults(), [], []
    for file in files:
        faults += file.faults
        for place, entry in file.placed():
            if solutions_of(entry) is None:
                unsettled.append(entry.id)
            faults += (f"{place}: {fault}" for fault in entry.faults)
            if entry.puzzle:
                puzzles.append(entry.puzzle)
    faults.refuse_if_any()
    return PuzzleSet(files[0].title if len(files) == 1 else "", tuple(puzzles), tuple(unsettled))


def prove(entry: StatedPuzzle, seconds: float) -> list[Turn] | None:
    """Its solutions, or None if it is unreadable or time ran out. What the engine disproves joins its faults."""
    if not (puzzle := entry.puzzle):
        return None
    try:
        found = solve(puzzle.position, puzzle.goal, seconds)
    except Undecided:
        budget = Budget(seconds)
        with suppress(Undecided):  # one turn can often be judged even though there was no time to judge them all
            for turn in entry.solutions:
                if not meets_goal(puzzle.position, puzzle.goal, turn, budget):
                    entry.faults.append(_WRONG.format(turn))
        return None
    if found:
        right = min(found, key=lambda turn: len(turn.stones))
        entry.faults += (f"{_WRONG.format(turn)}; {right} does" for turn in entry.solutions if turn not in found)
    else:
        task = goal_sentence(puzzle.position, puzzle.goal)
        entry.faults.append(f"no solution: against the best defence, no turn meets the goal ({task})")
    return found
