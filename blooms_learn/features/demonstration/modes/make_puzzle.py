"""The editor: a goal for the position on show, all its answers, and the list of puzzles that have been made."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from blooms_learn.engine.answers import solutions
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.engine.life.arena import NotShutIn
from blooms_learn.engine.solver.goals import Best, Goal, Unlimited, check_goal
from blooms_learn.engine.solver.solutions import USUAL_SECONDS, quicker_answer
from blooms_learn.features.demonstration.address import SlideAddress
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.made_puzzles import is_kept, is_mended, with_added, with_replaced
from blooms_learn.features.demonstration.modes.aiming import Aiming
from blooms_learn.language import Plural, joined, sentence, tr, tr_in
from blooms_learn.puzzles.puzzle import Puzzle, puzzle_id, tagged
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, stones_by_space, turn_in_words
from blooms_learn.rules.words import PUZZLES
from blooms_learn.ui.activity import Words
from blooms_learn.ui.controls import Button, Controls, Menu
from blooms_learn.ui.voice import Tone

MOST_GOOD_ANSWERS = 4  # two ideas, each in its two colourings
_LONGER = 12  # times the usual
_ANSWERS = Plural("one answer", "{count} answers")
_WITHOUT_SPARES = Plural(
    "one answer, not counting those that only add a spare stone",
    "{count} answers, not counting those that only add a spare stone",
)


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
    except NotShutIn as cause:
        return PuzzleReport((), sentence(str(cause)))
    except Undecided as cause:
        return PuzzleReport(
            None, joined(" ", [sentence(str(cause)), tr("Let me think longer, or ask for fewer turns.")])
        )
    amount = _ANSWERS(len(found))
    if not found:
        return PuzzleReport(found, tr("No answer: against the best defence, no turn meets the goal."), "wrong")
    if is_slow:
        return PuzzleReport(found, tr("{answers:cap}, but it can be done in fewer turns.", answers=amount))
    if isinstance(goal, Best):
        words = tr("Estimate: {answers} among the engine's favourites. Others may be as good.", answers=amount)
        return PuzzleReport(found, words)
    # In a siege, a stone that is enough alone is one answer, wherever a second goes.
    ideas = Solved(position, goal, found).answers if isinstance(goal, Unlimited) else found
    if len(ideas) < len(found):
        amount = _WITHOUT_SPARES(len(ideas))
    if len(ideas) > MOST_GOOD_ANSWERS:
        words = tr("{answers:cap}: too many for a good puzzle, which has up to {most}.")
        return PuzzleReport(found, words.format(answers=amount, most=MOST_GOOD_ANSWERS))
    return PuzzleReport(found, tr("{answers:cap}: a good puzzle.", answers=amount), "right")


class MakePuzzle(Aiming):
    name = tr_in("tab", "Make a puzzle")
    _answers: PuzzleReport | None = None
    _chosen: Turn | None = None
    _search: Budget | None = None

    def query(self) -> dict[str, str]:
        return super().query() | {"asked": "answers" if self._answers or self._search else ""}

    def resume(self, address: SlideAddress) -> None:
        super().resume(address)
        if address.asked == "answers" and self.slide.step.position:
            self._find(USUAL_SECONDS)

    def forget(self) -> None:
        self._stop()
        self._answers = self._chosen = None

    def words(self) -> Words:
        if not self._answers:
            return super().words()
        if self._is_kept:
            held = PUZZLES(len(self.desk.demonstration.puzzles))
            words = tr("It is in the puzzle file, which has {puzzles}. Download that under Save.", puzzles=held)
            return Words(words, "right")
        return Words(self._answers.summary, self._answers.tone)

    def signs(self) -> dict[str, Any]:
        return {"suggested": stones_by_space(self._chosen.stones)} if self._chosen else {}

    def fields(self) -> Controls:
        answers = {turn: turn_in_words(turn) for turn in self._answers.turns or ()} if self._answers else {}
        menu = Menu(tr_in("of a puzzle", "Answers"), self.setter("_chosen"), answers, self._chosen, is_open=True)
        return {**super().fields(), "answers": menu if answers else None}

    def actions(self) -> Controls:
        answers, goal = self._answers, self.slide.step.goal
        if self._search:
            return {"stop": Button(tr("Stop"), self._stop)}
        if not goal or not answers:
            return {
                "find": Button(tr("Find the answers"), partial(self._find, USUAL_SECONDS), bool(goal), primary=True)
            }
        if answers.turns is None:
            return {"longer": Button(tr("Think longer"), partial(self._find, USUAL_SECONDS * _LONGER), primary=True)}
        add, swap = (partial(self._put, how, goal, answers.turns) for how in (with_added, with_replaced))
        can_add = bool(answers.turns) and not self._is_kept
        if not is_mended(self.desk.demonstration, self.slide.step):
            return {"add": Button(tr("Add to the puzzle file"), add, can_add, primary=True, once=True)}
        return {
            "replace": Button(tr("Replace the old version"), swap, can_add, primary=True, once=True),
            "both": Button(tr("Keep both"), add, can_add, once=True),
        }

    @property
    def _is_kept(self) -> bool:
        return is_kept(self.desk.demonstration, self.slide.step)

    def _find(self, seconds: float) -> None:
        if goal := self.slide.step.goal:
            check_goal(self.slide.position, goal)
            self._answers, self._search = None, Budget(seconds)
            self.think(partial(all_answers, self.slide.position, goal, self._search), self._found)

    def _stop(self) -> None:
        if self._search:
            self._search.cancel()
            self._search = None

    def _found(self, answers: PuzzleReport) -> None:
        self._answers, self._search = answers, None
        self._chosen = answers.turns[0] if answers.turns else None

    def _put(self, how: Callable[[Demonstration, Puzzle], Demonstration], goal: Goal, turns: tuple[Turn, ...]) -> None:
        position, desk = self.slide.position, self.desk
        work = partial(_tagged_if_in_time, Puzzle(puzzle_id(position), position, goal), turns)
        self.think(work, lambda puzzle: desk.change(how(desk.demonstration, puzzle)))


def _tagged_if_in_time(puzzle: Puzzle, answers: tuple[Turn, ...]) -> Puzzle:
    try:
        return tagged(puzzle, answers)
    except Undecided:
        return puzzle
