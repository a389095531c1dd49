"""A live class's three pages: the projector's, the teacher's own, and a pupil's. Each must `follow` the class."""

from collections.abc import Mapping, Sequence
from functools import partial

import segno
from markupsafe import Markup

from blooms_learn.features.demonstration.modes.open import Open
from blooms_learn.features.demonstration.page import DemonstrationPage
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.homework.page import SittingScreen
from blooms_learn.features.homework.sitting import Sitting
from blooms_learn.features.live_class.answering import AnsweringTheClass
from blooms_learn.features.live_class.asking import Asking
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Round, Seat
from blooms_learn.features.live_class.panels import RegisterPanel, ResultsPanel, SetPanel
from blooms_learn.features.live_class.results import last_tried
from blooms_learn.ui.address import Address
from blooms_learn.ui.arrange import close_all, column, heading, page, prose, set_class, stylesheet
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Menu
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.templates import rendered

_STYLE = "features/live_class/page.css"


class ProjectorPage(DemonstrationPage):
    """`addresses` are those at which pupils may reach this computer, the likeliest first."""

    links = ()  # the class's server has no other page

    def __init__(self, classroom: Classroom, addresses: Sequence[str], query: Mapping[str, str]) -> None:
        self._class, self._addresses, self._door = classroom, addresses, prose()
        self._joining = query["at"] if query.get("at") in addresses else addresses[0]
        self._door_shown: object = None
        self._networks = column()
        super().__init__(query, partial(Asking, classroom))
        self._screen.children += (column(self._door, self._networks, kind="blooms-door"), stylesheet(_STYLE))
        self.choices.add_class("blooms-answers")
        if len(addresses) > 1:
            self._networks.children = (Form(self.note),)
            self._choose_network(self._joining)

    @property
    def _asking(self) -> Asking | None:
        return self.mode if isinstance(self.mode, Asking) and self.mode.holds_the_board else None

    @property
    def has_tools(self) -> bool:
        return not self._asking and super().has_tools

    @property
    def on_screen(self) -> Sequence[int]:
        return [self.desk.demonstration.current] if self._asking else super().on_screen

    @property
    def query(self) -> dict[str, str]:
        return super().query | ({} if self._joining == self._addresses[0] else {"at": self._joining})

    def shows_score(self, slide: Slide) -> bool:
        asked = self._asking and self._asking.asked
        return asked.question.step.shows_score if asked else super().shows_score(slide)

    def follow(self) -> None:
        with self.note.guard(keep_problem=True):
            pass  # the page shows itself afresh after any event

    def browse(self, source: str) -> None:
        self._switch(self.open_mode)
        self._forget_what_is_past()
        self.mode.resume({"source": source})

    def finish(self) -> None:
        self._wants_tools = self._wants_tools and not isinstance(self.mode, Open)
        super().finish()

    def step(self, direction: str) -> None:
        if asking := self._asking:
            with self.note.guard():
                asking.step(direction in ("next", "down"))
        else:
            super().step(direction)

    def show_place(self) -> None:
        super().show_place()
        asking, classroom = self._asking, self._class
        set_class(self._screen, "blooms-at-the-door", bool(asking and asking.shows_door))
        set_class(self._screen, "blooms-asking", bool(asking))
        self.warning.text = classroom.trouble or ("" if asking else self.warning.text)
        if asking:
            self.place.text = ""
            steps = {"back": "Back", "next": "Next"} if asking.asked and asking.asked.is_revealed else {}
            self.steps.show(**{way: Button(label, partial(self.step, way), icon=way) for way, label in steps.items()})
        if (door := (self._joining, classroom.code, classroom.is_open)) != self._door_shown:
            self._door_shown, link = door, f"{self._joining}#{classroom.code}"
            picture = Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
            self._door.value = rendered(
                "live_class/door.html", picture=picture, address=self._joining, classroom=classroom
            )

    def _choose_network(self, address: str) -> None:
        self._joining, options = address, {each: each for each in self._addresses}
        menu = Menu("If pupils cannot connect, try", self._choose_network, options, address)
        self._networks.children[0].show(network=menu)


class TeachersPage:
    """With the pupils' names, and so not for the projector."""

    def __init__(self, classroom: Classroom, query: Mapping[str, str]) -> None:
        address = Address()
        self.results = ResultsPanel(classroom, address, query)
        self.setting, self.register = SetPanel(classroom, address, query), RegisterPanel(classroom)
        advice = prose("<p>This page has names, so keep it off the projector.</p>")
        parts = self.results.widget, self.setting.widget, self.register.widget
        self.widget = page(
            heading("Pupils and sets", 1), advice, *parts, address, stylesheet("features/homework/page.css")
        )
        self.follow()

    def follow(self) -> None:
        for panel in (self.results, self.setting, self.register):
            with panel.note.guard(keep_problem=True):
                pass


class _Working(SittingScreen):
    parting_words = "That is all of them. Well done!"

    def __init__(self, classroom: Classroom, seat: Seat, round: Round) -> None:
        super().__init__()
        tries, store = classroom.tries(round, seat), partial(classroom.keep_tries, round, seat)
        self._sitting = Sitting(round.homework, tries, store, classroom.marker)
        self._go_to(self._sitting, last_tried(round.homework, tries))


class PupilsPage:
    """It outlasts their connection, so that a reload or a sleep keeps even a turn that is half made."""

    def __init__(self, classroom: Classroom, seat: Seat) -> None:
        self._class, self._seat = classroom, seat
        self.widget = page()
        self._round: Round | None = None
        self._answering: AnsweringTheClass | None = None
        self._take_up(classroom.round)
        self.follow()

    def follow(self) -> None:
        if self._class.round is not self._round:
            self._take_up(self._class.round)
        if self._answering:
            self._answering.follow()

    def _take_up(self, round: Round | None) -> None:
        self._round, self._answering, earlier = round, None, self.widget.children
        title = heading("Blooms class", 1).add_class("blooms-unseen")
        if not round:
            words = f"You are in the class as {self._seat.name}."
            parts = [
                Note(text=words, tone="question"),
                Note(text="Watch the teacher's screen. A question will come here."),
            ]
        elif round.is_set:
            working = _Working(self._class, self._seat, round)
            parts = [working.numbers, working.panel.widget]
        else:
            panel = BoardPanel(partial(AnsweringTheClass, self._class, self._seat, round))
            self._answering, parts = panel.activity, [panel.widget.add_class("blooms-whole")]
        self.widget.children = (title, *parts)
        close_all(*earlier)
