"""On the analysis board: going through the turns, with the engine's view of every position; and setting up."""

from functools import partial
from typing import Any

from blooms_learn.engine.coach.narration import Seats
from blooms_learn.features.demonstration.address import SlideAddress
from blooms_learn.features.demonstration.engine_view import EngineView, view_of
from blooms_learn.features.demonstration.modes.lay_out import LayOut
from blooms_learn.features.demonstration.modes.mode import Mode
from blooms_learn.features.demonstration.modes.show import overlay_switches, tree_edits
from blooms_learn.features.demonstration.scratch_desk import ScratchDesk
from blooms_learn.features.demonstration.tree_list import tree_list
from blooms_learn.language import joined, tr, tr_in
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.ui.activity import Words
from blooms_learn.ui.controls import Button, Controls, Download, Tick, rarely

_DEEPER = 10


class Analyse(Mode):
    name = tr_in("tab", "Analyse")
    takes_turns = True
    desk: ScratchDesk
    _view: EngineView | None = None
    _is_on, _depth = True, 1

    def query(self) -> dict[str, str]:
        return {"engine": "" if self._is_on else "off"}

    def resume(self, address: SlideAddress) -> None:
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
            return Words(tr("{colours:cap} have won.", colours=colours_in_words(position.winner)), "plain")
        return Words(joined(" ", [self._ending_told(), self._view.headline if self._view else ""]), "plain")

    def _ending_told(self) -> str:
        slide, ending = self.slide, self.slide.step.ending
        if not (ending and ending.conceded and slide.at == slide.main_turns):
            return ""
        who = Seats(players=slide.players).names[ending.conceded - 1]
        return tr("{name} lost on time.", name=who) if ending.out_of_time else tr("{name} conceded.", name=who)

    def signs(self) -> dict[str, Any]:
        return {"names": Seats(players=self.slide.players).names} | (self._view.signs if self._view else {})

    def choices(self) -> Controls:
        return self._view.turn_buttons(self.desk, most=4, with_replies=True) if self._view else {}

    def fields(self) -> Controls:
        if not self._view:
            return {}
        return {"key": self._view.key, "deeper": Button(tr("Look deeper"), self._deepen, self._depth == 1)}

    def turns(self) -> Controls:
        return tree_list(self.desk)

    def actions(self) -> Controls:
        desk, slide = self.desk, self.slide
        main = Button(tr("Back to the main line"), desk.return_to_the_main_line, slide.at > slide.main_turns)
        return {"main": main} | rarely(
            **tree_edits(desk),
            download=Download(tr("Download the game"), desk.file, bool(slide.step.position)),
            **overlay_switches(desk),
            engine=Tick(tr("Show the engine's view"), self._switch_engine, self._is_on),
        )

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
            return Words(tr("A change here starts afresh from this position. Undo brings the turns back."))
        return super().words()

    def actions(self) -> Controls:
        return {
            "done": Button(tr("Analyse this position"), self.page.finish, bool(self.slide.step.position), primary=True)
        }
