"""Loading puzzles: a user's are proven as they load, and the built-in library's as each is used."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.errors import BloomsError, Faults
from blooms_learn.files.disk import File, PathLike
from blooms_learn.host import shipped_folder
from blooms_learn.puzzles.file import PuzzleFile, read_puzzle_file, read_puzzle_path
from blooms_learn.puzzles.proof import Proof, prove
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.table import StatedPuzzle
from blooms_learn.words import quoted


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
    return _gathered(read_puzzle_path(path), lambda entry: prove(entry, seconds))


def puzzle_set_from(file: File, seconds: float = USUAL_SECONDS) -> PuzzleSet:
    return _gathered([read_puzzle_file(file)], lambda entry: prove(entry, seconds))


def unproven_puzzles(path: PathLike) -> tuple[Puzzle, ...]:
    """The puzzles at `path`, refused only for what can be seen without a search."""
    return _gathered(read_puzzle_path(path), lambda entry: Proof(tuple(entry.faults))).puzzles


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


def _gathered(files: list[PuzzleFile], proof_of: Callable[[StatedPuzzle], Proof]) -> PuzzleSet:
    faults, puzzles, unsettled = Faults(), [], []
    for file in files:
        faults += file.faults
        for place, entry in file.placed():
            proof = proof_of(entry)
            faults += (f"{place}: {fault}" for fault in proof.faults)
            if entry.puzzle:
                puzzles.append(entry.puzzle)
            if proof.solutions is None:
                unsettled.append(entry.id)
    faults.refuse_if_any()
    return PuzzleSet(files[0].title if len(files) == 1 else "", tuple(puzzles), tuple(unsettled))
