"""Whether a dilemma makes a puzzle: its grades are firm, one plan is far better, and the coach can soon show why."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from blooms_learn.engine.answers import is_accepted
from blooms_learn.engine.coach.dilemmas import Dilemma, Marked, dilemma_of
from blooms_learn.engine.coach.facts import Fate, Loss
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.findings import estimated_findings
from blooms_learn.engine.coach.natural import natural_turns
from blooms_learn.engine.coach.outcomes import falls, falls_soon
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.player.analysis import Analysis
from blooms_learn.engine.player.thorough import thorough_analysis
from blooms_learn.engine.solver.goals import Best
from blooms_learn.errors import BloomsError
from blooms_learn.puzzles.miner.prove import Flaw, Rejected
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

GAP = 0.3  # in the chance of winning, between the best turn of one plan and the best of the other
_RIVALS = 2  # of the strongest, and as many of the most tempting


@dataclass(frozen=True)
class Case:
    position: Position
    dilemma: Dilemma
    marked: Marked

    @staticmethod
    def of(position: Position, goal: Best) -> "Case":
        if not (posed := dilemma_of(position, goal.marked)):
            raise Rejected(Flaw.NO_DILEMMA)
        return Case(position, *posed)

    @property
    def goal(self) -> Best:
        return Best(grid(self.position.size).names(sum(stones for stones, _, _ in self.marked)))

    def plan_of(self, turn: Turn) -> int | None:
        return self.dilemma.plan_of(self.position, self.marked, turn)

    def tempting(self, plan: int) -> Iterator[Turn]:
        turns = natural_turns(Fight(self.position, self.goal, self.position.to_move))
        return (turn for turn in chain(turns, self.position.turns()) if self.plan_of(turn) == plan)


@dataclass(frozen=True)
class Weighed:
    """A case, as an `analysis` of it has it."""

    case: Case
    analysis: Analysis

    @staticmethod
    def thoroughly(case: Case) -> "Weighed":
        try:
            return Weighed(case, thorough_analysis(case.position))
        except BloomsError:
            raise Rejected(Flaw.DECIDED) from None

    @property
    def answers(self) -> list[Turn]:
        return [turn for turn in self.analysis.contenders if is_accepted(self.analysis, self.case.goal, turn)]

    @property
    def right(self) -> int:
        """The plan of the best turn, which no answer may go against."""
        best, *others = map(self.case.plan_of, self.answers)
        if best is None or 1 - best in others:
            raise Rejected(Flaw.BOTH_PLANS)
        return best

    @property
    def rivals(self) -> list[Turn]:
        """Turns of the wrong plan: the strongest, and the most tempting."""
        wrong = 1 - self.right
        strongest = (turn for turn in self.analysis.contenders if self.case.plan_of(turn) == wrong)
        return list(dict.fromkeys([*islice(strongest, _RIVALS), *islice(self.case.tempting(wrong), _RIVALS)]))

    def check(self) -> None:
        """Raises `Rejected` with its first flaw."""
        analysis, answers = self.analysis, self.answers
        if not (rivals := self.rivals) or min(map(analysis.cost, rivals)) < GAP:
            raise Rejected(Flaw.BOTH_PLANS)
        if any(analysis.cost(turn) <= self.case.goal.most_cost for turn in {*analysis.contenders} - {*answers}):
            raise Rejected(Flaw.DECIDED)
        if not all(map(self.shows_why, rivals)):
            raise Rejected(Flaw.NO_REASON)

    def shows_why(self, turn: Turn) -> bool:
        """Whether a wrong `turn` is told what it costs, and the board soon shows that."""
        played = PlayedTurn(self.case.position, turn, lambda _: self.analysis)
        _, main, _, outcomes = estimated_findings(played, self.case.goal, is_good=False)
        if not isinstance(main, Fate):
            return not isinstance(main, Loss)
        bloom = tuple(space for space in main.stones if space in played.before.stones)
        return all(falls_soon(game, bloom) for game in outcomes if falls(game, bloom))
