"""Steps that show some play, a turn at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from blooms_learn.engine.coach.line import standing_marks
from blooms_learn.engine.coach.narration import Seats, result_told, turn_told
from blooms_learn.features.lessons.steps.step import Action, Press, Step
from blooms_learn.rules.game import Game

BACK, NEXT, SKIP = "Back", "Next turn", "Skip to the end"


@dataclass(frozen=True, kw_only=True)
class Replay(Step):
    """Go through `line`, in which the learner is the first to play. Done at its end."""

    shows_score = True

    line: Game
    shown: int = 0  # how many of its turns are on the board
    comments: Mapping[int, str] = field(default_factory=dict)  # by turn, from 1

    @property
    def controls(self) -> dict[str, bool]:
        """The labels that move along the line, and whether each can be pressed."""
        more = self.shown < len(self.line.turns)
        return {NEXT: more, BACK: self.shown > 0, SKIP: more} if self.line.turns else {}

    def after(self, action: Action) -> Self:
        assert isinstance(action, Press)
        last = len(self.line.turns)
        shown = {BACK: max(0, self.shown - 1), NEXT: min(last, self.shown + 1), SKIP: last}[action.label]
        step, seats = self.at(shown), Seats(self.line.start.to_move)
        ending = result_told(self.line, seats) if step.position.winner else ""
        told = turn_told(self.line, shown, seats), self.comments.get(shown, ""), ending
        return step.told(None, *told, done=self.done or self._is_finished_by(shown))

    def answer(self) -> Action:
        return Press(NEXT)

    def at(self, shown: int) -> Self:
        """With so many turns on the board. A mark stays for as long as its stone does."""
        positions = self.line.positions[: shown + 1]
        marked = standing_marks(positions, self._marks())
        previous = positions[-2] if shown else None
        names = (
            {} if self.takes_turns else {"names": Seats(self.line.start.to_move).names}
        )  # a board that takes turns has its own
        return replace(self, shown=shown, position=positions[-1], previous=previous, signs={"marked": marked, **names})

    def _marks(self) -> tuple[str, ...]:
        return ()

    def _is_finished_by(self, shown: int) -> bool:
        return shown == len(self.line.turns)
