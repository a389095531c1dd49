"""The page on which to play: against the computer, or two people at one screen."""

from functools import cached_property
from typing import Any

from ipywidgets import Dropdown, Widget

from blooms_learn import host
from blooms_learn.engine.coach.blunders import hint
from blooms_learn.errors import BloomsError
from blooms_learn.features.games.match import LEVELS, Match
from blooms_learn.features.games.new_game import MatchForm
from blooms_learn.features.games.panels import ReviewPanel, game_download
from blooms_learn.features.games.saved_games import SavedGame, save_match, saved_games
from blooms_learn.files.disk import File
from blooms_learn.host import BINDER_FORGETS, on_binder
from blooms_learn.records.games import read_game
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.ui.arrange import beside, column, form, set_visible, stylesheet
from blooms_learn.ui.form import Button, Control, Toolbar, Upload
from blooms_learn.ui.note import Note, Tone
from blooms_learn.ui.thinker import Thinker
from blooms_learn.ui.turn_board import TurnBoard
from blooms_learn.words import quoted

PAUSE_BEFORE_REPLY = 0.7  # seconds, so that the person sees their own turn first
_ON_BINDER = f"{BINDER_FORGETS} Download a game to keep it."


def play_page() -> Widget:
    """Play against the computer or another person. An unfinished game carries on where it was left."""
    return PlayPage(host.page_query().get("level", "")).widget


class PlayPage:
    """Shows the choices for a new game while `match` is None."""

    def __init__(self, level: str = "") -> None:
        self.match: Match | None = None
        self._saved: SavedGame | None = None
        self.title, self.note, self.notices = Note(tone="question"), Note(), Note(tone="quiet")
        self.thinker, self.actions = Thinker(self.note), Toolbar(self.note)
        self.turn_board = TurnBoard(self.note, lambda turn: self._change(self._playing.played(turn)))
        self.form = MatchForm(self.note, self._preview)
        self.unfinished = Dropdown(description="Or carry on")
        self._earlier = form(self.unfinished)
        side = (self.form.widget, self.turn_board.controls, self.note, self.actions, self._earlier, self.notices)
        self._table = column(self.title, beside(self.turn_board.board, *side))
        self.widget = column(stylesheet("features/games/page.css"), self._table)
        self.note.watch(self.unfinished, self._carry_on)
        with self.note.guard():
            self._open(level)

    @property
    def _playing(self) -> Match:
        assert self.match
        return self.match

    def _open(self, level: str) -> None:
        games = self._set_up()
        latest = games[0] if games else None
        if latest:
            self.form.fill_from(latest.match)
        known = level in map(str, LEVELS)
        if known:
            self.form.opponent.value = int(level)
        if latest and not latest.match.game.winner:
            self._carry_on(latest)
            if known and latest.match.level != int(level):
                self.notices.text += f"\nThis is your unfinished game. For one at level {level}, choose New game."
        if level and not known:
            raise BloomsError(f"the link asks for level {quoted(level)}, but the levels are 1 to {LEVELS[-1]}")

    def _set_up(self) -> list[SavedGame]:
        self.thinker.abandon()
        self.match = self._saved = None
        games, messages = saved_games()
        waiting = [saved for saved in games if saved.match.game.turns and not saved.match.game.winner]
        self.unfinished.options = [("Choose an unfinished game", None), *((each.label(), each) for each in waiting)]
        self.unfinished.index = 0
        self.title.text = "A new game"
        self.notices.text = "\n".join([*messages, _ON_BINDER] if on_binder() else messages)
        self.note.say()
        self.actions.show(
            Button("Start the game", lambda: self._begin(self.form.match()), primary=True),
            Upload("Play on from a file", self._begin_from_file),
        )
        self._arrange(with_earlier=bool(waiting))
        self._preview()
        return games

    def _preview(self) -> None:
        if not self.match:
            empty = self.form.match(Game(Position.start(self.form.size.value)))
            self.turn_board.show(empty.game.position, can_play=False, names=empty.seats.names)

    def _begin_from_file(self, file: File) -> None:
        self._begin(self.form.match(read_game(file)))

    def _carry_on(self, saved: SavedGame | None) -> None:
        if saved:
            self._saved = saved
            self._begin(saved.match)

    def _begin(self, match: Match) -> None:
        self.match = match
        self.title.text = f"A game to {match.game.start.target}, {match.opponent_in_words()}"
        self._arrange()
        self._change(match)

    def _arrange(self, with_earlier: bool = False) -> None:
        set_visible(self.form.widget, not self.match)
        set_visible(self._earlier, with_earlier)
        (self.note.add_class if self.match else self.note.remove_class)("blooms-steady")
        if not self.match:
            set_visible(self.turn_board.controls, False)

    def _change(self, match: Match) -> None:
        """Every change to the game comes through here: it is shown, answered if need be, and saved."""
        self.match = match
        self.thinker.abandon()
        if match.unchecked and match.needs_thought:
            self.thinker.start(match.thought, self._change, "Checking the turn\N{HORIZONTAL ELLIPSIS}")
        elif match.needs_thought:
            saying = "The computer is thinking\N{HORIZONTAL ELLIPSIS}"
            self.thinker.start(match.thought, self._change, saying, PAUSE_BEFORE_REPLY)
        self.note.say(match.status(), _tone(match))
        self._show(marked=match.warning.stones if match.warning else ())
        self._saved = save_match(match, self._saved)

    def _show(self, **extras: Any) -> None:
        match, game = self._playing, self._playing.game
        previous = game.positions[-2] if game.turns else None
        self.turn_board.show(game.position, previous, match.can_play, names=match.seats.names, **extras)
        set_visible(self.turn_board.controls, not (game.winner or match.warning))
        self.actions.show(*self._controls(match))

    def _controls(self, match: Match) -> list[Control]:
        if match.warning:
            return [
                Button("Take it back", lambda: self._change(match.undone()), primary=True),
                Button("Show a better turn", self._show_better_turn),
                Button("Play on", lambda: self._change(match.kept())),
            ]
        undo = Button("Undo", lambda: self._change(match.undone()), match.can_undo)
        download = game_download(match.game)
        new_game = Button("New game", self._set_up)
        if match.game.winner:
            return [Button("Review the game", self._review, primary=True), new_game, undo, download]
        return [
            undo,
            Button("Hint", self._hint, match.can_play),
            Button("Concede", lambda: self._change(match.conceded())),
            Button(
                "Teaching mode", lambda: self._change(match.with_teaching(not match.teaching)), pressed=match.teaching
            ),
            download,
            new_game,
        ]

    def _hint(self) -> None:
        position = self._playing.game.position
        self.thinker.start(lambda: hint(position), lambda found: self._suggest(*found))

    def _show_better_turn(self) -> None:
        warning = self._playing.warning
        assert warning
        self._change(self._playing.undone())
        self._suggest(warning.better, f"Your turn has been taken back. {warning.better} avoids the blunder.")

    def _suggest(self, turn: Turn, text: str) -> None:
        self.note.say(text)
        self._show(suggested=stones_by_space(turn.stones))

    @cached_property
    def review_panel(self) -> ReviewPanel:
        """Made only when it is wanted, since every board slows the page's loading."""
        panel = ReviewPanel(Button("Back to the game", lambda: self._reveal(review=False)))
        self.widget.children += (panel.widget,)
        return panel

    def _review(self) -> None:
        self.review_panel.open(self._playing.game, self._playing.seats)
        self._reveal(review=True)

    def _reveal(self, review: bool) -> None:
        set_visible(self.review_panel.widget, review)
        set_visible(self._table, not review)


def _tone(match: Match) -> Tone:
    return "wrong" if match.warning else "right" if match.game.winner in match.seats.people else "plain"
