"""All that one browser tab shows of a notebook: a mirror for each output. `static/tab.js` is the other end."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from blooms_learn import host
from blooms_learn.fronts.copies import BrowserCopy
from blooms_learn.fronts.mirror import Mirror, Painter, svg_layers
from blooms_learn.fronts.script import script_words
from blooms_learn.language import language_for
from blooms_learn.ui.part import Message
from blooms_learn.ui.shown import Shown
from blooms_learn.ui.visit import Visit


class Tab:
    """`outputs` are what the browser may ask to view, by name. `post` gets the news as each event ends."""

    def __init__(
        self,
        folder: Path,
        outputs: Mapping[str, Shown],
        post: Callable[[Message], object],
        paint: Painter = svg_layers,
        copy: BrowserCopy | None = None,
    ) -> None:
        self._folder, self._outputs, self._post, self._paint, self._copy = folder, outputs, post, paint, copy
        self._views: dict[str, Mirror] = {}
        self._greetings: dict[str, Message] = {}  # for views that have no frame to give their scripts words

    def hear(self, message: Message, buffers: Sequence[bytes] = ()) -> None:
        with host.ONE_EVENT_AT_A_TIME:
            match message:
                case {"view": view, "open": name, "url": url, "who": who} if name in self._outputs:
                    language = language_for(message.get("wishes", ""))
                    top = self._outputs[name].top_for(Visit(self._folder, url, who, language))
                    self._views[view] = Mirror(top, self._tell_soon, self._paint)
                    if message.get("needs_words"):
                        self._greetings[view] = {"words": script_words(language)}
                case {"view": view, "part": name, "content": content} if view in self._views:
                    self._views[view].pass_on(name, content, buffers)
                case {"view": view, "close": True} if view in self._views:
                    self._views.pop(view).close()
                case {"files": files} if self._copy:
                    self._copy.take(files, buffers)
                    for mirror in self._views.values():
                        mirror.top.receive({}, ())
            self._tell_soon()

    def close(self) -> None:
        while self._views:
            self._views.popitem()[1].close()

    def _tell_soon(self) -> None:
        host.ONE_EVENT_AT_A_TIME.afterwards(self.tell)

    def tell(self) -> None:
        """The files go with the news, so that the browser can save them before it shows anything as done."""
        greetings, self._greetings = self._greetings, {}
        views = {view: news | greetings.get(view, {}) for view, it in self._views.items() if (news := it.news())}
        if (files := self._copy.changes() if self._copy else []) or views:
            self._post({"views": views, "files": files})
