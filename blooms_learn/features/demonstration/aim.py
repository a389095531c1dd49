"""A goal while the teacher is putting it together."""

from dataclasses import dataclass, replace

from blooms_learn.engine.solver.goals import Capture, Goal, Live, Save, Win
from blooms_learn.errors import BloomsError
from blooms_learn.rules.colours import colours_in_words, opponent, owner
from blooms_learn.rules.position import Position

KINDS = {
    "capture": "Capture a marked bloom",
    "count": "Capture so many stones",
    "save": "Save the marked blooms",
    "live": "Make three eyes",
    "win": "Win the game",
}


@dataclass(frozen=True)
class Aim:
    kind: str = "capture"
    marked: tuple[str, ...] = ()
    turns: int = 2
    stones: int = 2

    @staticmethod
    def of(goal: Goal | None) -> "Aim":
        if goal is None:
            return Aim()
        if isinstance(goal, Capture) and goal.stones:
            return Aim("count", (), goal.turns, goal.stones)
        return Aim(type(goal).__name__.lower(), goal.marked, goal.turns)

    @property
    def needs_marks(self) -> bool:
        return self.kind not in ("count", "win")

    @property
    def goal(self) -> Goal | None:
        """None until the stones are marked."""
        if not self.needs_marks:
            return Win(self.turns) if self.kind == "win" else Capture(stones=self.stones, turns=self.turns)
        if not self.marked:
            return None
        if self.kind == "capture":
            return Capture(self.marked, self.turns)
        return (Save if self.kind == "save" else Live)(self.marked, self.turns)

    def as_kind(self, kind: str, position: Position) -> "Aim":
        return replace(self, kind=kind)._with_marks(self.marked, position)

    def touched(self, space: str, position: Position) -> "Aim":
        """Mark or unmark a whole bloom. The first mark settles whether stones are to be captured or saved."""
        bloom = position.bloom(space)
        if not self.needs_marks:
            raise BloomsError("this goal has no marked stones")
        if not bloom:
            raise BloomsError(f"{space} is empty: touch a stone to mark its bloom")
        if space in self.marked:
            return self._with_marks(tuple(mark for mark in self.marked if mark not in bloom), position)
        aim = self._with_marks(self.marked, position)
        if owner(position.stones[space]) != self._whose(position):
            if aim.marked:
                raise BloomsError(f"this goal is about {colours_in_words(self._whose(position))} stones")
            aim = replace(aim, kind="save" if self.kind == "capture" else "capture")
        return replace(aim, marked=tuple(dict.fromkeys(aim.marked + bloom)))

    def _whose(self, position: Position) -> int:
        return opponent(position.to_move) if self.kind == "capture" else position.to_move

    def _with_marks(self, marked: tuple[str, ...], position: Position) -> "Aim":
        stones = position.stones
        return replace(self, marked=tuple(space for space in marked if owner(stones[space]) == self._whose(position)))
