"""Steps that show some play, a turn at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from blooms_learn.engine.coach.narration import Seats, result_told, turn_told
from blooms_learn.engine.coach.verdict import standing_marks
from blooms_learn.features.lessons.steps.step import Action, GoTo, Step
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn


@dataclass(frozen=True, kw_only=True)
class Replay(Step):
    """Go through `line`, in which the learner is the first to play."""

    shows_score = is_browsed = True
    is_done_at_the_end: ClassVar[bool] = True

    line: Game
    shown: int = 0  # how many of its turns are on the board
    comments: Mapping[int, str] = field(default_factory=dict)  # by turn, from 1
    marked: tuple[str, ...] = ()
    hunted: tuple[str, ...] = ()  # the stones that the line is going to capture

    @property
    def turns_shown(self) -> tuple[Turn, ...]:
        return self.line.turns

    def after(self, action: GoTo) -> Self:
        shown = action.shown
        step, seats = self.at(shown), Seats(self.line.start.to_move)
        ending = result_told(self.line, seats) if step.position.winner else ""
        played, said = turn_told(self.line, shown, seats), (self.comments.get(shown, ""), ending)
        done = self.done or (self.is_done_at_the_end and shown == len(self.line.turns))
        # The board shows the turn, so it is put in words only where there is nothing better to say.
        return step.told(None, *said, why=played, done=done) if any(said) else step.told(None, played, done=done)

    def answer(self) -> Action:
        return GoTo(self.shown + 1)

    def at(self, shown: int) -> Self:
        """With so many turns on the board. A mark stays for as long as its stone does."""
        positions = self.line.positions[: shown + 1]
        signs: dict[str, object] = {"marked": standing_marks(positions, self.marked)}
        signs["area"] = standing_marks(positions, self.hunted)
        if not self.takes_turns:  # a board that takes turns has its own
            signs |= {"names": Seats(self.line.start.to_move).names, "in_play": False}
        previous = positions[-2] if shown else None
        return replace(self, shown=shown, position=positions[-1], previous=previous, signs=signs)
