"""The games that pupils play each other, their clocks, and the computer's part. Call it only inside an event."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial

from blooms_learn import host
from blooms_learn.engine.coach.review import reviewing
from blooms_learn.engine.player.bot import Bot, answered
from blooms_learn.engine.solver.goals import Best
from blooms_learn.errors import BloomsError
from blooms_learn.features.live_class import kept
from blooms_learn.features.live_class.kept import COMPUTER, DRAW, ClassGame, Mistake, Seat, puzzle_as_text, timestamp
from blooms_learn.features.live_class.roll import Roll
from blooms_learn.language import tr
from blooms_learn.records.game_text import game_to_text
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import set_up
from blooms_learn.rules.turn import Turn
from blooms_learn.ui.voice import PAUSE_BEFORE_REPLY

SECONDS_FOR_A_TURN = 5  # added to the mover's clock
_SHORTEST_REVIEWED = 6  # turns


class Games:
    """`all` has the oldest first. No clock runs while the class `is_being_asked` a question."""

    def __init__(self, roll: Roll, is_being_asked: Callable[[], bool]) -> None:
        self._roll, self._is_being_asked = roll, is_being_asked
        stored = (kept.stored_game(roll.folder, each) for each in kept.ids_in(roll.folder, "game"))
        self.all = sorted(filter(None, map(roll.keeper.load, stored)), key=lambda game: game.begun)
        self._running: dict[ClassGame, float] = {}  # since when
        self._thinking, self._refused = set[ClassGame](), dict[ClassGame, Game]()
        self._is_reviewing = False

    @property
    def being_played(self) -> list[ClassGame]:
        return [game for game in self.all if game.is_on]

    def of(self, seat: Seat) -> list[ClassGame]:
        return [game for game in self.all if seat.id in game.players]

    def under_way(self, seat: Seat) -> ClassGame | None:
        return next((game for game in self.of(seat) if game.is_on), None)

    def seats_at(self, game: ClassGame) -> list[Seat]:
        return list(filter(None, map(self._roll.seat_with, game.players)))

    def begin(self, players: tuple[str, str], weaker: str, tournament: str = "", stage: int = 0) -> ClassGame:
        """On the class's terms. The first of `players` moves first."""
        terms = self._roll.record.terms
        if terms.head_start >= terms.target:
            raise BloomsError(tr("the head start must be less than the target"))
        score = [terms.head_start * (player == weaker != COMPUTER) for player in players]
        text = game_to_text(Game(set_up(terms.size, (0, 0, 0, 0), score=score, target=terms.target)))
        seconds = [60.0 * terms.minutes] * 2 if terms.minutes else []
        game = ClassGame(list(players), text, level=terms.level, seconds=seconds, tournament=tournament, stage=stage)
        if players[0] == players[1]:
            raise BloomsError(tr("choose two different pupils"))
        for seat in filter(self.under_way, self.seats_at(game)):
            raise BloomsError(tr("{name} is in a game already", name=seat.called))
        self.all.append(game)
        self.save(game)
        return game

    def play(self, seat: Seat, game: ClassGame, turn: Turn) -> None:
        if self._checked_side(seat, game) != game.game.position.to_move:
            raise BloomsError(tr("it is not your turn yet"))
        self._change(game, game.game.play(turn), SECONDS_FOR_A_TURN)

    def concede(self, seat: Seat, game: ClassGame) -> None:
        self._change(game, game.game.concede(self._checked_side(seat, game)))

    def can_ask_back(self, seat: Seat, game: ClassGame) -> bool:
        """Once for each position, and only of a person."""
        has_played = any(turn.player == game.side_of(seat) for turn in game.game.turns)
        return has_played and not (game.asks_back or self.was_refused(game) or COMPUTER in game.players)

    def was_refused(self, game: ClassGame) -> bool:
        return self._refused.get(game) is game.game

    def ask_back(self, seat: Seat, game: ClassGame) -> None:
        if (side := self._checked_side(seat, game)) and self.can_ask_back(seat, game):
            game.asks_back = side
            self.save(game)

    def answer_asking(self, seat: Seat, game: ClassGame, agrees: bool) -> None:
        if opponent(self._checked_side(seat, game)) != game.asks_back:
            return
        if not agrees:
            self._refused[game] = game.game
        turns = game.game.turns
        kept_turns = max(place for place, turn in enumerate(turns) if turn.player == game.asks_back)
        self._change(game, Game(game.game.start, turns[:kept_turns]) if agrees else game.game)

    def adjourn(self, games: Iterable[ClassGame]) -> None:
        for game in [game for game in games if game.is_on]:
            game.is_adjourned = True
            self._change(game, game.game)

    def resumable(self, games: Iterable[ClassGame]) -> list[ClassGame]:
        """As many as can be played at once: a tournament's first, and then the latest."""
        free, found = {seat for seat in self._roll.present if not self.under_way(seat)}, []
        for game in sorted(games, key=lambda game: (not game.tournament, -game.begun)):
            if game.is_adjourned and not game.result and free.issuperset(seats := self.seats_at(game)):
                found.append(game)
                free.difference_update(seats)
        return found

    def resume(self, games: Iterable[ClassGame]) -> None:
        for game in self.resumable(games):
            game.is_adjourned, game.begun = False, timestamp()
            self.all.sort(key=lambda each: each.begun)
            self.save(game)

    def decide(self, games: Iterable[ClassGame]) -> None:
        """By the score as it stands, when time is up."""
        for game in [game for game in games if not game.result]:
            first, second = game.game.position.score
            game.decided = DRAW if first == second else 1 if first > second else 2
            self._change(game, game.game)

    def cancel(self, game: ClassGame) -> None:
        """For a pairing that was a mistake. It is forgotten."""
        self.all.remove(game)
        self._running.pop(game, None)
        self._roll.keeper.save(kept.stored_game(self._roll.folder, game.id), None)
        self._roll.changed(self.seats_at(game))

    def clocks(self, game: ClassGame) -> list[tuple[float, bool]]:
        """Each player's seconds, and whether they are running out."""
        used, mover = host.seconds() - self._running.get(game, host.seconds()), game.game.position.to_move
        running = [game in self._running and player == mover for player in (1, 2)]
        return [
            (max(0, left - used * is_running), is_running)
            for left, is_running in zip(game.seconds, running, strict=False)
        ]

    def keep_time(self) -> None:
        """Start and stop the clocks, and begin whatever the computer has to do."""
        for game in self.being_played:
            if any(is_running and not left for left, is_running in self.clocks(game)):
                self._change(game, game.game.concede(out_of_time=True))
            elif self._should_run(game) != (game in self._running):
                self._stop_clock(game)
                self.save(game)
            else:
                self._answer(game)
        self._review_next()

    def close(self) -> None:
        """Slow work that ends after this changes nothing."""
        self.all = []

    def save(self, game: ClassGame) -> None:
        if self._should_run(game):
            self._running.setdefault(game, host.seconds())
        self._roll.keeper.save(kept.stored_game(self._roll.folder, game.id), game)
        self._roll.changed(self.seats_at(game))
        self._answer(game)
        self._review_next()

    def _checked_side(self, seat: Seat, game: ClassGame) -> int:
        self._roll.check_seat(seat)
        self.keep_time()
        if game is not self.under_way(seat):
            raise BloomsError(tr("this game is adjourned") if game.is_adjourned else tr("this game is over"))
        return game.side_of(seat)

    def _should_run(self, game: ClassGame) -> bool:
        """Not until both have found their board, and never for one whose device is asleep."""
        is_timed = bool(game.seconds) and game.is_on and len(game.game.turns) >= 2 and not self._is_being_asked()
        return is_timed and self._roll.seat_with(game.mover) in self._roll.here

    def _stop_clock(self, game: ClassGame, bonus: float = 0) -> None:
        if game in self._running:
            game.seconds = [round(left + bonus * is_running, 1) for left, is_running in self.clocks(game)]
            del self._running[game]

    def _change(self, game: ClassGame, played: Game, bonus: float = 0) -> None:
        self._stop_clock(game, bonus)
        game.go_on_as(played)
        self.save(game)

    def _answer(self, game: ClassGame) -> None:
        def take(before: Game, outcome: Future[Game]) -> None:
            with host.ONE_EVENT_AT_A_TIME:
                self._thinking.discard(game)  # after a failure, `keep_time` tries again
                if game in self.being_played and game.game is before and not outcome.exception():
                    self._change(game, outcome.result())

        if game.is_on and game.mover == COMPUTER and game not in self._thinking:
            self._thinking.add(game)
            work = host.apart(answered, game.game, Bot(game.level, int(game.id, 16)))
            with host.current().acting_for("".join(game.players)).in_charge() as theirs:
                theirs.in_background(work, partial(take, game.game), PAUSE_BEFORE_REPLY)

    def _review_next(self) -> None:
        """One game at a time, in a share of its own."""

        def take(game: ClassGame, outcome: Future[list[Mistake]]) -> None:
            with host.ONE_EVENT_AT_A_TIME:
                self._is_reviewing, game.is_reviewed = False, True
                if game in self.all and not outcome.exception():  # if it failed, it is tried at the next start
                    game.mistakes = outcome.result()
                    self.save(game)

        waiting = (game for game in reversed(self.all) if game.result and not game.is_reviewed)
        if not self._is_reviewing and (game := next(waiting, None)):
            self._is_reviewing = True
            people = [side for side, player in enumerate(game.players, start=1) if player != COMPUTER]
            with host.current().acting_for("reviews").in_charge() as theirs:
                theirs.in_background(partial(_mistakes, game.game, people), partial(take, game), 0)


def _mistakes(game: Game, people: list[int]) -> list[Mistake]:
    if len(game.turns) < _SHORTEST_REVIEWED:
        return []
    *_, review = reviewing(game, people)
    return [
        Mistake(
            slip.player,
            slip.remark.idea.id,
            round(slip.points_lost, 1),
            bool(slip.remark.goal),
            puzzle_as_text(slip.position, slip.remark.goal or Best()),
        )
        for slip in review.slips
    ]
