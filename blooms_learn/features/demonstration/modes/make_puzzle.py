"""The editor: a goal for the position on show, all its answers, and the list of puzzles that have been made."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.solver.goals import Goal, check_goal
from blooms_learn.engine.solver.solutions import USUAL_SECONDS, quicker_answer, solutions
from blooms_learn.features.demonstration.modes.aiming import Aiming
from blooms_learn.features.demonstration.modes.ask import NOT_SETTLED
from blooms_learn.features.demonstration.modes.mode import Message
from blooms_learn.puzzles.puzzle import Puzzle, puzzle_id, tagged
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.rules.words import counted
from blooms_learn.ui.controls import Button, Controls, Menu
from blooms_learn.ui.voice import Tone

MOST_GOOD_ANSWERS = 4  # two ideas, each in its two colourings
_LONGER = 12  # times the usual


@dataclass(frozen=True)
class PuzzleReport:
    """Every first turn that meets a goal, or None if time ran out, and what that makes of it as a puzzle."""

    turns: tuple[Turn, ...] | None
    summary: str
    tone: Tone = "unsettled"


def all_answers(position: Position, goal: Goal, budget: Budget) -> PuzzleReport:
    try:
        found = tuple(solutions(position, goal, budget))
        is_slow = bool(found) and quicker_answer(position, goal, budget)
    except Undecided:
        return PuzzleReport(None, f"{NOT_SETTLED} Let me think longer, or ask for fewer turns.")
    amount = counted(len(found), "answer").capitalize()
    if not found:
        return PuzzleReport(found, "No answer: against the best defence, no turn meets the goal.", "wrong")
    if is_slow:
        return PuzzleReport(found, f"{amount}, but it can be done in fewer turns.")
    if len(found) > MOST_GOOD_ANSWERS:
        return PuzzleReport(found, f"{amount}: too many for a good puzzle, which has up to {MOST_GOOD_ANSWERS}.")
    return PuzzleReport(found, f"{amount}: a good puzzle.", "right")


class MakePuzzle(Aiming):
    name = "Make a puzzle"
    _answers: PuzzleReport | None = None
    _chosen: Turn | None = None
    _search: Budget | None = None

    def forget(self) -> None:
        self._stop()
        self._answers = self._chosen = None

    def message(self) -> Message:
        if not self._answers:
            return super().message()
        if self._is_kept:
            held = counted(len(self.desk.demonstration.puzzles), "puzzle")
            return Message(f"It is in the puzzle file, which has {held}. Download that under Save.", "right")
        return Message(self._answers.summary, self._answers.tone)

    def signs(self) -> dict[str, Any]:
        return {"suggested": stones_by_space(self._chosen.stones)} if self._chosen else {}

    def fields(self) -> Controls:
        answers = {turn: str(turn) for turn in self._answers.turns or ()} if self._answers else {}
        menu = Menu("Answers", self.setter("_chosen"), answers, self._chosen, is_open=True)
        return {**super().fields(), "answers": menu if answers else None}

    def controls(self) -> Controls:
        answers, goal = self._answers, self.slide.step.goal
        if self._search:
            return {"stop": Button("Stop", self._stop)}
        if not goal or not answers:
            return {"find": Button("Find the answers", partial(self._find, USUAL_SECONDS), bool(goal), primary=True)}
        if answers.turns is None:
            return {"longer": Button("Think longer", partial(self._find, USUAL_SECONDS * _LONGER), primary=True)}
        can_add = bool(answers.turns) and not self._is_kept
        return {"add": Button("Add to the puzzle file", partial(self._add, goal, answers.turns), can_add, primary=True)}

    @property
    def _is_kept(self) -> bool:
        step, puzzles = self.slide.step, self.desk.demonstration.puzzles
        return any((puzzle.position, puzzle.goal) == (step.position, step.goal) for puzzle in puzzles)

    def _find(self, seconds: float) -> None:
        if goal := self.slide.step.goal:
            check_goal(self.slide.position, goal)
            self._answers, self._search = None, Budget(seconds)
            self.page.think(partial(all_answers, self.slide.position, goal, self._search), self._found)

    def _stop(self) -> None:
        if self._search:
            self._search.cancel()
            self._search = None

    def _found(self, answers: PuzzleReport) -> None:
        self._answers, self._search = answers, None
        self._chosen = answers.turns[0] if answers.turns else None

    def _add(self, goal: Goal, answers: tuple[Turn, ...]) -> None:
        position = self.slide.position
        puzzle = Puzzle(puzzle_id(position), position, goal, self.slide.title.strip())
        self.page.think(partial(_tagged_if_in_time, puzzle, answers), self._keep)

    def _keep(self, puzzle: Puzzle) -> None:
        self.desk.change(self.desk.demonstration.with_puzzle(puzzle))


def _tagged_if_in_time(puzzle: Puzzle, answers: tuple[Turn, ...]) -> Puzzle:
    try:
        return tagged(puzzle, answers)
    except Undecided:
        return puzzle
