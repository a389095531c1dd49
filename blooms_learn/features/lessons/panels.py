"""The panels that run a lesson's steps."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from ipywidgets import Widget

from blooms_learn.drawing.scene import scene_of
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.features.lessons.steps.step import Action, Press, Step, Touch
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.arrange import beside, column
from blooms_learn.ui.board import Board
from blooms_learn.ui.form import Button, Toolbar
from blooms_learn.ui.note import Note, Tone
from blooms_learn.ui.puzzle_panel import PAUSE_BEFORE_REPLY, PuzzlePanel
from blooms_learn.ui.thinker import Thinker
from blooms_learn.ui.turn_board import TurnBoard

_PIXELS = 880  # twice a lesson's board on screen
_TONES: dict[bool | None, Tone] = {True: "right", False: "wrong", None: "plain"}


class Panel(Protocol):
    widget: Widget
    thinker: Thinker


def solving_panel(step: Solve, on_done: Callable[[], object]) -> PuzzlePanel:
    def judged(attempt: Attempt) -> None:
        if attempt.state == "solved":
            on_done()

    panel = PuzzlePanel(judged, pixels=_PIXELS)
    panel.pose(step.position, step.goal, step.question)
    return panel


class StepPanel:
    """Shows any step and passes it the learner's actions. A subclass may add to `side`, and extend `show`."""

    def __init__(self, step: Step, on_done: Callable[[], object]) -> None:
        self.step = self._first = step
        self._on_done = on_done
        self.question, self.note = Note(tone="question"), Note()
        self.thinker, self.choices, self.actions = Thinker(self.note), Toolbar(self.note), Toolbar(self.note)
        self.choices.add_class("blooms-numbers")
        self.turn_board = None
        if step.takes_turns:
            self.turn_board = TurnBoard(self.note, self.act, with_track=step.shows_score, pixels=_PIXELS)
            self.board = self.turn_board.board
            self.side = column(self.turn_board.controls, self.note, self.choices, self.actions)
        else:
            self.board = Board(self.note, self._touch, step.shows_score, _PIXELS)
            self.side = column(self.choices, self.note, self.actions)
        self.widget = column(self.question, beside(self.board, self.side))
        self.show(step)

    def act(self, action: Action) -> None:
        step = self.step
        if isinstance(action, Touch):
            self._reach(step.after(action))
            return
        # Where the opponent answers, the learner's own turn stays on the board for a moment.
        pause = PAUSE_BEFORE_REPLY if isinstance(action, Turn) and step.shows_score else 0
        self.thinker.start(partial(step.after, action), self._reach, at_least=pause, failed=partial(self.show, step))
        if self.turn_board and isinstance(action, Turn):
            self.note.say()
            after = step.position.play(action)
            self.turn_board.show(after, step.position, False, names=self._names, marked=step.signs.get("marked", ()))

    def show(self, step: Step) -> None:
        self.step, self.question.text = step, step.question
        if self.turn_board:
            self.turn_board.show(step.position, step.previous, step.is_open, names=self._names, **step.signs)
            if not step.is_open:  # its invitation to look at liberties would come too early in the first lesson
                self.turn_board.caption.text = ""
        else:
            self.board.show(scene_of(step.position, step.previous, **step.signs))
        self.note.say(step.remark, _TONES[step.correct])
        self.choices.show(*(Button(label, partial(self._press, label), not step.done) for label in step.choices))
        stuck = not (step.is_open or step.done)
        can_show = step.is_open and (step.takes_turns or step.takes_touches)
        self.actions.show(
            Button("Show me", self._show_answer) if can_show else None,
            Button("Try again" if stuck else "Start again", self._restart, primary=stuck and not step.choices)
            if step is not self._first
            else None,
        )

    @property
    def _names(self) -> tuple[str, str]:
        return Seats(self._first.position.to_move).names

    def _reach(self, step: Step) -> None:
        self.show(step)
        if step.done:
            self._on_done()

    def _touch(self, space: str) -> None:
        if self.step.takes_touches and self.step.is_open:
            self.act(Touch(space))

    def _press(self, label: str) -> None:
        if not self.thinker.busy:
            self.act(Press(label))

    def _show_answer(self) -> None:
        if not self.thinker.busy:
            self.thinker.start(self.step.answer, lambda action: self.act(action) if action else None)

    def _restart(self) -> None:
        self.thinker.abandon()
        self.show(self._first)
