"""The websockets of a class. A pupil's can join, and use the controls on that pupil's own page: nothing else."""

import json
from base64 import b64decode
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from tornado.ioloop import IOLoop
from tornado.iostream import StreamBufferFullError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from blooms_learn import host
from blooms_learn.errors import BloomsError
from blooms_learn.features.live_class.classroom import Classroom, Removed, WrongCode
from blooms_learn.features.live_class.kept import Seat
from blooms_learn.features.live_class.page import ProjectorPage, PupilsPage, TeachersPage
from blooms_learn.fronts.mirror import Mirror
from blooms_learn.hosting.live import limits
from blooms_learn.hosting.live.limits import Ration
from blooms_learn.rules.words import sentence
from blooms_learn.ui.part import Part
from blooms_learn.ui.shown import Top
from blooms_learn.ui.visit import Visit

# What the page is to do when its socket is closed: ask who is there, come back soon, stay stopped, or wait outside.
REFUSED, TOO_FAST, ELSEWHERE, REMOVED = 4000, 4001, 4002, 4003
_SECONDS_TO_GATHER_CHANGES = 0.08


class _TooFast(BloomsError):
    pass


class Meeting:
    """All that the sockets share. It has their pages follow the class, once for many changes."""

    def __init__(self, classroom: Classroom, addresses: Callable[[], Sequence[str]]) -> None:
        self.classroom, self.addresses, self.loop = classroom, addresses, IOLoop.current()
        self.sockets = set[PageSocket]()
        self.pages: dict[Seat, Top] = {}
        self.rations = defaultdict[Seat, Ration](lambda: Ration(limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND))
        self.guesses = defaultdict[str, Ration](
            lambda: Ration(limits.WRONG_CODES_AT_ONCE, 1 / limits.SECONDS_FOR_A_WRONG_CODE)
        )
        self._is_due = False
        classroom.on_change = self.follow_soon

    def follow_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            self.loop.add_callback(self.loop.call_later, _SECONDS_TO_GATHER_CHANGES, self._follow)

    def beat(self) -> None:
        """A browser cannot see pings, and needs to hear something to know that its network is there."""
        for socket in list(self.sockets):
            socket.tell({})
        self.follow_soon()

    def _follow(self) -> None:
        with host.ONE_EVENT_AT_A_TIME:
            self._is_due = False
            for socket in list(self.sockets):
                socket.follow()
            for seat in self.pages.keys() - set(self.classroom.pupils):
                del self.pages[seat]


class PageSocket(WebSocketHandler):
    """Tornado refuses one that is opened from another site's page."""

    _mirror: Mirror | None = None
    _has_news = False

    def initialize(self, meeting: Meeting) -> None:
        self.meeting = meeting

    def show(self, top: Top, **greeting: object) -> None:
        self._mirror = Mirror(top, self._tell_soon)
        self.meeting.sockets.add(self)
        self.tell({"is_new": True, **greeting, **self._mirror.news()})

    def follow(self) -> None:
        if self._mirror:
            self._mirror.top.receive({}, ())

    def tell(self, message: dict[str, Any]) -> None:
        try:
            self.write_message(json.dumps(message)).add_done_callback(lambda sent: sent.cancelled() or sent.exception())
        except (WebSocketClosedError, StreamBufferFullError):
            self.leave(TOO_FAST, "Your connection is too slow.")

    def leave(self, code: int, reason: str) -> None:
        self.on_close()
        with suppress(StreamBufferFullError):
            self.close(code, reason)

    def on_close(self) -> None:
        with host.ONE_EVENT_AT_A_TIME:
            self.meeting.sockets.discard(self)
            if self._mirror:
                self._mirror.close()
            self._mirror = None

    def _tell_soon(self) -> None:
        if not self._has_news:
            self._has_news = True
            self.meeting.loop.add_callback(self._tell_news)

    def _tell_news(self) -> None:
        with host.ONE_EVENT_AT_A_TIME:
            self._has_news = False
            if self._mirror and (news := self._mirror.news()):
                self.tell(news)


class TeacherSocket(PageSocket):
    """It must stand behind the teacher's guard."""

    max_message_size = 2 * host.LARGEST_UPLOAD

    def open(self, *path: str, **_: str) -> None:
        classroom, addresses = self.meeting.classroom, self.meeting.addresses

        def build(visit: Visit) -> Part:
            return (
                TeachersPage(classroom, visit) if any(path) else ProjectorPage(classroom, addresses(), visit)
            ).widget

        with host.ONE_EVENT_AT_A_TIME:
            self.show(Top(Visit(host.data_folder(), self.request.full_url().replace("/socket", "", 1)), build))

    def on_message(self, message: str | bytes) -> None:
        name, content, buffers = json.loads(message)
        with host.ONE_EVENT_AT_A_TIME:
            if self._mirror:
                self._mirror.pass_on(name, content, list(map(b64decode, buffers)))


class PupilSocket(PageSocket):
    """Its first message is a code and a name, or the secret that those were answered with."""

    max_message_size = limits.LONGEST_MESSAGE
    seat: Seat | None = None
    _has_spoken = False

    def open(self, *_: str, **__: str) -> None:
        assert self.ws_connection and self.ws_connection.stream
        self.ws_connection.stream.max_write_buffer_size = limits.MOST_UNREAD
        self.meeting.loop.call_later(limits.SECONDS_TO_SAY_WHO, self._close_if_silent)

    def _close_if_silent(self) -> None:
        if not self._has_spoken:
            self.close(TOO_FAST)

    def on_message(self, message: str | bytes) -> None:
        is_first, self._has_spoken, said = not self._has_spoken, True, None
        with suppress(ValueError, RecursionError):
            said = json.loads(message)
        with host.ONE_EVENT_AT_A_TIME:
            try:
                if is_first:
                    self._come_in(said)
                elif self.seat and self._mirror:
                    self._use(self.meeting.classroom.check_seat(self.seat), self._mirror, said)
            except BloomsError as refusal:
                self._refuse(refusal)

    def follow(self) -> None:
        try:
            self.meeting.classroom.check_seat(self.seat)
        except BloomsError as refusal:
            self._refuse(refusal)
        else:
            super().follow()

    def on_close(self) -> None:
        with host.ONE_EVENT_AT_A_TIME:
            if self in self.meeting.sockets:
                self.meeting.classroom.here.discard(self.seat)
                self.meeting.follow_soon()
            super().on_close()

    def _refuse(self, refusal: BloomsError) -> None:
        codes: dict[type, int] = {_TooFast: TOO_FAST, Removed: REMOVED}
        self.leave(codes.get(type(refusal), REFUSED), sentence(str(refusal)))

    def _come_in(self, said: object) -> None:
        meeting, classroom = self.meeting, self.meeting.classroom
        match said:
            case {"secret": str(secret)}:
                seat = classroom.check_seat(classroom.seat_of(secret))
            case {"code": str(code), "name": str(name)}:
                seat, secret = self._join(code, name)
            case _:
                raise BloomsError("to join, give the code and your name")
        self._charge(seat, limits.COST_OF_CONNECTING)
        for other in [each for each in meeting.sockets if getattr(each, "seat", None) is seat]:
            other.leave(ELSEWHERE, "You have opened the class in another tab.")
        if seat not in meeting.pages:
            meeting.pages[seat] = Top(Visit(classroom.folder), lambda _visit: PupilsPage(classroom, seat).widget)
        self.seat = seat
        classroom.here.add(seat)
        meeting.pages[seat].receive({}, ())
        self.show(meeting.pages[seat], secret=secret, name=seat.name)
        meeting.follow_soon()

    def _join(self, code: str, name: str) -> tuple[Seat, str]:
        """Once an address has guessed too often, even the right code must wait, or nothing would be slowed."""
        guesses = self.meeting.guesses[str(self.request.remote_ip)]
        if not guesses.has():
            raise BloomsError(
                f"that was too many wrong codes. Wait {limits.SECONDS_FOR_A_WRONG_CODE} seconds, and try again"
            )
        try:
            return self.meeting.classroom.join(code, name)
        except WrongCode:
            guesses.take()
            raise

    def _charge(self, seat: Seat, cost: int) -> None:
        if not self.meeting.rations[seat].take(cost):
            raise _TooFast(f"you are going too fast: the limit is {limits.MESSAGES_A_SECOND} touches a second")

    def _use(self, seat: Seat, mirror: Mirror, said: object) -> None:
        name, content = said[:2] if isinstance(said, list) and len(said) == 3 else (None, None)
        self._charge(seat, limits.cost_of(content))
        if not isinstance(name, str):
            raise BloomsError("that is not a message that the class's page sends")
        if part := mirror.part(name):  # if not, it may have been there when the pupil touched it
            if content is None or not limits.pupil_may_send(part, content):
                raise BloomsError("a pupil can only touch the board, press its buttons and type a turn")
            part.receive(content, ())
