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
from blooms_learn.ui.controls import Button, Controls
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.voice import PAUSE_BEFORE_REPLY, TONES, Voice


def activity_for(step: Step, on_done: Callable[[], object], note: Voice) -> "SolvingStep | Answering":
    return SolvingStep(note, step, on_done) if isinstance(step, Solve) else Answering(note, step, on_done)


class SolvingStep(Solving):
    def __init__(self, note: Voice, step: Solve, on_done: Callable[[], object]) -> None:
        super().__init__(note, lambda attempt: attempt.state == "solved" and on_done())
        self.pose(step.position, step.goal, step.question)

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
        # Browsing has the words last, so that a button that is pressed again and again stays where it is.
        words_first = ("note", "choices", "actions") if step.takes_turns else ("choices", "note", "actions")
        self.parts = ("turn",) * step.takes_turns + (("choices", "actions", "note") if step.is_browsed else words_first)

    def view(self) -> View:
        step, signs = self.step, dict(self.step.signs)
        if step.takes_turns:
            signs["names"] = Seats(self._first.position.to_move).names
        if self._unanswered:
            kept: dict[str, Any] = {name: signs[name] for name in ("names", "marked") if name in signs}
            return View(step.position.play(self._unanswered), step.position, False, kept)
        has_turn_controls = step.is_open or not step.is_browsed
        # The caption's invitation to look at liberties would come too early in the first lesson.
        return View(step.position, step.previous, step.is_open, signs, has_turn_controls, has_caption=step.is_open)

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
        if not step.done or step.position.winner or not step.position.stones:
            return self._own_actions()
        shown = analysis_link(step.line, step.shown) if isinstance(step, Replay) else analysis_link(Game(step.position))
        return self._own_actions() | {"analyse": shown}

    def _own_actions(self) -> Controls:
        step = self.step
        restart = Button("Start again", self._restart) if step is not self._first else None
        if isinstance(step, Replay) and (last := len(step.line.turns)):
            return {
                "next": Button(NEXT, partial(self._press, GoTo(step.shown + 1)), step.shown < last, not step.choices),
                "back": Button("Back", partial(self._press, GoTo(step.shown - 1)), step.shown > 0),
                "end": Button("Skip to the end", partial(self._press, GoTo(last)), step.shown < last),
                "restart": restart,
            }
        if not (step.is_open or step.done):
            return {"retry": Button("Try again", self._restart, primary=not step.choices)}
        can_show = step.is_open and (step.takes_turns or step.takes_touches)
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
                self.refresh()

    def _reach(self, step: Step, trail: Trail = ()) -> None:
        self.step, self._unanswered, self.trail = step, None, trail
        self.chart = None if step is self._first else self.chart or step.chart()
        self.note.say(step.remark, "plain" if step.correct is None else TONES[step.correct])
        self.refresh()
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
