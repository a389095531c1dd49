"""A board on which the user puts a turn together, and the controls for doing so."""

from collections.abc import Callable
from functools import partial
from typing import Any

from blooms_learn.drawing.palette import STONES
from blooms_learn.drawing.scene import Scene, scene_of
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.position import Position, legal_turn
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.arrange import column
from blooms_learn.ui.board import USUAL_PIXELS, Board
from blooms_learn.ui.controls import Button, Prompt
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.turn_entry import TurnEntry
from blooms_learn.ui.voice import Voice


class TurnBoard:
    """Put `board` and `controls` on a page. `on_turn` gets each confirmed turn, which is legal but not yet played."""

    def __init__(
        self, note: Voice, on_turn: Callable[[Turn], object], with_track: bool = True, pixels: int = USUAL_PIXELS
    ) -> None:
        self._on_turn = on_turn
        self.board = Board(note, self.touch, with_track, pixels)
        self.form = Form(note)
        self.caption = Note(tone="quiet")
        self.controls = column(self.form, self.caption, kind="blooms-turn-controls")
        self._entry = TurnEntry(Position.start(), can_play=False)
        self._scene = Scene(self._entry.position.size)

    def show(
        self,
        position: Position,
        previous: Position | None = None,
        can_play: bool = True,
        afresh: bool = False,
        **signs: Any,
    ) -> None:
        """`signs` are fields of the scene. A turn being put together is kept, unless it is to start `afresh`."""
        entry = TurnEntry(position, can_play)
        if afresh or (entry.position, entry.can_play) != (self._entry.position, self._entry.can_play):
            self._entry = entry
        self._scene = scene_of(position, previous, **signs)
        self._refresh()

    def touch(self, space: str) -> None:
        self._change(partial(self._entry.touch, space))

    def _change(self, step: Callable[[], None]) -> None:
        step()
        self._refresh()

    def _submit(self, turn: Turn | str | None) -> None:
        if turn:
            legal = legal_turn(self._entry.position, turn)
            self._entry = TurnEntry(self._entry.position)
            self._refresh()
            self._on_turn(legal)

    def _refresh(self) -> None:
        entry, scene = self._entry, self._scene.but(pending=self._entry.pending.copy())
        bloom, liberties = entry.inspected()
        self.board.show(scene.but(touched=bloom, liberties=liberties) if bloom else scene)
        self.caption.text = entry.caption()
        placed = bool(entry.pending)
        self.form.show(
            **{colour: self._colour_button(colour) for colour in entry.colours},
            swap=Button("Swap colours", partial(self._change, entry.swap_colours), placed),
            take_back=Button("Take back", partial(self._change, entry.take_back), placed),
            confirm=Button("Confirm turn", lambda: self._submit(self._entry.turn), placed, primary=True),
            typed=Prompt(
                "Type a turn", self._submit, entry.can_play, f"or type: {entry.colours[0]}c3 {entry.colours[1]}b2"
            ),
        )

    def _colour_button(self, colour: str) -> Button:
        entry = self._entry
        return Button(
            COLOUR_NAMES[colour].capitalize(),
            partial(self._change, partial(entry.choose, colour)),
            entry.can_play,
            pressed=entry.can_play and entry.colour == colour,
            swatch=STONES[colour].body,
        )
