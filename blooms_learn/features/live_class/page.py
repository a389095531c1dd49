"""A live class's pages: the projector's, the teacher's own, and a pupil's. Each is drawn as the class changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import segno
from markupsafe import Markup

from blooms_learn.features.demonstration.page import DemonstrationPage
from blooms_learn.features.homework.page import SittingScreen
from blooms_learn.features.homework.sitting import Sitting
from blooms_learn.features.live_class.answering import AnsweringTheClass
from blooms_learn.features.live_class.asking import Asking, ProjectorAddress
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Round, Seat
from blooms_learn.features.live_class.panels import RegisterPanel, ResultsPanel, SetPanel
from blooms_learn.features.live_class.results import last_tried
from blooms_learn.ui.arrange import Prose, column, heading, page, stylesheet
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Menu
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Part
from blooms_learn.ui.puzzle_chooser import ChooserAddress
from blooms_learn.ui.templates import rendered
from blooms_learn.ui.visit import Visit

_STYLE = "features/live_class/page.css"


class ProjectorPage:
    """`addresses` are those at which pupils may reach this computer, the likeliest first."""

    def __init__(self, classroom: Classroom, addresses: Sequence[str], visit: Visit) -> None:
        self._class, self._addresses, self.visit = classroom, addresses, visit
        self._joining = at if (at := visit.read(ProjectorAddress).at) in addresses else addresses[0]
        self.board = DemonstrationPage(visit, partial(Asking, classroom), ProjectorAddress, has_links=False)
        self.board.choices.add_class("blooms-answers")
        self._door, self._networks, self.widget = Prose(), Form(self.board.note), self.board.widget
        door = column(self._door, self._networks, kind="blooms-door").drawn_by(self._draw)
        self.board.screen.children += (door, stylesheet(_STYLE))

    def _draw(self) -> None:
        joining, options = self._joining, {each: each for each in self._addresses}
        picture = _qr_code(f"{joining}#{self._class.code}")
        self._door.value = rendered("live_class/door.html", picture=picture, address=joining, classroom=self._class)
        menu = Menu("If pupils cannot connect, try", partial(setattr, self, "_joining"), options, joining)
        self._networks.show(network=menu if len(options) > 1 else None)
        self.visit.update(at="" if joining == self._addresses[0] else joining)


@lru_cache(maxsize=8)
def _qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


@dataclass(frozen=True)
class TeachersAddress(ChooserAddress):
    round: str = ""


class TeachersPage:
    """With the pupils' names, and so not for the projector."""

    def __init__(self, classroom: Classroom, visit: Visit) -> None:
        self.visit = visit
        visit.read(TeachersAddress)
        self.results, self.setting = ResultsPanel(classroom, visit), SetPanel(classroom, visit)
        self.register = RegisterPanel(classroom)
        advice = Prose("<p>This page has names, so keep it off the projector.</p>")
        parts = self.results.widget, self.setting.widget, self.register.widget
        self.widget = page(heading("Pupils and sets", 1), advice, *parts, stylesheet("features/homework/page.css"))
        self.widget.drawn_by(partial(self._draw, classroom))

    def _draw(self, classroom: Classroom) -> None:
        self.results.widget.set_visible(bool(classroom.rounds))
        self.setting.widget.set_visible(not (classroom.round and classroom.round.is_set))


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
        self.widget = page().drawn_by(self._follow)
        self._round: Round | None = None
        self._take_up(classroom.round)

    def _follow(self) -> None:
        if self._class.round is not self._round:
            self._take_up(self._class.round)

    def _take_up(self, round: Round | None) -> None:
        self._round = round
        title = heading("Blooms class", 1).add_class("blooms-unseen")
        if not round:
            words = f"You are in the class as {self._seat.name}."
            parts: list[Part] = [
                Note(text=words, tone="question"),
                Note(text="Watch the teacher's screen. A question will come here."),
            ]
        elif round.is_set:
            working = _Working(self._class, self._seat, round)
            parts = [working.numbers.drawn_by(working.draw), working.panel.widget]
        else:
            panel = BoardPanel(partial(AnsweringTheClass, self._class, self._seat, round))
            parts = [panel.widget.add_class("blooms-whole")]
        self.widget.children = (title, *parts)
