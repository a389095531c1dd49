"""One pupil's mark at one puzzle, worked out by playing their turns through the engine in order."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from blooms_learn import host
from blooms_learn.engine.answers import first_solution
from blooms_learn.engine.budget import Allowance, Budget, Undecided
from blooms_learn.engine.coach.verdict import Line
from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.features.homework.assignment import Homework
from blooms_learn.features.homework.hand_in import HandIn, TriedLine
from blooms_learn.language import tr, tr_in, tr_plural
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.game import Game

Outcome = Literal["solved", "unsettled", "unfinished", "wrong", "not tried", "no answer"]
SIGNS: dict[Outcome, str] = {
    "solved": "\N{CHECK MARK}",
    "unsettled": "?",
    "unfinished": "\N{HORIZONTAL ELLIPSIS}",
    "wrong": "\N{BALLOT X}",
    "not tried": "\N{EN DASH}",
    "no answer": "!",
}
_OUTCOMES: dict[Outcome, str] = {
    "solved": tr_in("mark", "solved"),
    "unsettled": tr_in("mark", "unsettled"),
    "unfinished": tr_in("mark", "unfinished"),
    "wrong": tr_in("mark", "wrong"),
    "not tried": tr_in("mark", "not tried"),
    "no answer": tr_in("mark", "no answer"),
}
_SOLVED = {  # by whether there is doubt, and whether there was a hint
    (False, False): tr("solved on try {number}"),
    (True, False): tr("solved on try {number} or later"),
    (False, True): tr("solved on try {number}, with a hint"),
    (True, True): tr("solved on try {number} or later, with a hint"),
}
_WORK_FOR_AN_ANSWER = 300_000  # about two seconds


@dataclass(frozen=True)
class Mark:
    """`mistakes` are the wrong tries before any right one, each up to its wrong turn, as often as they were made."""

    outcome: Outcome
    mistakes: tuple[TriedLine, ...] = ()
    has_doubt: bool = False  # whether some turn was not settled
    had_hint: bool = False

    @property
    def is_done(self) -> bool:
        return self.outcome in ("solved", "no answer")

    @property
    def first_time(self) -> bool:
        return self.outcome == "solved" and not (self.mistakes or self.has_doubt or self.had_hint)

    @property
    def sign(self) -> str:
        if self.outcome != "solved":
            return SIGNS[self.outcome]
        tries = str(len(self.mistakes) + 1) if self.mistakes else SIGNS["solved"]
        return tries + "?" * self.has_doubt + "h" * self.had_hint

    @property
    def words(self) -> str:
        if self.outcome == "solved" and not self.first_time:
            return _SOLVED[self.has_doubt, self.had_hint].format(number=len(self.mistakes) + 1)
        if self.outcome == "unfinished" and self.mistakes:
            return tr_plural(
                "unfinished after one wrong try", "unfinished after {count} wrong tries", len(self.mistakes)
            )
        return _OUTCOMES[self.outcome]

    def __str__(self) -> str:
        return self.words


def next_undone(marks: Sequence[Mark], start: int) -> int | None:
    """The number of the first puzzle still to do, from number `start` on, going round to the beginning."""
    numbers = (*range(start, len(marks) + 1), *range(1, start))
    return next((number for number in numbers if not marks[number - 1].is_done), None)


class Marker:
    """Searches each question once, however many pupils raise it. With no `allowance`, each has the usual time."""

    def __init__(self, allowance: Allowance | None = None) -> None:
        self._allowance = allowance
        self._known: dict[object, Any] = {}

    def mark(self, puzzle: Puzzle, lines: Sequence[TriedLine]) -> Mark:
        mistakes: list[TriedLine] = []
        has_doubt, state = False, "open"
        for line in lines:
            judged = Line(Game(puzzle.position, line), puzzle.goal)
            state, played = self._searched(judged, judged.state)
            if state == "solved":
                return Mark("solved", tuple(mistakes), has_doubt)
            if state == "failed":
                mistakes.append(line[:played])
            has_doubt |= state == "unsettled"
        if self._searched((puzzle.position, puzzle.goal), partial(_has_no_answer, puzzle)):
            return Mark("no answer")
        if has_doubt or not lines:
            return Mark("unsettled" if lines else "not tried", tuple(mistakes), has_doubt)
        # To come back to a point from which one has already gone wrong is not to be right so far.
        is_stuck = state == "failed" or any(wrong[: len(lines[-1])] == lines[-1] for wrong in mistakes)
        return Mark("wrong" if is_stuck else "unfinished", tuple(mistakes))

    def marks(self, homework: Homework, hand_in: HandIn) -> Iterator[Mark]:
        for puzzle, key in zip(homework.puzzles, homework.keys, strict=True):
            yield replace(self.mark(puzzle, hand_in.lines_at(key)), had_hint=key in hand_in.hinted)

    def _searched(self, question: object, search: Callable[[Budget], Any]) -> Any:
        if question not in self._known and self._allowance:
            with self._allowance.search() as budget:
                self._known[question] = search(budget)
        elif question not in self._known:
            self._known[question] = host.apart(_in_the_usual_time, search)()
        return self._known[question]


def _in_the_usual_time(search: Callable[[Budget], Any]) -> Any:
    return search(Budget(USUAL_SECONDS))


def _has_no_answer(puzzle: Puzzle, budget: Budget) -> bool:
    budget.limit_to(_WORK_FOR_AN_ANSWER)
    with suppress(Undecided):
        return first_solution(puzzle.position, puzzle.goal, budget) is None
    return False
