"""A learner at one step of a lesson: what each touch, turn and button does to it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from blooms_learn.engine.coach.narration import Seats
from blooms_learn.features.lessons.measurements import BarChart
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.features.lessons.steps.step import Action, GoTo, Press, Step, Touch
from blooms_learn.features.lessons.steps.watching import NEXT, Replay
from blooms_learn.features.lessons.trail import Trail, extended, followed, turns_in
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.activity import Activity, View
from blooms_learn.ui.analysis_link import analysis_link
from blooms_learn.ui.controls import Button, Controls, Onward, rarely
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.voice import PAUSE_BEFORE_REPLY, TONES, Voice

_ONWARD = "Continue"


def activity_for(step: Step, on_done: Callable[[], object], note: Voice) -> "SolvingStep | Answering":
    return SolvingStep(note, step, on_done) if isinstance(step, Solve) else Answering(note, step, on_done)


class SolvingStep(Solving):
    def __init__(self, note: Voice, step: Solve, on_done: Callable[[], object]) -> None:
        super().__init__(note, lambda attempt: attempt.state == "solved" and on_done(), more_actions=self._way_on)
        self.pose(step.position, step.goal, step.question)

    def _way_on(self) -> Controls:
        return {"onward": Onward(_ONWARD) if self.shown_state == "solved" else None}

    @property
    def trail(self) -> Trail:
        return tuple(map(str, self.attempt.half_way))

    def resume(self, trail: Trail, was_done: bool) -> None:
        self.carry_on(turns_in(trail))


class Answering(Activity):
    """Any step but a puzzle. `chart` is the step's, once the learner has chosen."""

    def __init__(self, note: Voice, step: Step, on_done: Callable[[], object]) -> None:
        super().__init__(note)
        self.step = self._first = step
        self._on_done, self.question, self.shows_score = on_done, step.question, step.shows_score
        self._unanswered: Turn | None = None
        self.trail: Trail = ()
        self.chart: BarChart | None = None
        self.takes_turns = step.takes_turns

    def view(self) -> View:
        step, signs = self.step, dict(self.step.signs)
        if step.takes_turns:
            signs["names"] = Seats(self._first.position.to_move).names
        if self._unanswered:
            kept: dict[str, Any] = {name: signs[name] for name in ("names", "marked") if name in signs}
            return View(step.position.play(self._unanswered), step.position, False, kept)
        return View(step.position, step.previous, step.is_open, signs)

    def touch(self, space: str) -> None:
        if self.step.takes_touches and self.step.is_open:
            self._act(Touch(space))

    def play(self, turn: Turn) -> None:
        self._act(turn)

    def choices(self) -> Controls:
        enabled = self.step.is_browsed or not self.step.done
        return {
            str(choice): Button(label, partial(self._press, Press(choice)), enabled)
            for choice, label in self.step.choices.items()
        }

    def actions(self) -> Controls:
        step = self.step
        if not step.done:
            return self._own_actions()
        shown = analysis_link(step.line, step.shown) if isinstance(step, Replay) else analysis_link(Game(step.position))
        can_analyse = step.position.stones and not step.position.winner
        onward = None if self._first.done else Onward(_ONWARD)
        return self._own_actions() | {"onward": onward} | rarely(analyse=shown if can_analyse else None)

    def _own_actions(self) -> Controls:
        step = self.step
        restart = Button("Start again", self._restart, step is not self._first, is_rare=True)
        if isinstance(step, Replay) and (last := len(step.line.turns)):
            return {
                "back": Button("Back", partial(self._press, GoTo(step.shown - 1)), step.shown > 0, icon="back"),
                "next": Button(NEXT, partial(self._press, GoTo(step.shown + 1)), step.shown < last, primary=True),
                "end": Button("Skip to the end", partial(self._press, GoTo(last)), step.shown < last, is_rare=True),
                "restart": restart,
            }
        if not (step.is_open or step.done):
            return {"retry": Button("Try again", self._restart, primary=not step.choices)}
        can_show = step.is_open and (step.takes_turns or step.takes_touches) and not self._unanswered
        return {"show": Button("Show me", self._show_answer) if can_show else None, "restart": restart}

    def resume(self, trail: Trail, was_done: bool) -> None:
        if trail:
            self.thinker.start(partial(followed, self._first, trail, was_done), lambda reached: self._reach(*reached))

    def _act(self, action: Action) -> None:
        step, trail = self.step, extended(self.trail, self.step, action)
        reach = partial(self._reach, trail=trail)
        if isinstance(action, Touch):
            self.thinker.abandon()
            reach(step.after(action))
        elif not self._first.is_measured:
            self.thinker.start_long(step.measure, lambda _: self._act(action), "Playing each plan out")
        else:
            # Where the opponent answers, the learner's own turn stays on the board for a moment.
            pause = PAUSE_BEFORE_REPLY if isinstance(action, Turn) and step.shows_score else 0
            self.thinker.start(
                partial(step.after, action), reach, at_least=pause, failed=partial(self._reach, step, self.trail)
            )
            if isinstance(action, Turn):
                self._unanswered, self.trail = action, trail
                self.note.say()

    def _reach(self, step: Step, trail: Trail = ()) -> None:
        self.step, self._unanswered, self.trail = step, None, trail
        self.chart = None if step is self._first else self.chart or step.chart()
        self.note.say(step.remark, "plain" if step.correct is None else TONES[step.correct])
        if step.done:
            self._on_done()

    def _press(self, action: Action) -> None:
        if not self.thinker.busy:
            self._act(action)

    def _show_answer(self) -> None:
        if not self.thinker.busy:
            self.thinker.start(self.step.answer, lambda action: self._act(action) if action else None)

    def _restart(self) -> None:
        self.thinker.abandon()
        self._reach(self._first)
