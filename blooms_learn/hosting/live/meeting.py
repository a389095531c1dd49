"""All that the sockets of a class share. It has their pages follow the class, once for many changes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from tornado.ioloop import IOLoop

from blooms_learn import host
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Seat
from blooms_learn.features.live_class.school import School
from blooms_learn.hosting.live import limits
from blooms_learn.hosting.live.limits import Ration
from blooms_learn.hosting.live.workers import ClassHost, Workers
from blooms_learn.ui.shown import Top

# What a page is to do when its socket is closed: ask who is there, come back soon, stay stopped, wait outside, clear
# itself and come back, or clear itself and stay stopped.
REFUSED, TOO_FAST, ELSEWHERE, REMOVED, AFRESH, STOPPED = range(4000, 4006)
_SECONDS_TO_GATHER_FOR_TEACHERS = 0.2


class Follower(Protocol):
    """A socket. A teacher's has no `seat`."""

    seat: Seat | None

    def follow(self) -> None: ...
    def tell(self, message: dict[str, object]) -> None: ...
    def leave(self, code: int, reason: str) -> None: ...


class Meeting:
    def __init__(self, data_folder: Path, addresses: Callable[[], Sequence[str]]) -> None:
        self.addresses, self.loop, self.workers = addresses, IOLoop.current(), Workers()
        self.sockets = set[Follower]()
        self.pages: dict[Seat, Top] = {}
        self.rations = defaultdict[Seat, Ration](lambda: Ration(limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND))
        self.guesses = defaultdict[str, Ration](
            lambda: Ration(limits.WRONG_CODES_AT_ONCE, 1 / limits.SECONDS_FOR_A_WRONG_CODE)
        )
        self._due, self._teachers_are_due = set[Follower](), False
        with self.event():
            self.school = School(data_folder)
            self.school.on_switch, self.classroom.on_change = self._switch, self.follow_soon

    @property
    def classroom(self) -> Classroom:
        return self.school.classroom

    @contextmanager
    def event(self, seat: Seat | None = None) -> Iterator[None]:
        """Slow work that it starts comes out of that pupil's share, or the teacher's."""
        with ClassHost(self.workers).acting_for(seat.id if seat else "teacher").in_charge(), host.ONE_EVENT_AT_A_TIME:
            yield

    def follow_soon(self, seats: Collection[Seat] | None) -> None:
        """The teacher's pages follow every change, but less promptly."""
        due = {it for it in self.sockets if it.seat and (seats is None or it.seat in seats)}
        if due and not self._due:
            self.loop.add_callback(self._follow_pupils)
        self._due |= due
        if not self._teachers_are_due:
            self._teachers_are_due = True
            self.loop.add_callback(self.loop.call_later, _SECONDS_TO_GATHER_FOR_TEACHERS, self._follow_teachers)

    def keep_time(self) -> None:
        with self.event():
            trouble = self.classroom.keeper.trouble
            self.classroom.keep_time()
            if trouble != self.classroom.keeper.trouble:
                self.classroom.changed([])

    def beat(self) -> None:
        """A browser cannot see pings, and needs to hear something to know that its network is there."""
        with self.event():
            for socket in list(self.sockets):
                socket.tell({})
            self.classroom.changed([])  # minutes have passed, and pupils have done their own work

    def close(self) -> None:
        with self.event():
            self.classroom.games.close()
            self.workers.close()
            self.classroom.keeper.close()

    def send_all_away(self, code: int, reason: str) -> None:
        with self.event():
            for socket in list(self.sockets):
                socket.leave(code, reason)

    def _switch(self) -> None:
        """No page may keep anything of the class that was open."""
        self.classroom.on_change = self.follow_soon
        self.pages.clear()
        self.send_all_away(AFRESH, "")

    def _follow_pupils(self) -> None:
        with host.ONE_EVENT_AT_A_TIME:
            due, self._due = self._due, set()
        for socket in due:
            with self.event(socket.seat):
                if socket in self.sockets:
                    socket.follow()

    def _follow_teachers(self) -> None:
        with self.event():
            self._teachers_are_due = False
            for socket in [socket for socket in self.sockets if not socket.seat]:
                socket.follow()
            for seat in self.pages.keys() - {seat for seat in self.classroom.pupils if seat.key}:
                del self.pages[seat]
                self.classroom.screens.pop(seat, None)
