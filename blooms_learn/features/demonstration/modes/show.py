"""Showing: play turns, switch the engine's signs on, and go through the variations."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from blooms_learn.features.demonstration.address import SlideAddress
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.modes.mode import Mode
from blooms_learn.features.demonstration.words import turn_list
from blooms_learn.language import tr, tr_in, translated
from blooms_learn.ui.activity import Words
from blooms_learn.ui.controls import Button, Controls, Menu

_SWITCHES = {"liberties": tr("Liberties"), "eyes": tr("Eyes"), "alive": tr("Living stones"), "danger": tr("In danger")}
_WELCOME = tr(
    "Play on this board, and step with the arrow keys or a clicker. Lessons shows any lesson, a step at a time. "
    "Under Tools you can set up any position, or open a ready demonstration."
)


def tree_edits(desk: Desk) -> Controls:
    slide = desk.slide
    return {
        "promote": Button(tr("Make main line"), lambda: desk.change(slide.promoted()), slide.at > slide.main_turns),
        "cut": Button(tr("Delete from here"), lambda: desk.change(slide.without_step()), slide.at > 0, once=True),
    }


def overlay_switches(desk: Desk) -> Controls:
    def switch(overlay: str) -> None:
        desk.look(replace(desk.slide, overlays=desk.slide.overlays ^ {overlay}))

    shown = desk.slide.overlays
    return {name: Button(label, partial(switch, name), pressed=name in shown) for name, label in _SWITCHES.items()}


class Show(Mode):
    name: ClassVar[str] = tr_in("tab", "Show")
    _lists_turns = False  # hidden at first, since the turns to come may be the answer

    @property
    def takes_turns(self) -> bool:  # type: ignore[override]
        return not self._lists_turns

    def query(self) -> dict[str, str]:
        return {"list": "turns" if self._lists_turns else ""}

    def resume(self, address: SlideAddress) -> None:
        self._lists_turns = address.list == "turns"

    def leave(self) -> None:
        self._lists_turns = False

    def words(self) -> Words:
        return Words(_WELCOME if self.desk.demonstration == Demonstration() else "", "plain")

    def fields(self) -> Controls:
        if not self._lists_turns:
            return {}
        change, whole, slide = self.desk.change, self.desk.demonstration, self.desk.slide
        slides = {
            index: f"{index + 1}. {translated(each.title)[:40]}".rstrip(". ") for index, each in enumerate(whole.slides)
        }
        return {
            "slide": Menu(tr("Slide"), lambda index: change(whole.opened_at(index)), slides, whole.current),
            "line": Menu(
                tr("Turns"), lambda index: change(slide.showing(index)), turn_list(slide), slide.at, is_open=True
            ),
        }

    def actions(self) -> Controls:
        change, whole = self.desk.change, self.desk.demonstration
        tree = Button(tr("All turns"), self._switch_list, pressed=self._lists_turns)
        if self._lists_turns:
            return {**tree_edits(self.desk), "tree": tree}
        pair = Button(
            tr("Side by side"), lambda: change(whole.side_by_side()), pressed=len(whole.on_screen) == 2, once=True
        )
        return {**overlay_switches(self.desk), "pair": pair, "tree": tree}

    def _switch_list(self) -> None:
        self._lists_turns = not self._lists_turns
