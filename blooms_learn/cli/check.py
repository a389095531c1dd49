"""`blooms-learn check PATH...`: prove puzzle files, a line for each puzzle."""

import argparse
import sys
from collections import Counter

from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.solver.solutions import USUAL_SECONDS, quicker_answer
from blooms_learn.puzzles.file import read_puzzle_path
from blooms_learn.puzzles.loader import prove
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.table import StatedPuzzle
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import counted

_ANSWERS_SHOWN = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a puzzle file, or a folder of them")
    parser.add_argument(
        "--seconds", type=float, default=USUAL_SECONDS, help="time to think about each puzzle (default: %(default)s)"
    )


def run(arguments: argparse.Namespace) -> int:
    outcomes: Counter[str] = Counter()
    faulty_files = 0
    for file in (file for path in arguments.paths for file in read_puzzle_path(path)):
        faulty_files += bool(file.faults)
        for fault in file.faults:
            print(fault, flush=True)
        for place, entry in file.placed():
            outcome, detail = _checked(entry, arguments.seconds)
            outcomes[outcome] += 1
            print(f"{place}: {outcome}: {detail}", flush=True)
    # The total goes to the other stream, so that the report itself stays a line for each puzzle.
    print(_total(outcomes, faulty_files), file=sys.stderr)
    return 1 if faulty_files or outcomes["faulty"] else 0


def _checked(entry: StatedPuzzle, seconds: float) -> tuple[str, str]:
    solutions = prove(entry, seconds)
    if entry.faults or not entry.puzzle:
        return "faulty", " | ".join(entry.faults)
    if solutions is None:
        return "unsettled", "I could not settle this in the time allowed; --seconds gives me longer"
    note = "; note that it can be done in fewer turns" if _has_shorter_answer(entry.puzzle, seconds) else ""
    return "ok", _answers(solutions) + note


def _answers(solutions: list[Turn]) -> str:
    shown = sorted(solutions, key=lambda turn: len(turn.stones))[:_ANSWERS_SHOWN]
    more = ", ..." if len(solutions) > len(shown) else ""
    return f"{counted(len(solutions), 'answer')} ({', '.join(map(str, shown))}{more})"


def _has_shorter_answer(puzzle: Puzzle, seconds: float) -> bool:
    try:
        return bool(quicker_answer(puzzle.position, puzzle.goal, Budget(seconds)))
    except Undecided:
        return False


def _total(outcomes: Counter[str], faulty_files: int) -> str:
    parts = [f"{outcomes[outcome]} {outcome}" for outcome in ("ok", "faulty", "unsettled") if outcomes[outcome]]
    total = f"Checked {counted(outcomes.total(), 'puzzle')}" + (f": {', '.join(parts)}." if parts else ".")
    return total + (
        f" There are faults outside the puzzles in {counted(faulty_files, 'file')}." if faulty_files else ""
    )
