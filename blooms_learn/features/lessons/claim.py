"""Something that a lesson's text says, in a form that the engine can prove."""

from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType

from blooms_learn.engine.answers import first_solution, meets_goal
from blooms_learn.engine.solver.goals import Goal, check_goal
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.rules.position import Position


@dataclass(frozen=True)
class Claim:
    """See `Lesson.claim`."""

    words: str
    position: Position | None
    can: Goal | None
    cannot: Goal | None
    by: str | None
    holds: Callable[[], object] | None

    def __post_init__(self) -> None:
        if not isinstance(self.words, str):
            raise BloomsError(f"a claim starts with the words that make it, not {quoted(self.words)}")
        if self.holds is not None and not callable(self.holds):
            raise BloomsError("write `holds=lambda: ...`, so that nothing is worked out while the lesson loads")
        goals = [goal for goal in (self.can, self.cannot) if goal is not None]
        if not goals and not self.holds:
            raise BloomsError("a claim needs something to prove: can=, cannot= or holds=")
        if bool(goals) != (self.position is not None) or (self.by and not goals):
            raise BloomsError("a claim takes a position, and by=, only together with can= or cannot=")
        for goal in goals:
            assert self.position is not None
            check_goal(self.position, goal)

    def check(self) -> None:
        """Refuse, with the cause, a claim that is false."""
        if self.can and not self._way_to(self.can):
            raise BloomsError(f"{self.by} does not meet {self.can}" if self.by else f"no turn meets {self.can}")
        if self.cannot and (turn := self._way_to(self.cannot)):
            raise BloomsError(f"{turn} meets {self.cannot}")
        if self.holds and not self.holds():
            raise BloomsError("it does not hold")

    def _way_to(self, goal: Goal) -> object:
        assert self.position is not None
        if self.by:
            return meets_goal(self.position, goal, self.by) and self.by
        return first_solution(self.position, goal)


def as_of_now(function: Callable[[], object] | None) -> Callable[[], object] | None:
    """`function`, seeing the notebook's variables as they are now: a later cell may well reuse `position`."""
    if not isinstance(function, FunctionType):
        return function
    names = dict(function.__globals__)
    return FunctionType(function.__code__, names, None, function.__defaults__, function.__closure__)
