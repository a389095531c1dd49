"""The atlas of eye shapes: browse them, pick one, and fight over it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from ipywidgets import Widget
from traitlets import List, Unicode

from blooms_learn import host
from blooms_learn.engine.life.atlas import STATUS_NAMES
from blooms_learn.engine.life.eye_shapes import MOST_SPACES, border
from blooms_learn.features.atlas.duel import Duelling
from blooms_learn.features.atlas.eye_board import EyeBoard
from blooms_learn.features.atlas.index import MANY_EYES, PAGE_LENGTH, Listing, shapes, sizes_in_words, status_in_words
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import typed_number
from blooms_learn.ui.address import Address
from blooms_learn.ui.arrange import FrontEnd, column, page, row, static_text, stylesheet
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Menu
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note

_FIRST_SHAPE = "5-1"
_ELSEWHERE = "elsewhere"
_MENUS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "spaces": ("Spaces", {spaces: str(spaces) for spaces in range(1, MOST_SPACES + 1)}),
    "eyes": ("Eyes", {1: "One", 2: "Two", MANY_EYES: "Three or more"}),
    "status": ("Status", STATUS_NAMES),
}


def atlas_page() -> Widget:
    """Every eye shape of up to seven spaces, with its status and vital points, to attack or defend."""
    return AtlasPage(host.page_query()).widget


class _Gallery(FrontEnd):
    _esm = static_text("features/atlas/gallery.js")
    pictures: List[dict[str, Any]] = List().tag(sync=True)
    chosen = Unicode().tag(sync=True)


class AtlasPage:
    def __init__(self, query: Mapping[str, str]) -> None:
        self.summary, self.title, self.status = Note(tone="quiet"), Note(tone="question"), Note()
        self.gallery, self.panel = _Gallery(), BoardPanel(Duelling)
        self.menus, self.pages = Form(self.summary), Form(self.summary)
        self.address, name = Address(), query.get("shape") or _FIRST_SHAPE
        self.gallery.on_msg(lambda _widget, message, _buffers: self.choose(message["name"]))
        self._list(Listing.showing(name if name in shapes() else _FIRST_SHAPE))
        self._pose(name if name in shapes() else _FIRST_SHAPE, attacking=query.get("side") != "defend")
        self.summary.after_event = self.panel.note.after_event = self._follow
        with self.summary.guard():
            self._resume(name, query)
        self.widget = page(
            stylesheet("features/atlas/page.css"),
            self.address,
            self.menus,
            self.gallery,
            row(self.pages, self.summary),
            column(self.title, self.status, self.panel.widget, kind="blooms-atlas-shape"),
            kind="blooms-atlas",
        )

    def _resume(self, name: str, query: Mapping[str, str]) -> None:
        Listing.showing(name)  # refuses a name that the atlas does not have
        if number := typed_number(query.get("page", "")):
            chosen: dict[str, Any] = {
                key: {str(it): it for it in options}.get(query.get(key, "")) for key, (_, options) in _MENUS.items()
            }
            listing = Listing(**chosen)
            self._list(replace(listing, page=min(number - 1, max(0, len(listing.names) - 1) // PAGE_LENGTH)))
        for text in host.parameter_items(query.get("turns", "")):
            self.panel.activity.play(None if text == _ELSEWHERE else Turn.parse(text))

    def _follow(self) -> None:
        duel, listing = self.panel.activity.duel, self.listing
        turns = host.as_parameter(step.turn or _ELSEWHERE for step in duel.steps[1::2])
        is_usual = listing == Listing.showing(self.gallery.chosen)
        listed = {} if is_usual else vars(listing) | {"page": listing.page + 1}
        self.address.show(shape=self.gallery.chosen, side=not duel.attacking and "defend", turns=turns, **listed)

    def choose(self, name: str) -> None:
        with self.summary.guard():
            self._pose(name, self.panel.activity.duel.attacking)

    def _pose(self, name: str, attacking: bool) -> None:
        entry = shapes()[name]
        self.panel.activity.pose(entry.eyes, attacking)
        self.gallery.chosen = name
        self.title.text = f"Shape {name}: {sizes_in_words(entry)}"
        self.status.text = status_in_words(entry, self.panel.activity.duel.board.spaces)

    def _narrow(self, choice: str, value: Any) -> None:
        self._list(replace(self.listing, page=0, **{choice: value}))

    def _list(self, listing: Listing) -> None:
        self.listing = listing
        self.gallery.pictures = [_picture(name) for name in listing.names_on_page]
        self.summary.text = listing.summary()
        menus = {
            key: Menu(label, partial(self._narrow, key), {None: "Any", **options}, getattr(listing, key))
            for key, (label, options) in _MENUS.items()
        }
        self.menus.show(**menus)
        self.pages.show(
            previous=Button("Previous", partial(self._list, replace(listing, page=listing.page - 1)), listing.page > 0),
            next=Button("Next", partial(self._list, replace(listing, page=listing.page + 1)), listing.has_more),
        )


@cache
def _picture(name: str) -> dict[str, Any]:
    """What the gallery needs to draw a shape, which lies as it will on the board."""
    entry = shapes()[name]
    cells = EyeBoard(entry.eyes).cells
    return {
        "name": name,
        "status": entry.status,
        "caption": STATUS_NAMES[entry.standing],
        "description": sizes_in_words(entry),
        "spaces": cells,
        "wall": sorted(border(cells)),
        "vital": [cells[index] for index in entry.vital_points],
    }
