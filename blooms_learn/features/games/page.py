"""The page on which to play, and the page on which to go over a game: one played here, a file, or pasted text."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from ipywidgets import Widget

from blooms_learn import host
from blooms_learn.course import Page
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats
from blooms_learn.engine.coach.review import checked_game
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.games.match import Match
from blooms_learn.features.games.panels import HabitsPanel, ReviewPanel
from blooms_learn.features.games.playing import Playing, games_menu
from blooms_learn.files.archives import keep_open, kept_open
from blooms_learn.files.disk import LARGEST_FILE, File
from blooms_learn.pupils.games import PlayedGame, SavedGame
from blooms_learn.pupils.register import Register
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_game, read_record
from blooms_learn.records.replay import SetUpNeeded
from blooms_learn.rules.game import Game
from blooms_learn.rules.words import typed_number
from blooms_learn.ui.address import Address
from blooms_learn.ui.arrange import column, page, prose, stylesheet, swap
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Link, TextBox, Upload
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note

_ABOUT = (
    "<p>The coach gives every turn its cost, and explains the few that decided the game. "
    "It opens games played here, game files, and exports from Abstract Play.</p>"
)
_EXAMPLE = "side: 5\ntarget: 20\nYe5\nTe3 Kc4"


def play_page() -> Widget:
    """Play against the computer or another person. The latest game carries on where it was left."""
    return PlayPage(host.page_query()).widget


def review_page(game: Game | None = None) -> Widget:
    """Go over `game`, or one that the user opens, pastes or has played."""
    shown = ReviewPage(host.page_query() if game is None else {})
    if game is not None:
        shown.review(checked_game(game))
    return shown.widget


class _LeadsToReview:
    """A page whose `front` gives way to a review, until the user presses `leave`."""

    def __init__(self, front: Widget, leave: Button) -> None:
        self._front, self._leave, self.address = front, leave, Address()
        self._reviewed: dict[str, object] = {}  # names the game in the address
        self.widget = page(stylesheet("features/games/page.css"), self.address, front)

    @cached_property
    def review_panel(self) -> ReviewPanel:
        """Made only when it is wanted, since every board slows the page's loading."""
        leave = replace(self._leave, action=self._come_back)
        panel = ReviewPanel(leave, lambda place: self.address.show(**self._reviewed, **place), self._play_from)
        self.widget.children += (panel.widget,)
        return panel

    def _play_from(self, step: int) -> str:
        can_link = self._reviewed and host.can_link_to(Page.PLAY.address())
        return Page.PLAY.address(**self._reviewed, branch=str(step)) if can_link else ""

    def review(
        self, game: Game, seats: Seats = TWO_PLAYERS, query: Mapping[str, str] = {}, played: PlayedGame | None = None
    ) -> None:
        self.review_panel.open(game, seats, query, played)
        swap(self._front, self.review_panel.widget)

    def _review_file(
        self, file: File, size: int | None = None, target: int | None = None, query: Mapping[str, str] = {}
    ) -> None:
        record = read_record(file, size, target)
        game, seats = record.game, Seats(players=record.players)
        if not game.turns:
            raise BloomsError(f"{file.name}: this game has no turns to review")
        self._reviewed = {"file": keep_open(host.data_folder(), File(file.name, game_to_text(game, seats.players)))}
        self.review(game, seats, query)

    def _resume_file(self, query: Mapping[str, str]) -> None:
        if kept := query.get("file"):
            self._review_file(kept_open(host.data_folder(), kept)[0], query=query)

    def _come_back(self) -> None:
        self.review_panel.thinker.abandon()
        self._reviewed = {}
        self.address.show()
        self._leave.action()
        swap(self.review_panel.widget, self._front)


class PlayPage(_LeadsToReview):
    def __init__(self, query: Mapping[str, str]) -> None:
        self.panel = BoardPanel(partial(Playing, on_review=self._review))
        stage = self.panel.widget.add_class("blooms-whole")
        super().__init__(stage, Button("Back to the game", self._follow))
        self.panel.note.after_event = self._follow
        with self.panel.note.guard():
            self._open(self.panel.activity, query)

    def _open(self, playing: Playing, query: Mapping[str, str]) -> None:
        playing.open(query)
        kept, branch = query.get("file"), typed_number(query.get("branch", ""))
        if branch is not None and kept:
            playing.branch(read_game(kept_open(host.data_folder(), kept)[0]), branch)
        elif branch is not None and playing.match:
            playing.branch(playing.match.game, branch)
        elif query.get("game") and "turn" in query and playing.match:
            self._review(playing.match, query)
        else:
            self._resume_file(query)

    def _review(self, what: Match | File, query: Mapping[str, str] = {}) -> None:
        if isinstance(what, File):
            self._review_file(what)
        else:
            self._reviewed = {"game": self.panel.activity.query["game"]}
            self.review(what.game, what.seats, query, what.to_save)

    def _follow(self) -> None:
        if not self._reviewed:
            self.address.show(**self.panel.activity.query)


class ReviewPage(_LeadsToReview):
    def __init__(self, query: Mapping[str, str]) -> None:
        self.note, self._saved = Note(), Register(host.data_folder()).games
        self.note.after_event = self._show
        self._typed = {"pasted": "", "side": "", "target": ""}
        self._waiting: File | None = None  # a bare list of turns, which needs a side and a target
        self.sources, self.asking, self.actions = (Form(self.note) for _ in range(3))
        self.habits, sources = HabitsPanel(), self.sources.add_class("blooms-sources")
        front = column(prose(_ABOUT), sources, self.note, self.asking, self.actions, self.habits.widget)
        super().__init__(front, Button("Review another game", self._offer_games))
        with self.note.guard():
            self._offer_games()
            if name := query.get("game"):
                self._review_saved(self._saved.named(name), query)
            self._resume_file(query)

    def _review_saved(self, saved: SavedGame, query: Mapping[str, str] = {}) -> None:
        self._reviewed = {"game": saved.name}
        self.review(saved.played.game, saved.played.seats, query, saved.played)

    def _offer_games(self) -> None:
        self._games, self._waiting = list(self._saved), None
        self.note.say("\n".join(self._saved.faults))
        self.habits.show()
        self._show()

    def _show(self) -> None:
        def box(key: str, label: str, **options: Any) -> TextBox:
            return TextBox(label, partial(self._type, key), self._typed[key], **options)

        played = games_menu("A game played here", self._games, self._review_saved)
        self.sources.show(
            played=played,
            file=Upload("Open a game file", self._read, primary=True),
            pasted=box("pasted", "Or paste a game", longest=LARGEST_FILE, is_open=True, placeholder=_EXAMPLE),
        )
        if waiting := self._waiting:
            self.asking.show(side=box("side", "Side"), target=box("target", "Target"))
            answered = Button("Review with this side and target", partial(self._read_again, waiting), primary=True)
            self.actions.show(answered=answered)
        else:
            self.asking.show()
            read = Button("Review the pasted game", lambda: self._read(File("The pasted game", self._typed["pasted"])))
            self.actions.show(read=read, play=Link(Page.PLAY.title, Page.PLAY.address()))

    def _type(self, key: str, text: str) -> None:
        self._typed[key] = text
        if key == "pasted":
            self._waiting = None
            self.note.say()

    def _read_again(self, file: File) -> None:
        for key in ("side", "target"):
            if (typed := self._typed[key].strip()) and typed_number(typed) is None:
                raise BloomsError(f"the {key} is a whole number, not {quoted(typed)}")
        self._read(file, typed_number(self._typed["side"]), typed_number(self._typed["target"]))

    def _read(self, file: File, size: int | None = None, target: int | None = None) -> None:
        if file is not self._waiting:
            self._waiting = None
            self.note.say()
        try:
            self._review_file(file, size, target)
        except SetUpNeeded as refusal:
            self._waiting = file
            self.note.say(f"{refusal}.", "unsettled")
