"""The atlas of eye shapes: browse them, pick one, and fight over it."""

from dataclasses import replace
from functools import cache, partial
from typing import Any

from ipywidgets import Dropdown, Widget
from traitlets import List, Unicode

from blooms_learn import host
from blooms_learn.engine.life.eye_shapes import MOST_SPACES, border
from blooms_learn.features.atlas.eye_board import EyeBoard
from blooms_learn.features.atlas.index import MANY_EYES, STATUS_NAMES, Listing, shapes, sizes_in_words, status_in_words
from blooms_learn.features.atlas.panels import DuelPanel
from blooms_learn.ui.arrange import column, form, row, stylesheet
from blooms_learn.ui.form import Button, Toolbar
from blooms_learn.ui.front_end import FrontEnd, static_text
from blooms_learn.ui.note import Note

_FIRST_SHAPE = "5-1"
_CHOICES: dict[str, dict[str, Any]] = {
    "spaces": {str(spaces): spaces for spaces in range(1, MOST_SPACES + 1)},
    "eyes": {"One": 1, "Two": 2, "Three or more": MANY_EYES},
    "status": {name: status for status, name in STATUS_NAMES.items()},
}


def atlas_page() -> Widget:
    """Every eye shape of up to seven spaces, with its status and vital points, to attack or defend."""
    return AtlasPage(host.page_query().get("shape", "")).widget


class _Gallery(FrontEnd):
    _esm = static_text("features/atlas/gallery.js")
    pictures: List[dict[str, Any]] = List().tag(sync=True)
    chosen = Unicode().tag(sync=True)


class AtlasPage:
    def __init__(self, name: str = "") -> None:
        self.summary, self.title, self.status = Note(tone="quiet"), Note(tone="question"), Note()
        self.gallery, self.pages, self.panel = _Gallery(), Toolbar(self.summary), DuelPanel()
        self.listing = Listing.showing(_FIRST_SHAPE)
        with self.summary.guard():
            self.listing = Listing.showing(name or _FIRST_SHAPE)
        self.choices = {choice: self._dropdown(choice) for choice in _CHOICES}
        self.gallery.on_msg(lambda _widget, message, _buffers: self.choose(message["name"]))
        self._list(self.listing)
        self._pose(name if name in shapes() else _FIRST_SHAPE, attacking=True)
        self.widget = column(
            stylesheet("features/atlas/page.css"),
            form(*self.choices.values()),
            self.gallery,
            row(self.pages, self.summary),
            column(self.title, self.status, self.panel.widget, kind="blooms-atlas-shape"),
            kind="blooms-atlas",
        )

    def choose(self, name: str) -> None:
        with self.summary.guard():
            self._pose(name, self.panel.duel.attacking)

    def _pose(self, name: str, attacking: bool) -> None:
        entry = shapes()[name]
        self.panel.pose(entry.eyes, attacking)
        self.gallery.chosen = name
        self.title.text = f"Shape {name}: {sizes_in_words(entry)}"
        self.status.text = status_in_words(entry, self.panel.duel.board.spaces)

    def _dropdown(self, choice: str) -> Dropdown:
        options = [("Any", None), *_CHOICES[choice].items()]
        index = [value for _, value in options].index(getattr(self.listing, choice))
        labels = [label for label, _ in options]
        dropdown = Dropdown(options=labels, index=index, description=choice.capitalize())
        self.summary.watch(
            dropdown, lambda label: self._list(replace(self.listing, page=0, **{choice: dict(options)[label]}))
        )
        return dropdown

    def _list(self, listing: Listing) -> None:
        self.listing = listing
        self.gallery.pictures = [_picture(name) for name in listing.names_on_page]
        self.summary.text = listing.summary()
        self.pages.show(
            Button("Previous", partial(self._list, replace(listing, page=listing.page - 1)), listing.page > 0),
            Button("Next", partial(self._list, replace(listing, page=listing.page + 1)), listing.has_more),
        )


@cache
def _picture(name: str) -> dict[str, Any]:
    """What the gallery needs to draw a shape, which lies as it will on the board."""
    entry = shapes()[name]
    cells = EyeBoard(entry.eyes).cells
    return {
        "name": name,
        "status": entry.status,
        "caption": STATUS_NAMES[entry.status],
        "description": sizes_in_words(entry),
        "spaces": cells,
        "wall": sorted(border(cells)),
        "vital": [cells[index] for index in entry.vital_points],
    }
