"""The board: a canvas under a layer of real buttons that takes the input, and the controls for making a turn on it.

The canvas's own events would trap Tab and turn a swipe into a stone.
"""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, ClassVar
from urllib.parse import quote

from traitlets import Dict, List, Unicode

from blooms_learn.drawing.canvas import CanvasPainter
from blooms_learn.drawing.palette import STONES
from blooms_learn.drawing.scene import Scene, scene_of
from blooms_learn.drawing.shapes import WIDTH, Drawing, layout
from blooms_learn.drawing.speech import describe, describe_space
from blooms_learn.drawing.stones import STONE_RADIUS, stone_shapes
from blooms_learn.drawing.svg import svg_of
from blooms_learn.drawing.window import WHOLE, window_round
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.position import Position, legal_turn
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.arrange import FrontEnd, Group, set_class, static_text
from blooms_learn.ui.controls import Button, Controls, Preference, Prompt, Tick, rarely
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.turn_entry import TurnEntry
from blooms_learn.ui.voice import Voice

USUAL_PIXELS = 1120


def _stone_style(colour: str) -> str:
    """For stones that the page shows by itself: in hand, on the move, and on a button."""
    shapes = tuple(stone_shapes(colour, [(WIDTH / 2, WIDTH / 2)], WIDTH * STONE_RADIUS))
    address = "data:image/svg+xml," + quote(svg_of(Drawing(shapes, WIDTH), ""), safe=" ,/:=<>")
    return f'[data-stone="{colour}"] {{ --stone: url("{address}"); }}\n'


class Spaces(FrontEnd):
    _esm = static_text("ui/static/names.js", "ui/static/board.js")
    _css = static_text("ui/static/board.css", "ui/static/stage.css") + "".join(map(_stone_style, STONES))
    geometry: "Dict[str, Any]" = Dict().tag(sync=True)
    labels: List[str] = List().tag(sync=True)
    summary = Unicode().tag(sync=True)
    stones: "Dict[str, str]" = Dict().tag(sync=True)
    pending: "Dict[str, str]" = Dict().tag(sync=True)
    hand = Unicode().tag(sync=True)


class Board(Group):
    """Shows any scene, and calls `on_touch`, guarded by `note`, with the name of each space that is touched.

    `on_move` gets where a pending stone was dragged from, and where to, which is None for off the board.
    `pixels` is the canvas's width: about twice the width on screen, since ipycanvas ignores the screen's density.
    """

    painter: ClassVar[Any] = CanvasPainter  # a live class's pages have no Jupyter, and so no ipycanvas

    def __init__(
        self,
        note: Voice,
        on_touch: Callable[[str], object] | None = None,
        pixels: int = USUAL_PIXELS,
        on_move: Callable[[str, str | None], object] | None = None,
    ) -> None:
        self._painter, self._spaces = self.painter(pixels), Spaces()
        super().__init__([self._painter.canvas, self._spaces], "blooms-board")
        self._note, self._on_touch, self._on_move = note, on_touch, on_move
        self.scene: Scene | None = None
        self.window = WHOLE
        self._fight: Collection[str] = ()
        self._is_whole = False
        self._spaces.on_msg(self._receive)

    def show(self, scene: Scene, hand: str = "", fight: Collection[str] = ()) -> None:
        """`hand` is the colour that a touch would place. A `fight` fills the view, while nothing is far from it."""
        before, self.scene, self._fight = self.scene, scene, fight
        self.window = WHOLE if self._is_whole or scene.standing else window_round(scene.size, fight)
        if not self.window.places(scene.size).keys() >= {*scene.stones, *scene.pending, *scene.suggested, *scene.area}:
            self.window = WHOLE
        places = self.window.places(scene.size)
        self._painter.show(scene.but(coordinates=False), self.window)
        set_class(self, "blooms-scored", bool(scene.standing))
        set_class(self, "blooms-cropped", self.window != WHOLE)
        with self._spaces.hold_sync():
            spaces = [[space, round(x, 4), round(y, 4)] for space, (x, y) in places.items()]
            self._spaces.geometry = {"spaces": spaces, "step": layout(scene.size).step * self.window.zoom / WIDTH}
            self._spaces.labels = [describe_space(scene, space) for space in places]
            self._spaces.summary, self._spaces.hand = describe(scene), hand
            self._spaces.stones, self._spaces.pending = dict(scene.stones), dict(scene.pending if self._on_move else {})
        if before and before.stones != scene.stones:
            captured = dict(scene.captured.items() & before.stones.items())
            arrived = [space for space in scene.last if space not in {*before.stones, *before.pending}]
            self._spaces.send({"captured": captured, "arrived": arrived})

    def settings(self, refresh: Callable[[], object]) -> Controls:
        def show_whole(is_whole: bool) -> None:
            self._is_whole = is_whole
            refresh()

        can_crop = self.scene and not self.scene.standing and window_round(self.scene.size, self._fight) != WHOLE
        return rarely(
            whole=Tick("Show the whole board", show_whole, self._is_whole) if can_crop else None,
            names=Preference("Name every space"),
        )

    def touch(self, space: str) -> None:
        with self._note.guard():
            if self._on_touch and self._has(space):
                self._on_touch(space)

    def drag(self, space: str, to: str | None) -> None:
        with self._note.guard():
            if self._on_move and (to is None or self._has(to)):
                self._on_move(space, to)

    def _has(self, space: str) -> bool:
        """A click may have been on its way while the board changed size."""
        return self.scene is not None and space in layout(self.scene.size).centres

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if "to" in message:
            self.drag(message["space"], message["to"])
        else:
            self.touch(message["space"])
        self._spaces.send({"heard": True})


class TurnBoard:
    """Put `board`, `caption` and `form` on a page. `on_turn` gets each confirmed turn, which is legal but unplayed.

    The form also has whatever `more` gives, so that all there is to do is in one row, with one menu.
    """

    def __init__(
        self,
        note: Voice,
        on_turn: Callable[[Turn], object],
        pixels: int = USUAL_PIXELS,
        more: Callable[[], Controls] = dict,
    ) -> None:
        self._on_turn, self._more = on_turn, more
        self.board = Board(note, self.touch, pixels, lambda space, to: self._change(self._entry.move, space, to))
        self.form, self.caption = Form(note), Note(tone="quiet").add_class("blooms-caption")
        self._entry = TurnEntry(Position.start(), can_play=False)
        self._scene, self._fight = Scene(self._entry.position.size), tuple[str, ...]()

    def show(
        self,
        position: Position,
        previous: Position | None = None,
        can_play: bool = True,
        afresh: bool = False,
        fight: tuple[str, ...] = (),
        **signs: Any,
    ) -> None:
        """`signs` are fields of the scene. A turn being put together is kept, unless it is to start `afresh`."""
        entry = TurnEntry(position, can_play)
        if afresh or (entry.position, entry.can_play) != (self._entry.position, self._entry.can_play):
            self._entry = entry
        self._scene, self._fight = scene_of(position, previous, **signs), fight
        self._refresh()

    def show_scene(self, scene: Scene) -> None:
        """For stones that no game can go on from."""
        self._entry, self._scene = TurnEntry(Position.start(scene.size), can_play=False), scene
        self._refresh()

    def touch(self, space: str) -> None:
        self._change(self._entry.touch, space)

    def _change(self, step: Callable[..., None], *arguments: str | None) -> None:
        step(*arguments)
        self._refresh()

    def _submit(self, turn: Turn | str | None) -> None:
        if turn:
            legal = legal_turn(self._entry.position, turn)
            self._entry = TurnEntry(self._entry.position)
            try:
                self._on_turn(legal)
            finally:  # only now, or the stones would vanish for a moment before they were played
                self._refresh()

    def _refresh(self) -> None:
        entry, scene = self._entry, self._scene.but(pending=self._entry.pending.copy())
        bloom, liberties = entry.inspected()
        hand = entry.colour if entry.can_play else ""
        self.board.show(scene.but(touched=bloom, liberties=liberties) if bloom else scene, hand, self._fight)
        self.caption.text, example = entry.caption(), entry.example()
        placeholder = f"Type a turn, such as {example}" if example else ""
        self.form.show(
            **{colour: self._colour_button(colour) for colour in entry.colours},
            confirm=Button(
                "Confirm turn", lambda: self._submit(self._entry.turn), bool(entry.pending), True, once=True
            ),
            typed=Prompt("Type a turn", self._submit, entry.can_play, placeholder, is_rare=True),
            **self._more() | self.board.settings(self._refresh),
        )

    def _colour_button(self, colour: str) -> Button:
        entry, choose = self._entry, partial(self._change, self._entry.choose, colour)
        name = COLOUR_NAMES[colour].capitalize()
        return Button(name, choose, entry.can_play, pressed=entry.colour == colour, stone=colour)
