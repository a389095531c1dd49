"""The trainer without its page: which puzzle is up, what counts as its result, and what comes next."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby
from random import Random

from blooms_learn import host
from blooms_learn.engine.coach.verdict import AttemptState
from blooms_learn.errors import BloomsError
from blooms_learn.features.trainer.modes import (
    Daily,
    Linked,
    OnThePath,
    OwnFile,
    Picture,
    Placement,
    Practice,
    Streak,
    TrainingMode,
)
from blooms_learn.features.trainer.picker import Picker, due_puzzles, fresh_view
from blooms_learn.language import joined, tr
from blooms_learn.pupils.progress import HalfWay, Hinted, Progress, Result, StreakPuzzle, Try
from blooms_learn.pupils.progress_store import ProgressStore
from blooms_learn.puzzles.loader import find_puzzle
from blooms_learn.puzzles.puzzle import Puzzle, transformed_puzzle
from blooms_learn.puzzles.ratings import skill_for
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES
from blooms_learn.rules.turn import Turn

_LAST_TIME: dict[Result, str] = {
    "solved": tr("Repeat: you solved this one last time."),
    "helped": tr("Repeat: you needed a hint for this one last time."),
    "failed": tr("Repeat: you missed this one last time."),
}


@dataclass
class Showing:
    """A puzzle on the board. `view` is its place among the board's symmetries, and `earlier` its last try.

    Until a missed puzzle is due again its answer is fresh in mind, so it cannot be solved without help. And the very
    picture that was last tried is only the same showing over again, which `counts` for nothing more.
    """

    original: Puzzle
    view: int
    earlier: Try | None
    was_skipped: bool
    was_missed_before: bool = False  # before that last try
    variation: int = 0  # of the defence
    hinted: bool = False
    is_fresh_in_mind: bool = False
    counts: bool = True
    result: Result | None = None
    half_way: tuple[Turn, ...] = ()  # as the pupil's progress has it

    @cached_property
    def puzzle(self) -> Puzzle:
        return transformed_puzzle(self.original, BOARD_SYMMETRIES[self.view])

    @property
    def is_under_way(self) -> bool:
        return not self.result and (self.hinted or bool(self.half_way))

    @property
    def repeat_label(self) -> str:
        if not self.earlier:
            return tr("Repeat: you skipped this one earlier.") if self.was_skipped else ""
        last_time = _LAST_TIME[self.earlier.result]
        if self.earlier.result == "helped" and self.was_missed_before:
            last_time = tr("Repeat: last time you solved this one, but with a hint or soon after an earlier try.")
        return joined(" ", (last_time, tr("It is turned or mirrored now.") if self.view != self.earlier.view else ""))


class Trainer:
    """One pupil's training. A showing has one result: the first mistake, the answer shown, or the goal met."""

    def __init__(
        self,
        library: Sequence[Puzzle],
        store: ProgressStore,
        mode: TrainingMode,
        random: Random | None = None,
        clock: Callable[[], datetime] = host.now,
        in_hand: Picture | None = None,
    ) -> None:
        if not library:
            raise BloomsError(tr("the library of puzzles is missing; install Blooms Learn again"))
        self.library, self.store = library, store
        self._random, self._clock = random or Random(), clock
        self._shown: list[Puzzle] = []
        self._skipped: set[str] = set()
        self.mode, self.showing = mode, self._showing_for(mode, in_hand)

    @property
    def allows_help(self) -> bool:
        return not isinstance(self.mode, Streak) or self.showing.result is not None

    @property
    def can_go_on(self) -> bool:
        return not isinstance(self.mode, Streak) or self.showing.result is not None or self.mode.can_skip

    @property
    def has_just_been_placed(self) -> bool:
        return isinstance(self.mode, Placement) and not self.store.load().placing_left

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
            raise BloomsError(tr("you have used this streak's skip"))
        if isinstance(mode, Daily | Linked):
            mode = Practice()
        elif self.has_just_been_placed:
            mode = OnThePath()
        elif isinstance(mode, Streak) and mode.over:
            mode = Streak()
        elif isinstance(mode, Streak) and not self.showing.result:
            mode.can_skip = False
        self.start(mode)

    def for_pupil(self, store: ProgressStore, is_another: bool) -> "Trainer":
        """With the same puzzle in hand, but for a streak, which is each pupil's own. Help follows the same person."""
        if isinstance(self.mode, Streak):
            return Trainer(self.library, store, Streak.under_way(store.load()), self._random, self._clock)
        showing = self.showing
        is_over = is_another and showing.result and isinstance(self.mode, Practice | Placement)
        in_hand = None if is_over else (showing.original, showing.view)
        trainer = Trainer(self.library, store, self.mode, self._random, self._clock, in_hand)
        if not is_another and showing.result:
            trainer.showing = showing
        elif not is_another and showing.hinted:
            trainer.helped(with_the_answer=False)
        if not is_another and showing.half_way and trainer.showing.puzzle == showing.puzzle:
            trainer.reached(showing.half_way)
        return trainer

    @property
    def query(self) -> dict[str, object]:
        """The parameters of an address that comes back to this puzzle. The other modes find theirs again."""
        in_hand = {"puzzle": self.showing.original.id, "view": self.showing.view}
        return {**self.mode.query, **({} if isinstance(self.mode, Daily | Streak) else in_hand)}

    def judged(self, state: AttemptState) -> None:
        """Hear how the attempt stands after a turn. One that the engine could not settle is no result."""
        if state == "failed":
            self._record("failed")
        elif state == "solved":
            self._record("helped" if self.showing.hinted or self.showing.is_fresh_in_mind else "solved")

    def reached(self, turns: tuple[Turn, ...]) -> None:
        """Keep the right turns so far. An address could hold them, but would give them to whoever opens it."""
        showing = self.showing
        if turns != showing.half_way:
            showing.half_way = turns
            self.store.record(HalfWay(showing.original.id, showing.view, turns, time=self._clock()))

    def helped(self, with_the_answer: bool) -> None:
        showing = self.showing
        if with_the_answer:
            self._record("failed")
        elif showing.counts and not (showing.hinted or showing.result):
            self.store.record(Hinted(showing.original.id, time=self._clock()))
        showing.hinted = True

    def _record(self, result: Result) -> None:
        showing, puzzle, streak = self.showing, self.showing.original, 0
        if showing.result:
            return
        showing.result = result
        if isinstance(self.mode, Streak) and result == "solved":
            streak = self.mode.length = self.mode.length + 1
        elif isinstance(self.mode, Streak):
            self.mode.over = True
        if showing.counts:
            placing = isinstance(self.mode, Placement) and not (showing.earlier or self.has_just_been_placed)
            about = puzzle.themes, puzzle.difficulty, showing.view, streak, skill_for(puzzle.goal), placing
            self.store.record(Try(puzzle.id, result, *about, time=self._clock()))
            showing.half_way = ()

    def _showing_for(self, mode: TrainingMode, in_hand: Picture | None = None) -> Showing:
        progress = self.store.load()
        puzzle, view = self._picture(mode, progress, in_hand)
        self._shown.append(puzzle)
        tries = [tried for tried in progress.tries if tried.puzzle == puzzle.id]
        earlier, was_missed = tries[-1] if tries else None, any(tried.result != "solved" for tried in tries[-2:-1])
        # A reload comes back to the picture that was last tried, and must meet the same defence.
        variation = len(list(groupby([*(tried.view for tried in tries), view]))) - 1
        showing = Showing(puzzle, view, earlier, puzzle.id in self._skipped, was_missed, variation)
        since = [it for it in progress.since(earlier) if isinstance(it, Hinted | HalfWay) and it.puzzle == puzzle.id]
        left = next((it for it in reversed(since) if isinstance(it, HalfWay) and it.view == view), None)
        # Only a puzzle that has been tried can be due, which spares a new one a pass over every try.
        is_due = bool(earlier) and puzzle.id in due_puzzles(progress.tries, self._clock())
        # Turns that were played with the answer fresh in mind are no part of the test that comes later.
        if left and is_due == _was_due(left, progress):
            showing.half_way = left.turns
        if not isinstance(mode, Streak):
            showing.hinted = any(isinstance(it, Hinted) for it in since)
            if earlier and not is_due:
                showing.is_fresh_in_mind, showing.counts = earlier.result != "solved", earlier.view != view
        return showing

    def _picture(self, mode: TrainingMode, progress: Progress, in_hand: Picture | None) -> Picture:
        if isinstance(mode, Streak) and (waiting := mode.waiting):
            mode.waiting = None
            with suppress(BloomsError):  # the library may have changed since
                return find_puzzle(waiting.puzzle, self.library), waiting.view
        if in_hand and isinstance(mode, Placement) and any(tried.puzzle == in_hand[0].id for tried in progress.tries):
            in_hand = None  # it has done its work
        if in_hand and not isinstance(mode, Daily):
            if isinstance(mode, OwnFile | OnThePath):
                mode.go_on_from(in_hand[0])
            return in_hand
        hinted = {event.puzzle for event in progress.events if isinstance(event, Hinted)}
        library = self.library if not isinstance(mode, Streak) else [it for it in self.library if it.id not in hinted]
        puzzle = mode.pick(library or self.library, Picker(progress.tries, self._shown, self._clock(), self._random))
        if isinstance(mode, Daily | Linked):  # everybody is to see the same picture
            return puzzle, mode.view if isinstance(mode, Linked) else 0
        view = fresh_view(puzzle, [tried.view for tried in progress.tries if tried.puzzle == puzzle.id], self._random)
        if isinstance(mode, Streak):
            self.store.record(StreakPuzzle(puzzle.id, view, mode.length, not mode.can_skip, time=self._clock()))
        return puzzle, view


def _was_due(left: HalfWay, progress: Progress) -> bool:
    return left.puzzle in due_puzzles(progress.before(left).tries, left.time)
