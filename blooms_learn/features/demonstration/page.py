"""The demonstration board, for a projector, and the analysis board, which is made of the same parts."""

from dataclasses import replace
from typing import cast

from blooms_learn.course import Page
from blooms_learn.features.demonstration.address import SlideAddress
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.modes.analyse import Analyse, LayOutOne
from blooms_learn.features.demonstration.modes.ask import Ask
from blooms_learn.features.demonstration.modes.draw import Draw
from blooms_learn.features.demonstration.modes.lay_out import LayOut
from blooms_learn.features.demonstration.modes.make_puzzle import MakePuzzle
from blooms_learn.features.demonstration.modes.open import Open
from blooms_learn.features.demonstration.modes.open_game import OpenGame
from blooms_learn.features.demonstration.modes.save import SaveWork
from blooms_learn.features.demonstration.modes.tell import Tell
from blooms_learn.features.demonstration.panels import MakeMode, SlideScreen
from blooms_learn.features.demonstration.scratch_desk import ScratchDesk
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.words import fault_words, place_words, turn_words
from blooms_learn.files.links import carried, carried_file
from blooms_learn.language import joined, tr, tr_in
from blooms_learn.rules.words import sentence
from blooms_learn.ui.arrange import Stage, column, heading, page, row, stylesheet
from blooms_learn.ui.board import USUAL_PIXELS
from blooms_learn.ui.controls import Button, Controls, Link, Share, rarely
from blooms_learn.ui.form import Form
from blooms_learn.ui.part import Part
from blooms_learn.ui.shown import Shown, shown
from blooms_learn.ui.visit import Visit

_TOOLS: dict[str, MakeMode] = {
    "set-up": LayOut,
    "draw": Draw,
    "ask": Ask,
    "puzzle": MakePuzzle,
    "open": Open,
    "save": SaveWork,
}
_LINKS = {
    Page.TEACH: tr("Lesson plans, and the live class"),
    Page.PAPER: Page.PAPER.title,
    Page.MARKING: Page.MARKING.title,
    Page.HOME: tr("The front page"),
}
_STYLE = "features/demonstration/page.css"
_PIXELS = 1600  # the board is 1200 wide on a 1920 by 1080 projector


def demonstration_page() -> Shown:
    """The teacher's board for a projector, with the puzzle editor. `?open=01-rules` opens a lesson as slides."""
    return shown(lambda visit: DemonstrationPage(visit).widget, tr("The demonstration board."))


def analysis_page() -> Shown:
    """A board on which to try turns and variations, with the engine's view of each position."""
    return shown(lambda visit: AnalysisPage(visit).widget, tr("The analysis board."))


class DemonstrationPage(SlideScreen):
    """It shows the board and its words, and little else until the teacher asks for the tools.

    Another page may be built on it, with its own way to `show`, its own `kind` of address, and more in its `screen`.
    """

    def __init__(
        self, visit: Visit, show: MakeMode = Tell, kind: type[SlideAddress] = SlideAddress, has_links: bool = True
    ) -> None:
        address = visit.read(kind)
        link = carried_file(address.file) if address.file else None
        self._wants_tools = bool(address.tools)
        self._had_tools: bool | None = None  # before a mode sent the teacher to another
        super().__init__(visit, address, Desk(visit.folder), {"show": show, **_TOOLS}, boards=2, pixels=_PIXELS)
        self.tools, self.steps = Form(self.note).add_class("blooms-tools"), Form(self.note)
        title = heading(tr("Demonstration board"), 1).add_class("blooms-unseen")
        links = {each.name: Link(label, each.address()) for each, label in _LINKS.items() if has_links}
        top = row(self.tabs, Form(self.note, **rarely(**links))).add_class("blooms-top")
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
        self.screen = Part([title, top, *(pane.widget for pane in self.panes), panel], "blooms-demonstration")
        self.widget = Part([stylesheet(_STYLE), self.screen], "blooms-fullscreen").drawn_by(self.draw)
        if link:
            self.draw()  # now, or it would drop the reading as something past
            cast(Open, self.modes["open"]).read(link)

    @property
    def has_tools(self) -> bool:
        mode = self.mode
        return not mode.holds_the_board and (self._wants_tools or mode is not self.first_mode or not mode.takes_turns)

    @property
    def address(self) -> SlideAddress:
        return replace(super().address, tools="shown" if self.has_tools else "")

    def shows_score(self, slide: Slide) -> bool:
        return self.mode.needs_the_score(slide)

    def go_to(self, address: SlideAddress) -> None:
        self._had_tools = self.has_tools
        super().go_to(address)

    def finish(self) -> None:
        if self._had_tools is not None:
            self._wants_tools, self._had_tools = self._had_tools, None
        super().finish()

    def draw(self) -> None:
        super().draw()
        desk, mode = self.desk, self.mode
        self._wants_tools = self.has_tools
        looks = {"blooms-pair": len(self.on_screen) == 2, "blooms-presenting": not self.has_tools, **mode.looks}
        self.screen.classes = ("blooms-demonstration", *filter(looks.get, looks))
        self.warning.text = mode.warning()
        self.place.text = "" if mode.holds_the_board else place_words(desk.demonstration)
        self.tools.show(**mode.actions())
        undo = Button(tr("Undo"), desk.undo, bool(desk.earlier))
        tools = Button(tr("Tools"), self._switch_tools, pressed=self.has_tools)
        lessons = Button(tr("Lessons"), self._choose_lesson) if not self.has_tools else None
        own = {} if mode.holds_the_board else {"undo": undo, "lessons": lessons, "tools": tools}
        self.steps.show(**own, **mode.steps())

    def _choose_lesson(self) -> None:
        self.go_to(SlideAddress(mode="open", source="lessons"))

    def _switch_tools(self) -> None:
        self._wants_tools, self._had_tools = not self.has_tools, None
        self.finish()


class AnalysisPage(SlideScreen):
    desk: ScratchDesk

    def __init__(self, visit: Visit) -> None:
        modes: dict[str, MakeMode] = {"analyse": Analyse, "set-up": LayOutOne, "open": OpenGame}
        super().__init__(visit, address := visit.read(SlideAddress), ScratchDesk(visit.folder), modes, 1, USUAL_PIXELS)
        if self.mode is not self.first_mode:
            self.first_mode.resume(address)
        [pane] = self.panes
        self.turns = Form(self.note).add_class("blooms-turns")
        words = self.warning, self.note, pane.caption
        self.stage = Stage(
            self.place, pane.board, words, pane.form, self.choices.add_class("blooms-offered"), self.turns
        )
        self.stage.extra.children = (self.form,)
        parts = self.tabs.add_class("blooms-tabs"), self.stage.add_class("blooms-whole"), self.presenter
        self.widget = page(stylesheet(_STYLE), *parts, kind="blooms-analysis").drawn_by(self.draw)

    @property
    def address(self) -> SlideAddress:
        """The engine stays off while a game is opened or set up."""
        return replace(super().address, **self.first_mode.query())

    def with_the_turn(self) -> Controls:
        undo = Button(tr("Undo"), self.desk.undo, bool(self.desk.earlier))
        link = Share(tr("Copy a link to this position"), self._link)
        return rarely(undo=undo) | self.mode.actions() | rarely(link=link)

    def _link(self) -> str:
        address = self.address
        return Page.ANALYSIS.address(**vars(replace(address, file=address.file and carried(self.desk.file()))))

    def draw(self) -> None:
        super().draw()
        self.turns.show(**self.mode.turns())
        for name, mode in self.modes.items():
            self.stage.add_class(f"blooms-mode-{name}", mode is self.mode)
        self.stage.add_class("blooms-no-engine", bool(self.address.engine))
        self.warning.text = self.desk.notice or fault_words(self.desk.slide)
        self.place.text = sentence(joined(", ", turn_words(self.desk.slide)) or tr_in("before any turn", "the start"))
