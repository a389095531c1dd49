"""A board on which to attack or defend a set of eyes against the engine."""

from collections.abc import Callable, Sequence
from functools import partial

from blooms_learn.engine.life.eye_shapes import EyeShape
from blooms_learn.features.atlas.duel import EyeDuel
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.ui.arrange import beside
from blooms_learn.ui.form import Button, Toolbar
from blooms_learn.ui.note import Note, Tone
from blooms_learn.ui.turn_board import TurnBoard


class DuelPanel:
    """Put `widget` on a page and call `pose`, as often as you like. `on_end` gets each duel that comes to its end."""

    def __init__(self, on_end: Callable[[EyeDuel], object] = lambda _duel: None) -> None:
        self._on_end = on_end
        self.question, self.note = Note(tone="question"), Note()
        self.sides, self.actions = Toolbar(self.note), Toolbar(self.note)
        self.turn_board = TurnBoard(self.note, self.play, with_track=False)
        self.widget = beside(
            self.turn_board.board, self.sides, self.question, self.turn_board.controls, self.actions, self.note
        )
        self.duel: EyeDuel

    def pose(self, eyes: Sequence[EyeShape], attacking: bool = True) -> None:
        self.duel = EyeDuel(eyes, attacking)
        self._restart = partial(self.pose, eyes, attacking)
        self.question.text = (
            "You are teal and black. Try to capture the yellow wall."
            if attacking
            else "You are yellow and red. Try to keep the yellow wall standing."
        )
        self.sides.show(
            Button("Attack", partial(self.pose, eyes, True), pressed=attacking),
            Button("Defend", partial(self.pose, eyes, False), pressed=not attacking),
        )
        self._changed()

    def play(self, turn: Turn | None) -> None:
        """None is a turn played elsewhere."""
        self.duel.play(turn)
        self._changed()
        if self.duel.over:
            self._on_end(self.duel)

    def _undo(self) -> None:
        self.duel.undo()
        self._changed()

    def _hint(self) -> None:
        words, turn = self.duel.hint()
        self.note.say(words)
        self._show(stones_by_space(turn.stones) if turn else {})

    def _changed(self) -> None:
        self.note.say(self.duel.commentary(), self._tone())
        self.turn_board.clear_entry()
        self._show({})

    def _tone(self) -> Tone:
        duel = self.duel
        if len(duel.steps) > 1 and duel.slipped:
            return "wrong"
        return "right" if duel.succeeded else "plain"

    def _show(self, suggested: dict[str, str]) -> None:
        steps, playing = self.duel.steps, not self.duel.over
        begun = len(steps) > 1
        self.turn_board.show(steps[-1].position, steps[-2].position if begun else None, playing, suggested=suggested)
        self.actions.show(
            Button("Play elsewhere", partial(self.play, None), playing),
            Button("Hint", self._hint, playing),
            Button("Undo", self._undo, begun),
            Button("Start again", self._restart, begun, primary=not playing),
        )
