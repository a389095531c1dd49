"""The demonstration board, for a projector, and the analysis board, which is made of the same parts."""

from collections.abc import Mapping

from ipywidgets import Box, Widget

from blooms_learn import host
from blooms_learn.course import Page
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.modes.analyse import Analyse, LayOutOne
from blooms_learn.features.demonstration.modes.ask import Ask
from blooms_learn.features.demonstration.modes.draw import Draw
from blooms_learn.features.demonstration.modes.lay_out import LayOut
from blooms_learn.features.demonstration.modes.make_puzzle import MakePuzzle
from blooms_learn.features.demonstration.modes.open import Open
from blooms_learn.features.demonstration.modes.save import SaveWork
from blooms_learn.features.demonstration.modes.show import Show
from blooms_learn.features.demonstration.panels import SlideScreen
from blooms_learn.features.demonstration.scratch_desk import ScratchDesk
from blooms_learn.features.demonstration.words import fault_words, place_words, turn_words, warning_words
from blooms_learn.rules.words import sentence
from blooms_learn.ui.arrange import beside, column, heading, row, set_class
from blooms_learn.ui.board import USUAL_PIXELS
from blooms_learn.ui.controls import Link
from blooms_learn.ui.form import Form

_MODES = {
    "show": Show,
    "set-up": LayOut,
    "draw": Draw,
    "ask": Ask,
    "puzzle": MakePuzzle,
    "open": Open,
    "save": SaveWork,
}
_LINKS = {Page.PAPER: "Paper", Page.MARKING: "Homework", Page.HOME: "Course"}
_PIXELS = 1600  # the board is 980 wide on a 1920 by 1080 projector


def demonstration_page() -> Widget:
    """The teacher's board for a projector, with the puzzle editor. `?open=sacrifice` opens a ready demonstration."""
    return DemonstrationPage(host.page_query()).widget


def analysis_page() -> Widget:
    """A board on which to try turns and variations, with the engine's view of each position."""
    return AnalysisPage(host.page_query()).widget


class DemonstrationPage(SlideScreen):
    def __init__(self, query: Mapping[str, str]) -> None:
        super().__init__(Desk(), _MODES, boards=2, pixels=_PIXELS)
        title = heading("Demonstration board", 1).add_class("blooms-unseen")
        links = {page.name: Link(label, page.address()) for page, label in _LINKS.items()}
        top = row(self.tabs, self.presenter, self.address, Form(self.note, **links)).add_class("blooms-top")
        panel = column(
            self.warning,
            self.note.add_class("blooms-said"),
            *(pane.controls for pane in self.panes),
            self.choices,
            self.form,
            self.tools,
            row(self.steps, self.place).add_class("blooms-steps"),
            kind="blooms-panel",
        )
        panes = (pane.widget for pane in self.panes)
        self._screen = Box([title, top, *panes, panel], _dom_classes=["blooms-demonstration"])
        self.widget = Box([self._screen], _dom_classes=["blooms-fullscreen"])
        self.open(query)

    def show_place(self) -> None:
        set_class(self._screen, "blooms-pair", len(self.desk.demonstration.on_screen) == 2)
        self.warning.text, self.place.text = warning_words(self.desk), place_words(self.desk.demonstration)


class AnalysisPage(SlideScreen):
    def __init__(self, query: Mapping[str, str]) -> None:
        super().__init__(ScratchDesk(), {"analyse": Analyse, "set-up": LayOutOne}, boards=1, pixels=USUAL_PIXELS)
        [pane] = self.panes
        engine = column(self.warning, self.note, self.choices, kind="blooms-engine")
        side = (pane.controls, row(self.steps, self.place), engine, self.form, self.tools, self.tabs)
        self.widget = column(self.presenter, self.address, beside(pane.board, *side), kind="blooms-analysis")
        self.open(query)

    def show_place(self) -> None:
        self.warning.text = fault_words(self.desk.slide)
        self.place.text = sentence(", ".join(turn_words(self.desk.slide)) or "the start")
