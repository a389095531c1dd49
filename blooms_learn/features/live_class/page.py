"""A live class's pages: the projector's, the teacher's own, and a pupil's. Each is drawn as the class changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import segno
from markupsafe import Markup

from blooms_learn.drawing.scene import Scene
from blooms_learn.errors import BloomsError, one_of
from blooms_learn.features.demonstration.page import DemonstrationPage
from blooms_learn.features.homework.panels.setting import SettingAddress
from blooms_learn.features.live_class.answering import AnsweringTheClass
from blooms_learn.features.live_class.asking import PROJECTOR_PAGE, PUPILS_PAGE, Asking, ProjectorAddress
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import ClassGame, Round, Seat
from blooms_learn.features.live_class.panels.games import GamesPanel
from blooms_learn.features.live_class.panels.giving import GivingPanel
from blooms_learn.features.live_class.panels.on_show import OnShow
from blooms_learn.features.live_class.panels.register import ListPanel, RegisterPanel, knock_controls
from blooms_learn.features.live_class.panels.results import ResultsPanel
from blooms_learn.features.live_class.panels.seat import GameScreen, Home, Links, OwnPage, Working
from blooms_learn.features.live_class.panels.term import RecordPanel, TermPanel
from blooms_learn.features.live_class.printouts import as_typed
from blooms_learn.features.live_class.school import School
from blooms_learn.features.teach.plans import Ways, plans_html
from blooms_learn.language import joined, tr, tr_in
from blooms_learn.ui.arrange import Prose, column, heading, page, row, stylesheet
from blooms_learn.ui.board import Board
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Controls, Link, Menu
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Part
from blooms_learn.ui.templates import rendered
from blooms_learn.ui.visit import Visit

_STYLE, _MARKS_STYLE = "features/live_class/page.css", "features/homework/page.css"
_ENDING = tr("Ending the meeting adjourns the games, ends any set, and signs every device out. All work is kept.")
_TABS = {
    "today": tr_in("class's tab", "Today"),
    "games": tr_in("class's tab", "Games"),
    "term": tr("The term"),
    "list": tr("Class list"),
    "plans": tr_in("class's tab", "Plans"),
}
_IN_CLASS = Ways(
    f"{PROJECTOR_PAGE}?door=hidden&", f"{PUPILS_PAGE}?", f"{PUPILS_PAGE}?", f"{PUPILS_PAGE}?tab=plans&", True
)


class ProjectorPage:
    """`addresses` are those at which pupils may reach this computer, the likeliest first."""

    def __init__(self, classroom: Classroom, addresses: Sequence[str], visit: Visit) -> None:
        self._class, self._addresses, self.visit = classroom, addresses, visit
        self._joining = at if (at := visit.read(ProjectorAddress).at) in addresses else addresses[0]
        self.board = DemonstrationPage(visit, partial(Asking, classroom), ProjectorAddress, has_links=False)
        self.board.choices.add_class("blooms-answers")
        self._door, self._networks = Prose(), Form(self.board.note)
        door = column(self._door, self._networks, kind="blooms-door").drawn_by(self._draw_door)
        self.board.screen.children += (door,)
        self.on_show, self._styles = (
            OnShow(classroom, lambda: self._joining),
            (stylesheet(_STYLE), stylesheet(_MARKS_STYLE)),
        )
        self.widget = Part().drawn_by(self._draw)

    def _draw(self) -> None:
        if self._class.round and self.board.mode is not self.board.first_mode:  # it was asked from the other page
            self.board.finish()
        self.widget.children = (*self._styles, (self.on_show if self.on_show.subject else self.board).widget)

    def _draw_door(self) -> None:
        joining, options, record = self._joining, {each: each for each in self._addresses}, self._class.record
        picture = _qr_code(f"{joining}#{record.code}" if record.is_open else joining)
        self._door.value = rendered("live_class/door.html", picture=picture, address=as_typed(joining), record=record)
        menu = Menu(tr("If pupils cannot connect, try"), partial(setattr, self, "_joining"), options, joining)
        self._networks.show(network=menu if len(options) > 1 else None)
        self.visit.update(at="" if joining == self._addresses[0] else joining)


@lru_cache(maxsize=8)
def _qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


@dataclass(frozen=True)
class TeachersAddress(SettingAddress):
    tab: str = "today"
    pupil: str = ""
    round: str = ""
    plan: int = 0
    # For the next set.
    hints: bool = False
    some: bool = False
    to: str = ""


class TeachersPage:
    """With each pupil's marks, and so not for the projector. `joining` is the address that goes on their cards."""

    def __init__(self, school: School, joining: str, visit: Visit) -> None:
        self._school, self._class, self._joining, self.visit = school, school.classroom, joining, visit
        classroom, address, self._is_ending = school.classroom, visit.read(TeachersAddress), False
        self.note, self.title = Note(tone="unsettled"), Prose()
        self.tabs, self.form = Form(self.note).add_class("blooms-tabs"), Form(self.note)
        self.knocks = Form(self.note).add_class("blooms-knocks")
        self.results, self.setting = ResultsPanel(classroom, visit, self._look_at), GivingPanel(classroom, visit)
        self.register, self.games = RegisterPanel(classroom, self._look_at), GamesPanel(classroom)
        self.term, self.listing = TermPanel(classroom), ListPanel(school, joining, self._look_at)
        giving = column(heading(tr("Give a set, or homework")), self.setting.widget)
        is_choosing = bool((address.theme or address.lessons) and not address.seed)  # a plan's link
        self._in_order = self.register.widget, self.results.widget, giving
        self._today = column(*self._in_order[:: -1 if is_choosing else 1])
        plans = Prose(plans_html(address.plan, _IN_CLASS))
        self._screens = dict(
            zip(_TABS, (self._today, self.games.widget, self.term.widget, self.listing.widget, plans), strict=True)
        )
        one_of(address.tab, _TABS, tr("tab"))
        self.pupil: RecordPanel | None = None
        self._screen, self._rounds = column(), len(classroom.rounds)
        top = row(self.title, self.form).add_class("blooms-teachers-top")
        parts = top, self.tabs, self.note, self.knocks, self._screen, stylesheet(_MARKS_STYLE), stylesheet(_STYLE)
        self.widget = page(*parts, kind="blooms-teachers").drawn_by(self._draw)

    def _look_at(self, seat: Seat | None) -> None:
        self.visit.update(pupil=seat.id if seat else "")

    def _draw(self) -> None:
        classroom, address = self._class, self.visit.address
        self.title.value = heading(classroom.title, 1).value
        self.note.text = classroom.keeper.trouble or _ENDING * self._is_ending
        self.form.show(**self._meeting_controls())
        self.knocks.show(**knock_controls(classroom))
        go = partial(partial, self.visit.update, pupil="")
        self.tabs.show(**{tab: Button(label, go(tab=tab), pressed=tab == address.tab) for tab, label in _TABS.items()})
        self.results.widget.set_visible(bool(classroom.rounds))
        if len(classroom.rounds) != self._rounds:
            self._today.children = self._in_order
        if (seat := classroom.seat_with(address.pupil)) is not (self.pupil and self.pupil.seat):
            self.pupil = RecordPanel(classroom, seat, self._joining, partial(self._look_at, None)) if seat else None
        self._screen.children = (self.pupil.widget if self.pupil else self._screens[address.tab.lower()],)

    def _end_meeting(self) -> None:
        self._is_ending = False
        self._class.end_meeting()

    def _meeting_controls(self) -> Controls:
        switch = partial(setattr, self, "_is_ending", not self._is_ending)
        if self._is_ending:
            return {
                "stay": Button(tr_in("meeting", "Go on"), switch, once=True),
                "end": Button(tr_in("meeting", "End it"), self._end_meeting, once=True),
                "stop": Button(tr("End it, and stop the server"), self._school.close, once=True),
            }
        return {
            "projector": Link(tr("Projector"), PROJECTOR_PAGE, opens_tab=True),
            "ending": Button(tr("End the meeting\N{HORIZONTAL ELLIPSIS}"), switch, once=True),
        }


class PupilsPage:
    """It outlasts their connection, so that a reload or a sleep keeps even a turn that is half made.

    In front comes a question; then their game; then one that has ended, or whatever they chose; then a set; and last
    their own work. Each is as they left it when it comes back.
    """

    def __init__(self, classroom: Classroom, seat: Seat, visit: Visit) -> None:
        self._class, self._seat, self.visit = classroom, seat, visit
        self._duties: tuple[Round | None, ClassGame | None] = None, None
        self._lingering: Round | ClassGame | None = None
        self._screens: dict[Round | ClassGame, BoardPanel[AnsweringTheClass] | Working | GameScreen] = {}
        self._own: OwnPage | None = None
        self.note, self._home = Note(), Home(classroom, seat, partial(setattr, self, "_lingering"))
        self.way_home, self._links = Form(self.note).add_class("blooms-way-home"), Links(self.note, self.go)
        title, last = heading(tr("Blooms class"), 1).add_class("blooms-unseen"), Part().drawn_by(self._keep_place)
        parts = title, self.way_home, self.note, self._links, last.add_class("blooms-unseen"), stylesheet(_STYLE)
        self.widget = page(*parts, kind="blooms-seat").drawn_by(self._follow)
        classroom.screens[seat] = self._board_and_words

    def go(self, address: str) -> None:
        if not self._class.record.allows_own_work or self._in_front():
            raise BloomsError(tr("your teacher has given you something else to do"))
        if not self.visit.has_page(address):
            raise BloomsError(tr("that page does not open in class"))
        self._own = OwnPage(self._class.own_folder(self._seat), address)

    def _in_front(self) -> Round | ClassGame | None:
        given, game = self._duties
        return self._class.round or game or self._lingering or given

    def _leave(self) -> None:
        if self._lingering:
            self._lingering = None
        else:
            self._own, self._seat.at = None, ""
            self._class.save_seat(self._seat)

    def _follow(self) -> None:
        classroom, seat, is_free = self._class, self._seat, self._class.record.allows_own_work
        duties = classroom.set_of(seat), classroom.games.under_way(seat)
        for new, old in zip(duties, self._duties, strict=True):
            if new is not old:
                self._lingering = None if new or old not in self._screens else old
        self._duties = duties
        if not self._may_linger():
            self._lingering = None
        for subject in self._screens.keys() - {classroom.round, self._lingering, *duties}:
            if isinstance(screen := self._screens.pop(subject), GameScreen):
                screen.close()
        front = self._in_front()
        if is_free and not (front or self._own) and seat.at and self.visit.has_page(seat.at):
            self._own = OwnPage(classroom.own_folder(seat), seat.at)
        own = self._own if is_free else None
        self._links.children = (self._screen(front) if front else own or self._home.widget,)
        can_leave = front is self._lingering if front else bool(own)
        self.way_home.show(home=Button(tr_in("seat", "Home"), self._leave, can_leave, once=True))

    def _may_linger(self) -> bool:
        match self._lingering:
            case Round(is_homework=True) as homework:
                return self._class.record.allows_own_work and homework in self._class.rounds
            case Round() as given:
                return given.is_over
        return self._lingering in self._class.games.all

    def _screen(self, subject: Round | ClassGame) -> Part:
        if subject not in self._screens:
            classroom, seat = self._class, self._seat
            if isinstance(subject, ClassGame):
                self._screens[subject] = GameScreen(classroom, seat, subject, self.visit, self._leave)
            elif subject.is_set:
                self._screens[subject] = Working(classroom, seat, subject, self._leave)
            else:
                self._screens[subject] = BoardPanel(partial(AnsweringTheClass, classroom, seat, subject))
                self._screens[subject].widget.add_class("blooms-whole")
        return self._screens[subject].widget

    def _keep_place(self) -> None:
        if self._own and self._own.address != self._seat.at:
            self._seat.at = self._own.address
            self._class.save_seat(self._seat)

    def _board_and_words(self) -> tuple[Scene | None, str]:
        parts = list(_in_view(self._links))
        words = (it.text for it in parts if isinstance(it, Note) and it.text and it.tone != "quiet")
        return next((it.scene for it in parts if isinstance(it, Board)), None), joined("\n", words)


def _in_view(part: Part) -> Iterator[Part]:
    if "blooms-hidden" not in part.classes:
        yield part
        for child in part.children:
            yield from _in_view(child)
