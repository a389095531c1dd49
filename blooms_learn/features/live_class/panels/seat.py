"""What a pupil's device can show: their home, a set, a game, or a page of the course."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from blooms_learn.course import Page, course, next_to_do
from blooms_learn.errors import BloomsError
from blooms_learn.features.games.address import GameAddress
from blooms_learn.features.games.page import PlayPage
from blooms_learn.features.games.panels import ReviewPanel
from blooms_learn.features.homework.mark import Mark
from blooms_learn.features.homework.page import SittingScreen
from blooms_learn.features.homework.sitting import Sitting
from blooms_learn.features.lessons.page import lesson_without_cells
from blooms_learn.features.live_class.at_the_board import AtTheBoard, ending, seats_for
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import ClassGame, Round, Seat
from blooms_learn.features.live_class.panels.boards import Clocks
from blooms_learn.features.live_class.results import last_tried, tally
from blooms_learn.features.trainer.page import TrainerPage
from blooms_learn.language import joined, tr
from blooms_learn.puzzles.loader import load_puzzles
from blooms_learn.rules.words import PUZZLES
from blooms_learn.ui.arrange import Prose, column, page, stylesheet
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Controls
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Message, Part
from blooms_learn.ui.shown import Top
from blooms_learn.ui.templates import rendered
from blooms_learn.ui.visit import Visit

_MOST_GAMES_LISTED = 5
_Address = TypeVar("_Address")


def page_name(address: str) -> str:
    return Path(urlsplit(address).path).stem


def _pages() -> dict[str, Callable[[Visit], Part]]:
    lessons: dict[str, Callable[[Visit], Part]] = {it.name: partial(lesson_without_cells, it) for it in course()}
    return lessons | {
        Page.PUZZLES.notebook: lambda visit: TrainerPage(load_puzzles(), visit).widget,
        Page.PLAY.notebook: lambda visit: PlayPage(visit).widget,
    }


class SeatVisit(Visit):
    is_a_seat = True

    def has_page(self, address: str) -> bool:
        return not urlsplit(address).netloc and page_name(address) in _pages()

    def read(self, kind: type[_Address]) -> _Address:
        if getattr(address := super().read(kind), "file", ""):
            raise BloomsError(tr("no file can be opened in class"))
        return address


class OwnPage(Top):
    """A page of the course, inside the pupil's."""

    kind = "box"

    def __init__(self, folder: Path, address: str) -> None:
        self._page = page_name(address)
        super().__init__(SeatVisit(folder, f"/{self._page}?{urlsplit(address).query}"), _pages()[self._page])
        self.add_class("blooms-column")

    @property
    def address(self) -> str:
        return f"{self._page}?{self.visit.state().get('query', '')}"


class Links(Part):
    """A link inside it opens in the seat, by way of `go`."""

    kind = "links"

    def __init__(self, note: Note, go: Callable[[str], object]) -> None:
        super().__init__(classes="blooms-column blooms-page")
        self._note, self._go = note, go

    def receive(self, content: Message, buffers: Sequence[bytes]) -> None:
        with self._note.guard():
            self._go(content["go"])


class Home:
    """`take_up` opens homework, or a game that is over."""

    def __init__(self, classroom: Classroom, seat: Seat, take_up: Callable[[Round | ClassGame], object]) -> None:
        self._class, self._seat, self._take_up = classroom, seat, take_up
        self.greeting, self.note, self.ways, self.lessons = Note(tone="question"), Note(), Prose(), Prose()
        self.form = Form(self.note)
        parts = self.greeting, self.note, self.ways, self.form, self.lessons
        self.widget = column(*parts, kind="blooms-seat-home").drawn_by(self._draw)

    def _draw(self) -> None:
        classroom, seat, is_free = self._class, self._seat, self._class.record.allows_own_work
        self.greeting.text = tr("You are in the class as {name}.", name=seat.name)
        self.note.text = "" if is_free else tr("Watch the teacher's screen. A question will come here.")
        homework = [it for it in reversed(classroom.rounds) if it.is_homework and it.is_for(seat) and is_free]
        controls: Controls = {
            it.id: Button(
                tr("Homework: {title}", title=it.homework.title),
                partial(self._take_up, it),
                detail=PUZZLES(len(it.homework.puzzles)),
            )
            for it in homework
            if it.homework.puzzles
        }
        for game in [game for game in reversed(classroom.games.of(seat)) if game.result][:_MOST_GAMES_LISTED]:
            seats = seats_for(classroom, seat, game)
            label = (
                tr("Your game with the computer")
                if seats.against_computer
                else tr("Your game with {name}", name=seats.names[2 - game.side_of(seat)])
            )
            controls[game.id] = Button(label, partial(self._take_up, game), detail=ending(game, seats))
        self.form.show(**controls)
        progress = classroom.progress_of(seat).load()
        values: dict[str, Any] = {"progress": progress, "lessons": course(), "Page": Page}
        values |= {"upcoming": next_to_do(progress.lessons, progress.lessons_begun)}
        values |= {"homework": {name for it in homework for name in it.homework.lessons}}
        self.ways.value = rendered("live_class/home.html", part="ways", **values) if is_free else ""
        self.lessons.value = rendered("live_class/home.html", part="lessons", **values) if is_free else ""


class Working(SittingScreen):
    """At a set, or at homework. A set that has ended gives way to its result."""

    def __init__(self, classroom: Classroom, seat: Seat, round: Round, leave: Callable[[], object]) -> None:
        super().__init__()
        self._class, self._seat, self._round, self.allows_hints = classroom, seat, round, round.allows_hints
        tries, store, place = (
            classroom.tries(round, seat),
            partial(classroom.keep_tries, round, seat),
            seat.place_in(round),
        )
        self._sitting = self._own = Sitting(round.homework, tries, store, classroom.marker)
        self._go_to(self._own, min(place.number, len(self._own.marks)) if place else last_tried(round.homework, tries))
        self.result = Note(tone="question")
        self._ending = self.result, Form(self.result, done=Button(tr("Done"), leave, primary=True))
        self.widget = page().drawn_by(self.draw)

    def _go_to(self, sitting: Sitting, number: int) -> None:
        self._class.open_puzzle(self._round, self._seat, number)
        super()._go_to(sitting, number)

    def draw(self) -> None:
        super().draw()
        has_ended = self._round.is_over and not self._round.is_homework
        self.result.text = _result_told(self._own.marks)
        self.widget.children = self._ending if has_ended else (self.numbers, self.panel.widget)


def _result_told(marks: Sequence[Mark]) -> str:
    solved, first_time = tally(marks)
    told = tr("The set has ended.\nYou solved {solved} of {total}.", solved=solved, total=len(marks))
    return joined(" ", [told, tr("First time: {number}.", number=first_time) * bool(solved)])


class GameScreen:
    """A game with a classmate, and then its review."""

    def __init__(
        self, classroom: Classroom, seat: Seat, game: ClassGame, visit: Visit, leave: Callable[[], object]
    ) -> None:
        self._class, self._seat, self._game, self._visit, self._leave = classroom, seat, game, visit, leave
        self.panel = BoardPanel(partial(AtTheBoard, classroom, seat, game, self._when_over))
        self._clocks, head = Clocks(), self.panel.widget.add_class("blooms-whole").head
        head.children = (*head.children, self._clocks)
        self.review: ReviewPanel | None = None
        self._style = stylesheet("features/games/page.css")
        self.widget = page().drawn_by(self._draw)

    def _draw(self) -> None:
        self._clocks.show(self._class, self._game, seats_for(self._class, self._seat, self._game).names)
        self.widget.children = (self._style, self.review.whole) if self.review else (self.panel.widget,)

    def _when_over(self) -> Controls:
        can_review = bool(self._game.result and self._game.game.turns)
        review = Button(tr("Review the game"), self._open_review, can_review, primary=True, once=True)
        return {"review": review, "done": Button(tr("Done"), self._leave, once=True)}

    def _open_review(self) -> None:
        self.review = ReviewPanel(self._visit.register, Button(tr("Back to the game"), self.close), lambda _step: "")
        self.review.open(self._game.game, seats_for(self._class, self._seat, self._game), GameAddress())

    def close(self) -> None:
        if self.review:
            self.review.activity.thinker.abandon()
        self.review = None
