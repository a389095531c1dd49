"""The demonstration board: one screen, with the slide on show and the controls of one mode at a time."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from ipywidgets import Box, Widget

from blooms_learn import host
from blooms_learn.course import Page
from blooms_learn.engine.budget import Allowance
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.modes.ask import Ask
from blooms_learn.features.demonstration.modes.draw import Draw
from blooms_learn.features.demonstration.modes.lay_out import LayOut
from blooms_learn.features.demonstration.modes.make_puzzle import MakePuzzle
from blooms_learn.features.demonstration.modes.mode import Mode
from blooms_learn.features.demonstration.modes.open import Open
from blooms_learn.features.demonstration.modes.save import SaveWork
from blooms_learn.features.demonstration.modes.show import Show
from blooms_learn.features.demonstration.panels import Pane, Presenter
from blooms_learn.features.demonstration.words import place_words, warning_words
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.address import Address
from blooms_learn.ui.arrange import column, heading, row, set_class
from blooms_learn.ui.controls import Button, Link
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.voice import Thinker

_Result = TypeVar("_Result")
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


def demonstration_page() -> Widget:
    """The teacher's board for a projector, with the puzzle editor. `?open=sacrifice` opens a ready demonstration."""
    return DemonstrationPage(host.page_query()).widget


class DemonstrationPage:
    def __init__(self, query: Mapping[str, str]) -> None:
        self.desk = Desk()
        self.modes = [kind(self.desk, self) for kind in _MODES.values()]
        self.mode: Mode = self.modes[0]
        self._subject: object = None
        self.address = Address()
        self.note, self.warning, self.place = Note(), Note(tone="unsettled"), Note(tone="quiet")
        self.thinker, self.form, self.presenter = Thinker(self.note), Form(self.note), Presenter(self.step)
        self.tabs, self.choices, self.tools, self.steps = (Form(self.note) for _ in range(4))
        self.panes = [Pane(self.note, partial(self._touch, side), self._play) for side in (0, 1)]
        self._screen = self._arranged()
        self.widget = Box([self._screen], _dom_classes=["blooms-fullscreen"])
        self.note.after_event = self._show
        with self.note.guard():
            self.desk.resume(query)
            self.mode = dict(zip(_MODES, self.modes, strict=True)).get(query.get("mode", ""), self.mode)
            self._forget_what_is_past()  # now, or it would drop what the mode takes up
            self.mode.resume(query)

    @property
    def query(self) -> dict[str, str]:
        """The parameters of an address that brings the page back as it is."""
        mode = "" if self.mode is self.modes[0] else list(_MODES)[self.modes.index(self.mode)]
        return {key: value for key, value in (self.desk.query | {"mode": mode} | self.mode.query()).items() if value}

    def think(self, work: Callable[[], _Result], done: Callable[[_Result], object]) -> None:
        self.thinker.start(work, done, failed=self.mode.forget)

    def prove(self, work: Callable[[Allowance], _Result], done: Callable[[_Result], object]) -> None:
        self.thinker.start_proving(work, done, "Reading\N{HORIZONTAL ELLIPSIS}")

    def finish(self) -> None:
        self._switch(self.modes[0])

    def step(self, direction: str) -> None:
        with self.note.guard():
            self.desk.step(direction)

    def _arranged(self) -> Box:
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
        return Box([title, top, *(pane.widget for pane in self.panes), panel], _dom_classes=["blooms-demonstration"])

    def _switch(self, mode: Mode) -> None:
        self.mode.leave()
        self.mode = mode

    def _touch(self, side: int, space: str) -> None:
        """A touch on the other of two boards only takes it into use, so that it changes nothing by surprise."""
        demonstration = self.desk.demonstration
        if side >= len(demonstration.on_screen):
            return
        if (index := demonstration.on_screen[side]) != demonstration.current:
            self.desk.change(demonstration.opened_at(index))
        elif not self.mode.takes_turns:
            self.mode.touch(space)
        elif self.desk.slide.step.position:
            self.panes[side].place(space)

    def _play(self, turn: Turn) -> None:
        self.desk.change(self.desk.slide.played(turn))

    def _show(self) -> None:
        desk, mode = self.desk, self.mode
        self._forget_what_is_past()
        self._show_panes()
        self.note.say(*mode.message())
        self.warning.text = warning_words(desk)
        self.place.text = place_words(desk.demonstration)
        self.address.show(**self.query)
        tabs = {each: Button(each.name, partial(self._switch, each), pressed=each is mode) for each in self.modes}
        self.tabs.show(**{type(each).__name__: tab for each, tab in tabs.items()})
        self.choices.show(**mode.choices())
        self.form.show(**mode.fields())
        self.tools.show(**mode.controls())
        self.steps.show(
            back=Button("Back", partial(desk.step, "back"), desk.demonstration.back() is not None),
            next=Button("Next", partial(desk.step, "next"), desk.demonstration.forward() is not None),
            undo=Button("Undo", desk.undo, bool(desk.earlier)),
        )

    def _forget_what_is_past(self) -> None:
        slide = self.desk.slide
        subject = self.mode, self.desk.demonstration.current, slide.at, slide.step.position, slide.step.goal
        if subject != self._subject:
            self._subject = subject
            self.thinker.abandon()
            self.mode.forget()

    def _show_panes(self) -> None:
        demonstration = self.desk.demonstration
        shown = demonstration.on_screen
        is_pair = len(shown) == 2
        set_class(self._screen, "blooms-pair", is_pair)
        for side, pane in enumerate(self.panes):
            in_use = side == shown.index(demonstration.current)
            can_play = in_use and self.mode.takes_turns and self.desk.slide.step.position is not None
            if in_use:
                pane.present(self.mode.slide, can_play, **self.mode.signs())
            elif is_pair:
                pane.present(demonstration.slides[shown[side]], can_play)
            set_class(pane.widget, "blooms-in-use", in_use)
            set_class(pane.widget, "blooms-hidden", side >= len(shown))
            set_class(pane.controls, "blooms-hidden", not can_play)
