"""Holding what a puzzle file states against the engine."""

from contextlib import suppress
from dataclasses import dataclass, replace

from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.solver.goals import Goal, Save, goal_sentence
from blooms_learn.engine.solver.solutions import first_solution, meets_goal, solve
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.table import StatedPuzzle
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn


@dataclass(frozen=True)
class Proof:
    """What is wrong with an entry, and its `solutions`, which are None if it is unreadable or time ran out."""

    faults: tuple[str, ...]
    solutions: tuple[Turn, ...] | None = None


def prove(entry: StatedPuzzle, seconds: float) -> Proof:
    """Running out of time is never a fault."""
    puzzle = entry.puzzle
    if not puzzle:
        return Proof(tuple(entry.faults))
    found: tuple[Turn, ...] | None
    try:
        found = tuple(solve(puzzle.position, puzzle.goal, seconds))
        wrong = [turn for turn in entry.solutions if turn not in found]
    except Undecided:
        found, wrong = None, _refuted(puzzle, entry.solutions, Budget(seconds))
    if found == ():
        task = goal_sentence(puzzle.position, puzzle.goal)
        return Proof((*entry.faults, f"no solution: against the best defence, no turn meets the goal ({task})"), ())
    right = f"; {min(found, key=lambda turn: len(turn.stones))} does" if found else ""
    causes = [f"the stated solution {turn} is wrong: it does not meet the goal{right}" for turn in wrong]
    return Proof((*entry.faults, *causes), found)


def _refuted(puzzle: Puzzle, stated: tuple[Turn, ...], budget: Budget) -> list[Turn]:
    """One turn can often be judged even though there was no time to judge them all."""
    wrong = []
    with suppress(Undecided):
        for turn in stated:
            if not meets_goal(puzzle.position, puzzle.goal, turn, budget):
                wrong.append(turn)
    return wrong


def quicker_answer(position: Position, goal: Goal, budget: Budget | None = None) -> Turn | None:
    """One that meets the goal in fewer turns. There is none for `Save`, which more turns make harder and not easier."""
    if goal.turns == 1 or isinstance(goal, Save):
        return None
    return first_solution(position, replace(goal, turns=goal.turns - 1), budget)
