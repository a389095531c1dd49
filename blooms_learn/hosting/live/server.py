"""What `blooms-learn class` starts. The network gets one page and one websocket. The teacher's stay on loopback."""

import asyncio
import ipaddress
import logging
import secrets
import socket
import ssl
from collections import defaultdict
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlencode

import psutil
from filelock import FileLock, Timeout
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.iostream import IOStream
from tornado.web import Application, HTTPError, RequestHandler

from blooms_learn import host
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.files.disk import as_path, file_at
from blooms_learn.fronts.script import script
from blooms_learn.hosting.address import EVERY_ADDRESS, LOOPBACK, announce, listen, new_token, stop_on_signals
from blooms_learn.hosting.frame import FRAME, Frame, language_of, web_style
from blooms_learn.hosting.live import limits
from blooms_learn.hosting.live.meeting import STOPPED, Meeting
from blooms_learn.hosting.live.sockets import PupilSocket, TeacherSocket
from blooms_learn.language import tr
from blooms_learn.pupils.pupil import LONGEST_NAME
from blooms_learn.rules.words import counted

_SECONDS_BETWEEN_TICKS, _SECONDS_BETWEEN_BEATS, _SECONDS_BETWEEN_PINGS = 0.5, 3, 30
_SECONDS_TO_SAY_GOODBYE = 0.2
_POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src {scheme}://{here}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_REFUSALS = {
    403: tr("This page is the teacher's. If that is you, use the Teach page, or the address in the class's window."),
    404: tr("There is nothing here. To join the class, leave off all after the port."),
}
_TEMPLATES = Environment(
    loader=FileSystemLoader([Path(__file__).parent, FRAME, FRAME / "static"]),
    autoescape=True,
    undefined=StrictUndefined,
)


def serve_class(address: str, port: int, open_browser: bool, certificate: str = "") -> None:
    """Until the process, or the teacher's page, says to stop."""

    async def serve() -> None:
        live = LiveServer(address, port, certificate, stop_on_signals())
        classroom, joining = live.meeting.classroom, live.meeting.addresses()[0]
        earlier = f"This carries on the class of {counted(len(classroom.pupils), 'pupil')}.\n" * bool(classroom.pupils)
        alone = "No other computer can reach that address.\n" if f"//{LOOPBACK}:" in joining else ""
        more = f"Pupils join at {joining} with the code {classroom.code}.\n{alone}{earlier}\n"
        announce("The teacher's page", live.teachers_address(), open_browser, more)
        await live.run()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve())


class LiveServer:
    """It listens once it is made, on the running loop. `run` it until `stop` is set."""

    def __init__(self, address: str, port: int, certificate: str, stop: asyncio.Event) -> None:
        logging.getLogger("tornado").setLevel(logging.ERROR)
        self.stop, self._token, secure = stop, new_token(), _tls(certificate) if certificate else None
        with ExitStack() as self._closing:
            self._closing.enter_context(_only_class())
            pupils = self._listen(port, address)
            # No certificate is made out to loopback, so the teacher's pages then have a plain port there.
            teachers = self._listen(0, LOOPBACK) if secure else pupils
            (bound, port), self._port = pupils[0].getsockname()[:2], teachers[0].getsockname()[1]
            named = address if secure and bound not in (EVERY_ADDRESS, "::") else bound  # as the certificate has it
            self.meeting = Meeting(host.data_folder(), partial(join_addresses, named, port, bool(secure)))
            self._closing.callback(self.meeting.close)
            self.meeting.school.stop = self._say_goodbye
            self._serve(pupils, secure)
            if secure:
                self._serve(teachers, None)
            for work, seconds in (
                (self.meeting.beat, _SECONDS_BETWEEN_BEATS),
                (self.meeting.keep_time, _SECONDS_BETWEEN_TICKS),
            ):
                (timer := PeriodicCallback(work, 1000 * seconds)).start()
                self._closing.callback(timer.stop)
            self._closing = self._closing.pop_all()

    def teachers_address(self, page: str = "", **query: object) -> str:
        return f"http://{LOOPBACK}:{self._port}/teacher{page}?{urlencode({'token': self._token, **query})}"

    async def run(self) -> None:
        with self._closing:
            await self.stop.wait()

    def _say_goodbye(self) -> None:
        self.meeting.send_all_away(STOPPED, tr("The class has stopped. All work is kept."))
        self.meeting.loop.call_later(_SECONDS_TO_SAY_GOODBYE, self.stop.set)

    def _listen(self, port: int, address: str) -> list[socket.socket]:
        try:
            return [self._closing.enter_context(each) for each in listen(port, address)]
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise BloomsError(f"--host {quoted(address)} is not an address of this computer ({cause})") from None

    def _serve(self, sockets: list[socket.socket], secure: ssl.SSLContext | None) -> None:
        server = _Server(
            _application(self.meeting, self._token, self._port),
            ssl_options=secure,
            max_header_size=16_000,
            max_body_size=0,
            idle_connection_timeout=limits.SECONDS_TO_SAY_WHO,
        )
        server.add_sockets(sockets)
        self._closing.callback(server.hang_up)


def _only_class() -> Any:
    with host.writing_in(folder := host.data_folder()):
        lock = FileLock(folder / "class.lock", timeout=0)
    try:
        return lock.acquire()
    except Timeout:
        refusal = tr("a class is already running on this computer: use its window, or stop it first")
        raise BloomsError(refusal) from None


def _tls(certificate: str) -> ssl.SSLContext:
    def refuse_password() -> NoReturn:
        raise BloomsError("its key has a password: save the key without one", at=certificate)

    file_at(certificate)  # which says why it cannot be read
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(as_path(certificate), password=refuse_password)
    except ssl.SSLError:
        raise BloomsError(
            "it must hold a certificate and its own private key, both in PEM form", at=certificate
        ) from None
    return context


def join_addresses(bound: str, port: int, is_secure: bool = False) -> list[str]:
    """Those of a school's or a home's own network come first, and those of virtual machines last."""
    names = [f"[{bound}]" if ":" in bound else bound]
    if bound in (EVERY_ADDRESS, "::"):
        family = socket.AF_INET if bound == EVERY_ADDRESS else socket.AF_INET6
        working = {name for name, state in psutil.net_if_stats().items() if state.isup}
        found = [
            (name.lower().startswith(("br-", "docker", "vbox", "veth", "vir", "vm", "tun", "utun")), ip)
            for name, entries in psutil.net_if_addrs().items()
            for ip in (ipaddress.ip_address(each.address) for each in entries if each.family == family)
            if name in working and not (ip.is_loopback or ip.is_link_local)
        ]
        found.sort(key=lambda each: (each[0], not each[1].is_private))
        names = [f"[{ip}]" if ip.version == 6 else str(ip) for _, ip in found] or [LOOPBACK]
    return [f"{'https' if is_secure else 'http'}://{name}:{port}/" for name in names]


def _application(meeting: Meeting, token: str, port: int) -> Application:
    routes: Any = [
        ("/", _Page),
        ("/socket", PupilSocket, {"meeting": meeting}),
        ("/teacher(?:/pupils)?", type("TeacherPage", (_TeacherOnly, _Page), {})),
        ("/teacher(/pupils)?/socket", type("GuardedSocket", (_TeacherOnly, TeacherSocket), {}), {"meeting": meeting}),
    ]
    return Application(
        routes,
        default_handler_class=_Refusing,
        token=token,
        port=port,
        compress_response=True,
        websocket_ping_interval=_SECONDS_BETWEEN_PINGS,
        log_function=lambda _handler: None,  # an address may hold the token
    )


class _Server(HTTPServer):
    """One device cannot use up every connection."""

    def initialize(self, *arguments: Any, **options: Any) -> None:
        super().initialize(*arguments, **options)
        self._streams = defaultdict[str, list[IOStream]](list)

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        streams = self._streams[address[0]] = [each for each in self._streams[address[0]] if not each.closed()]
        if len(streams) >= limits.CONNECTIONS_FROM_AN_ADDRESS:
            stream.write(b"HTTP/1.1 429 Too Many Requests\r\n\r\nThis device has too many pages of the class open.\n")
            return stream.close()
        streams.append(stream)
        return super().handle_stream(stream, address)

    def hang_up(self) -> None:
        """The process may live on, as the course's does."""
        self.stop()
        for stream in (stream for streams in self._streams.values() for stream in streams):
            stream.close()


class _Refusing(RequestHandler):
    def get(self, *_: str) -> Any:
        raise HTTPError(404)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(_REFUSALS.get(status_code, _REFUSALS[404]).said(language_of(self)))


class _Page(_Refusing):
    """Everything is inside it, so that no file is ever served."""

    is_teachers = False

    def get(self, *_: str) -> None:
        nonce = secrets.token_hex(16)
        here, scheme = (
            "*:*" if "[" in self.request.host else self.request.host,
            self.request.protocol.replace("http", "ws"),
        )
        self.set_header("Content-Security-Policy", _POLICY.format(nonce=nonce, here=here, scheme=scheme))
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        values = {"nonce": nonce, "is_teachers": self.is_teachers, "longest_name": LONGEST_NAME}
        values |= {"style": web_style(), "script": script(Path(__file__).with_name("connection.js"))}
        self.finish(_TEMPLATES.get_template("page.html").render(values, frame=Frame(language_of(self))))


class _TeacherOnly(RequestHandler):
    """The token never crosses the network, and is no use from there. It leaves the projector's address bar at once."""

    is_teachers = True
    write_error = _Refusing.write_error

    def prepare(self) -> None:
        port, given = self.settings["port"], self.get_query_argument("token", "")
        is_here = self.request.remote_ip == LOOPBACK and self.request.host_name in (LOOPBACK, "localhost")
        shown = given or self.get_cookie(f"blooms-class-{port}") or ""
        if not (is_here and secrets.compare_digest(shown.encode(errors="replace"), self.settings["token"].encode())):
            raise HTTPError(403)
        if given:
            self.set_cookie(f"blooms-class-{port}", given, path="/teacher", httponly=True, samesite="Lax")
            rest = {name: self.get_query_argument(name) for name in self.request.query_arguments if name != "token"}
            self.redirect(f"{self.request.path}?{urlencode(rest)}".removesuffix("?"))
