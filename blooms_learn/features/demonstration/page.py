"""The demonstration board, for a projector, and the analysis board, which is made of the same parts."""

from collections.abc import Mapping, Sequence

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
from blooms_learn.features.demonstration.panels import MakeMode, SlideScreen
from blooms_learn.features.demonstration.scratch_desk import ScratchDesk
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.words import fault_words, place_words, turn_words, warning_words
from blooms_learn.files.links import carried_file
from blooms_learn.rules.words import sentence
from blooms_learn.ui.arrange import Group, Stage, column, heading, page, row, set_class
from blooms_learn.ui.board import USUAL_PIXELS
from blooms_learn.ui.controls import Button, Controls, Link, Share, rarely
from blooms_learn.ui.form import Form

_TOOLS: dict[str, MakeMode] = {
    "set-up": LayOut,
    "draw": Draw,
    "ask": Ask,
    "puzzle": MakePuzzle,
    "open": Open,
    "save": SaveWork,
}
_LINKS = {Page.PAPER: Page.PAPER.title, Page.MARKING: Page.MARKING.title, Page.HOME: "The front page"}
_PIXELS = 1600  # the board is 1200 wide on a 1920 by 1080 projector


def demonstration_page() -> Widget:
    """The teacher's board for a projector, with the puzzle editor. `?open=sacrifice` opens a ready demonstration."""
    return DemonstrationPage(host.page_query()).widget


def analysis_page() -> Widget:
    """A board on which to try turns and variations, with the engine's view of each position."""
    return AnalysisPage(host.page_query()).widget


class DemonstrationPage(SlideScreen):
    """It shows the board and its words, and little else until the teacher asks for the tools."""

    links: Sequence[Page] = tuple(_LINKS)

    def __init__(self, query: Mapping[str, str], show: MakeMode = Show) -> None:
        super().__init__(Desk(host.data_folder()), {"show": show, **_TOOLS}, boards=2, pixels=_PIXELS)
        self._wants_tools = bool(query.get("tools"))
        self.tools, self.steps = Form(self.note).add_class("blooms-tools"), Form(self.note)
        title = heading("Demonstration board", 1).add_class("blooms-unseen")
        links = {each.name: Link(_LINKS[each], each.address()) for each in self.links}
        top = row(self.tabs, self.address, Form(self.note, **rarely(**links))).add_class("blooms-top")
        panel = column(
            self.warning,
            self.note.add_class("blooms-message"),
            *(pane.controls for pane in self.panes),
            self.choices,
            self.form,
            self.tools,
            row(self.place, self.presenter, self.steps).add_class("blooms-steps"),
            kind="blooms-panel",
        )
        self._screen = Group([title, top, *(pane.widget for pane in self.panes), panel], "blooms-demonstration")
        self.widget = Box([self._screen], _dom_classes=["blooms-fullscreen"])
        self.open(query)
        if link := query.get("file"):
            with self.note.guard():
                self.open_mode.read(carried_file(link))

    @property
    def open_mode(self) -> Open:
        return next(mode for mode in self.modes if isinstance(mode, Open))

    @property
    def has_tools(self) -> bool:
        return self._wants_tools or self.mode is not self.modes[0] or not self.mode.takes_turns

    @property
    def query(self) -> dict[str, str]:
        return super().query | ({"tools": "shown"} if self._wants_tools else {})

    def shows_score(self, slide: Slide) -> bool:
        return isinstance(self.mode, LayOut) or slide.is_about_the_score

    def show_place(self) -> None:
        desk = self.desk
        self._wants_tools = self.has_tools
        set_class(self._screen, "blooms-pair", len(self.on_screen) == 2)
        set_class(self._screen, "blooms-presenting", not self.has_tools)
        self.warning.text, self.place.text = warning_words(desk), place_words(desk.demonstration)
        self.tools.show(**self.mode.controls())
        self.steps.show(
            undo=Button("Undo", desk.undo, bool(desk.earlier)),
            tools=Button("Tools", self._switch_tools, pressed=self.has_tools),
            **self.step_controls(),
        )

    def _switch_tools(self) -> None:
        self._wants_tools = not self.has_tools
        self.finish()


class AnalysisPage(SlideScreen):
    def __init__(self, query: Mapping[str, str]) -> None:
        super().__init__(
            ScratchDesk(host.data_folder()), {"analyse": Analyse, "set-up": LayOutOne}, boards=1, pixels=USUAL_PIXELS
        )
        [pane] = self.panes
        stage = Stage([self.place], pane.board, (self.warning, self.note, pane.caption), pane.form)
        stage.extra.children = (self.choices.add_class("blooms-leads-up"), self.form)
        parts = self.tabs.add_class("blooms-tabs"), stage.add_class("blooms-whole"), self.presenter, self.address
        self.widget = page(*parts, kind="blooms-analysis")
        self.open(query)

    def with_the_turn(self) -> Controls:
        own = self.mode.controls()
        others = {key: each for key, each in own.items() if not getattr(each, "primary", False)}
        undo = Button("Undo", self.desk.undo, bool(self.desk.earlier))
        link = Share("Copy a link to this position", lambda: Page.ANALYSIS.address(**self.query))
        return own | self.step_controls() | rarely(undo=undo, **others, link=link)

    def show_place(self) -> None:
        self.warning.text = fault_words(self.desk.slide)
        self.place.text = sentence(", ".join(turn_words(self.desk.slide)) or "the start")
