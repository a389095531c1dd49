"""The one panel for whatever goes on at a board, and the public puzzle board that is no more than that."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from ipywidgets import Widget

from blooms_learn.drawing.scene import scene_of
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.ui.activity import Activity
from blooms_learn.ui.arrange import Stage
from blooms_learn.ui.board import USUAL_PIXELS, Board, TurnBoard
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.voice import Voice

_Activity = TypeVar("_Activity", bound=Activity)


class BoardPanel(Generic[_Activity]):
    """Put `widget` on a page. It shows the activity each time that calls `refresh`, which is left to the caller."""

    def __init__(self, make: Callable[[Voice], _Activity], pixels: int = USUAL_PIXELS) -> None:
        self.question, self.note = Note(tone="question"), Note()
        self.activity = activity = make(self.note)
        self._rounds = activity.rounds
        # Every widget slows the page, so only those that are wanted are made.
        self.choices = Form(self.note).add_class("blooms-choices") if "choices" in activity.parts else None
        self.turns = Form(self.note).add_class("blooms-turns") if "turns" in activity.parts else None
        self.footnote = Note(tone="quiet") if "footnote" in activity.parts else None
        self.turn_board = (
            TurnBoard(self.note, activity.play, pixels, activity.actions) if "turn" in activity.parts else None
        )
        if self.turn_board:
            self.board, self.actions = self.turn_board.board, self.turn_board.form
        else:
            self.board, self.actions = Board(self.note, activity.touch, pixels), Form(self.note)
        # Choices that are the whole answer come first, so that they stay put while the words change.
        words = (self.note, self.turn_board.caption, self.choices) if self.turn_board else (self.choices, self.note)
        self.widget = Stage([self.question], self.board, filter(None, words), self.actions, self.turns)
        self.widget.extra.children = tuple(filter(None, [self.footnote]))
        activity.refresh = self.refresh

    def refresh(self) -> None:
        activity, view = self.activity, self.activity.view()
        self.question.text = activity.question
        signs: dict[str, Any] = {**view.signs, **({} if activity.shows_score else {"standing": None})}
        if self.turn_board:
            afresh, self._rounds = self._rounds != activity.rounds, activity.rounds
            self.turn_board.show(view.position, view.previous, view.can_play, afresh, activity.fight, **signs)
        else:
            self.board.show(scene_of(view.position, view.previous, **signs))
            self.actions.show(**activity.actions() | self.board.settings(self.refresh))
        if self.choices:
            self.choices.show(**activity.choices())
        if self.turns:
            self.turns.show(**activity.turns())
        if self.footnote:
            self.footnote.text = activity.footnote


def show_puzzle(puzzle: Puzzle) -> Widget:
    """A board on which to solve `puzzle` against the engine."""
    if not isinstance(puzzle, Puzzle):
        raise BloomsError(f"this needs one puzzle, such as load_puzzles()[0], not {quoted(puzzle)}")
    panel = BoardPanel(Solving)
    panel.activity.pose(puzzle.position, puzzle.goal)
    return panel.widget
