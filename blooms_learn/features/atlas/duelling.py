"""Attacking or defending a set of eyes on the board, against the engine."""

from collections.abc import Sequence
from functools import partial

from blooms_learn.engine.life.eye_shapes import EyeShape
from blooms_learn.features.atlas.duel import EyeDuel
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.ui.activity import Activity, View
from blooms_learn.ui.controls import Button, Controls


class Duelling(Activity):
    """Call `pose`, as often as you like."""

    parts = ("choices", "question", "turn", "actions", "note")
    shows_score = False

    def pose(self, eyes: Sequence[EyeShape], attacking: bool) -> None:
        self.duel, self._eyes = EyeDuel(eyes, attacking), eyes
        self.question = (
            "You are teal and black. Try to capture the yellow wall."
            if attacking
            else "You are yellow and red. Try to keep the yellow wall standing."
        )
        self._changed()

    def view(self) -> View:
        steps = self.duel.steps
        previous = steps[-2].position if len(steps) > 1 else None
        return View(steps[-1].position, previous, not self.duel.over, {"suggested": self._suggested})

    def play(self, turn: Turn | None) -> None:
        """None is a turn played elsewhere."""
        self.duel.play(turn)
        self._changed()

    def choices(self) -> Controls:
        return {
            "attack": Button("Attack", partial(self.pose, self._eyes, True), pressed=self.duel.attacking),
            "defend": Button("Defend", partial(self.pose, self._eyes, False), pressed=not self.duel.attacking),
        }

    def actions(self) -> Controls:
        begun, playing = len(self.duel.steps) > 1, not self.duel.over
        return {
            "elsewhere": Button("Play elsewhere", partial(self.play, None), playing),
            "hint": Button("Hint", self._hint, playing),
            "undo": Button("Undo", self._undo, begun),
            "restart": Button("Start again", partial(self.pose, self._eyes, self.duel.attacking), begun, not playing),
        }

    def _undo(self) -> None:
        self.duel.undo()
        self._changed()

    def _hint(self) -> None:
        words, turn = self.duel.hint()
        self.note.say(words)
        self._suggested = stones_by_space(turn.stones if turn else ())
        self.refresh()

    def _changed(self) -> None:
        duel = self.duel
        slipped = len(duel.steps) > 1 and duel.slipped
        self.note.say(duel.commentary(), "wrong" if slipped else "right" if duel.succeeded else "plain")
        self._suggested, self.rounds = {}, self.rounds + 1
        self.refresh()
