"""Playing against the computer, or two people at one screen: the choices for a game, and what each control does."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from blooms_learn import host
from blooms_learn.course import Page
from blooms_learn.engine.coach.blunders import hint
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats, step_told
from blooms_learn.engine.player.bot import LEVELS
from blooms_learn.errors import BloomsError, quoted, whole_number
from blooms_learn.features.games.address import GameAddress
from blooms_learn.features.games.match import Match
from blooms_learn.files.disk import File
from blooms_learn.files.links import carried
from blooms_learn.pupils.games import PlayedGame, SavedGame, SavedGames
from blooms_learn.pupils.pupil import GUEST
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_record
from blooms_learn.records.tree import TreeTurn
from blooms_learn.rules.colours import checked_player, colours_in_words
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import DEFAULT_TARGETS, SIDE_NAMES, Position
from blooms_learn.rules.turn import Turn, stones_by_space, turn_in_words
from blooms_learn.rules.words import typed_number
from blooms_learn.ui.activity import Activity, View
from blooms_learn.ui.analysis_link import analysis_link
from blooms_learn.ui.controls import Button, Controls, Download, Menu, Share, TextBox, Tick, Upload, rarely, turn_list
from blooms_learn.ui.voice import PAUSE_BEFORE_REPLY, Voice

PLAY_ON = "Play on from here"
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

    def as_asked(self, address: GameAddress) -> "NewGame":
        """With the choices that an address makes."""
        level, size = address.level, address.size
        if level and level not in (*map(str, LEVELS), _NO_LEVEL):
            raise BloomsError(f"the link asks for level {quoted(level)}, but the levels are 1 to {LEVELS[-1]}")
        if size is None:
            return replace(self, level=typed_number(level)) if level else self
        size, player = whole_number(size, "the side", _SIZES[0], _SIZES[-1]), checked_player(address.player or 1)
        return NewGame(typed_number(level), player, size, address.target[:20], address.teaching)

    @property
    def address(self) -> GameAddress:
        choices: dict[str, Any] = vars(self) | {"level": str(self.level or _NO_LEVEL)}
        return GameAddress(**choices)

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
        return {
            "level": Menu("Opponent", setting("level"), levels | {None: "A person at this screen"}, self.level),
            "player": Menu("You play", setting("player"), players, self.player) if self.level else None,
            "size": Menu("Board", resize, sizes, self.size),
            "target": TextBox("Target", setting("target"), self.target),
            "teaching": Tick("Teaching mode: warn of blunders", setting("teaching"), self.teaching),
        }


def game_exports(game: Game, seats: Seats = TWO_PLAYERS, tree: Sequence[TreeTurn] = ()) -> Controls:
    def file() -> File:
        return File("blooms-game.txt", game_to_text(game, seats.players, tree))

    link = Share("Copy a link to this game", lambda: Page.REVIEW.address(file=carried(file())), bool(game.turns))
    return {"download": Download("Download the game", file), "link": link}


def games_menu(label: str, games: Iterable[SavedGame], take: Callable[[SavedGame], object]) -> Menu | None:
    """Of those `games` that have begun, if any has."""
    begun = {saved.name: saved for saved in games if saved.played.game.turns}
    options = {"": "Choose a game"} | {name: saved.label() for name, saved in begun.items()}
    return Menu(label, lambda name: name and take(begun[name]), options, "") if begun else None


class Playing(Activity):
    """Offers the choices for a new game while `match` is None."""

    lists_turns = True

    def __init__(self, note: Voice, games: SavedGames, on_review: Callable[[Match | File], object]) -> None:
        super().__init__(note)
        self._on_review, self.new_game, self._games = on_review, NewGame(), games
        self.match: Match | None = None
        self._saved: SavedGame | None = None
        self._removed: SavedGame | None = None
        self._listed: list[SavedGame] = []
        self._suggested: Turn | None = None
        self._looking_at: int | None = None  # so many turns are on the board, if that is not all of them

    def open(self, address: GameAddress) -> None:
        """Go on with the game or the choices that the address names, or else with the latest game."""
        saved = self._games.named(address.game) if address.game else next(iter(self._games), None)
        self.new_game = (NewGame.like(saved.played) if saved else self.new_game).as_asked(address)
        if not saved or address.size or address.file or (address.level and saved.played.game.winner):
            self._set_up()
            return
        self._carry_on(saved, address.check)
        if address.step is not None:
            self._look_at(address.step)
        if (level := self.new_game.level) != saved.played.level:
            self.footnote += f"\nThis is your unfinished game. For one at level {level}, choose New game."

    @property
    def address(self) -> GameAddress:
        """One that `open` brings back to this."""
        if not (match := self.match):
            return self.new_game.address
        may_warn = match.is_on_between_people and bool(match.unchecked or match.warning)
        return GameAddress(self._saved.name if self._saved else "", check=may_warn, step=self._looking_at)

    def branch(self, game: Game, turns: int) -> None:
        """Start another game, from the position after so many turns of this one. The person takes the side to move."""
        begun = Game(game.start, game.turns[:turns])
        self._saved = None
        self._tell_whose()
        self._change(replace(self.new_game, player=begun.position.to_move).match(begun))

    def view(self) -> View:
        if not (match := self.match):
            empty = self.new_game.match(Game(Position.start(self.new_game.size)))
            return View(empty.game.position, signs={"standing": None})
        if self._looking_at is not None:
            return View.of(Game(match.game.start, match.game.turns[: self._looking_at]), names=match.seats.names)
        marked = match.warning.stones if match.warning else ()
        suggested = stones_by_space(self._suggested.stones if self._suggested else ())
        return View.of(match.game, match.can_play, names=match.seats.names, marked=marked, suggested=suggested)

    def play(self, turn: Turn) -> None:
        if self.match:
            self._change(self.match.played(turn))

    def choices(self) -> Controls:
        return {} if self.match else self.new_game.controls(self._choose)

    def turns(self) -> Controls:
        turns = self.match.game.turns if self.match else ()
        return turn_list(turns, self._look_at, len(turns) if self._looking_at is None else self._looking_at)

    def actions(self) -> Controls:
        if not (match := self.match):
            return {
                "start": Button("Start the game", lambda: self._change(self.new_game.match()), primary=True),
                "restore": Button("Bring the game back", self._bring_back) if self._removed else None,
                **rarely(
                    earlier=games_menu("Open one of your games", self._listed, self._carry_on),
                    file=Upload("Play on from a file", self._play_on),
                ),
            }
        if (step := self._looking_at) is not None:
            return {
                "latest": Button("Back to now", partial(self._look_at, len(match.game.turns)), primary=True),
                "branch": Button(PLAY_ON, partial(self.branch, match.game, step), once=True),
                **rarely(analyse=analysis_link(match.game, step)),
            }
        if warning := match.warning:
            return {
                "take_back": Button("Take it back", lambda: self._change(match.undone()), primary=True),
                "keep": Button("Play on", lambda: self._change(match.kept())),
                **rarely(better=Button("Show a better turn", partial(self._show_better_turn, match, warning.better))),
            }
        return self._game_actions(match)

    def _game_actions(self, match: Match) -> Controls:
        is_over, has_begun = bool(match.game.winner), bool(match.game.turns)
        review = Button("Review the game", partial(self._on_review, match), has_begun, is_over, is_rare=not is_over)
        teach = partial(self._change, match.with_teaching(not match.teaching))
        return {
            "hint": Button("Hint", partial(self._hint, match.game.position), match.can_play),
            "undo": Button("Undo", lambda: self._change(match.undone()), match.can_undo, is_rare=True),
            "review": review,
            "new": Button("New game", self._set_up, primary=is_over, is_rare=not is_over),
            **rarely(
                concede=Button("Concede", lambda: self._change(match.conceded()), not is_over, once=True),
                teaching=Button("Teaching mode", teach, not is_over, pressed=match.teaching),
                analyse=analysis_link(match.game),
                **game_exports(match.game),
                remove=Button("Remove this game", self._remove, bool(self._saved) and has_begun, once=True),
            ),
        }

    def _set_up(self) -> None:
        self.thinker.abandon()
        self.match = self._saved = self._looking_at = None
        self._listed = list(self._games)
        self._tell_whose()
        self._suggested = None
        self.note.say()
        self._choose(self.new_game)

    def _tell_whose(self) -> None:
        whose = "" if self._games.pupil == GUEST else f"You are here as {self._games.pupil}."
        self.footnote = "\n".join(filter(None, [whose, *self._games.faults, _ON_BINDER * host.on_binder()]))

    def _play_on(self, file: File) -> None:
        """A finished game was not played here, so nobody here has won it."""
        if (record := read_record(file)).game.winner:
            self._on_review(file)
        else:
            self._change(self.new_game.match(record.game))
            self.footnote = f"{record.main_line_told}\n{self.footnote}".strip()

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

    def _choose(self, new_game: NewGame) -> None:
        self.new_game, self.question = new_game, "A new game: the first to capture the target number of stones wins."

    def _carry_on(self, saved: SavedGame, unchecked: bool = False) -> None:
        self._saved = saved
        self._tell_whose()
        self._change(Match.resumed(saved.played, unchecked))

    def _change(self, match: Match) -> None:
        """Every change to the game comes through here: it is shown, answered if need be, and saved."""
        self.match, self._suggested, self._looking_at = match, None, None
        players = f"against level {match.level}" if match.level else "between two people"
        self.question = f"A game to {match.game.start.target}, {players}"
        self.thinker.abandon()
        if match.needs_thought and match.unchecked:
            self.thinker.start(host.apart(match.thought), self._change, "Checking the turn\N{HORIZONTAL ELLIPSIS}")
        elif match.needs_thought:
            saying = "The computer is thinking\N{HORIZONTAL ELLIPSIS}"
            self.thinker.start(host.apart(match.thought), self._change, saying, PAUSE_BEFORE_REPLY)
        self._tell_status(match)
        if not self._saved or self._saved.played != match.to_save:
            self._saved = self._games.save(match.to_save, self._saved)

    def _tell_status(self, match: Match) -> None:
        has_won = match.game.winner in match.seats.people
        if match.warning:
            self.note.say(match.status(), "wrong", match.warning.why)
        else:
            self.note.say(match.status(), "right" if has_won else "plain")

    def _look_at(self, step: int) -> None:
        if match := self.match:
            self._looking_at = step if step < len(match.game.turns) else None
            if self._looking_at is None:
                self._tell_status(match)
            else:
                self.note.say(step_told(match.game, step, match.seats))

    def _hint(self, position: Position) -> None:
        self.thinker.start(host.apart(hint, position), lambda found: self._suggest(*found))

    def _show_better_turn(self, match: Match, better: Turn) -> None:
        self._change(match.undone())
        self._suggest(better, f"Your turn has been taken back. Try {turn_in_words(better)}.")

    def _suggest(self, turn: Turn | None, text: str) -> None:
        self._suggested, self._looking_at = turn, None
        self.note.say(text)
