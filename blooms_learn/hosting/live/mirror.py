"""A browser's copy of a page's widgets, in place of Jupyter's. `mirror.js` is the other end.

Only what is on the page is sent or can be spoken to, and a browser can set no trait.
"""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from ipywidgets import Widget

from blooms_learn.drawing.picture import content_shapes, ground_shapes
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.svg import layer_svg
from blooms_learn.drawing.window import Window
from blooms_learn.ui.arrange import Group, all_widgets, prose

_SOURCES = ("_esm", "_css")


class Mirror:
    """`on_change` is called, from any thread, whenever there is `news`."""

    def __init__(self, root: Widget, on_change: Callable[[], object]) -> None:
        self._root, self._on_change = root, on_change
        self._widgets: dict[str, Widget] = {}
        self._sent: dict[str, dict[str, Any]] = {}
        self._sources: dict[str, int] = {}  # a script or a style sheet is sent once, and then by its number
        self._messages: list[object] = []

    def news(self) -> dict[str, Any]:
        """What has changed since the last time."""
        now = {widget.model_id: widget for widget in all_widgets(self._root)}
        gone, known = [name for name in self._widgets if name not in now], len(self._sources)
        self._let_go(gone)
        changes = {name: change for name, widget in now.items() if (change := self._change(name, widget))}
        messages, self._messages = self._messages, []
        news = {"sources": list(self._sources)[known:], "changes": changes, "gone": gone, "messages": messages}
        return {part: content for part, content in news.items() if content}

    def widget(self, name: str) -> Widget | None:
        return next((widget for widget in all_widgets(self._root) if widget.model_id == name), None)

    def close(self) -> None:
        self._let_go(list(self._widgets))

    def _change(self, name: str, widget: Widget) -> dict[str, Any]:
        if name not in self._widgets:
            self._widgets[name], self._sent[name] = widget, {}
            widget.observe(self._changed)
            widget.send = partial(self._send, name)
        state = {key: getattr(widget, key) for key in widget.keys if key[0] != "_" or key == "_dom_classes"}
        state.pop("layout", None)
        if "children" in state:
            state["children"] = [child.model_id for child in widget.children]
        for key in (key for key in _SOURCES if key in widget.keys):
            state[key] = self._sources.setdefault(getattr(widget, key), len(self._sources))
        before, self._sent[name] = self._sent[name], state
        return {key: value for key, value in state.items() if key not in before or before[key] != value}

    def _changed(self, _change: object) -> None:
        self._on_change()

    def _send(self, name: str, content: object, buffers: Sequence[bytes] | None = None) -> None:
        self._messages.append([name, content, [b64encode(buffer).decode() for buffer in buffers or ()]])
        self._on_change()

    def _let_go(self, names: Iterable[str]) -> None:
        for name in names:
            widget = self._widgets.pop(name)
            widget.unobserve(self._changed)
            del widget.send, self._sent[name]


class SvgPainter:
    """Paints a board's two layers as `CanvasPainter` does, which needs Jupyter's front end."""

    def __init__(self, _pixels: int) -> None:
        self._ground, self._content = prose(), prose()
        self.canvas = Group([self._ground, self._content], "blooms-canvas")
        self._shown: tuple[Scene, Window] | None = None

    def show(self, scene: Scene, window: Window) -> None:
        before, self._shown = self._shown, (scene, window)
        if not before or (before[0].size, before[1]) != (scene.size, window):
            self._ground.value = layer_svg(ground_shapes(scene), window)
        if before != self._shown:
            self._content.value = layer_svg(content_shapes(scene), window)
