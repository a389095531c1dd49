"""`blooms-learn check PATH...`: prove puzzle files, a line for each puzzle."""

import argparse
import sys
from collections import Counter
from contextlib import suppress

from blooms_learn.cli.proving import add_seconds_argument, stopped_by_ctrl_c
from blooms_learn.engine.budget import Allowance, Undecided
from blooms_learn.engine.solver.goals import Best
from blooms_learn.engine.solver.solutions import quicker_answer
from blooms_learn.puzzles.file import read_puzzle_path
from blooms_learn.puzzles.loader import prove
from blooms_learn.puzzles.table import StatedPuzzle
from blooms_learn.rules.words import counted

_ANSWERS_SHOWN = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a puzzle file, or a folder of them")
    add_seconds_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    outcomes: Counter[str] = Counter()
    allowance = Allowance(arguments.seconds)
    files = [file for path in arguments.paths for file in read_puzzle_path(path)]
    faulty_files = sum(bool(file.faults) for file in files)
    with stopped_by_ctrl_c(allowance):
        for file in files:
            for fault in file.faults:
                print(fault, flush=True)
            for place, entry in file.placed():
                outcome, detail = _checked(entry, allowance)
                outcomes[outcome] += 1
                print(f"{place}: {outcome}: {detail}", flush=True)
    parts = [f"{outcomes[outcome]} {outcome}" for outcome in ("ok", "faulty", "unsettled") if outcomes[outcome]]
    total = f"Checked {counted(outcomes.total(), 'puzzle')}" + (f": {', '.join(parts)}." if parts else ".")
    if faulty_files:
        total += f" There are faults outside the puzzles in {counted(faulty_files, 'file')}."
    # The total goes to the other stream, so that the report itself stays a line for each puzzle.
    print(total, file=sys.stderr)
    return 130 if allowance.is_stopped else 1 if faulty_files or outcomes["faulty"] else 0


def _checked(entry: StatedPuzzle, allowance: Allowance) -> tuple[str, str]:
    solutions = prove(entry, allowance)
    if entry.faults or not entry.puzzle:
        return "faulty", " | ".join(entry.faults)
    if solutions is None:
        return "unsettled", "I could not settle this in the time allowed; --seconds gives me longer"
    shown = sorted(solutions, key=lambda turn: len(turn.stones))[:_ANSWERS_SHOWN]
    more = ", ..." if len(solutions) > len(shown) else ""
    answers = f"{counted(len(solutions), 'answer')} ({', '.join(map(str, shown))}{more})"
    if isinstance(entry.puzzle.goal, Best):
        return "ok", f"{answers}, by the engine's estimate"
    with suppress(Undecided), allowance.search() as budget:
        if quicker_answer(entry.puzzle.position, entry.puzzle.goal, budget):
            answers += "; note that it can be done in fewer turns"
    return "ok", answers
