"""One slide on screen, the part that hears a presenter's keys, and the screen that holds them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import zip_longest

from blooms_learn.errors import one_of
from blooms_learn.features.demonstration.address import SlideAddress
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.modes.mode import Mode, Screen, slide_view
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.words import goal_words
from blooms_learn.language import tr_in
from blooms_learn.ui.activity import Activity, View
from blooms_learn.ui.arrange import column
from blooms_learn.ui.board_panel import TurnBoard
from blooms_learn.ui.controls import Button, Controls
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Message, Part
from blooms_learn.ui.visit import Visit
from blooms_learn.ui.voice import Thinker

MakeMode = Callable[[Screen], Mode]


class _Waiting(Activity):
    """The other of two slides on screen. A touch only takes it into use, so that it changes nothing by surprise."""

    takes_turns = False

    def __init__(self, screen: Screen, index: int) -> None:
        super().__init__(screen.note, screen.thinker)
        self._desk, self._index, self.slide = screen.desk, index, screen.desk.demonstration.slides[index]

    def view(self) -> View:
        return slide_view(self.slide)

    def touch(self, space: str) -> None:
        self._desk.change(self._desk.demonstration.opened_at(self._index))


class Pane(TurnBoard):
    """A board and its slide's words."""

    def __init__(self, note: Note, pixels: int) -> None:
        super().__init__(note, pixels)
        self.controls = column(self.caption, self.form, kind="blooms-turn-controls")
        words = [Note().add_class(f"blooms-{part}") for part in ("title", "goal", "comment")]
        self.title, self.goal, self.comment = words
        self.widget = column(self.board, column(*words, kind="blooms-words"), kind="blooms-pane")


class Presenter(Part):
    """`on_step` gets "next", "back", "up" or "down", and on the analysis board "start" or "end"."""

    kind = "presenter"

    def __init__(self, on_step: Callable[[str], object]) -> None:
        super().__init__()
        self._on_step = on_step

    def receive(self, content: Message, buffers: Sequence[bytes]) -> None:
        self._on_step(content["step"])


class SlideScreen:
    """The slide on show, and the controls of one mode at a time. A page arranges the parts, and has them `draw`."""

    def __init__(
        self, visit: Visit, address: SlideAddress, desk: Desk, modes: Mapping[str, MakeMode], boards: int, pixels: int
    ) -> None:
        self.visit, self.desk = visit, desk
        self.note, self.warning, self.place = Note(), Note(tone="unsettled"), Note(tone="quiet")
        self.thinker, self.form, self.presenter = Thinker(self.note), Form(self.note), Presenter(self.step)
        self.tabs, self.choices = Form(self.note), Form(self.note)
        self.panes = [Pane(self.note, pixels) for _ in range(boards)]
        self.modes = {name: make(self) for name, make in modes.items()}
        self.mode = self.first_mode = next(iter(self.modes.values()))
        self._subject: object = None
        desk.resume(address)
        self._take_up(address)

    def with_the_turn(self) -> Controls:
        """Controls that share a row with those for making a turn."""
        return {}

    def shows_score(self, slide: Slide) -> bool:
        return True

    @property
    def on_screen(self) -> Sequence[int]:
        """The places of the slides on show."""
        whole = self.desk.demonstration
        return [whole.current] if self.mode.holds_the_board else whole.on_screen

    @property
    def address(self) -> SlideAddress:
        """One that brings the page back as it is."""
        name = next(name for name, mode in self.modes.items() if mode is self.mode)
        fields = self.desk.query | {"mode": "" if self.mode is self.first_mode else name} | self.mode.query()
        address: SlideAddress = type(self.visit.address)(**fields)
        return address

    def start_afresh(self) -> None:
        self._subject = None

    def go_to(self, address: SlideAddress) -> None:
        self.mode.leave()
        self._take_up(address)

    def finish(self) -> None:
        self._switch(self.first_mode)

    def step(self, direction: str) -> None:
        with self.note.guard():
            self.mode.step(direction)

    def _take_up(self, address: SlideAddress) -> None:
        self.mode = (
            self.modes[one_of(address.mode, self.modes, tr_in("kind of choice", "mode"))]
            if address.mode
            else self.first_mode
        )
        self._forget_what_is_past()  # now, or it would drop what the mode takes up
        self.mode.resume(address)

    def _switch(self, mode: Mode) -> None:
        self.mode.leave()
        self.mode = mode

    def draw(self) -> None:
        mode = self.mode
        self._forget_what_is_past()
        self._draw_panes()
        self.note.say(*mode.words())
        tabs = {name: Button(it.name, partial(self._switch, it), pressed=it is mode) for name, it in self.modes.items()}
        self.tabs.show(**tabs)
        self.choices.show(**mode.choices())
        self.form.show(**mode.fields())
        self.visit.show(self.address)

    def _forget_what_is_past(self) -> None:
        slide = self.desk.slide
        subject = self.mode, self.desk.demonstration.current, slide.at, slide.step.position, slide.step.goal
        if subject != self._subject:
            self._subject = subject
            self.thinker.abandon()
            self.mode.forget()
            self.mode.arrive()

    def _draw_panes(self) -> None:
        whole, shown = self.desk.demonstration, self.on_screen
        for pane, index in zip_longest(self.panes, shown):
            pane.widget.set_visible(index is not None).add_class("blooms-in-use", index == whole.current)
            pane.controls.set_visible(
                index == whole.current and self.mode.takes_turns and bool(whole.slide.step.position)
            )
            if index is not None:
                activity = self.mode if index == whole.current else _Waiting(self, index)
                activity.shows_score = any(self.shows_score(whole.slides[each]) for each in shown)
                pane.show(activity, self.with_the_turn())
                slide = activity.slide
                pane.title.text, pane.goal.text, pane.comment.text = slide.title, goal_words(slide), slide.step.comment
