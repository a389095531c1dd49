"""A browser's copy of a page's parts. `static/mirror.js` is the other end.

Only what is on the page is sent or can be spoken to, and a browser can change nothing but by an event.
"""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import lru_cache

from blooms_learn.drawing.picture import content_shapes, ground_shapes
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.svg import layer_svg
from blooms_learn.drawing.window import Window
from blooms_learn.language import reading, translated
from blooms_learn.ui.board import Board
from blooms_learn.ui.part import Message, Part
from blooms_learn.ui.shown import Top

Painter = Callable[[Board, Scene], Message]  # gives what a board's script needs to show the picture


def svg_layers(board: Board, scene: Scene) -> Message:
    return {"ground": _ground(scene.size, board.window), "content": layer_svg(content_shapes(scene), board.window)}


@lru_cache(maxsize=32)
def _ground(size: int, window: Window) -> str:
    return layer_svg(ground_shapes(Scene(size, coordinates=False)), window)


class Mirror:
    """`on_change` is called, from any thread, whenever there may be `news`."""

    def __init__(self, top: Top, on_change: Callable[[], object], paint: Painter = svg_layers) -> None:
        self.top, self._on_change, self._paint = top, on_change, paint
        self._sent: dict[str, tuple[int, Message]] = {}  # by each part's name, with its version
        self._visit: dict[str, str] = {}
        self._messages: list[object] = []
        top.listeners.append(self._hear)

    def news(self) -> Message:
        """What has changed since the last time. The first part of the first news is the top."""
        parts = {part.name: part for part in self.top.walk()}
        gone = [name for name in self._sent if name not in parts]
        for name in gone:
            del self._sent[name]
        with reading(self.top.visit.language):
            changes = [[name, change] for name, part in parts.items() if (change := self._change(part))]
        visit, self._visit = self._visit, self.top.visit.state()
        messages, self._messages = self._messages, []
        news = {"changes": changes, "gone": gone, "messages": messages, "visit": visit != self._visit and self._visit}
        return {key: content for key, content in news.items() if content}

    def part(self, name: str) -> Part | None:
        """None if it has gone since the user touched it."""
        return next((part for part in self.top.walk() if part.name == name), None)

    def pass_on(self, name: str, content: Message, buffers: Sequence[bytes] = ()) -> None:
        if part := self.part(name):
            part.receive(content, buffers)

    def close(self) -> None:
        self.top.listeners.remove(self._hear)

    def _change(self, part: Part) -> Message:
        version, before = self._sent.get(part.name, (-1, {}))
        if version == part.version:
            return {}
        state = translated(part.state())
        if isinstance(part, Board) and part.scene:
            state |= self._paint(part, part.scene.but(coordinates=False))
        self._sent[part.name] = part.version, state
        return {key: value for key, value in state.items() if key not in before or before[key] != value}

    def _hear(self, message: tuple[Part, Message, Sequence[bytes]] | None) -> None:
        if message:
            part, content, buffers = message
            with reading(self.top.visit.language):
                content = translated(content)
            self._messages.append([part.name, content, [b64encode(buffer).decode() for buffer in buffers]])
        self._on_change()
