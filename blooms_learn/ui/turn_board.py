"""A board on which the user puts a turn together, and the controls for doing so."""

from collections.abc import Callable
from functools import partial
from typing import Any

from blooms_learn.drawing.palette import STONES
from blooms_learn.drawing.scene import Scene, scene_of
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.arrange import column
from blooms_learn.ui.board import Board
from blooms_learn.ui.form import Button, Prompt, Toolbar
from blooms_learn.ui.note import Note
from blooms_learn.ui.turn_entry import TurnEntry


class TurnBoard:
    """Put `board` and `controls` on a page. `on_turn` gets each confirmed turn, which is legal but not yet played."""

    def __init__(self, note: Note, on_turn: Callable[[Turn], object], **board_options: Any) -> None:
        self._on_turn = on_turn
        self.board = Board(note, self.touch, **board_options)
        self.toolbar = Toolbar(note)
        self.caption = Note(tone="quiet")
        self.controls = column(self.toolbar, self.caption, kind="blooms-turn-controls")
        self._entry = TurnEntry(Position.start(), can_play=False)
        self._scene = Scene(self._entry.position.size)

    def show(self, position: Position, previous: Position | None = None, can_play: bool = True, **extras: Any) -> None:
        """`extras` are fields of the scene. A turn being put together is kept while the position stays the same."""
        entry = TurnEntry(position, can_play)
        if (entry.position, entry.can_play) != (self._entry.position, self._entry.can_play):
            self._entry = entry
        self._scene = scene_of(position, previous, **extras)
        self._refresh()

    def clear_entry(self) -> None:
        """Take back any stones that have not been confirmed."""
        self._entry = TurnEntry(self._entry.position, self._entry.can_play)
        self._refresh()

    def touch(self, space: str) -> None:
        self._change(partial(self._entry.touch, space))

    def _change(self, step: Callable[[], None]) -> None:
        step()
        self._refresh()

    def _submit(self, turn: Turn | str | None) -> None:
        position = self._entry.position
        if isinstance(turn, str):
            turn = Turn.parse(turn, position.to_move)
        if turn:
            position.play(turn)
            self.clear_entry()
            self._on_turn(turn)

    def _refresh(self) -> None:
        entry, scene = self._entry, self._scene.but(pending=self._entry.pending.copy())
        bloom, liberties = entry.inspected()
        self.board.show(scene.but(touched=bloom, liberties=liberties) if bloom else scene)
        self.caption.text = entry.caption()
        placed = bool(entry.pending)
        self.toolbar.show(
            *map(self._colour_button, entry.colours),
            Button("Swap colours", partial(self._change, entry.swap_colours), placed),
            Button("Take back", partial(self._change, entry.take_back), placed),
            Button("Confirm turn", lambda: self._submit(self._entry.turn), placed, primary=True),
            Prompt("Type a turn", self._submit, entry.can_play, f"or type: {entry.colours[0]}c3 {entry.colours[1]}b2"),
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
