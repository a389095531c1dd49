"""The board: a canvas under a layer of real buttons that takes the input, and the controls for making a turn on it.

The canvas's own events would trap Tab and turn a swipe into a stone.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from ipywidgets import Box
from traitlets import Dict, List, Unicode

from blooms_learn.drawing.canvas import CanvasPainter
from blooms_learn.drawing.palette import STONES
from blooms_learn.drawing.scene import Scene, scene_of
from blooms_learn.drawing.shapes import WIDTH, layout, picture_height
from blooms_learn.drawing.speech import describe, describe_space
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.position import Position, legal_turn
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.arrange import FrontEnd, column, static_text
from blooms_learn.ui.controls import Button, Prompt
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.turn_entry import TurnEntry
from blooms_learn.ui.voice import Voice

USUAL_PIXELS = 1120


class _Spaces(FrontEnd):
    _esm = static_text("ui/static/board.js")
    geometry: "Dict[str, Any]" = Dict().tag(sync=True)
    labels: List[str] = List().tag(sync=True)
    summary = Unicode().tag(sync=True)


class Board(Box):
    """Shows any scene, and calls `on_touch`, guarded by `note`, with the name of each space that is touched.

    `pixels` is the canvas's width: about twice the width on screen, since ipycanvas ignores the screen's density.
    """

    def __init__(
        self,
        note: Voice,
        on_touch: Callable[[str], object] | None = None,
        with_track: bool = True,
        pixels: int = USUAL_PIXELS,
    ) -> None:
        self._painter = CanvasPainter(pixels, with_track)
        self._spaces = _Spaces()
        super().__init__([self._painter.canvas, self._spaces], _dom_classes=["blooms-board"])
        self._note, self._on_touch, self._with_track = note, on_touch, with_track
        self.scene: Scene | None = None
        self._spaces.on_msg(lambda _widget, message, _buffers: self.touch(message["space"]))

    def show(self, scene: Scene) -> None:
        if not self._with_track:
            scene = scene.but(standing=None)
        before, self.scene = self.scene, scene
        self._painter.show(scene)
        with self._spaces.hold_sync():
            if not before or before.size != scene.size:
                self._spaces.geometry = _geometry(scene.size, self._with_track)
            self._spaces.labels = [describe_space(scene, space) for space in layout(scene.size).centres]
            self._spaces.summary = describe(scene)
        if before and (taken := scene.captured.items() & before.stones.items()):
            self._spaces.send({"captured": {space: STONES[colour].body for space, colour in taken}})

    def touch(self, space: str) -> None:
        with self._note.guard():
            # A click may have been on its way while the board changed size.
            if self._on_touch and self.scene and space in layout(self.scene.size).centres:
                self._on_touch(space)


def _geometry(size: int, with_track: bool) -> dict[str, Any]:
    """In percentages of the picture's width and height."""
    places, height = layout(size), picture_height(with_track)
    spaces = [[name, round(100 * x / WIDTH, 3), round(100 * y / height, 3)] for name, (x, y) in places.centres.items()]
    return {"spaces": spaces, "width": 100 * places.step / WIDTH}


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
        self._change(self._entry.touch, space)

    def _change(self, step: Callable[..., None], *arguments: str) -> None:
        step(*arguments)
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
        placed, example = bool(entry.pending), entry.example()
        self.form.show(
            **{colour: self._colour_button(colour) for colour in entry.colours},
            swap=Button("Swap colours", partial(self._change, entry.swap_colours), placed),
            take_back=Button("Take back", partial(self._change, entry.take_back), placed),
            confirm=Button("Confirm turn", lambda: self._submit(self._entry.turn), placed, primary=True),
            typed=Prompt(
                "Type a turn", self._submit, entry.can_play, f"or type: {example}" if example else "or type a turn"
            ),
        )

    def _colour_button(self, colour: str) -> Button:
        entry, name = self._entry, COLOUR_NAMES[colour].capitalize()
        choose, is_chosen = partial(self._change, entry.choose, colour), entry.can_play and entry.colour == colour
        return Button(name, choose, entry.can_play, pressed=is_chosen, swatch=STONES[colour].body)
