"""Showing: play turns, switch the engine's signs on, and go through the variations."""

from dataclasses import replace
from functools import partial

from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.modes.mode import Message, Mode
from blooms_learn.features.demonstration.words import slide_list, turn_list
from blooms_learn.ui.controls import Button, Controls, Menu

_SWITCHES = {"liberties": "Liberties", "eyes": "Eyes", "alive": "Living stones", "danger": "In danger"}
_WELCOME = (
    "Play on this board, or choose Set up to lay out any position. Open has ready demonstrations, and the positions "
    "of the lessons and puzzles. Step with the arrow keys or a clicker."
)


class Show(Mode):
    name = "Show"
    _lists_turns = False  # hidden at first, since the turns to come may be the answer

    @property
    def takes_turns(self) -> bool:
        return not self._lists_turns

    def leave(self) -> None:
        self._lists_turns = False

    def message(self) -> Message:
        return Message(_WELCOME if self.desk.demonstration == Demonstration() else "", "plain")

    def fields(self) -> Controls:
        if not self._lists_turns:
            return {}
        desk, demonstration = self.desk, self.desk.demonstration
        slides, turns = slide_list(demonstration), turn_list(desk.slide)
        return {
            "slide": Menu(
                "Slide", lambda index: desk.change(desk.demonstration.opened_at(index)), slides, demonstration.current
            ),
            "line": Menu(
                "Turns", lambda index: desk.change(desk.slide.showing(index)), turns, desk.slide.at, is_open=True
            ),
        }

    def controls(self) -> Controls:
        desk, slide = self.desk, self.desk.slide
        tree = Button("All turns", self._switch_list, pressed=self._lists_turns)
        if self._lists_turns:
            return {
                "promote": Button(
                    "Make main line", lambda: desk.change(slide.promoted()), slide.at != slide.step.number
                ),
                "cut": Button("Delete from here", lambda: desk.change(slide.without_step()), slide.at > 0),
                "tree": tree,
            }
        switches = {
            overlay: Button(label, partial(self._switch, overlay), pressed=overlay in slide.overlays)
            for overlay, label in _SWITCHES.items()
        }
        is_pair = len(desk.demonstration.on_screen) == 2
        pair = Button("Side by side", lambda: desk.change(desk.demonstration.side_by_side()), pressed=is_pair)
        return {**switches, "pair": pair, "tree": tree}

    def _switch(self, overlay: str) -> None:
        self.desk.change(replace(self.desk.slide, overlays=self.desk.slide.overlays ^ {overlay}))

    def _switch_list(self) -> None:
        self._lists_turns = not self._lists_turns
