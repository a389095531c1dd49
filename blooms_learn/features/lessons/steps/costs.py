"""What a capture costs: the capturer's turns, and the stones of a player who saves something else."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Self

from blooms_learn.engine.answers import first_solution, solutions
from blooms_learn.engine.coach.verdict import Line, judge
from blooms_learn.engine.solver.goals import Capture, Goal
from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons.steps.goal_questions import Aimed
from blooms_learn.features.lessons.steps.step import YES, Action, GoTo, NumberStep, Press
from blooms_learn.features.lessons.steps.watching import Replay
from blooms_learn.language import tr
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import LIBERTIES, POINTS, STONES, TURNS


@dataclass(frozen=True, kw_only=True)
class Price(NumberStep):
    """Press the number of turns that it takes to fill every liberty of the bloom on `space`."""

    least = 1
    space: str

    def after(self, action: Press) -> Self:
        number, liberties = action.choice, self.position.liberties(self.space)
        room = tr("the bloom has {liberties}", liberties=LIBERTIES(len(liberties)))
        if action == self.answer():
            bill = tr(
                "that is {stones} and {turns}, all for {points}",
                stones=STONES(len(liberties)),
                turns=TURNS(number),
                points=POINTS(len(self.position.bloom(self.space))),
            )
            labels = {space: str(place // 2 + 1) for place, space in enumerate(liberties)}
            return self.told(True, YES, bill, why=room, signs={**self.signs, "labels": labels}, done=True)
        if number < self.answer().choice:
            why = tr("in {turns} a player can place {stones}, which is too few")
        elif number == len(liberties):
            why = tr("each turn can fill two of them")
        else:
            why = tr("in {turns} a player can place {stones}, so there is time to spare")
        why, signs = why.format(turns=TURNS(number), stones=STONES(2 * number)), {**self.signs, "liberties": liberties}
        return self.told(False, self.which_way(number), room, why=why, signs=signs)

    def answer(self) -> Press:
        return Press(max(1, ceil(len(self.position.liberties(self.space)) / 2)))


@dataclass(frozen=True, kw_only=True)
class Trade(Aimed, Replay):
    """Meet the goal `keep` with any turn, and then watch the opponent force the capture `lose`."""

    takes_turns = True

    keep: Goal
    lose: Capture

    @property
    def aim(self) -> Goal:
        return self.keep

    @property
    def is_open(self) -> bool:
        return not self.line.turns and self.correct is None

    def after(self, action: Turn | GoTo) -> Self:
        if isinstance(action, GoTo):
            return super().after(action)
        start = self.line.start
        verdict = judge(start, self.keep, action)
        if not verdict.correct:
            game = Game(start, filter(None, (action, verdict.reply)))
            failed = replace(replace(self, line=game).at(len(game.turns)), line=self.line, shown=0)
            return failed.told(False, verdict.headline, why=verdict.why)
        line = Game(start, (action, *self._forced_capture(start.play(action))))
        if len(line.turns) == 1:
            remark = tr(
                "that works, and your opponent cannot force the other capture in {turns} either",
                turns=self._time_allowed,
            )
            return replace(self, line=line).at(1).told(True, remark, done=True)
        step = replace(self, line=line, comments=_commentary(line), hunted=self.lose.marked).at(1)
        return step.told(None, tr("that works"), tr("but what does it cost?"))

    def answer(self) -> Action:
        turn = None if self.line.turns else Line(self.line, self.keep).answer()
        return turn or super().answer()

    def check(self) -> None:
        start = self.line.start
        turns = solutions(start, self.keep)
        if not turns:
            raise BloomsError("no turn meets the goal")
        for turn in turns:
            if start.play(turn).winner or not first_solution(start.play(turn), self.lose):
                raise BloomsError(f"{turn} meets the goal, and costs nothing in {self._time_allowed}")

    def _forced_capture(self, position: Position) -> tuple[Turn, ...]:
        """The quickest way to `lose`, against the most stubborn defence; nothing if there is no way."""
        first = None if position.winner else Line(Game(position), self.lose).answer()
        return (first, *judge(position, self.lose, first).line) if first else ()

    @property
    def _time_allowed(self) -> str:
        return TURNS(self.lose.turns)


def _commentary(line: Game) -> dict[int, str]:
    last, opponent = len(line.turns), 2 - line.start.to_move
    lost = line.position.score[opponent] - line.start.score[opponent]
    proof = tr("the engine has proved that no turn of yours can stop the capture now")
    defence = tr("this is the best defence, and it is not enough")
    comments: dict[int, str] = {number: defence if number % 2 else proof for number in range(2, last)}
    return comments | {last: tr("so your choice cost you {stones}", stones=STONES(lost))}
