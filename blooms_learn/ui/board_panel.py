"""The one way to drive a board: show an `Activity` on it after every event. And the usual panel round it."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from blooms_learn.language import tr, tr_in
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.position import Position, legal_turn
from blooms_learn.rules.turn import Turn, typed_turn
from blooms_learn.ui.activity import Activity
from blooms_learn.ui.arrange import Stage
from blooms_learn.ui.board import USUAL_PIXELS, Board
from blooms_learn.ui.controls import NOTATION, Button, Controls, Prompt
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.side_by_side import SideBySide
from blooms_learn.ui.turn_entry import TurnEntry
from blooms_learn.ui.voice import Voice

_Activity = TypeVar("_Activity", bound=Activity)


class TurnBoard:
    """Put `board`, `caption` and `form` on a page. The form has the controls for making a turn."""

    _activity: Activity

    def __init__(self, note: Voice, pixels: int = USUAL_PIXELS) -> None:
        self.board = Board(note, self._touch, pixels, lambda space, to: self.entry.move(space, to))
        self.form, self.caption = Form(note), Note(tone="quiet").add_class("blooms-caption")
        self.entry, self._rounds = TurnEntry(Position.start(), can_play=False), 0

    def show(self, activity: Activity, more: Controls) -> None:
        """`more` controls share the form, so that all there is to do is in one row, with one menu."""
        view, entry = activity.view(), self.entry
        can_play = view.can_play and activity.takes_turns
        if (view.position, can_play, activity.rounds) != (entry.position, entry.can_play, self._rounds):
            self.entry = entry = TurnEntry(view.position, can_play)
        self._activity, self._rounds = activity, activity.rounds
        scene, (bloom, liberties) = view.scene(), entry.inspected()
        scene = scene.but(pending=entry.pending.copy()) if entry.pending else scene
        scene = scene.but(touched=bloom, liberties=liberties) if bloom and not scene.liberties else scene
        hand = entry.colour if can_play else ""
        self.board.show(scene if activity.shows_score else scene.but(standing=None), hand, activity.fight)
        self.caption.set_visible(activity.takes_turns)
        self.caption.text, self.caption.unseen = entry.caption() if activity.takes_turns else ("", "")
        settings = self.board.settings() | {"notation": NOTATION if activity.lists_turns else None}
        self.form.show(**(self._turn_controls() if activity.takes_turns else {}) | more | settings)

    def _turn_controls(self) -> Controls:
        entry = self.entry
        placeholder = tr("Type a turn, such as {example}", example=example) if (example := entry.example()) else ""
        colours: Controls = {colour: self._colour_button(colour) for colour in entry.colours}
        confirm = Button(tr("Confirm turn"), lambda: self._submit(entry.turn), bool(entry.pending), True, once=True)
        typed = Prompt(tr("Type a turn"), self._submit, entry.can_play, placeholder, is_rare=True)
        return colours | {"confirm": confirm, "typed": typed}

    def _colour_button(self, colour: str) -> Button:
        entry, name = self.entry, tr_in("button", "{colour:cap}", colour=COLOUR_NAMES[colour])
        return Button(name, partial(entry.choose, colour), entry.can_play, pressed=entry.colour == colour, stone=colour)

    def _touch(self, space: str) -> None:
        (self.entry if self._activity.takes_turns else self._activity).touch(space)

    def _submit(self, turn: Turn | str | None) -> None:
        if turn:
            position = self.entry.position
            legal = legal_turn(position, typed_turn(turn, position.to_move) if isinstance(turn, str) else turn)
            self.entry = TurnEntry(self.entry.position)
            self._activity.play(legal)


class BoardPanel(TurnBoard, Generic[_Activity]):
    """Put `widget` on a page."""

    def __init__(self, make: Callable[[Voice], _Activity], pixels: int = USUAL_PIXELS) -> None:
        self.question, self.note, self.footnote = Note(tone="question"), Note(), Note(tone="quiet")
        super().__init__(self.note, pixels)
        self.activity = make(self.note)
        self.choices = Form(self.note).add_class("blooms-choices")
        self.turns = Form(self.note).add_class("blooms-turns")
        # Choices that are the whole answer come first, so that they stay put while the words change.
        words = (self.note, self.caption, self.choices) if self.activity.takes_turns else (self.choices, self.note)
        self.widget = Stage(self.question, self.board, words, self.form, self.turns).drawn_by(self.draw)
        self.widget.extra.children, self.panes = (self.footnote,), SideBySide(self.note)
        self.widget.beside_the_board(self.panes)

    def controls(self) -> Controls:
        return self.activity.actions()

    def draw(self) -> None:
        activity = self.activity
        self.show(activity, self.controls())
        if words := activity.words():
            self.note.say(*words)
        self.question.text = activity.question
        self.footnote.set_visible(bool(activity.footnote)).text = activity.footnote
        self.panes.show(activity.panes())
        self.choices.show(**activity.choices())
        self.turns.show(**activity.turns())
