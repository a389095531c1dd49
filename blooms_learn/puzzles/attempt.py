"""A learner's way through a goal, turn by turn, with the engine answering each."""

from dataclasses import dataclass, replace
from typing import Literal

from blooms_learn.engine.coach.verdict import Verdict, judge
from blooms_learn.engine.solver.goals import Goal
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

AttemptState = Literal["open", "solved", "failed", "unsettled"]


@dataclass(frozen=True)
class Attempt:
    """`verdicts` has one entry for each turn of the learner's; all but the last are right."""

    start: Position
    goal: Goal
    verdicts: tuple[Verdict, ...] = ()

    @property
    def state(self) -> AttemptState:
        if not self.verdicts:
            return "open"
        last = self.verdicts[-1]
        if not last.correct:
            return "unsettled" if last.correct is None else "failed"
        return "open" if last.remaining else "solved"

    @property
    def game(self) -> Game:
        """The learner's turns and the replies to them."""
        return Game(self.start, (turn for step in self.verdicts for turn in (step.turn, step.reply) if turn))

    @property
    def remaining(self) -> Goal:
        """What is still to be done, or what was at the learner's last turn if the attempt has ended."""
        return next((step.remaining for step in reversed(self.verdicts) if step.remaining), self.goal)

    def after(self, turn: Turn) -> "Attempt":
        """Judge the next turn of an open attempt. This is the slow step."""
        return replace(self, verdicts=(*self.verdicts, judge(self.game.position, self.remaining, turn)))

    def without_last_turn(self) -> "Attempt":
        return replace(self, verdicts=self.verdicts[:-1])


def standing_marks(game: Game, goal: Goal) -> tuple[str, ...]:
    """The goal's marked stones that have never left the board; another stone may be where one of them was."""
    boards = [position.stones for position in game.positions]
    return tuple(space for space in goal.marked if all(space in stones for stones in boards))
