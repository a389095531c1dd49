"""The websockets of a class. A pupil's can join, and use the controls on that pupil's own page: nothing else."""

import json
from base64 import b64decode
from contextlib import suppress
from typing import Any

from tornado.iostream import StreamBufferFullError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from blooms_learn import host
from blooms_learn.errors import BloomsError
from blooms_learn.features.live_class.kept import Seat
from blooms_learn.features.live_class.page import ProjectorPage, PupilsPage, TeachersPage
from blooms_learn.features.live_class.panels.seat import SeatVisit
from blooms_learn.features.live_class.roll import Knock, Removed, WrongCode
from blooms_learn.fronts.mirror import Mirror
from blooms_learn.hosting.frame import language_of
from blooms_learn.hosting.live import limits
from blooms_learn.hosting.live.meeting import ELSEWHERE, REFUSED, REMOVED, TOO_FAST, Meeting
from blooms_learn.language import sentence, tr
from blooms_learn.language.text import said as in_language
from blooms_learn.ui.part import Part
from blooms_learn.ui.shown import Top
from blooms_learn.ui.visit import Visit

_LONGEST_REASON = 123  # bytes, which is all that the closing of a websocket can carry


class _TooFast(BloomsError):
    pass


class PageSocket(WebSocketHandler):
    """Tornado refuses one that is opened from another site's page."""

    seat: Seat | None = None
    _mirror: Mirror | None = None
    _has_news = False

    def initialize(self, meeting: Meeting) -> None:
        self.meeting, self.language = meeting, language_of(self)

    def show(self, top: Top, **greeting: object) -> None:
        self._mirror = Mirror(top, self._tell_soon)
        self.meeting.sockets.add(self)
        self.tell({"is_new": True, **greeting, **self._mirror.news()})

    def follow(self) -> None:
        if self._mirror:
            self._mirror.top.receive({}, ())

    def tell(self, message: dict[str, Any]) -> None:
        try:
            self._write(message)
        except (WebSocketClosedError, StreamBufferFullError):
            self.leave(TOO_FAST, tr("Your connection is too slow."))

    def leave(self, code: int, reason: str) -> None:
        self.on_close()
        words = in_language(reason, self.language).encode()
        if len(words) > _LONGEST_REASON:
            with suppress(WebSocketClosedError, StreamBufferFullError):
                self._write({"farewell": words.decode()})
        with suppress(StreamBufferFullError):
            self.close(code, words[:_LONGEST_REASON].decode(errors="ignore"))

    def on_close(self) -> None:
        with host.ONE_EVENT_AT_A_TIME:
            self.meeting.sockets.discard(self)
            if self._mirror:
                self._mirror.close()
            self._mirror = None

    def _write(self, message: dict[str, Any]) -> None:
        self.write_message(json.dumps(message)).add_done_callback(lambda sent: sent.cancelled() or sent.exception())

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
        school, addresses = self.meeting.school, self.meeting.addresses()

        def build(visit: Visit) -> Part:
            if any(path):
                return TeachersPage(school, addresses[0], visit).widget
            return ProjectorPage(school.classroom, addresses, visit).widget

        with self.meeting.event():
            address = self.request.full_url().replace("/socket", "", 1)
            self.show(Top(Visit(host.data_folder(), address, language=self.language), build))

    def on_message(self, message: str | bytes) -> None:
        name, content, buffers = json.loads(message)
        with self.meeting.event():
            if self._mirror:
                self._mirror.pass_on(name, content, list(map(b64decode, buffers)))


class PupilSocket(PageSocket):
    """Its first message is a code and a name, or the secret that those were answered with."""

    max_message_size = limits.LONGEST_MESSAGE
    _knock: Knock | None = None
    _has_spoken = False
    _secret = _name = ""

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
        with self.meeting.event(self.seat):
            try:
                if is_first:
                    self._come_in(said)
                elif self._mirror:
                    self._use(self._checked_seat(), self._mirror, said)
            except BloomsError as refusal:
                self._refuse(refusal)

    def follow(self) -> None:
        try:
            if self._knock:
                self._hear_the_teacher(self._knock)
            elif (name := self._checked_seat().name) != self._name:
                self._name = name
                self.tell({"name": name})
        except BloomsError as refusal:
            self._refuse(refusal)
        super().follow()

    def on_close(self) -> None:
        with self.meeting.event():
            classroom, was_seated = self.meeting.classroom, bool(self._mirror)
            super().on_close()
            if self._knock:
                classroom.answer_knock(self._knock, False)
            elif self.seat and was_seated:
                classroom.set_here(self.seat, False)

    def _checked_seat(self) -> Seat:
        """A secret that runs out does not cut off a page that is open. One that is withdrawn does."""
        classroom = self.meeting.classroom
        if (seat := classroom.check_seat(classroom.holder_of(self._secret))) is not self.seat:
            raise _TooFast(tr("your teacher has put your work together"))  # so it comes back, to the other seat
        return seat

    def _refuse(self, refusal: BloomsError) -> None:
        codes: dict[type, int] = {_TooFast: TOO_FAST, Removed: REMOVED}
        self.leave(codes.get(type(refusal), REFUSED), sentence(str(refusal)))

    def _come_in(self, said: object) -> None:
        classroom = self.meeting.classroom
        match said:
            case {"secret": str(secret)}:
                self._sit(classroom.check_seat(classroom.seat_of(secret)), secret)
            case {"code": str(code), "name": str(name), **rest}:
                if isinstance(found := self._enter(code, name, rest.get("is_new") is True), Seat):
                    self._sit(found)
                else:
                    self._knock, self.seat = found, found.seat
                    self.meeting.sockets.add(self)
                    self.tell({"is_waiting": True, "may_be_another": not found.has_card})
            case _:
                raise BloomsError(tr("to join, give the code and your name"))

    def _hear_the_teacher(self, knock: Knock) -> None:
        if knock.is_allowed is not None:
            self._knock = None
            if not knock.is_allowed:
                raise BloomsError(tr("you were not let in. Ask your teacher"))
            self._sit(self.meeting.classroom.check_seat(knock.seat))

    def _sit(self, seat: Seat, secret: str = "") -> None:
        """With no `secret`, this is another device."""
        meeting, classroom = self.meeting, self.meeting.classroom
        self._charge(seat, limits.COST_OF_CONNECTING)
        for other in [it for it in meeting.sockets if it.seat is seat and getattr(it, "_mirror", None)]:
            if secret:
                other.leave(ELSEWHERE, tr("You have opened the class in another tab."))
            else:
                other.leave(REFUSED, tr("You have signed in on another device."))
        self.seat, self._secret, self._name = seat, secret or classroom.sign_in(seat), seat.name
        if not meeting.pages:
            meeting.workers.warm_up()
        with meeting.event(seat):
            classroom.set_here(seat, True)
            # Some of a page's words are fixed as it is built, so another language needs a new one.
            if seat not in meeting.pages or meeting.pages[seat].visit.language is not self.language:
                visit = SeatVisit(classroom.own_folder(seat), language=self.language)
                meeting.pages[seat] = Top(visit, lambda visit: PupilsPage(classroom, seat, visit).widget)
            meeting.pages[seat].receive({}, ())
            self.show(meeting.pages[seat], secret=self._secret, name=seat.name)

    def _enter(self, code: str, name: str, is_new: bool) -> Seat | Knock:
        """Once an address has guessed too often, even the right code must wait, or nothing would be slowed."""
        guesses = self.meeting.guesses[str(self.request.remote_ip)]
        if not guesses.has():
            refusal = tr("that was too many wrong codes. Wait {seconds} seconds, and try again")
            raise BloomsError(refusal.format(seconds=limits.SECONDS_FOR_A_WRONG_CODE))
        try:
            return self.meeting.classroom.enter(code, name, is_new)
        except WrongCode:
            guesses.take()
            raise

    def _charge(self, seat: Seat, cost: int) -> None:
        if not self.meeting.rations[seat].take(cost):
            refusal = tr("you are going too fast: the limit is {number} touches a second")
            raise _TooFast(refusal.format(number=limits.MESSAGES_A_SECOND))

    def _use(self, seat: Seat, mirror: Mirror, said: object) -> None:
        name, content = said[:2] if isinstance(said, list) and len(said) == 3 else (None, None)
        self._charge(seat, limits.cost_of(content))
        if not isinstance(name, str):
            raise BloomsError(tr("that is not a message that the class's page sends"))
        if part := mirror.part(name):  # if not, it may have been there when the pupil touched it
            if content is None or not limits.pupil_may_send(part, content):
                raise BloomsError(tr("a pupil can only touch the board, press its buttons and type a turn"))
            part.receive(content, ())
