"""Boards with no question on them: one to play on, and one to step through a game."""

from collections.abc import Callable
from functools import partial

from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats, result_told, step_told, turn_told
from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.player.players import Player, name_of, turn_by
from blooms_learn.language import joined, tr
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.activity import Activity, View
from blooms_learn.ui.controls import Button, Controls, turn_list
from blooms_learn.ui.voice import PAUSE_BEFORE_REPLY, Voice


class FreePlay(Activity):
    """The user plays both sides or, against an `opponent`, the side that starts. Call `take_up` first."""

    def __init__(self, note: Voice, opponent: Player | None) -> None:
        super().__init__(note)
        self.on_change: Callable[[Game], object] = lambda _game: None
        self._opponent = opponent

    def take_up(self, game: Game) -> None:
        self.game = game
        self.thinker.abandon()
        ending = result_told(game, self._seats) if game.winner else ""
        self.note.say(joined(" ", (turn_told(game, len(game.turns), self._seats), ending)))
        if self._opponent and self._awaits_a_reply:
            reply = partial(turn_by, self._opponent, game.position)
            self.thinker.start(reply, self.play, at_least=PAUSE_BEFORE_REPLY)
        self.on_change(game)

    def view(self) -> View:
        return View.of(self.game, not (self._awaits_a_reply or self.game.winner), names=self._seats.names)

    def play(self, turn: Turn) -> None:
        self.take_up(self.game.play(turn))

    def actions(self) -> Controls:
        game, has_failed = self.game, self._awaits_a_reply and not self.thinker.busy
        own = [index for index, turn in enumerate(game.turns) if turn.player in self._seats.people]
        return {
            "again": Button(tr("Ask it again"), partial(self.take_up, game), primary=True) if has_failed else None,
            "undo": Button(tr("Undo"), lambda: self.take_up(Game(game.start, game.turns[: own[-1]])), bool(own)),
            "restart": Button(tr("Start again"), partial(self.take_up, Game(game.start)), bool(own), is_rare=True),
        }

    @property
    def _seats(self) -> Seats:
        if not self._opponent:
            return TWO_PLAYERS
        if isinstance(self._opponent, Bot):
            return Seats(self.game.start.to_move, against_computer=True)
        return Seats(self.game.start.to_move, opponent=name_of(self._opponent))

    @property
    def _awaits_a_reply(self) -> bool:
        return not self.game.winner and self.game.position.to_move not in self._seats.people


class Stepping(Activity):
    """It opens at the end of the game."""

    takes_turns, lists_turns = False, True

    def __init__(self, note: Voice, game: Game) -> None:
        super().__init__(note)
        self._game = game
        self._go(len(game.turns))

    def view(self) -> View:
        return View(self._game.positions[self._step], self._game.positions[self._step - 1] if self._step else None)

    def turns(self) -> Controls:
        return turn_list(self._game.turns, self._go, self._step)

    def _go(self, step: int) -> None:
        self._step = step
        self.note.say(step_told(self._game, step))
