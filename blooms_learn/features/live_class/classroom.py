"""A class at work: what it is asked and given, every answer, and its meetings. Each change is saved as it is made.

Call it only inside an event. Whatever a pupil asks of it is checked here, whatever their page may show.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import product
from math import inf
from pathlib import Path

from blooms_learn import host
from blooms_learn.drawing.scene import Scene
from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import Homework, homework_text
from blooms_learn.features.homework.hand_in import HandIn
from blooms_learn.features.homework.mark import Marker
from blooms_learn.features.lessons.steps.judged import Judged
from blooms_learn.features.live_class import kept
from blooms_learn.features.live_class.games import Games
from blooms_learn.features.live_class.kept import KeptAnswer, OpenPuzzle, Round, Seat, timestamp
from blooms_learn.features.live_class.question import Question
from blooms_learn.features.live_class.roll import Roll
from blooms_learn.language import tr
from blooms_learn.pupils.pupil import Pupil

MOST_ROUNDS = 500
FIRST_CLASS = "class"  # its folder


class Classroom(Roll):
    """`screens` gives, for each pupil's page, the board that it shows and the words above it."""

    def __init__(self, data_folder: Path, name: str = FIRST_CLASS) -> None:
        super().__init__(data_folder / name)
        self.marker, self.screens = Marker(), dict[Seat, Callable[[], tuple[Scene | None, str]]]()
        self._judging: dict[str, tuple[Round, str]] = {}  # for each pupil's id, and "" for the engine
        self._tries: dict[tuple[Round, Seat], HandIn] = {}
        # On the clock that never goes back, so that setting the computer's changes nothing.
        behind = host.seconds() - timestamp()
        self._since = {(it.round, seat): it.since + behind for seat in self.seats for it in seat.places}
        self._asked_at = host.seconds()
        self.games = Games(self, lambda: bool(self.round))
        for round in [round for round in self.rounds if not round.is_over]:
            try:
                _check_readable(round)
            except BloomsError as refusal:
                self.keeper.damage.append(tr("The last question cannot go on: {cause}.", cause=refusal))
                round.is_over = True
        self.save_record()
        self.keep_time()
        self.judge()

    @property
    def rounds(self) -> list[Round]:
        return self.record.rounds

    @property
    def round(self) -> Round | None:
        """The question under way. It comes before anything else on every screen."""
        return next((round for round in reversed(self.rounds) if not (round.is_set or round.is_over)), None)

    @property
    def sets(self) -> list[Round]:
        """Those under way."""
        return [round for round in self.rounds if round.is_set and not round.is_over]

    def set_of(self, seat: Seat) -> Round | None:
        return next((round for round in reversed(self.sets) if round.is_for(seat)), None)

    def taking_part(self, round: Round) -> list[Seat]:
        return [seat for seat in self.pupils if round.is_for(seat)]

    def ask(self, question: Question) -> None:
        earlier = self.round
        self._begin(Round.asking(question))
        if earlier:
            earlier.is_over = True
        else:
            self._asked_at = host.seconds()
        self.save_record()
        self.games.keep_time()
        self.judge()

    def answer(self, seat: Seat, round: Round, text: str) -> None:
        """The latest answer counts."""
        self.check_seat(seat)
        if round is not self.round or round.is_revealed:
            raise BloomsError(tr("this question is closed"))
        seat.answers = [*(answer for answer in seat.answers if answer.round != round.id), KeptAnswer(round.id, text)]
        self.save_seat(seat)
        self.judge()

    def answers(self, round: Round) -> list[str]:
        return list(filter(None, (seat.answer_to(round) for seat in self.pupils)))

    def reveal(self) -> None:
        if self.round:
            self.round.is_revealed = True
            self.save_record()

    def tell_the_answer(self) -> None:
        if self.round and not self.round.is_told:
            self.round.is_told = True
            self.save_record()

    def end(self, round: Round) -> None:
        if round is self.round:  # nobody has been stuck while their screen was taken
            self._excuse(self.sets, host.seconds() - self._asked_at)
        round.is_over = True
        self.save_record()
        self.games.keep_time()

    def end_question(self) -> None:
        if self.round:
            self.end(self.round)

    def reopen(self, round: Round) -> None:
        """Undo the ending of a question or a set."""
        _check_readable(round)
        self.end_question()
        round.is_over, self._asked_at = False, host.seconds()
        self._excuse([round], inf)
        self.save_record()
        self.games.keep_time()
        self.judge()

    def give(self, homework: Homework, to: Iterable[Seat] = (), allows_hints: bool = False) -> Round:
        """To everybody, unless some are named. It ends any set on which that leaves nobody."""
        earlier, pupils = self.sets, [seat.id for seat in to]
        self._begin(
            given := Round(is_set=True, puzzles=homework_text(homework), pupils=pupils, allows_hints=allows_hints)
        )
        self.end_question()
        for round in earlier:
            round.is_over = all(self.set_of(seat) is not round for seat in self.pupils)
        self.save_record(on_show=given.id)
        return given

    def set_homework(self, homework: Homework, to: Iterable[Seat] = ()) -> Round:
        """The same homework is one column of the term, however often it is taken away."""
        round = next((it for it in self.rounds if it.is_homework and it.homework.name == homework.name), None)
        pupils = [seat.id for seat in to]
        if not round:
            self._begin(round := Round(is_set=True, is_homework=True, is_over=True, puzzles=homework_text(homework)))
        elif not (round.pupils and pupils):
            pupils = []
        round.pupils = sorted({*round.pupils, *pupils}) if pupils else []
        self.save_record()
        return round

    def withdraw(self, round: Round) -> None:
        """Homework that was set by mistake, and that nobody has begun."""
        if any(self.tries(round, seat).turns for seat in self.seats):
            raise BloomsError(tr("some pupils have begun this, so it stays"))
        self.rounds.remove(round)
        self.save_record()

    def tries(self, round: Round, seat: Seat) -> HandIn:
        """Always under their nickname of today."""
        if (round, seat) not in self._tries:
            found = self.keeper.load(kept.stored_tries(self.folder, round, seat))
            self._tries[round, seat] = found or HandIn(Pupil.stored(seat.name), id=seat.id)
        return replace(self._tries[round, seat], pupil=Pupil.stored(seat.name), was="")

    def add_tries(self, round: Round, seat: Seat, hand_in: HandIn) -> None:
        if (merged := replace((before := self.tries(round, seat)).merged(hand_in), was="")) != before:
            self._tries[round, seat] = merged
            self.keeper.save(kept.stored_tries(self.folder, round, seat), merged)
            self.changed([])

    def keep_tries(self, round: Round, seat: Seat, _homework: Homework, hand_in: HandIn) -> tuple[HandIn, str]:
        """For a `Sitting`. The teacher hears of any trouble, since a pupil could do nothing about it."""
        if (round.is_homework or not round.is_over) and seat in self.seats and not seat.is_removed:
            has_played = not set(hand_in.turns) <= set(self.tries(round, seat).turns)
            self.add_tries(round, seat, hand_in)
            if has_played and (place := seat.place_in(round)):
                self._note_place(round, seat, place.number)
        return self.tries(round, seat), ""

    def open_puzzle(self, round: Round, seat: Seat, number: int) -> None:
        """Their wait goes on if it is the one that they had open in this meeting."""
        place = seat.place_in(round)
        if not place or place.number != number or place.since < seat.signed_in:
            self._note_place(round, seat, number)

    def seconds_idle(self, round: Round, seat: Seat) -> float:
        """Since they opened their puzzle, or made a turn at it. It stands still during a question."""
        now = self._asked_at if self.round else host.seconds()
        return max(0, now - self._since.get((round.id, seat), now))

    def set_here(self, seat: Seat, is_here: bool) -> None:
        (self.here.add if is_here else self.here.discard)(seat)
        self.games.keep_time()
        self.changed(self.games.seats_at(game) if (game := self.games.under_way(seat)) else [])

    def set_removed(self, seat: Seat, is_removed: bool) -> None:
        super().set_removed(seat, is_removed)
        if game := self.games.under_way(seat):
            self.games.adjourn([game])
        self.judge()

    def end_meeting(self) -> None:
        """Games wait for the next one. Every device is signed out."""
        self.games.adjourn(self.games.all)
        for round in self.rounds:
            round.is_over = True
        for knock in list(self.knocks):
            self.answer_knock(knock, False)
        for seat in (seat for seat in self.seats if seat.key):
            seat.key = ""
            self.save_seat(seat)
        self.save_record(on_show="")

    def keep_time(self) -> None:
        """Call it often. A meeting that nobody ended is over once all have gone, and their secrets have run out."""
        self.keeper.save_the_rest()
        self.games.keep_time()
        if not self.here and any(seat.key for seat in self.seats) and not any(map(self.is_signed_in, self.seats)):
            self.end_meeting()

    def judge(self) -> None:
        """As answers come, so that the reveal need not wait. Each pupil has one search at a time."""
        if not (round := self.round):
            return
        for who, answer in {"": "", **{it.id: text for it in self.pupils if (text := it.answer_to(round))}}.items():
            if not (
                answer in round.question.known or who in self._judging or (round, answer) in self._judging.values()
            ):
                self._judging[who] = round, answer
                with host.current().acting_for(who).in_charge() as theirs:
                    theirs.in_background(partial(round.question.judged, answer), partial(self._judged, who), 0)

    def _judged(self, who: str, outcome: Future[Judged]) -> None:
        with host.ONE_EVENT_AT_A_TIME:
            round, answer = self._judging.pop(who)
            if failure := outcome.exception():
                apology = tr("Sorry, the fault is ours. ({cause})", cause=repr(failure))
                round.question.known[answer] = Judged(answer, None, apology)
            self.judge()
            self.changed(None if round.is_revealed else [])

    def _note_place(self, round: Round, seat: Seat, number: int) -> None:
        others = (place for place in seat.places if place.round != round.id)
        seat.places, self._since[round.id, seat] = [*others, OpenPuzzle(round.id, number, timestamp())], host.seconds()
        self.save_seat(seat)

    def _excuse(self, rounds: Iterable[Round], seconds: float) -> None:
        """Take so much off each pupil's wait."""
        for round, seat in product(rounds, self.seats):
            if place := seat.place_in(round):
                idle = max(0, host.seconds() - self._since.get((round.id, seat), inf) - seconds)
                place.since, self._since[round.id, seat] = timestamp() - idle, host.seconds() - idle
                self.save_seat(seat)

    def _begin(self, round: Round) -> None:
        if len(self.rounds) >= MOST_ROUNDS:
            raise BloomsError(tr("a class keeps at most {most} questions and sets: start another", most=MOST_ROUNDS))
        _check_readable(round)
        self.rounds.append(round)


def _check_readable(round: Round) -> None:
    _ = round.homework if round.is_set else round.question
