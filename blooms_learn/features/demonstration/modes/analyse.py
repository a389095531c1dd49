"""The analysis board's two modes: showing, with the engine's view of every position; and setting up."""

from functools import partial
from typing import Any

from blooms_learn.features.demonstration.address import SlideAddress
from blooms_learn.features.demonstration.engine_view import EngineView, view_of
from blooms_learn.features.demonstration.modes.lay_out import LayOut
from blooms_learn.features.demonstration.modes.show import Show
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.words import sentence
from blooms_learn.ui.activity import Words
from blooms_learn.ui.controls import Button, Controls, Tick

_DEEPER = 10


class Analyse(Show):
    name = "Analyse"
    _view: EngineView | None = None
    _is_on, _depth = True, 1

    def query(self) -> dict[str, str]:
        return super().query() | {"engine": "" if self._is_on else "off"}

    def resume(self, address: SlideAddress) -> None:
        super().resume(address)
        self._switch_engine(address.engine != "off")

    def forget(self) -> None:
        self._view, self._depth = None, 1

    def arrive(self) -> None:
        """The position comes first, and the last turn's cost after it."""
        position = self.slide.step.position
        if self._is_on and position and not position.winner:
            self.thinker.start_long(partial(view_of, self.slide, depth=self._depth, with_last=False), self._go_on)

    def words(self) -> Words:
        if (position := self.slide.step.position) and position.winner:
            return Words(sentence(f"{colours_in_words(position.winner)} have won"), "plain")
        return Words(self._view.headline if self._view else "", "plain")

    def signs(self) -> dict[str, Any]:
        return self._view.signs if self._view else {}

    def choices(self) -> Controls:
        if not self._view:
            return {}
        deeper = Button("Look deeper", self._deepen) if self._depth == 1 else None
        return self._view.turn_buttons(self.desk, most=4, with_replies=True) | {"key": self._view.key, "deeper": deeper}

    def fields(self) -> Controls:
        return super().fields() | {"slide": None}

    def actions(self) -> Controls:
        engine = None if self._lists_turns else Tick("Show the engine's view", self._switch_engine, self._is_on)
        return super().actions() | {"pair": None, "engine": engine}

    def _go_on(self, view: EngineView) -> None:
        self._view = view
        if self.slide.at:
            self.thinker.start_long(partial(view_of, self.slide, depth=self._depth), self.setter("_view"), saying="")

    def _deepen(self) -> None:
        self._depth = _DEEPER
        self.arrive()

    def _switch_engine(self, is_on: bool) -> None:
        self._is_on = is_on
        self.page.start_afresh()


class LayOutOne(LayOut):
    def words(self) -> Words:
        if len(self.slide.steps) > 1:
            return Words("A change here starts afresh from this position. Undo brings the turns back.")
        return super().words()

    def actions(self) -> Controls:
        return {"done": Button("Analyse this position", self.page.finish, bool(self.slide.step.position), primary=True)}
