"""The board: a picture, which its front end paints, under a layer of real buttons that takes the input."""

from collections.abc import Callable, Collection, Sequence

from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.shapes import WIDTH, layout
from blooms_learn.drawing.speech import describe, describe_space
from blooms_learn.drawing.window import WHOLE, window_round
from blooms_learn.language import tr
from blooms_learn.ui.controls import Controls, Preference, Tick, rarely
from blooms_learn.ui.part import Message, Part
from blooms_learn.ui.voice import Voice

USUAL_PIXELS = 1120


class Board(Part):
    """Shows any scene, and calls `on_touch`, guarded by `note`, with the name of each space that is touched.

    `on_move` gets where a pending stone was dragged from, and where to, which is None for off the board.
    `pixels` is a canvas's width: about twice the width on screen, since ipycanvas ignores the screen's density.
    """

    kind, fields = "board", ("hand",)
    hand = ""

    def __init__(
        self,
        note: Voice,
        on_touch: Callable[[str], object] | None = None,
        pixels: int = USUAL_PIXELS,
        on_move: Callable[[str, str | None], object] | None = None,
    ) -> None:
        super().__init__(classes="blooms-board")
        self._note, self._on_touch, self.pixels, self._on_move = note, on_touch, pixels, on_move
        self.scene: Scene | None = None
        self.window, self._is_whole, self._can_crop = WHOLE, False, False

    def show(self, scene: Scene, hand: str = "", fight: Collection[str] = ()) -> None:
        """`hand` is the colour that a touch would place. A `fight` fills the view, while nothing is far from it."""
        before, close_up = (self.scene, self.window), WHOLE if scene.standing else window_round(scene.size, fight)
        in_play = {*scene.stones, *scene.pending, *scene.suggested, *scene.area}
        self.window = close_up if not self._is_whole and close_up.places(scene.size).keys() >= in_play else WHOLE
        self.scene, self.hand, self._can_crop = scene, hand, close_up != WHOLE
        self.add_class("blooms-scored", bool(scene.standing)).add_class("blooms-cropped", self.window != WHOLE)
        if before != (scene, self.window):
            self.changed()
        if (earlier := before[0]) and earlier.stones != scene.stones:
            captured = dict(scene.captured.items() & earlier.stones.items())
            arrived = [space for space in scene.last if space not in {*earlier.stones, *earlier.pending}]
            self.send({"captured": captured, "arrived": arrived})

    def state(self) -> Message:
        if not (scene := self.scene):
            return super().state()
        places = self.window.places(scene.size)
        spaces = [[space, round(x, 4), round(y, 4)] for space, (x, y) in places.items()]
        return super().state() | {
            "geometry": {"spaces": spaces, "step": layout(scene.size).step * self.window.zoom / WIDTH},
            "labels": [describe_space(scene, space) for space in places],
            "summary": describe(scene),
            "stones": dict(scene.stones),
            "taken": sorted(_with_a_sign(scene)),
            "pending": dict(scene.pending if self.hand else {}),
        }

    def settings(self) -> Controls:
        whole = Tick(tr("Show the whole board"), lambda is_whole: setattr(self, "_is_whole", is_whole), self._is_whole)
        names, mute = Preference(tr("Name every space")), Preference(tr("Mute the sounds"))
        return rarely(whole=whole if self._can_crop else None, names=names, mute=mute)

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

    def receive(self, content: Message, buffers: Sequence[bytes]) -> None:
        if "to" in content:
            self.drag(content["space"], content["to"])
        else:
            self.touch(content["space"])
        self.send({"heard": True})


def _with_a_sign(scene: Scene) -> set[str]:
    """The spaces in whose middle, even with no stone, there is no room for a name."""
    played = scene.pending, scene.last, scene.captured, scene.suggested, scene.touched
    told = scene.eyes, scene.alive, scene.danger, scene.doomed, scene.counts, scene.marks, scene.labels
    return set[str]().union(*played, *told)
