"""A pupil in a game with a classmate. It has nicknames alone, and no help from the engine until it is over."""

from collections.abc import Callable
from functools import partial

from blooms_learn.engine.coach.narration import Seats, result_told, step_told, turn_told
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import COMPUTER, DRAW, ClassGame, Seat
from blooms_learn.language import joined, tr
from blooms_learn.rules.colours import colours_in_words, opponent
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import POINTS
from blooms_learn.ui.activity import Activity, View, Words
from blooms_learn.ui.controls import Button, Controls, rarely, turn_list
from blooms_learn.ui.voice import Voice


def seats_for(classroom: Classroom, seat: Seat, game: ClassGame) -> Seats:
    side = game.side_of(seat)
    other = classroom.seat_with(game.players[2 - side])
    return Seats(side, COMPUTER in game.players, opponent=other.name if other else "")


def ending(game: ClassGame, seats: Seats) -> str:
    """Of a game that is over."""
    if game.game.winner:
        return result_told(game.game, seats)
    least, most = sorted(game.game.position.score)
    if game.result == DRAW:
        result = tr("It is a draw, at {score} each.", score=most)
    elif game.result == seats.you:
        result = tr("You won, by {most} to {least}.", most=most, least=least)
    elif seats.against_computer:
        result = tr("The computer won, by {most} to {least}.", most=most, least=least)
    else:
        result = tr("{name} won, by {most} to {least}.", name=seats.names[game.result - 1], most=most, least=least)
    return joined(" ", [tr("The teacher stopped the game."), result])


class AtTheBoard(Activity):
    """`when_over` gives the controls for a game that has ended or been adjourned."""

    lists_turns = True

    def __init__(
        self, classroom: Classroom, seat: Seat, game: ClassGame, when_over: Callable[[], Controls], note: Voice
    ) -> None:
        super().__init__(note)
        self._class, self._seat, self._game, self._when_over = classroom, seat, game, when_over
        self._side, self._is_conceding = game.side_of(seat), False
        self._look: tuple[Game, int] | None = None  # back at an earlier turn, until the game goes on

    @property
    def _seats(self) -> Seats:
        return seats_for(self._class, self._seat, self._game)

    @property
    def _other(self) -> str:
        return self._seats.names[2 - self._side]

    @property
    def _looking_at(self) -> int | None:
        return self._look[1] if self._look and self._look[0] is self._game.game else None

    @property
    def _is_asked(self) -> bool:
        return self._game.is_on and self._game.asks_back == opponent(self._side)

    @property
    def question(self) -> str:  # type: ignore[override]
        colours = colours_in_words(self._side)
        sides = (
            tr("You play {colours} against the computer.", colours=colours)
            if self._seats.against_computer
            else tr("You play {colours} against {name}.", colours=colours, name=self._other)
        )
        return joined(" ", [sides, tr("The first to {target} wins.", target=self._game.game.start.target)])

    def view(self) -> View:
        game, names = self._game.game, self._seats.names
        if self._looking_at is not None:
            return View.of(Game(game.start, game.turns[: self._looking_at]), names=names)
        is_mine = self._game.is_on and game.position.to_move == self._side
        return View.of(
            game, is_mine and not (self._is_asked or self._is_conceding), names=names, in_play=self._game.is_on
        )

    def play(self, turn: Turn) -> None:
        self._class.games.play(self._seat, self._game, turn)

    def words(self) -> Words:
        game, played, seats = self._game, self._game.game, self._seats
        if self._looking_at is not None:
            return Words(step_told(played, self._looking_at, seats), "plain")
        if game.result:
            return Words(ending(game, seats), "right" if game.result == self._side else "plain")
        if game.is_adjourned:
            return Words(tr("This game is saved. You can finish it next time."), "plain")
        if self._is_conceding:
            return Words(tr("Do you want to give up this game?"), "unsettled")
        if self._is_asked:
            return Words(tr("{name} asks to take back a turn. Do you agree?", name=self._other), "unsettled")
        if game.asks_back:
            return Words(tr("You have asked to take back your turn. Wait for {name}.", name=self._other), "plain")
        last = (
            tr("The turn stays.")
            if self._class.games.was_refused(game)
            else turn_told(played, len(played.turns), seats)
        )
        return Words(joined("\n", [last or self._head_start(), self._whose_turn()]), "plain")

    def turns(self) -> Controls:
        turns = self._game.game.turns
        return turn_list(turns, self._look_at, len(turns) if self._looking_at is None else self._looking_at)

    def actions(self) -> Controls:
        games, seat, game = self._class.games, self._seat, self._game
        switch = partial(setattr, self, "_is_conceding", not self._is_conceding)
        if not game.is_on:
            return self._when_over()
        if self._looking_at is not None:
            return {"latest": Button(tr("Back to now"), partial(self._look_at, len(game.game.turns)), primary=True)}
        if self._is_conceding:
            give_up = Button(tr("Yes, I give up"), partial(games.concede, seat, game), once=True)
            return {"stay": Button(tr("No, play on"), switch, primary=True), "give_up": give_up}
        if self._is_asked:
            return {
                "agree": Button(tr("Yes, take it back"), partial(games.answer_asking, seat, game, True), once=True),
                "refuse": Button(tr("No"), partial(games.answer_asking, seat, game, False), once=True),
            }
        ask = Button(
            tr("Ask to take my turn back"), partial(games.ask_back, seat, game), games.can_ask_back(seat, game)
        )
        return rarely(back_turn=ask, concede=Button(tr("Concede"), switch, once=True))

    def _look_at(self, step: int) -> None:
        self._look = (self._game.game, step) if step < len(self._game.game.turns) else None

    def _head_start(self) -> str:
        score = self._game.game.start.score
        if not any(score):
            return ""
        if own := score[self._side - 1]:
            return tr("You start with {points}.", points=POINTS(own))
        return tr("{name} starts with {points}.", name=self._other, points=POINTS(max(score)))

    def _whose_turn(self) -> str:
        if self._game.mover == self._seat.id:
            return tr("Your turn.")
        if self._game.mover == COMPUTER:
            return tr("The computer is thinking.")
        if self._class.seat_with(self._game.mover) in self._class.here:
            return tr("{name} is thinking.", name=self._other)
        return tr("{name} is away. The game will wait.", name=self._other)
