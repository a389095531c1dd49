"""What is made of an answer that is given all at once, as in a class.

Such an answer is text: a turn, the spaces that were picked out, or "#" and the number of a choice.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from blooms_learn.engine.answers import first_solution
from blooms_learn.engine.budget import Undecided
from blooms_learn.engine.coach.detail_sentences import details_told
from blooms_learn.engine.coach.facts import Approval
from blooms_learn.engine.coach.remarks import cost_in_words
from blooms_learn.engine.coach.sentences import why_for
from blooms_learn.engine.coach.teaching import NEAR_MISSES
from blooms_learn.engine.coach.verdict import Line, Verdict
from blooms_learn.engine.player.analysis import analyse
from blooms_learn.engine.solver.goals import Best, Capture, Goal
from blooms_learn.language import tr
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import sentence
from blooms_learn.ui.activity import View

IMPOSSIBLE = tr("It cannot be done")
_TURNS_OF_A_PLAN = 3  # beyond these, the line after an estimate is little more than a guess


@dataclass(frozen=True)
class Judged:
    """Answers with one `label` are one group. `views` show what comes of it, and `spaces` are where it played.

    If the answer is a `turn`, the label has that in words. `hushed_why` gives nothing of the right answer away. With
    none, even the headline and the views may.
    """

    label: str
    correct: bool | None
    headline: str
    views: tuple[View, ...] = ()
    spaces: tuple[str, ...] = ()
    cost: str = ""
    why: str = ""
    turn: Turn | None = None
    hushed_why: str | None = None

    def hushed(self) -> "Judged":
        """For a class that may yet find the answer."""
        if self.hushed_why is not None:
            return replace(self, why=self.hushed_why)
        if self.correct is False:
            return replace(self, headline=tr("That is not the answer."), why="", views=())
        return self


def numbered(labels: Iterable[str]) -> dict[str, str]:
    return {f"#{number}": label for number, label in enumerate(labels, start=1)}


def judged_impossible(position: Position, goal: Goal) -> Judged:
    try:
        turn = first_solution(position, goal)
    except Undecided as cause:
        return Judged(IMPOSSIBLE, None, sentence(str(cause)))
    if turn:
        why = tr("Start with {turn}.", turn=turn_in_words(turn))
        return Judged(IMPOSSIBLE, False, tr("It can be done."), why=why, hushed_why="")
    return Judged(IMPOSSIBLE, True, sentence(tr("the engine has proved that no turn works")))


def judged_try(line: Line) -> Judged:
    verdict, start, is_estimate = line.verdict(), line.game.start, isinstance(line.goal, Best)
    turns, is_wrong = (verdict.turn, *verdict.line), verdict.correct is False
    if is_estimate:
        turns = turns[:_TURNS_OF_A_PLAN]
    elif is_wrong and isinstance(line.goal, Capture):
        turns = turns[:2]  # the headline is of the board after the reply, and the rest is only more tries that fail
    games = [Game(start, turns[:played]) for played in range(1, len(turns) + 1)]
    areas = {min(len(turns), 2): verdict.spaces} if is_wrong else {}
    views = tuple(View.of(it, marked=Line(it, line.goal).marks, area=areas.get(len(it.turns), ())) for it in games)
    is_costed = is_estimate and verdict.correct is not None
    cost = tr("costs {cost}", cost=cost_in_words(analyse(start).cost(verdict.turn))) if is_costed else ""
    turn = verdict.turn
    said = verdict.correct, verdict.headline
    return Judged(turn_in_words(turn), *said, views, turn.spaces, cost, verdict.why, turn, _hushed_why(verdict))


def _hushed_why(verdict: Verdict) -> str:
    if verdict.details:
        return details_told([detail for detail in verdict.details if detail.about not in NEAR_MISSES])
    facts = [replace(fact, another=None) if isinstance(fact, Approval) else fact for fact in verdict.facts]
    return next((why_for(facts, fact) for fact in facts if isinstance(fact, Approval)), verdict.why)
