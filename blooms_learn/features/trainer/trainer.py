"""The trainer without its page: which puzzle is up, what counts as its result, and what comes next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from random import Random

from blooms_learn import host
from blooms_learn.engine.coach.verdict import AttemptState
from blooms_learn.errors import BloomsError
from blooms_learn.features.trainer.modes import Daily, Linked, Practice, Streak, TrainingMode
from blooms_learn.features.trainer.picker import Picker, fresh_view
from blooms_learn.pupils.progress import Result, Try
from blooms_learn.pupils.progress_store import ProgressStore
from blooms_learn.puzzles.puzzle import Puzzle, transformed_puzzle
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES


@dataclass
class Showing:
    """A puzzle on the board. `view` is its place among the board's symmetries, and `earlier` its last try."""

    original: Puzzle
    view: int
    earlier: Try | None
    was_skipped: bool
    hinted: bool = False
    result: Result | None = None

    @cached_property
    def puzzle(self) -> Puzzle:
        return transformed_puzzle(self.original, BOARD_SYMMETRIES[self.view])

    @property
    def repeat_label(self) -> str:
        if not self.earlier:
            return "Repeat: you skipped this one earlier." if self.was_skipped else ""
        how = {"solved": "solved", "helped": "needed a hint for", "failed": "missed"}[self.earlier.result]
        turned = " It is turned or mirrored now." if self.view != self.earlier.view else ""
        return f"Repeat: you {how} this one last time.{turned}"


class Trainer:
    """One pupil's training. A showing has one result: the first mistake, the answer shown, or the goal met."""

    def __init__(
        self,
        library: Sequence[Puzzle],
        store: ProgressStore,
        mode: TrainingMode,
        random: Random | None = None,
        clock: Callable[[], datetime] = host.now,
    ) -> None:
        if not library:
            raise BloomsError("the library of puzzles is missing; install Blooms Learn again")
        self.library, self.store = library, store
        self._random, self._clock = random or Random(), clock
        self._shown: list[Puzzle] = []
        self._skipped: set[str] = set()
        self.mode, self.showing = mode, self._showing_for(mode)

    @property
    def allows_help(self) -> bool:
        return not isinstance(self.mode, Streak) or self.showing.result is not None

    @property
    def can_go_on(self) -> bool:
        return not isinstance(self.mode, Streak) or self.showing.result is not None or self.mode.can_skip

    def start(self, mode: TrainingMode) -> None:
        """Leave the puzzle for the one that `mode` picks. Giving up after a hint counts as a miss."""
        if self.showing.hinted:
            self._record("failed")
        if not self.showing.result:
            self._skipped.add(self.showing.original.id)
        self.mode, self.showing = mode, self._showing_for(mode)

    def go_on(self) -> None:
        mode = self.mode
        if not self.can_go_on:
            raise BloomsError("you have used this streak's skip")
        if isinstance(mode, Daily | Linked):
            mode = Practice()
        elif isinstance(mode, Streak) and mode.over:
            mode = Streak()
        elif isinstance(mode, Streak) and not self.showing.result:
            mode.can_skip = False
        self.start(mode)

    def for_pupil(self, store: ProgressStore) -> "Trainer":
        """A trainer for another pupil, at the start of the same mode."""
        return Trainer(self.library, store, replace(self.mode), self._random, self._clock)

    def judged(self, state: AttemptState) -> None:
        """Hear how the attempt stands after a turn. One that the engine could not settle is no result."""
        if state == "failed":
            self._record("failed")
        elif state == "solved":
            self._record("helped" if self.showing.hinted else "solved")

    def helped(self, with_the_answer: bool) -> None:
        self.showing.hinted = True
        if with_the_answer:
            self._record("failed")

    def _record(self, result: Result) -> None:
        showing, puzzle, streak = self.showing, self.showing.original, 0
        if showing.result:
            return
        showing.result = result
        if isinstance(self.mode, Streak) and result == "solved":
            streak = self.mode.length = self.mode.length + 1
        elif isinstance(self.mode, Streak):
            self.mode.over = True
        tried = Try(puzzle.id, result, puzzle.themes, puzzle.difficulty, showing.view, streak, time=self._clock())
        self.store.add([tried])

    def _showing_for(self, mode: TrainingMode) -> Showing:
        tries = self.store.load().tries
        puzzle = mode.pick(self.library, Picker(tries, self._shown, self._clock(), self._random))
        earlier = [tried for tried in tries if tried.puzzle == puzzle.id]
        if isinstance(mode, Daily | Linked):  # everybody is to see the same picture
            view = mode.view if isinstance(mode, Linked) else 0
        else:
            view = fresh_view(puzzle, [tried.view for tried in earlier], self._random)
        self._shown.append(puzzle)
        return Showing(puzzle, view, earlier[-1] if earlier else None, puzzle.id in self._skipped)
