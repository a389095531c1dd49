"""A learner at one step of a lesson: what each touch, turn and button does to it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from blooms_learn import host
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons.measurements import BarChart
from blooms_learn.features.lessons.steps.goal_questions import Solve, TryTo
from blooms_learn.features.lessons.steps.guess_game import GuessGame
from blooms_learn.features.lessons.steps.play_on import PlayOn
from blooms_learn.features.lessons.steps.step import Action, GoTo, Press, Step, Touch
from blooms_learn.features.lessons.steps.watching import Replay
from blooms_learn.features.lessons.trail import Trail, extended, followed, turns_in
from blooms_learn.language import ENGLISH, tr, tr_in
from blooms_learn.language.text import said
from blooms_learn.pupils.progress import Result
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.activity import Activity, View
from blooms_learn.ui.analysis_link import analysis_link
from blooms_learn.ui.controls import Button, Controls, rarely
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.voice import PAUSE_BEFORE_REPLY, TONES, Voice

_HELPED = "helped"  # a word of a puzzle's trail
OnResult = Callable[[Result], object]


def activity_for(step: Step, on_result: OnResult, note: Voice) -> "SolvingStep | Answering":
    return SolvingStep(note, step, on_result) if isinstance(step, Solve) else Answering(note, step, on_result)


class SolvingStep(Solving):
    def __init__(self, note: Voice, step: Solve, on_result: OnResult) -> None:
        super().__init__(note, self._report, lambda _is_answer: setattr(self, "_was_helped", True))
        self._on_result, self._was_helped = on_result, False
        self.pose(step.position, step.goal, step.question)

    def _report(self, attempt: Attempt) -> None:
        if attempt.state == "solved":
            self._on_result("helped" if self._was_helped else "solved")
        elif attempt.state == "failed":
            self._on_result("failed")

    @property
    def is_done(self) -> bool:
        return self.shown_state == "solved"

    @property
    def trail(self) -> Trail:
        turns = (self._unanswered or self.attempt.game).turns[::2]
        return (*[_HELPED] * self._was_helped, *map(str, turns))

    def resume(self, trail: Trail) -> None:
        self._was_helped, self._unanswered = _HELPED in trail, self.attempt.game
        turns = turns_in(tuple(word for word in trail if word != _HELPED))
        self.thinker.start(host.apart(_replayed, self.attempt, turns), self._arrive, failed=self._show_reply)

    def _arrive(self, attempt: Attempt) -> None:
        self._show_reply()
        if attempt.verdicts:
            self._judged(attempt)


def _replayed(attempt: Attempt, turns: Iterable[Turn]) -> Attempt:
    with suppress(BloomsError):  # a later engine may defend in another way
        for turn in turns:
            attempt = attempt.after(turn) if attempt.state == "open" else attempt
    return attempt


class Answering(Activity):
    """Any step but a puzzle. `chart` is the step's, once the learner has chosen."""

    def __init__(self, note: Voice, step: Step, on_result: OnResult) -> None:
        super().__init__(note)
        self.step = self._first = step
        self._on_result, self.question, self.shows_score = on_result, step.question, step.shows_score
        self._unanswered: Turn | None = None
        self.trail: Trail = ()
        self.chart: BarChart | None = None
        self.takes_turns = step.takes_turns

    @property
    def is_done(self) -> bool:
        return self.step.done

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
        """A choice may be a message, but its key must not be translated on the way to the browser."""
        enabled = self.step.is_browsed or not self.step.done
        return {
            said(str(choice), ENGLISH): Button(label, partial(self._press, Press(choice)), enabled)
            for choice, label in self.step.choices.items()
        }

    def actions(self) -> Controls:
        step = self.step
        if not step.done:
            return self._own_actions()
        shown = analysis_link(step.line, step.shown) if isinstance(step, Replay) else analysis_link(Game(step.position))
        can_analyse = step.position.stones and not step.position.winner
        return self._own_actions() | rarely(analyse=shown if can_analyse else None)

    def _own_actions(self) -> Controls:
        step = self.step
        restart = Button(tr("Start again"), self._restart, step is not self._first, is_rare=True)
        if isinstance(step, Replay) and (last := len(step.line.turns)):
            onward = partial(self._press, GoTo(step.shown + 1))
            is_asked = isinstance(step, GuessGame) and step.is_open
            can_go_on = step.shown < last and not self._unanswered
            return {
                "back": Button(
                    tr_in("a turn earlier", "Back"),
                    partial(self._press, GoTo(step.shown - 1)),
                    step.shown > 0,
                    icon="back",
                ),
                "next": Button(tr("Show me") if is_asked else tr("Next turn"), onward, can_go_on, primary=not is_asked),
                "end": Button(tr("Skip to the end"), partial(self._press, GoTo(last)), step.shown < last, is_rare=True),
                "restart": restart,
            }
        if isinstance(step, PlayOn) and step.done:
            return {"restart": Button(tr("Play again"), self._restart)}
        if not (step.is_open or step.done):
            return {"retry": Button(tr("Try again"), self._restart, primary=not step.choices)}
        can_show = step.is_open and (step.takes_turns or step.takes_touches) and not self._unanswered
        label = tr("Show a try") if isinstance(step, TryTo) else tr("Show me")  # the best try may fail
        return {"show": Button(label, self._show_answer) if can_show else None, "restart": restart}

    def resume(self, trail: Trail) -> None:
        self.thinker.start(host.apart(followed, self._first, trail), lambda reached: self._reach(*reached))

    def _act(self, action: Action) -> None:
        step, trail = self.step, extended(self.trail, self.step, action)
        reach = partial(self._reach, trail=trail)
        if isinstance(action, Touch):
            self.thinker.abandon()
            reach(step.after(action))
        elif not self._first.is_measured:
            self.thinker.start_long(step.measure, lambda _: self._act(action), tr("Playing each plan out"))
        else:
            # Where the opponent answers, the learner's own turn stays on the board for a moment.
            is_answered = isinstance(action, Turn) and step.shows_score and not isinstance(step, GuessGame)
            pause = PAUSE_BEFORE_REPLY if is_answered else 0
            self.thinker.start(
                host.apart(step.after, action), reach, at_least=pause, failed=partial(self._reach, step, self.trail)
            )
            if isinstance(action, Turn):
                self._unanswered, self.trail = action, trail
                self.note.say()

    def _reach(self, step: Step, trail: Trail = ()) -> None:
        self.step, self._unanswered, self.trail = step, None, trail
        self.chart = None if step is self._first else self.chart or step.chart()
        self.note.say(step.remark, "plain" if step.correct is None else TONES[step.correct], step.why)
        if step.done:
            self._on_result("solved")

    def _press(self, action: Action) -> None:
        if not self.thinker.busy:
            self._act(action)

    def _show_answer(self) -> None:
        if not self.thinker.busy:
            self.thinker.start(host.apart(self.step.answer), lambda action: self._act(action) if action else None)

    def _restart(self) -> None:
        self.thinker.abandon()
        self._reach(self._first)
