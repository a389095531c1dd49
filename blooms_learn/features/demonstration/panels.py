"""One slide on screen, the widget that hears a presenter's keys, and the screen that holds them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from blooms_learn.engine.budget import Allowance
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.modes.mode import Mode
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.words import goal_words
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.address import Address
from blooms_learn.ui.arrange import FrontEnd, column, set_class, set_visible, static_text
from blooms_learn.ui.board import TurnBoard
from blooms_learn.ui.controls import Button, Controls
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.voice import Thinker

_Result = TypeVar("_Result")
MakeMode = Callable[[Desk, Any], Mode]


class Pane(TurnBoard):
    """Every touch goes to `on_touch`, which may pass it on to `place` to put a turn together."""

    def __init__(
        self,
        note: Note,
        on_touch: Callable[[str], object],
        on_turn: Callable[[Turn], object],
        pixels: int,
        more: Callable[[], Controls],
    ) -> None:
        self._on_touch = on_touch
        super().__init__(note, on_turn, pixels, more)
        self.controls = column(self.caption, self.form, kind="blooms-turn-controls")
        words = [Note().add_class(f"blooms-{part}") for part in ("title", "goal", "comment")]
        self.title, self.goal, self.comment = words
        self.widget = column(self.board, column(*words, kind="blooms-words"), kind="blooms-pane")

    def touch(self, space: str) -> None:
        self._on_touch(space)

    def place(self, space: str) -> None:
        super().touch(space)

    def present(self, slide: Slide, can_play: bool, **extras: Any) -> None:
        """`extras` are fields of the scene."""
        if slide.step.position:
            self.show(slide.position, slide.previous, can_play, **slide.scene_fields() | extras)
        else:
            self.show_scene(slide.scene().but(**extras))
        self.title.text, self.goal.text, self.comment.text = slide.title, goal_words(slide), slide.step.comment


class Presenter(FrontEnd):
    """`on_step` gets "next", "back", "up" or "down"."""

    _esm = static_text("features/demonstration/presenter.js")
    _css = static_text("features/demonstration/page.css")

    def __init__(self, on_step: Callable[[str], object]) -> None:
        super().__init__()
        self.on_msg(lambda _widget, message, _buffers: on_step(message["step"]))


class SlideScreen(ABC):
    """The slide on show, and the controls of one mode at a time. A page arranges the parts, and then calls `open`."""

    def __init__(self, desk: Desk, modes: Mapping[str, MakeMode], boards: int, pixels: int) -> None:
        self.desk, self._mode_names = desk, list(modes)
        self.modes = [kind(desk, self) for kind in modes.values()]
        self.mode: Mode = self.modes[0]
        self._subject: object = None
        self.address = Address()
        self.note, self.warning, self.place = Note(), Note(tone="unsettled"), Note(tone="quiet")
        self.thinker, self.form, self.presenter = Thinker(self.note), Form(self.note), Presenter(self.step)
        self.tabs, self.choices = Form(self.note), Form(self.note)
        self.panes = [
            Pane(self.note, partial(self._touch, side), self._play, pixels, self.with_the_turn)
            for side in range(boards)
        ]

    @abstractmethod
    def show_place(self) -> None:
        """Fill in `warning` and `place`, and whatever else is the page's own."""

    def with_the_turn(self) -> Controls:
        """Controls that share a row with those for making a turn."""
        return {}

    @property
    def on_screen(self) -> Sequence[int]:
        """The places of the slides on show."""
        return self.desk.demonstration.on_screen

    def shows_score(self, slide: Slide) -> bool:
        return True

    def step_controls(self) -> Controls:
        desk = self.desk
        return {
            "back": Button("Back", partial(desk.step, "back"), desk.demonstration.back() is not None, icon="back"),
            "next": Button("Next", partial(desk.step, "next"), desk.demonstration.forward() is not None, icon="next"),
        }

    def open(self, query: Mapping[str, str]) -> None:
        self.note.after_event = self._show
        with self.note.guard():
            self.desk.resume(query)
            self.mode = dict(zip(self._mode_names, self.modes, strict=True)).get(query.get("mode", ""), self.mode)
            self._forget_what_is_past()  # now, or it would drop what the mode takes up
            self.mode.resume(query)

    @property
    def query(self) -> dict[str, str]:
        """The parameters of an address that brings the page back as it is."""
        mode = "" if self.mode is self.modes[0] else self._mode_names[self.modes.index(self.mode)]
        return {key: value for key, value in (self.desk.query | {"mode": mode} | self.mode.query()).items() if value}

    def think(self, work: Callable[[], _Result], done: Callable[[_Result], object]) -> None:
        self.thinker.start(work, done, failed=self.mode.forget)

    def prove(self, work: Callable[[Allowance], _Result], done: Callable[[_Result], object]) -> None:
        self.thinker.start_proving(work, done, "Reading\N{HORIZONTAL ELLIPSIS}")

    def analyse(
        self,
        work: Callable[[Callable[[float], None]], _Result],
        done: Callable[[_Result], object],
        is_quiet: bool = False,
    ) -> None:
        self.thinker.start_long(work, done, "" if is_quiet else "Thinking\N{HORIZONTAL ELLIPSIS}")

    def start_afresh(self) -> None:
        self._subject = None

    def finish(self) -> None:
        self._switch(self.modes[0])

    def step(self, direction: str) -> None:
        with self.note.guard():
            self.desk.step(direction)

    def _switch(self, mode: Mode) -> None:
        self.mode.leave()
        self.mode = mode

    def _touch(self, side: int, space: str) -> None:
        """A touch on the other of two boards only takes it into use, so that it changes nothing by surprise."""
        demonstration = self.desk.demonstration
        if side >= len(self.on_screen):
            return
        if (index := self.on_screen[side]) != demonstration.current:
            self.desk.change(demonstration.opened_at(index))
        elif not self.mode.takes_turns:
            self.mode.touch(space)
        elif self.desk.slide.step.position:
            self.panes[side].place(space)

    def _play(self, turn: Turn) -> None:
        self.desk.change(self.desk.slide.played(turn))

    def _show(self) -> None:
        mode = self.mode
        self._forget_what_is_past()
        self._show_panes()
        self.note.say(*mode.message())
        tabs = {each: Button(each.name, partial(self._switch, each), pressed=each is mode) for each in self.modes}
        self.tabs.show(**{type(each).__name__: tab for each, tab in tabs.items()})
        self.choices.show(**mode.choices())
        self.form.show(**mode.fields())
        self.show_place()
        self.address.show(**self.query)

    def _forget_what_is_past(self) -> None:
        slide = self.desk.slide
        subject = self.mode, self.desk.demonstration.current, slide.at, slide.step.position, slide.step.goal
        if subject != self._subject:
            self._subject = subject
            self.thinker.abandon()
            self.mode.forget()
            self.mode.arrive()

    def _show_panes(self) -> None:
        demonstration = self.desk.demonstration
        shown = self.on_screen
        is_pair = len(shown) == 2
        track = {} if any(self.shows_score(demonstration.slides[index]) for index in shown) else {"standing": None}
        for side, pane in enumerate(self.panes):
            in_use = side == shown.index(demonstration.current)
            can_play = in_use and self.mode.takes_turns and self.desk.slide.step.position is not None
            if in_use:
                pane.present(self.mode.slide, can_play, **self.mode.signs(), **track)
            elif is_pair:
                pane.present(demonstration.slides[shown[side]], can_play, **track)
            set_class(pane.widget, "blooms-in-use", in_use)
            set_visible(pane.widget, side < len(shown))
            set_visible(pane.controls, can_play)
