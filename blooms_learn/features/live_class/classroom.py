"""The class: who is in it, what it has been asked, and every answer. Each change is saved as it is made.

Call it only inside an event. Whatever a pupil asks of it is checked here, whatever their page may show.
"""

import hashlib
import secrets
import shutil
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from blooms_learn import host
from blooms_learn.engine.budget import Allowance
from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import Homework, homework_text
from blooms_learn.features.homework.hand_in import HandIn
from blooms_learn.features.homework.mark import Marker
from blooms_learn.features.lessons.steps.judged import Judged
from blooms_learn.features.live_class import kept
from blooms_learn.features.live_class.kept import KeptAnswer, Record, Round, Seat
from blooms_learn.features.live_class.question import Question
from blooms_learn.files.kinds import NewerFormat
from blooms_learn.files.names import likeness, sort_key
from blooms_learn.files.store import Stored, new_name
from blooms_learn.pupils.pupil import Pupil

MOST_PUPILS, MOST_EVER_JOINED, MOST_ROUNDS = 60, 300, 500

_Value = TypeVar("_Value")


class WrongCode(BloomsError):
    pass


class Removed(BloomsError):
    pass


class Classroom:
    """`here` are the seats that have a page open. `on_change` may be called from any thread."""

    on_change: Callable[[], object] = tuple

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "class"
        self.here, self.is_judging = set[Seat](), False
        self._open()

    @property
    def code(self) -> str:
        return self._record.code

    @property
    def is_open(self) -> bool:
        return self._record.is_open

    @property
    def rounds(self) -> list[Round]:
        return self._record.rounds

    @property
    def round(self) -> Round | None:
        """The one under way."""
        return next((round for round in self.rounds[-1:] if not round.is_over), None)

    @property
    def pupils(self) -> list[Seat]:
        return sorted((seat for seat in self.seats if not seat.is_removed), key=lambda seat: sort_key(seat.name))

    @property
    def trouble(self) -> str:
        """For the teacher. It names no pupil."""
        unsaved = f"The class is not being saved, so keep it running. ({self._obstacle})" if self._unsaved else ""
        return "\n".join(filter(None, [*self._damage, unsaved]))

    def join(self, code: str, name: str) -> tuple[Seat, str]:
        """The new seat, and the secret that brings its pupil back to it."""
        if not secrets.compare_digest("".join(filter(str.isalnum, code)).upper().encode(), self.code.encode()):
            raise WrongCode("that is not the code. Look at the teacher's screen, and try again")
        if not self.is_open:
            raise BloomsError("the door is closed. Ask your teacher to open it")
        if len(self.seats) >= MOST_EVER_JOINED:
            raise BloomsError(
                f"{MOST_EVER_JOINED} pupils have joined this class, which is the limit. Tell your teacher"
            )
        self._check_for_room()
        pupil, taken, secret = Pupil(name), {likeness(seat.name) for seat in self.seats}, secrets.token_hex(16)
        if pupil.likeness in taken:
            pupil = pupil.numbered(lambda other: other.likeness in taken)
        self.seats.append(seat := Seat(new_name(), pupil.name, _key(secret)))
        self._save(kept.stored_seat(self.folder, seat.id), seat)
        return seat, secret

    def seat_of(self, secret: str) -> Seat | None:
        key = _key(secret).encode()
        return next((seat for seat in self.seats if secrets.compare_digest(seat.key.encode(), key)), None)

    def check_seat(self, seat: Seat | None) -> Seat:
        if seat is None or seat not in self.seats:
            raise BloomsError("the class that you were in has ended")
        if seat.is_removed:
            raise Removed("your teacher has taken you out of the class")
        return seat

    def answer(self, seat: Seat, round: Round, text: str) -> None:
        """The latest answer counts."""
        self.check_seat(seat)
        if round is not self.round or round.is_revealed:
            raise BloomsError("this question is closed")
        seat.answers = [*(answer for answer in seat.answers if answer.round != round.id), KeptAnswer(round.id, text)]
        self._save(kept.stored_seat(self.folder, seat.id), seat)
        self.judge()

    def answers(self, round: Round) -> list[str]:
        return list(filter(None, (seat.answer_to(round) for seat in self.pupils)))

    def tries(self, round: Round, seat: Seat) -> HandIn:
        if (round.id, seat) not in self._tries:
            found = self._load(kept.stored_tries(self.folder, round, seat))
            self._tries[round.id, seat] = found or HandIn(Pupil.stored(seat.name), id=seat.id)
        return self._tries[round.id, seat]

    def keep_tries(self, round: Round, seat: Seat, _homework: Homework, hand_in: HandIn) -> tuple[HandIn, str]:
        """For a `Sitting`. The teacher hears of any trouble, since a pupil could do nothing about it."""
        if round is self.round and seat in self.pupils and hand_in != self.tries(round, seat):
            self._tries[round.id, seat], self._last_turns[seat] = hand_in, host.seconds()
            self._save(kept.stored_tries(self.folder, round, seat), hand_in)
        return self.tries(round, seat), ""

    def seconds_idle(self, seat: Seat) -> float:
        """Since their last turn, or since the class was started again. Setting the computer's clock changes nothing."""
        return host.seconds() - self._last_turns.get(seat, self._opened_at)

    def ask(self, question: Question) -> None:
        self._begin(Round.asking(question))

    def give(self, homework: Homework) -> None:
        self._begin(Round(is_set=True, puzzles=homework_text(homework)))

    def reveal(self) -> None:
        if self.round:
            self.round.is_revealed = True
            self._save_record()

    def end_round(self) -> None:
        if self.round:
            self.round.is_over = True
            self._save_record()

    def reopen(self) -> None:
        """Undo the ending of the last question or set."""
        for round in self.rounds[-1:]:
            _check_readable(round)
            round.is_over = False
            self._save_record()
            self.judge()

    def set_door(self, is_open: bool) -> None:
        self._record.is_open = is_open
        self._save_record()

    def set_removed(self, seat: Seat, is_removed: bool) -> None:
        """Their answers stay, uncounted, so that it can be undone."""
        if not is_removed:
            self._check_for_room()
        seat.is_removed = is_removed
        self._save(kept.stored_seat(self.folder, seat.id), seat)
        self.judge()

    def delete(self) -> None:
        """All that is kept of the pupils. An empty class with a new code takes this one's place."""
        try:
            if self.folder.exists():
                shutil.rmtree(self.folder)
        except OSError as error:
            raise BloomsError(f"the folder cannot be deleted ({error.strerror})", at=self.folder) from None
        self._open()

    def save_the_rest(self) -> None:
        """Try again whatever could not be saved. One file that is refused holds up no other."""
        if not self._unsaved:
            return
        for path, (stored, latest) in list(self._unsaved.items()):
            try:
                stored.overwrite(latest)
                del self._unsaved[path]
            except BloomsError as obstacle:
                self._obstacle = str(obstacle)
        self.on_change()

    def close(self) -> None:
        self.save_the_rest()
        if self._unsaved:
            raise BloomsError(f"the latest changes to the class could not be saved, and are lost: {self._obstacle}")

    def judge(self) -> None:
        """One answer at a time, as they come, so that the reveal need not wait and no pupil can pile up searches."""
        if self.is_judging or not (round := self.round) or round.is_set:
            return
        question = round.question
        for answer in [text for text in ("", *self.answers(round)) if text not in question.known][:1]:
            self.is_judging = True
            host.current().in_background(partial(question.judged, answer), partial(self._judged, question, answer), 0)

    def _judged(self, question: Question, answer: str, outcome: Future[Judged]) -> None:
        with host.ONE_EVENT_AT_A_TIME:
            if failure := outcome.exception():
                question.known[answer] = Judged(answer, None, f"Sorry, the fault is ours. ({failure!r})")
            self.is_judging = False
            self.judge()
            self.on_change()

    def _open(self) -> None:
        self._damage, self._obstacle = list[str](), ""
        self._unsaved: dict[object, tuple[Stored[Any], object]] = {}
        self._tries: dict[tuple[str, Seat], HandIn] = {}
        self._last_turns, self._opened_at = dict[Seat, float](), host.seconds()
        self.marker = Marker(Allowance(USUAL_SECONDS))
        self._record = self._load(kept.stored_record(self.folder)) or Record()
        self.seats = list(filter(None, map(self._load, kept.stored_seats(self.folder))))
        try:
            if self.round:
                _check_readable(self.round)
        except BloomsError as refusal:
            self._damage.append(f"The last question cannot go on: {refusal}.")
            self.end_round()
        self._save_record()
        self.judge()

    def _begin(self, round: Round) -> None:
        if len(self.rounds) >= MOST_ROUNDS:
            raise BloomsError(f"a class keeps at most {MOST_ROUNDS} questions and sets: delete it, and start another")
        _check_readable(round)
        self.end_round()
        self.rounds.append(round)
        self._save_record()
        self.judge()

    def _check_for_room(self) -> None:
        if len(self.pupils) >= MOST_PUPILS:
            raise BloomsError(f"the class is full: it has {MOST_PUPILS} pupils, which is the limit")

    def _load(self, stored: Stored[_Value]) -> _Value | None:
        try:
            value = stored.load()
        except NewerFormat:
            raise
        except BloomsError as refusal:
            self._damage.append(str(refusal))
            return None
        if stored.kept_as:
            self._damage.append(f"A file of this class was damaged. It has been set aside as {stored.kept_as}.")
        return value

    def _save_record(self) -> None:
        self._save(kept.stored_record(self.folder), self._record)

    def _save(self, stored: Stored[_Value], value: _Value) -> None:
        self._unsaved[stored.path] = stored, value
        self.save_the_rest()


def _check_readable(round: Round) -> None:
    _ = round.homework if round.is_set else round.question


def _key(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
