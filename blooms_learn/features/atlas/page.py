"""The atlas of eye shapes: browse them, pick one, and fight over it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from blooms_learn.engine.life.atlas import STATUS_NAMES
from blooms_learn.engine.life.eye_shapes import MOST_SPACES, border
from blooms_learn.errors import one_of
from blooms_learn.features.atlas.duel import Duelling
from blooms_learn.features.atlas.eye_board import EyeBoard
from blooms_learn.features.atlas.index import MANY_EYES, PAGE_LENGTH, Listing, shapes, sizes_in_words, status_in_words
from blooms_learn.language import tr, tr_in
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.address import as_parameter, parameter_items
from blooms_learn.ui.arrange import column, page, row, stylesheet
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Menu
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Message, Part
from blooms_learn.ui.shown import Shown, shown
from blooms_learn.ui.visit import Visit

_FIRST_SHAPE = "5-1"
_ELSEWHERE = "elsewhere"
_MENUS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "spaces": (tr_in("atlas", "Spaces"), {spaces: str(spaces) for spaces in range(1, MOST_SPACES + 1)}),
    "eyes": (
        tr_in("atlas", "Eyes"),
        {1: tr_in("atlas", "One"), 2: tr_in("atlas", "Two"), MANY_EYES: tr_in("atlas", "Three or more")},
    ),
    "status": (tr_in("atlas", "Status"), STATUS_NAMES),
}


def atlas_page() -> Shown:
    """Every eye shape of up to seven spaces, with its status and vital points, to attack or defend."""
    return shown(lambda visit: AtlasPage(visit).widget, tr("The atlas of eye shapes."))


@dataclass(frozen=True)
class AtlasAddress:
    shape: str = ""
    side: str = ""
    turns: str = ""
    spaces: str = ""
    eyes: str = ""
    status: str = ""
    page: int = 0


class _Gallery(Part):
    kind, fields = "gallery", ("pictures", "chosen")
    pictures: Sequence[Message] = ()
    chosen = ""

    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__()
        self._choose = choose

    def receive(self, content: Message, buffers: Sequence[bytes]) -> None:
        self._choose(content["name"])


class AtlasPage:
    def __init__(self, visit: Visit) -> None:
        self.summary, self.title, self.status = Note(tone="quiet"), Note(tone="question"), Note()
        self.visit, self.gallery, self.panel = visit, _Gallery(self.choose), BoardPanel(Duelling)
        self.menus, self.pages = Form(self.summary), Form(self.summary)
        self._resume(visit.read(AtlasAddress))
        self.widget = page(
            stylesheet("features/atlas/page.css"),
            self.menus,
            self.gallery,
            row(self.pages, self.summary),
            column(self.title, self.status, self.panel.widget, kind="blooms-atlas-shape"),
            kind="blooms-atlas",
        ).drawn_by(self._follow)

    def _resume(self, address: AtlasAddress) -> None:
        name = address.shape or _FIRST_SHAPE
        listing = Listing.showing(name)  # refuses a name that the atlas does not have
        if address.page:
            chosen: dict[str, Any] = {
                key: {str(it): it for it in options}.get(getattr(address, key)) for key, (_, options) in _MENUS.items()
            }
            listing = Listing(**chosen)
            listing = replace(listing, page=min(address.page - 1, max(0, len(listing.names) - 1) // PAGE_LENGTH))
        self._list(listing)
        side = one_of(address.side or "attack", ("attack", "defend"), tr_in("attack or defend", "side"))
        self._pose(name, side == "attack")
        for text in parameter_items(address.turns):
            self.panel.activity.play(None if text == _ELSEWHERE else Turn.parse(text))

    def _follow(self) -> None:
        duel, listing = self.panel.activity.duel, self.listing
        turns = as_parameter(step.turn or _ELSEWHERE for step in duel.steps[1::2])
        self.visit.show(AtlasAddress(self.gallery.chosen, "" if duel.attacking else "defend", turns))
        if listing != Listing.showing(self.gallery.chosen):
            self.visit.update(**{key: str(getattr(listing, key) or "") for key in _MENUS}, page=listing.page + 1)

    def choose(self, name: str) -> None:
        with self.summary.guard():
            self._pose(name, self.panel.activity.duel.attacking)

    def _pose(self, name: str, attacking: bool) -> None:
        entry = shapes()[name]
        self.panel.activity.pose(entry.eyes, attacking)
        self.gallery.chosen = name
        self.title.text = tr("Shape {name}: {eyes}", name=name, eyes=sizes_in_words(entry))
        self.status.text = status_in_words(entry, self.panel.activity.duel.board.spaces)

    def _narrow(self, choice: str, value: Any) -> None:
        self._list(replace(self.listing, page=0, **{choice: value}))

    def _list(self, listing: Listing) -> None:
        self.listing = listing
        self.gallery.pictures = [_picture(name) for name in listing.names_on_page]
        self.summary.text = listing.summary()
        menus = {
            key: Menu(
                label, partial(self._narrow, key), {None: tr_in("atlas", "Any"), **options}, getattr(listing, key)
            )
            for key, (label, options) in _MENUS.items()
        }
        self.menus.show(**menus)
        back, on = (partial(self._list, replace(listing, page=listing.page + by)) for by in (-1, 1))
        self.pages.show(
            previous=Button(tr_in("atlas", "Previous"), back, listing.page > 0),
            next=Button(tr_in("atlas", "Next"), on, listing.has_more),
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
