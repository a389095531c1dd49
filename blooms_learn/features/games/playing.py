"""Playing against the computer, or two people at one screen: what each control does."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from blooms_learn import host
from blooms_learn.course import Page
from blooms_learn.engine.coach.blunders import hint
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats, head_start_told, step_told
from blooms_learn.features.games.address import GameAddress
from blooms_learn.features.games.match import Match
from blooms_learn.features.games.new_game import NewGame
from blooms_learn.files.disk import File
from blooms_learn.files.links import carried
from blooms_learn.language import joined, tr
from blooms_learn.pupils.games import SavedGame, SavedGames
from blooms_learn.pupils.ladder import Offer, counts, next_match
from blooms_learn.pupils.pupil import GUEST
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_record
from blooms_learn.records.tree import TreeTurn
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, stones_by_space, turn_in_words
from blooms_learn.ui.activity import Activity, View
from blooms_learn.ui.analysis_link import analysis_link
from blooms_learn.ui.controls import Button, Controls, Download, Link, Menu, Share, Upload, rarely, turn_list
from blooms_learn.ui.voice import PAUSE_BEFORE_REPLY, Tone, Voice

PLAY_ON = tr("Play on from here")
ABSTRACT_PLAY = "https://play.abstractplay.com/games/blooms"
_PEOPLE = Link(tr("Find people at Abstract Play"), ABSTRACT_PLAY, opens_tab=True)
_HOW_STEPS_WORK = tr(
    "A win takes you up the steps and a loss takes you down, towards an even match. "
    "The steps are estimates, from games that the computer played against itself."
)
_ON_BINDER = joined(" ", (host.BINDER_FORGETS, tr("Download your progress, on the front page, to keep your games.")))


def game_exports(game: Game, seats: Seats = TWO_PLAYERS, tree: Sequence[TreeTurn] = ()) -> Controls:
    def file() -> File:
        return File("blooms-game.txt", game_to_text(game, seats.players, tree))

    link = Share(tr("Copy a link to this game"), lambda: Page.REVIEW.address(file=carried(file())), bool(game.turns))
    return {"download": Download(tr("Download the game"), file), "link": link}


def games_menu(label: str, games: Iterable[SavedGame], take: Callable[[SavedGame], object]) -> Menu | None:
    """Of those `games` that have begun, if any has."""
    begun = {saved.name: saved for saved in games if saved.played.game.turns}
    options = {"": tr("Choose a game")} | {name: saved.label() for name, saved in begun.items()}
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
        self._offer: Offer | None = None
        self._suggested: Turn | None = None
        self._looking_at: int | None = None  # so many turns are on the board, if that is not all of them

    def open(self, address: GameAddress) -> None:
        """Go on with the game or the choices that the address names, or else with the latest game."""
        saved = self._games.named(address.game) if address.game else next(iter(self._games), None)
        self.new_game = (NewGame.like(saved.played) if saved else self.new_game).as_asked(address)
        asks_for_another = address.size or address.file or address.ahead or address.behind
        if not saved or asks_for_another or (address.level and saved.played.game.winner):
            self._set_up()
            return
        self._carry_on(saved, address.check)
        if address.step is not None:
            self._look_at(address.step)
        if (level := self.new_game.level) != saved.played.level:
            advice = tr("This is your unfinished game. For one at level {level}, choose New game.", level=level)
            self.footnote = joined("\n", (self.footnote, advice))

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
        signs = {"names": match.seats.names, "in_play": not match.game.conceded}
        return View.of(match.game, match.can_play, **signs, marked=marked, suggested=suggested)

    def play(self, turn: Turn) -> None:
        if self.match:
            self._change(self.match.played(turn))

    def choices(self) -> Controls:
        if self.match:
            return {}
        return self.new_game.controls(self._choose) | {"people": None if self.new_game.level else _PEOPLE}

    def turns(self) -> Controls:
        turns = self.match.game.turns if self.match else ()
        return turn_list(turns, self._look_at, len(turns) if self._looking_at is None else self._looking_at)

    def actions(self) -> Controls:
        if not (match := self.match):
            return {
                "start": Button(tr("Start the game"), lambda: self._change(self.new_game.match()), primary=True),
                "restore": Button(tr("Bring the game back"), self._bring_back) if self._removed else None,
                **rarely(
                    next_game=Button(tr("Play your next step"), self._play_offered, bool(self._offer), once=True),
                    earlier=games_menu(tr("Open one of your games"), self._listed, self._carry_on),
                    file=Upload(tr("Play on from a file"), self._play_on),
                    people=_PEOPLE,
                ),
            }
        if (step := self._looking_at) is not None:
            return {
                "latest": Button(tr("Back to now"), partial(self._look_at, len(match.game.turns)), primary=True),
                "branch": Button(PLAY_ON, partial(self.branch, match.game, step), once=True),
                **rarely(analyse=analysis_link(match.game, step)),
            }
        if warning := match.warning:
            return {
                "take_back": Button(tr("Take it back"), lambda: self._change(match.undone()), primary=True),
                "keep": Button(tr("Play on"), lambda: self._change(match.kept())),
                **rarely(
                    better=Button(tr("Show a better turn"), partial(self._show_better_turn, match, warning.better))
                ),
            }
        return self._game_actions(match)

    def _game_actions(self, match: Match) -> Controls:
        is_over, has_begun = bool(match.game.winner), bool(match.game.turns)
        review = Button(tr("Review the game"), partial(self._on_review, match), has_begun, is_over, is_rare=not is_over)
        teach = partial(self._change, match.with_teaching(not match.teaching))
        return {
            "hint": Button(tr("Hint"), partial(self._hint, match.game.position), match.can_play),
            "undo": Button(tr("Undo"), lambda: self._change(match.undone()), match.can_undo, is_rare=True),
            "review": review,
            "next_game": Button(tr("Next game"), self._play_offered, bool(self._offer), once=True),
            "new": Button(tr("New game"), self._set_up, primary=is_over, is_rare=not is_over or bool(self._offer)),
            **rarely(
                concede=Button(tr("Concede"), lambda: self._change(match.conceded()), not is_over, once=True),
                teaching=Button(tr("Teaching mode"), teach, not is_over, pressed=match.teaching),
                analyse=analysis_link(match.game),
                people=_PEOPLE if is_over else None,
                **game_exports(match.game),
                remove=Button(tr("Remove this game"), self._remove, bool(self._saved) and has_begun, once=True),
            ),
        }

    def _set_up(self) -> None:
        self.thinker.abandon()
        self.match = self._saved = self._looking_at = None
        self._listed = list(self._games)
        self._offer = next_match(self._listed)
        self._tell_whose()
        self._suggested = None
        self.note.say()
        self._choose(self.new_game)

    def _tell_whose(self) -> None:
        whose = "" if self._games.pupil == GUEST else tr("You are here as {pupil}.", pupil=self._games.pupil)
        self.footnote = joined("\n", [whose, *self._games.faults, _ON_BINDER * host.on_binder()])

    def _play_on(self, file: File) -> None:
        """A finished game was not played here, so nobody here has won it."""
        if (record := read_record(file)).game.winner:
            self._on_review(file)
        else:
            self._change(self.new_game.match(record.game))
            self.footnote = joined("\n", (record.main_line_told, self.footnote))

    def _play_offered(self) -> None:
        if self._offer:
            self.new_game = NewGame.offered(self._offer)
            match, self._saved = self.new_game.match(), None
            self._change(match)

    def _remove(self) -> None:
        if saved := self._saved:
            saved.stored.remove()
            self._removed = saved
            self._set_up()
            self.note.say(tr("Removed: {game}.", game=saved.label()))

    def _bring_back(self) -> None:
        if removed := self._removed:
            self._carry_on(self._games.save(removed.played, when=removed.when))
            self._removed = None

    def _choose(self, new_game: NewGame) -> None:
        self.new_game = new_game
        self.question = tr("A new game: the first to capture the target number of stones wins.")

    def _carry_on(self, saved: SavedGame, unchecked: bool = False) -> None:
        self._saved = saved
        self._tell_whose()
        self._change(Match.resumed(saved.played, unchecked))

    def _change(self, match: Match) -> None:
        """Every change to the game comes through here: it is shown, answered if need be, and saved."""
        self.match, self._suggested, self._looking_at, self._offer = match, None, None, None
        heading = (
            tr("A game to {target}, against level {level}", level=match.level)
            if match.level
            else tr("A game to {target}, between two people")
        ).format(target=match.game.start.target)
        self.question = joined(". ", (heading, head_start_told(match.game, match.seats)))
        self.thinker.abandon()
        if match.needs_thought and match.unchecked:
            self.thinker.start(host.apart(match.thought), self._change, tr("Checking the turn\N{HORIZONTAL ELLIPSIS}"))
        elif match.needs_thought:
            saying = tr("The computer is thinking\N{HORIZONTAL ELLIPSIS}")
            self.thinker.start(host.apart(match.thought), self._change, saying, PAUSE_BEFORE_REPLY)
        self._tell_status(match)
        if not self._saved or self._saved.played != match.to_save:
            self._saved = self._games.save(match.to_save, self._saved)
        if counts(match):
            self._offer = next_match(self._games)
            self._tell_whose()  # reading the earlier games may have found one damaged
            self._tell_status(match)

    def _tell_status(self, match: Match) -> None:
        tone: Tone = "right" if match.game.winner in match.seats.people else "plain"
        if match.warning:
            self.note.say(match.status(), "wrong", match.warning.why)
        elif self._offer:
            self.note.say(joined("\n", (match.status(), str(self._offer))), tone, _HOW_STEPS_WORK)
        else:
            self.note.say(match.status(), tone)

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
        self._suggest(better, tr("Your turn has been taken back. Try {turn}.", turn=turn_in_words(better)))

    def _suggest(self, turn: Turn | None, text: str) -> None:
        self._suggested, self._looking_at = turn, None
        self.note.say(text)
