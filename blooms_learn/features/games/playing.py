"""Playing against the computer, or two people at one screen: the choices for a game, and what each control does."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from blooms_learn import host
from blooms_learn.engine.coach.blunders import hint
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats
from blooms_learn.engine.player.bot import LEVELS
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.games.match import Match
from blooms_learn.files.disk import File
from blooms_learn.pupils.games import PlayedGame, SavedGame
from blooms_learn.pupils.pupil import GUEST
from blooms_learn.pupils.register import Register
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_game
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import DEFAULT_TARGETS, SIDE_NAMES, Position
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.rules.words import typed_number
from blooms_learn.ui.activity import Activity, View
from blooms_learn.ui.analysis_link import analysis_link
from blooms_learn.ui.controls import Aside, Button, Controls, Download, Menu, TextBox, Tick, Upload
from blooms_learn.ui.voice import PAUSE_BEFORE_REPLY, Voice

_OPPONENTS = {1: "a first opponent", 2: "easy", 3: "steady", 4: "strong", 5: "very strong", 6: "master"}
_LARGEST_TARGET = 999
_SIZES = [size for size in DEFAULT_TARGETS if size >= min(SIDE_NAMES)]
_NO_LEVEL = "none"
_ON_BINDER = f"{host.BINDER_FORGETS} Download your progress, on the front page, to keep your games."


@dataclass(frozen=True)
class NewGame:
    """With no `level`, two people play."""

    level: int | None = 1
    player: int = 1
    size: int = 5
    target: str = str(DEFAULT_TARGETS[5])
    teaching: bool = True

    @staticmethod
    def like(match: PlayedGame) -> "NewGame":
        again, start = NewGame(match.level, match.player, teaching=match.teaching), match.game.start
        return replace(again, size=start.size, target=str(start.target)) if start.size in _SIZES else again

    def as_asked(self, query: Mapping[str, str]) -> "NewGame":
        """With the choices that an address makes."""
        level, size = query.get("level", ""), typed_number(query.get("size", ""))
        if level and level not in (*map(str, LEVELS), _NO_LEVEL):
            raise BloomsError(f"the link asks for level {quoted(level)}, but the levels are 1 to {LEVELS[-1]}")
        if size not in _SIZES:
            return replace(self, level=typed_number(level)) if level else self
        player = 2 if query.get("player") == "2" else 1
        return NewGame(typed_number(level), player, size, query.get("target", "")[:20], bool(query.get("teaching")))

    @property
    def query(self) -> dict[str, object]:
        return vars(self) | {"level": self.level or _NO_LEVEL, "teaching": int(self.teaching)}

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
        sizes = {size: f"Side {size}: {SIDE_NAMES.get(size, '')}".rstrip(": ") for size in _SIZES}
        usual = DEFAULT_TARGETS[self.size]
        return {
            "level": Menu("Opponent", setting("level"), levels | {None: "A person at this screen"}, self.level),
            "player": Menu("You play", setting("player"), players, self.player) if self.level else None,
            "size": Menu("Board", resize, sizes, self.size),
            "target": TextBox("Target", setting("target"), self.target),
            "usual": Aside(f"Whoever first captures that many stones wins. On this board, {usual} is usual."),
            "teaching": Tick("Teaching mode: warn of blunders", setting("teaching"), self.teaching),
        }


def game_download(game: Game, seats: Seats = TWO_PLAYERS) -> Download:
    return Download("Download the game", lambda: ("blooms-game.txt", game_to_text(game, seats.players)))


def games_menu(label: str, games: Iterable[SavedGame], take: Callable[[SavedGame], object]) -> Menu | None:
    """Of those `games` that have begun, if any has."""
    begun = {saved.name: saved for saved in games if saved.played.game.turns}
    options = {"": "Choose a game"} | {name: saved.label() for name, saved in begun.items()}
    return Menu(label, lambda name: name and take(begun[name]), options, "") if begun else None


class Playing(Activity):
    """Offers the choices for a new game while `match` is None."""

    parts = ("choices", "turn", "note", "actions", "footnote")

    def __init__(self, note: Voice, on_review: Callable[[Match | File], object]) -> None:
        super().__init__(note)
        self._on_review, self.new_game, self._games = on_review, NewGame(), Register().games
        self.match: Match | None = None
        self._saved: SavedGame | None = None
        self._removed: SavedGame | None = None
        self._listed: list[SavedGame] = []
        self._suggested: Turn | None = None

    def open(self, query: Mapping[str, str]) -> None:
        """Go on with the game or the choices that the address names, or else with the latest game."""
        try:
            saved = self._games.named(query["game"]) if query.get("game") else next(iter(self._games), None)
            self.new_game = (NewGame.like(saved.played) if saved else self.new_game).as_asked(query)
        except BloomsError:
            self._set_up()
            raise
        if not saved or query.get("size") or (query.get("level") and saved.played.game.winner):
            self._set_up()
            return
        self._carry_on(saved, bool(query.get("check")))
        if (level := self.new_game.level) != saved.played.level:
            self.footnote += f"\nThis is your unfinished game. For one at level {level}, choose New game."
            self.refresh()

    @property
    def query(self) -> dict[str, object]:
        """The parameters of an address that `open` brings back to this."""
        if not (match := self.match):
            return self.new_game.query
        may_warn = match.is_on_between_people and (match.unchecked or match.warning)
        return {"game": self._saved and self._saved.name, "check": 1 if may_warn else 0}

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
                "file": Upload("Play on from a file", self._play_on),
                "earlier": games_menu("Or open one of your games", self._listed, self._carry_on),
                "restore": Button("Bring the game back", self._bring_back) if self._removed else None,
            }
        if warning := match.warning:
            return {
                "take_back": Button("Take it back", lambda: self._change(match.undone()), primary=True),
                "better": Button("Show a better turn", partial(self._show_better_turn, match, warning.better)),
                "keep": Button("Play on", lambda: self._change(match.kept())),
            }
        undo = Button("Undo", lambda: self._change(match.undone()), match.can_undo)
        download, new_game = game_download(match.game), Button("New game", self._set_up)
        remove = Button("Remove this game", self._remove, once=True) if self._saved and match.game.turns else None
        if match.game.winner:
            review = Button("Review the game", partial(self._on_review, match), primary=True)
            rest = {"undo": undo, "analyse": analysis_link(match.game), "download": download, "remove": remove}
            return {"review": review, "new": new_game, **rest}
        teach = partial(self._change, match.with_teaching(not match.teaching))
        return {
            "undo": undo,
            "hint": Button("Hint", partial(self._hint, match.game.position), match.can_play),
            "concede": Button("Concede", lambda: self._change(match.conceded()), once=True),
            "teaching": Button("Teaching mode", teach, pressed=match.teaching),
            "analyse": analysis_link(match.game),
            "download": download,
            "new": new_game,
            "remove": remove,
        }

    def _set_up(self) -> None:
        self.thinker.abandon()
        self.match = self._saved = None
        self._listed, self.question = list(self._games), "A new game"
        self._tell_whose()
        self._suggest(None, "")

    def _tell_whose(self) -> None:
        whose = "" if self._games.pupil == GUEST else f"You are here as {self._games.pupil}."
        self.footnote = "\n".join(filter(None, [whose, *self._games.faults, _ON_BINDER * host.on_binder()]))

    def _play_on(self, file: File) -> None:
        """A finished game was not played here, so nobody here has won it."""
        if (game := read_game(file)).winner:
            self._on_review(file)
        else:
            self._change(self.new_game.match(game))

    def _remove(self) -> None:
        if saved := self._saved:
            saved.stored.remove()
            self._removed = saved
            self._set_up()
            self.note.say(f"Removed: {saved.label()}.")

    def _bring_back(self) -> None:
        if removed := self._removed:
            self._carry_on(self._games.save(removed.played, when=removed.when))
            self._removed = None
            self.refresh()

    def _choose(self, new_game: NewGame) -> None:
        self.new_game = new_game
        self.refresh()

    def _carry_on(self, saved: SavedGame, unchecked: bool = False) -> None:
        self._saved = saved
        self._tell_whose()
        self._change(Match.resumed(saved.played, unchecked))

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
        try:
            if not self._saved or self._saved.played != match.to_save:
                self._saved = self._games.save(match.to_save, self._saved)
        finally:
            self.refresh()

    def _hint(self, position: Position) -> None:
        self.thinker.start(partial(hint, position), lambda found: self._suggest(*found))

    def _show_better_turn(self, match: Match, better: Turn) -> None:
        self._change(match.undone())
        self._suggest(better, f"Your turn has been taken back. {better} avoids the blunder.")

    def _suggest(self, turn: Turn | None, text: str) -> None:
        self._suggested = turn
        self.note.say(text)
        self.refresh()
