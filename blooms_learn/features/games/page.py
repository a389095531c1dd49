"""The page on which to play, and the page on which to go over a game: one played here, a file, or pasted text."""

from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from blooms_learn.course import Page
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats
from blooms_learn.engine.coach.review import checked_game
from blooms_learn.errors import BloomsError
from blooms_learn.features.games.address import GameAddress
from blooms_learn.features.games.match import Match
from blooms_learn.features.games.panels import HabitsPanel, ReviewPanel
from blooms_learn.features.games.playing import ABSTRACT_PLAY, Playing, games_menu
from blooms_learn.files.archives import keep_open, kept_open
from blooms_learn.files.disk import LARGEST_FILE, File
from blooms_learn.language import joined, tr, tr_in
from blooms_learn.pupils.games import PlayedGame, SavedGame
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_game, read_record
from blooms_learn.records.replay import SetUpNeeded
from blooms_learn.rules.game import Game
from blooms_learn.rules.words import checked_number
from blooms_learn.ui.arrange import Prose, column, page, stylesheet
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Controls, Link, TextBox, Upload
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Part
from blooms_learn.ui.shown import Shown, shown
from blooms_learn.ui.visit import Visit

_ABOUT = tr(
    "The coach gives every turn its cost, and explains the few that decided the game. "
    "It opens games played here, game files, and exports from {site}, where you can play other people.",
    site=Markup('<a href="{}" target="_blank" rel="noopener">Abstract Play</a>').format(ABSTRACT_PLAY),
)
_ASKED_FOR = {"side": tr_in("number asked for", "side"), "target": tr_in("number asked for", "target")}
_NOWHERE = GameAddress()
_EXAMPLE = "side: 5\ntarget: 20\nYe5\nTe3 Kc4"


def play_page() -> Shown:
    """Play against the computer or another person. The latest game carries on where it was left."""
    return shown(lambda visit: PlayPage(visit).widget, "A game against the computer, or another person.")


def review_page(game: Game | None = None) -> Shown:
    """Go over `game`, or one that the user opens, pastes or has played."""
    game = None if game is None else checked_game(game)
    return shown(lambda visit: ReviewPage(visit, game).widget, "The review of a game.")


class _LeadsToReview:
    """A page whose `front` gives way to a review, until the user presses `leave`."""

    def __init__(self, visit: Visit, front: Part, leave: Button) -> None:
        self.visit, self._front, self._leave = visit, front, leave
        self._reviewed: GameAddress | None = None  # it names the game
        self.review_panel = ReviewPanel(visit.register, replace(leave, action=self._come_back), self._play_from)
        self.widget = page(stylesheet("features/games/page.css"), front, self.review_panel.whole).drawn_by(self._draw)

    def _front_address(self) -> GameAddress:
        return GameAddress()

    def _draw(self) -> None:
        self._front.set_visible(not self._reviewed)
        self.review_panel.whole.set_visible(bool(self._reviewed))
        if named := self._reviewed:
            self.visit.show(replace(self.review_panel.place, game=named.game, file=named.file))
        else:
            self.visit.show(self._front_address())

    def _play_from(self, step: int) -> str:
        named = self._reviewed
        if named and (named.game or named.file) and self.visit.host.can_link_to(Page.PLAY.address()):
            return Page.PLAY.address(game=named.game, file=named.file, branch=str(step))
        return ""

    def _review(self, game: Game, seats: Seats, address: GameAddress, played: PlayedGame | None = None) -> None:
        self.review_panel.open(game, seats, address, played)
        self._reviewed = address

    def _review_file(
        self, file: File, size: int | None = None, target: int | None = None, place: GameAddress = _NOWHERE
    ) -> None:
        record = read_record(file, size, target)
        game, seats = record.game, Seats(players=record.players)
        if not game.turns:
            raise BloomsError(tr("this game has no turns to review"), at=file.name)
        kept = keep_open(self.visit.folder, File(file.name, game_to_text(game, seats.players, record.tree)))
        self._review(game, seats, replace(place, file=kept))
        self.review_panel.activity.record = record

    def _resume_file(self, address: GameAddress) -> None:
        if address.file:
            self._review_file(kept_open(self.visit.folder, address.file)[0], place=address)

    def _come_back(self) -> None:
        self.review_panel.activity.thinker.abandon()
        self._reviewed = None
        self._leave.action()


class PlayPage(_LeadsToReview):
    def __init__(self, visit: Visit) -> None:
        self.panel = BoardPanel(partial(Playing, games=visit.register.games, on_review=self._review_match))
        super().__init__(visit, self.panel.widget.add_class("blooms-whole"), Button(tr("Back to the game"), tuple))
        playing, address = self.panel.activity, visit.read(GameAddress)
        self.review_panel.activity.onward = self._onward
        playing.open(address)
        if address.branch is not None and address.file:
            playing.branch(read_game(kept_open(visit.folder, address.file)[0]), address.branch)
        elif address.branch is not None and playing.match:
            playing.branch(playing.match.game, address.branch)
        elif address.game and address.turn and playing.match:
            self._review_match(playing.match, address)
        else:
            self._resume_file(address)

    def _onward(self) -> Controls:
        def play(offered: Button) -> None:
            self._come_back()
            offered.action()

        button = self.panel.activity.actions().get("next_game")
        return {"next_game": replace(button, action=partial(play, button)) if isinstance(button, Button) else None}

    def _review_match(self, what: Match | File, place: GameAddress = _NOWHERE) -> None:
        if isinstance(what, File):
            self._review_file(what)
        else:
            self._review(what.game, what.seats, replace(place, game=self.panel.activity.address.game), what.to_save)

    def _front_address(self) -> GameAddress:
        return self.panel.activity.address


class ReviewPage(_LeadsToReview):
    def __init__(self, visit: Visit, game: Game | None = None) -> None:
        self.note, self._saved = Note(), visit.register.games
        self._typed = {"pasted": "", "side": "", "target": ""}
        self._waiting: File | None = None  # a bare list of turns, which needs a side and a target
        self.sources, self.asking, self.actions = (Form(self.note) for _ in range(3))
        self.habits, sources = HabitsPanel(visit.register), self.sources.add_class("blooms-sources")
        about = Prose(Markup("<p>{}</p>").format(_ABOUT))
        front = column(about, sources, self.note, self.asking, self.actions, self.habits.widget)
        super().__init__(visit, front.drawn_by(self._show), Button(tr("Review another game"), self._offer_games))
        self._offer_games()
        if game is not None:
            self._review(game, TWO_PLAYERS, _NOWHERE)
        elif (address := visit.read(GameAddress)).game:
            self._review_saved(self._saved.named(address.game), address)
        else:
            self._resume_file(address)

    def _review_saved(self, saved: SavedGame, place: GameAddress = _NOWHERE) -> None:
        self._review(saved.played.game, saved.played.seats, replace(place, game=saved.name), saved.played)

    def _offer_games(self) -> None:
        self._games, self._waiting = list(self._saved), None
        self.note.say(joined("\n", self._saved.faults))
        self.habits.show()

    def _show(self) -> None:
        def box(key: str, label: str, **options: Any) -> TextBox:
            return TextBox(label, partial(self._type, key), self._typed[key], **options)

        played = games_menu(tr("A game played here"), self._games, self._review_saved)
        self.sources.show(
            played=played,
            file=Upload(tr("Open a game file"), self._read, primary=True),
            pasted=box("pasted", tr("Or paste a game"), longest=LARGEST_FILE, is_open=True, placeholder=_EXAMPLE),
        )
        if waiting := self._waiting:
            self.asking.show(side=box("side", tr_in("board", "Side")), target=box("target", tr("Target")))
            answered = Button(tr("Review with this side and target"), partial(self._read_again, waiting), primary=True)
            self.actions.show(answered=answered)
        else:
            self.asking.show()
            read = Button(
                tr("Review the pasted game"), lambda: self._read(File(tr("The pasted game"), self._typed["pasted"]))
            )
            self.actions.show(read=read, play=Link(Page.PLAY.title, Page.PLAY.address()))

    def _type(self, key: str, text: str) -> None:
        self._typed[key] = text
        if key == "pasted":
            self._waiting = None
            self.note.say()

    def _read_again(self, file: File) -> None:
        typed = {what: self._typed[key].strip() for key, what in _ASKED_FOR.items()}
        self._read(file, *(checked_number(text, what) if text else None for what, text in typed.items()))

    def _read(self, file: File, size: int | None = None, target: int | None = None) -> None:
        if file is not self._waiting:
            self._waiting = None
            self.note.say()
        try:
            self._review_file(file, size, target)
        except SetUpNeeded as refusal:
            self._waiting = file
            self.note.say(str(refusal) + ".", "unsettled")
