"""What the projector has in place of its slides: a set, the games, one game, or a tournament."""

from collections.abc import Callable
from functools import partial

from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import ClassGame, Round, Tournament
from blooms_learn.features.live_class.panels.boards import Boards, todays_games
from blooms_learn.features.live_class.panels.fresh import Fresh
from blooms_learn.features.live_class.panels.games import standings_html
from blooms_learn.features.live_class.printouts import as_typed, spaced
from blooms_learn.features.live_class.results import SetResults, marking
from blooms_learn.features.live_class.tournament import current
from blooms_learn.language import tr
from blooms_learn.ui.arrange import Prose, column, heading, row
from blooms_learn.ui.controls import Button, Controls
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.templates import rendered


class OnShow:
    """`joining` gives the address at which a latecomer can join."""

    def __init__(self, classroom: Classroom, joining: Callable[[], str]) -> None:
        self._class, self._joining = classroom, joining
        self.note, self.words = Note(tone="quiet"), Prose().add_class("blooms-shown-words")
        self.form, self._results = Form(self.note), Fresh[SetResults](self.note)
        self.boards = Boards(classroom, self.note, lambda _game: {})
        title, foot = heading(tr("The class"), 1).add_class("blooms-unseen"), row(self.note, self.form)
        self.widget = column(title, self.words, self.boards, foot, kind="blooms-fullscreen blooms-on-show")
        self.widget.drawn_by(self._draw)

    @property
    def subject(self) -> Round | Tournament | list[ClassGame] | None:
        classroom, wanted = self._class, self._class.record.on_show
        if classroom.round or not wanted:
            return None
        if wanted == "games":
            return todays_games(classroom) or None
        others: list[Round | Tournament] = [*classroom.rounds, *classroom.record.tournaments]
        found = next((each for each in others if each.id == wanted), None)
        return found or [game for game in classroom.games.all if game.id == wanted] or None

    def _draw(self) -> None:
        classroom, subject = self._class, self.subject
        self.boards.show(subject if isinstance(subject, list) else [])
        self.boards.set_visible(isinstance(subject, list))
        self.words.set_visible(not isinstance(subject, list))
        if isinstance(subject, Tournament):
            self.words.value = standings_html(classroom, subject)
        elif isinstance(subject, Round):
            results = self._results.of(subject, classroom.version, partial(marking, classroom, subject))
            self.words.value = rendered("live_class/set.html", round=subject, results=results, here=classroom.here)
        door = (
            tr("Join at {address} with your card, or the code {code}.", code=spaced(classroom.code))
            if classroom.record.is_open
            else tr("Join at {address} with your card.")
        )
        waiting = tr("A pupil is waiting to sign in.") * bool(classroom.knocks)
        self.note.text = classroom.keeper.trouble or waiting or door.format(address=as_typed(self._joining()))
        self.form.show(**self._controls(subject))

    def _controls(self, subject: object) -> Controls:
        classroom, wanted, tournament = self._class, self._class.record.on_show, current(self._class)

        def showing(label: str, what: str) -> Button:
            return Button(label, partial(classroom.save_record, on_show=what), wanted != what)

        under_way = subject if isinstance(subject, Round) and not subject.is_over else None
        return {
            "end": Button(tr("End the set"), partial(classroom.end, under_way), once=True) if under_way else None,
            "games": showing(tr("All boards"), "games") if classroom.games.being_played else None,
            "standings": showing(tr("Standings"), tournament.id) if tournament else None,
            "slides": showing(tr("Back to the slides"), ""),
        }
