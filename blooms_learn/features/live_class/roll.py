"""Who is in a class, and how a device comes to sit in a pupil's seat. Call it only inside an event."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from blooms_learn.errors import BloomsError
from blooms_learn.features.live_class import kept
from blooms_learn.features.live_class.keeper import Keeper
from blooms_learn.features.live_class.kept import CARD_LENGTH, COMPUTER, Record, Seat, new_code, timestamp
from blooms_learn.features.live_class.nicknames import nicknames
from blooms_learn.files.names import likeness, sort_key, words_in
from blooms_learn.files.store import new_name
from blooms_learn.language import tr, tr_in
from blooms_learn.pupils.progress_store import ProgressStore
from blooms_learn.pupils.pupil import GUEST, Pupil

MOST_PUPILS, MOST_EVER_JOINED = 60, 300
HOURS_OF_A_MEETING = 4  # unless the teacher ends it sooner


class WrongCode(BloomsError):
    pass


class Removed(BloomsError):
    pass


@dataclass(eq=False)
class Knock:
    """A device waits for the teacher's yes. It gave the pupil's card, or only their name."""

    seat: Seat
    has_card: bool
    is_allowed: bool | None = None


class Roll:
    """`here` are the seats that have a page open.

    `on_change` gets the seats whose pages must follow, or None for all. It may be called from any thread.
    """

    on_change: Callable[[Collection[Seat] | None], object] = bool

    def __init__(self, folder: Path) -> None:
        self.folder, self.keeper, self.version = folder, Keeper(), 0
        self.here, self.knocks = set[Seat](), list[Knock]()
        self.record = self.keeper.load(kept.stored_record(folder)) or Record()
        stored = (kept.stored_seat(folder, each) for each in kept.ids_in(folder, "pupil"))
        self.seats = list(filter(None, map(self.keeper.load, stored)))
        self._stores: dict[Seat, ProgressStore] = {}
        for seat in (seat for seat in self.seats if not seat.card):  # format 1, whose secrets get one more meeting
            seat.card, seat.signed_in = new_code(CARD_LENGTH), timestamp()
            self.save_seat(seat)

    @property
    def code(self) -> str:
        return self.record.code

    @property
    def title(self) -> str:
        return self.record.title or kept.UNTITLED_CLASS

    @property
    def pupils(self) -> list[Seat]:
        return sorted((seat for seat in self.seats if not seat.is_removed), key=lambda seat: sort_key(seat.own_name))

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.pupils if seat in self.here]

    def seat_with(self, seat_id: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == seat_id), None)

    def name_of(self, seat_id: str) -> str:
        """For the teacher's own computer."""
        seat = self.seat_with(seat_id)
        return (
            seat.in_full
            if seat
            else tr_in("as a name", "The computer")
            if seat_id == COMPUTER
            else tr("A former pupil")
        )

    def own_folder(self, seat: Seat) -> Path:
        """A data folder in which they are the guest, so that it holds no name, and nobody else's work."""
        return self.folder / f"work-{seat.id}"

    def progress_of(self, seat: Seat) -> ProgressStore:
        if seat not in self._stores:
            self._stores[seat] = ProgressStore(self.own_folder(seat), GUEST)
        return self._stores[seat]

    def changed(self, seats: Collection[Seat] | None = None) -> None:
        self.version += 1
        names = Counter(seat.own_name for seat in self.seats if not seat.is_removed)
        for seat in self.seats:
            seat.has_namesake = names[seat.own_name] > 1
        self.on_change(seats)

    def save_seat(self, seat: Seat) -> None:
        self.keeper.save(kept.stored_seat(self.folder, seat.id), seat)
        self.changed([seat])

    def save_record(self, **changes: object) -> None:
        vars(self.record).update(changes)
        self.keeper.save(kept.stored_record(self.folder), self.record)
        self.changed()

    def enter(self, code: str, name: str, is_new: bool = False) -> Seat | Knock:
        """By a card's code; or by the class's, with a name. One who `is_new` has said that a namesake is not them."""
        letters = "".join(filter(str.isalnum, code)).upper().encode(errors="replace")
        if seat := next((seat for seat in self.seats if secrets.compare_digest(seat.card.encode(), letters)), None):
            return self._knock(seat, True) if self.check_seat(seat) in self.here else seat
        if not secrets.compare_digest(letters, self.code.encode()):
            raise WrongCode(
                tr("that is not a code of this class. Look at your card or the teacher's screen, and try again")
            )
        typed = Pupil(name).likeness
        namesakes = [seat for seat in self.pupils if typed in (likeness(seat.name), likeness(seat.own_name))]
        namesakes = namesakes or [it for it in self.pupils if it.listed and name_words(name) <= name_words(it.listed)]
        if namesakes and not is_new:
            return self._knock(min(namesakes, key=lambda seat: seat in self.here), False)
        if not self.record.is_open:
            raise BloomsError(tr("the door is closed. Ask your teacher to open it"))
        self._check_for_room(1)
        return self._add(self._unused(Pupil(name)))

    def answer_knock(self, knock: Knock, is_allowed: bool) -> None:
        if knock in self.knocks:
            self.knocks.remove(knock)
            knock.is_allowed = is_allowed
            self.changed()

    def sign_in(self, seat: Seat) -> str:
        """The secret that brings this device back to the seat. Any earlier one is now worthless."""
        secret = secrets.token_hex(16)
        seat.key, seat.signed_in = _key(secret), timestamp()
        self.save_seat(seat)
        return secret

    def is_signed_in(self, seat: Seat) -> bool:
        return bool(seat.key) and abs(timestamp() - seat.signed_in) < 3600 * HOURS_OF_A_MEETING

    def holder_of(self, secret: str) -> Seat | None:
        key = _key(secret).encode()
        return next((seat for seat in self.seats if secrets.compare_digest(seat.key.encode(), key)), None)

    def seat_of(self, secret: str) -> Seat | None:
        """While the meeting lasts."""
        return seat if (seat := self.holder_of(secret)) and self.is_signed_in(seat) else None

    def check_seat(self, seat: Seat | None) -> Seat:
        if seat is None or seat not in self.seats:
            raise BloomsError(tr("that meeting has ended. Join again, with your card or the class's code"))
        if seat.is_removed:
            raise Removed(tr("your teacher has taken you out of the class"))
        return seat

    def not_listed(self, names: Iterable[str]) -> list[str]:
        """A name that the list has twice, and the class once, is new once."""
        known, new = [Pupil.stored(seat.own_name) for seat in self.seats], []
        for name in names:
            if (pupil := Pupil(name)) in known:
                known.remove(pupil)
            else:
                new.append(pupil.name)
        return new

    def add_listed(self, names: Iterable[str]) -> None:
        self._check_for_room(len(new := self.not_listed(names)))
        taken = {likeness(seat.name) for seat in self.seats}
        free = [it for it in nicknames() if likeness(it) not in taken]
        for name, nickname in zip(new, secrets.SystemRandom().sample(free, len(new)), strict=True):
            self._add(nickname, name)

    def rename(self, seat: Seat, listed: str) -> None:
        seat.listed = Pupil(listed).name
        self.save_seat(seat)

    def set_nickname(self, seat: Seat, nickname: str) -> None:
        pupil = Pupil(nickname)
        if any(likeness(other.name) == pupil.likeness for other in self.seats if other is not seat):
            raise BloomsError(tr("another pupil has the nickname {name}", name=pupil.name))
        seat.name = pupil.name
        self.save_seat(seat)
        self.changed()

    def renew_card(self, seat: Seat) -> None:
        seat.card = new_code(CARD_LENGTH)
        self.save_seat(seat)

    def set_removed(self, seat: Seat, is_removed: bool) -> None:
        """Their work stays, uncounted, so that it can be undone."""
        if not is_removed:
            self._check_for_room(1, 0)
        seat.is_removed = is_removed
        self.save_seat(seat)
        self.changed()

    def _knock(self, seat: Seat, has_card: bool) -> Knock:
        for earlier in [knock for knock in self.knocks if knock.seat is seat]:
            self.answer_knock(earlier, False)
        self.knocks.append(knock := Knock(seat, has_card))
        self.changed([])
        return knock

    def _unused(self, pupil: Pupil) -> str:
        taken = {likeness(seat.name) for seat in self.seats}
        return (pupil.numbered(lambda other: other.likeness in taken) if pupil.likeness in taken else pupil).name

    def _add(self, nickname: str, listed: str = "") -> Seat:
        self.seats.append(seat := Seat(new_name(), nickname, listed=listed, card=new_code(CARD_LENGTH)))
        self.save_seat(seat)
        return seat

    def _check_for_room(self, more: int, seats: int | None = None) -> None:
        if len(self.seats) + (more if seats is None else seats) > MOST_EVER_JOINED:
            refusal = tr("a class keeps at most {most} pupils, with those removed. Tell your teacher")
            raise BloomsError(refusal.format(most=MOST_EVER_JOINED))
        if (now := len(self.pupils)) + more > MOST_PUPILS:
            refusal = (
                tr("the class is full: it has {number} pupils, and the limit is {most}")
                if now == MOST_PUPILS
                else tr("there is no room for {more} more: it has {number} pupils, and the limit is {most}", more=more)
            )
            raise BloomsError(refusal.format(number=now, most=MOST_PUPILS))


def name_words(name: str) -> set[tuple[int, ...]]:
    return set(map(likeness, words_in(name) or [name]))


def _key(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
