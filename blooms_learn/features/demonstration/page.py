"""The demonstration board: one screen, with the slide on show and the controls of one mode at a time."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar
from urllib.parse import urlencode

from ipywidgets import Box, Widget

from blooms_learn import host
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.form import Form
from blooms_learn.features.demonstration.modes.ask import Ask
from blooms_learn.features.demonstration.modes.draw import Draw
from blooms_learn.features.demonstration.modes.lay_out import LayOut
from blooms_learn.features.demonstration.modes.make_puzzle import MakePuzzle
from blooms_learn.features.demonstration.modes.mode import Mode
from blooms_learn.features.demonstration.modes.open import Open
from blooms_learn.features.demonstration.modes.save import SaveWork
from blooms_learn.features.demonstration.modes.show import Show
from blooms_learn.features.demonstration.panels import Pane
from blooms_learn.features.demonstration.presenter import Presenter
from blooms_learn.features.demonstration.words import place_words, warning_words
from blooms_learn.host import on_binder
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.arrange import column, heading, row
from blooms_learn.ui.form import Button, Link, Toolbar
from blooms_learn.ui.note import Note
from blooms_learn.ui.thinker import Thinker

_Result = TypeVar("_Result")
_MODES = (Show, LayOut, Draw, Ask, MakePuzzle, Open, SaveWork)
_LINKS = (Link("Paper", "paper.ipynb"), Link("Homework", "marking.ipynb"), Link("Course", "index.ipynb"))


def demonstration_page() -> Widget:
    """The teacher's board for a projector, with the puzzle editor. `?open=sacrifice` opens a ready demonstration."""
    return DemonstrationPage(host.page_query()).widget


class DemonstrationPage:
    def __init__(self, query: Mapping[str, str]) -> None:
        self.desk = Desk()
        self.modes = [kind(self.desk, self) for kind in _MODES]
        self.mode: Mode = self.modes[0]
        self._subject: object = None
        self.note, self.warning, self.place = Note(), Note(tone="unsettled"), Note(tone="quiet")
        self.thinker, self.form, self.presenter = Thinker(self.note), Form(self.note), Presenter(self.step)
        self.tabs, self.choices, self.tools, self.steps = (Toolbar(self.note) for _ in range(4))
        self.panes = [
            Pane(self.note, self._then_shown(partial(self._touch, side)), self._then_shown(self._play))
            for side in (0, 1)
        ]
        self._screen = self._arranged()
        self.widget = Box([self._screen], _dom_classes=["blooms-fullscreen"])
        with self.note.guard():
            self._then_shown(self.desk.resume)(query)

    def think(self, work: Callable[[], _Result], done: Callable[[_Result], object]) -> None:
        self.thinker.start(work, self._then_shown(done), failed=self._then_shown(self.mode.forget))

    def offer(self, name: str, content: str | bytes) -> None:
        self.tools.offer(name, content)

    def finish(self) -> None:
        self._switch(self.modes[0])

    def step(self, direction: str) -> None:
        with self.note.guard():
            self.desk.step(direction)
            self._show()

    def _arranged(self) -> Box:
        title = heading("Demonstration board", 1).add_class("blooms-unseen")
        top = row(self.tabs, self.presenter, Toolbar(self.note, *_LINKS)).add_class("blooms-top")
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

    def _then_shown(self, action: Callable[..., _Result]) -> Callable[..., _Result]:
        def act(*arguments: Any) -> _Result:
            try:
                return action(*arguments)
            finally:
                self._show()

        return act

    def _wired(self, control: Any) -> Any:
        """A control or a field, if there is one, that shows the page afresh when it has been used."""
        return control and replace(control, action=self._then_shown(control.action))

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
        message = mode.message()
        self.note.say(message.text, message.tone)
        self.warning.text = warning_words(desk, on_binder())
        self.place.text, self.presenter.query = place_words(desk.demonstration), urlencode(desk.query)
        tabs = [Button(each.name, partial(self._switch, each), pressed=each is mode) for each in self.modes]
        steps = [
            Button("Back", partial(desk.step, "back"), desk.demonstration.back() is not None),
            Button("Next", partial(desk.step, "next"), desk.demonstration.forward() is not None),
            Button("Undo", desk.undo, desk.can_undo),
        ]
        self.form.show(*map(self._wired, mode.fields()))
        shown = (self.tabs, tabs), (self.choices, mode.choices()), (self.tools, mode.controls()), (self.steps, steps)
        for toolbar, controls in shown:
            toolbar.show(*map(self._wired, controls))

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
        _set_class(self._screen, "blooms-pair", is_pair)
        for side, pane in enumerate(self.panes):
            in_use = side == shown.index(demonstration.current)
            can_play = in_use and self.mode.takes_turns and self.desk.slide.step.position is not None
            if in_use:
                pane.present(self.mode.slide, can_play, **self.mode.signs())
            elif is_pair:
                pane.present(demonstration.slides[shown[side]], can_play)
            _set_class(pane.widget, "blooms-in-use", in_use)
            _set_class(pane.widget, "blooms-hidden", side >= len(shown))
            _set_class(pane.controls, "blooms-hidden", not can_play)


def _set_class(widget: Widget, name: str, is_set: bool) -> None:
    (widget.add_class if is_set else widget.remove_class)(name)
