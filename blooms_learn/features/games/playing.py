"""Playing against the computer, or two people at one screen: the choices for a game, and what each control does."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from blooms_learn import host
from blooms_learn.engine.coach.blunders import hint
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.games.match import LEVELS, Match
from blooms_learn.features.games.saved_games import SavedGame, games_menu, save_match, saved_games
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_game
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import DEFAULT_TARGETS, SIDE_NAMES, Position
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.rules.words import typed_number
from blooms_learn.ui.activity import Activity, View
from blooms_learn.ui.controls import Aside, Button, Controls, Download, Menu, TextBox, Tick, Upload
from blooms_learn.ui.voice import PAUSE_BEFORE_REPLY, Voice

_OPPONENTS = {1: "a first opponent", 2: "easy", 3: "steady", 4: "strong", 5: "strongest"}
_LARGEST_TARGET = 999
_ON_BINDER = f"{host.BINDER_FORGETS} Download a game to keep it."


@dataclass(frozen=True)
class NewGame:
    """With no `level`, two people play."""

    level: int | None = 1
    player: int = 1
    size: int = 5
    target: str = str(DEFAULT_TARGETS[5])
    teaching: bool = True

    @staticmethod
    def like(match: Match) -> "NewGame":
        again, start = NewGame(match.level, match.player, teaching=match.teaching), match.game.start
        return replace(again, size=start.size, target=str(start.target)) if start.size >= min(SIDE_NAMES) else again

    def match(self, game: Game | None = None) -> Match:
        """The chosen players, at the start of the chosen board or in `game`."""
        if not game:
            if not 1 <= (target := typed_number(self.target) or 0) <= _LARGEST_TARGET:
                raise BloomsError(
                    f"the target is how many stones win the game: type a number from 1 to {_LARGEST_TARGET}"
                )
            game = Game(Position.start(self.size, target))
        return Match(game, self.level, self.player, self.teaching, secrets.randbits(32))

    def controls(self, change: Callable[["NewGame"], object]) -> Controls:
        def setting(name: str) -> Callable[[Any], object]:
            return lambda value: change(replace(self, **{name: value}))

        def resize(size: int) -> None:
            change(replace(self, size=size, target=str(DEFAULT_TARGETS[size])))

        levels = {level: f"Computer, level {level}: {name}" for level, name in _OPPONENTS.items()}
        players = {1: f"First: {colours_in_words(1)}", 2: f"Second: {colours_in_words(2)}"}
        sizes = {size: f"Side {size}: {SIDE_NAMES.get(size, '')}".rstrip(": ") for size in DEFAULT_TARGETS if size >= 4}
        usual = DEFAULT_TARGETS[self.size]
        return {
            "level": Menu("Opponent", setting("level"), levels | {None: "A person at this screen"}, self.level),
            "player": Menu("You play", setting("player"), players, self.player) if self.level else None,
            "size": Menu("Board", resize, sizes, self.size),
            "target": TextBox("Target", setting("target"), self.target),
            "usual": Aside(f"Whoever first captures that many stones wins. On this board, {usual} is usual."),
            "teaching": Tick("Teaching mode: warn of blunders", setting("teaching"), self.teaching),
        }


def game_download(game: Game) -> Download:
    return Download("Download the game", lambda: ("blooms-game.txt", game_to_text(game)))


class Playing(Activity):
    """Offers the choices for a new game while `match` is None."""

    parts = ("choices", "turn", "note", "actions", "footnote")

    def __init__(self, note: Voice, on_review: Callable[[Match], object]) -> None:
        super().__init__(note)
        self._on_review, self.new_game = on_review, NewGame()
        self._suggested: Turn | None = None

    def open(self, level: str) -> None:
        """Carry on with the latest game if it is unfinished. `level` is the one that a link asked for."""
        games = self._set_up()
        asked = int(level) if level in map(str, LEVELS) else None
        again = NewGame.like(games[0].match) if games else self.new_game
        self._choose(replace(again, level=asked) if asked else again)
        if games and not games[0].match.game.winner:
            if asked and games[0].match.level != asked:
                self.footnote += f"\nThis is your unfinished game. For one at level {level}, choose New game."
            self._carry_on(games[0])
        if level and not asked:
            raise BloomsError(f"the link asks for level {quoted(level)}, but the levels are 1 to {LEVELS[-1]}")

    def view(self) -> View:
        if not (match := self.match):
            empty = self.new_game.match(Game(Position.start(self.new_game.size)))
            return View(empty.game.position, signs={"names": empty.seats.names}, has_turn_controls=False)
        marked = match.warning.stones if match.warning else ()
        suggested = stones_by_space(self._suggested.stones if self._suggested else ())
        view = View.of(match.game, match.can_play, names=match.seats.names, marked=marked, suggested=suggested)
        return replace(view, has_turn_controls=not (match.game.winner or match.warning))

    def play(self, turn: Turn) -> None:
        if self.match:
            self._change(self.match.played(turn))

    def choices(self) -> Controls:
        return {} if self.match else self.new_game.controls(self._choose)

    def actions(self) -> Controls:
        if not (match := self.match):
            return {
                "start": Button("Start the game", lambda: self._change(self.new_game.match()), primary=True),
                "file": Upload("Play on from a file", lambda file: self._change(self.new_game.match(read_game(file)))),
                "earlier": games_menu("Or carry on", "Choose an unfinished game", self._unfinished, self._carry_on),
            }
        if warning := match.warning:
            return {
                "take_back": Button("Take it back", lambda: self._change(match.undone()), primary=True),
                "better": Button("Show a better turn", partial(self._show_better_turn, match, warning.better)),
                "keep": Button("Play on", lambda: self._change(match.kept())),
            }
        undo = Button("Undo", lambda: self._change(match.undone()), match.can_undo)
        download, new_game = game_download(match.game), Button("New game", self._set_up)
        if match.game.winner:
            review = Button("Review the game", partial(self._on_review, match), primary=True)
            return {"review": review, "new": new_game, "undo": undo, "download": download}
        teach = partial(self._change, match.with_teaching(not match.teaching))
        return {
            "undo": undo,
            "hint": Button("Hint", partial(self._hint, match.game.position), match.can_play),
            "concede": Button("Concede", lambda: self._change(match.conceded())),
            "teaching": Button("Teaching mode", teach, pressed=match.teaching),
            "download": download,
            "new": new_game,
        }

    def _set_up(self) -> list[SavedGame]:
        self.thinker.abandon()
        self.match: Match | None = None
        self._saved: SavedGame | None = None
        games, messages = saved_games()
        self._unfinished = [saved for saved in games if not saved.match.game.winner]
        self.question = "A new game"
        self.footnote = "\n".join([*messages, _ON_BINDER] if host.on_binder() else messages)
        self._suggest(None, "")
        return games

    def _choose(self, new_game: NewGame) -> None:
        self.new_game = new_game
        self.refresh()

    def _carry_on(self, saved: SavedGame) -> None:
        self._saved = saved
        self._change(saved.match)

    def _change(self, match: Match) -> None:
        """Every change to the game comes through here: it is shown, answered if need be, and saved."""
        self.match, self._suggested = match, None
        players = f"against the computer at level {match.level}" if match.level else "between two people"
        self.question = f"A game to {match.game.start.target}, {players}"
        self.thinker.abandon()
        if match.needs_thought and match.unchecked:
            self.thinker.start(match.thought, self._change, "Checking the turn\N{HORIZONTAL ELLIPSIS}")
        elif match.needs_thought:
            saying = "The computer is thinking\N{HORIZONTAL ELLIPSIS}"
            self.thinker.start(match.thought, self._change, saying, PAUSE_BEFORE_REPLY)
        has_won = match.game.winner in match.seats.people
        self.note.say(match.status(), "wrong" if match.warning else "right" if has_won else "plain")
        self.refresh()
        self._saved = save_match(match, self._saved)

    def _hint(self, position: Position) -> None:
        self.thinker.start(partial(hint, position), lambda found: self._suggest(*found))

    def _show_better_turn(self, match: Match, better: Turn) -> None:
        self._change(match.undone())
        self._suggest(better, f"Your turn has been taken back. {better} avoids the blunder.")

    def _suggest(self, turn: Turn | None, text: str) -> None:
        self._suggested = turn
        self.note.say(text)
        self.refresh()
