"""What `blooms-learn class` starts. The network gets one page and one websocket. The teacher's stay on loopback."""

import asyncio
import ipaddress
import logging
import secrets
import socket
from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock, Timeout
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.iostream import IOStream
from tornado.web import Application, HTTPError, RequestHandler

from blooms_learn import host
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.fronts.script import script
from blooms_learn.hosting.address import EVERY_ADDRESS, LOOPBACK, announce, listen, new_token, stop_on_signals
from blooms_learn.hosting.frame import FRAME, web_style
from blooms_learn.hosting.live import limits
from blooms_learn.hosting.live.sockets import Meeting, PupilSocket, TeacherSocket
from blooms_learn.pupils.pupil import LONGEST_NAME
from blooms_learn.rules.words import counted

_SECONDS_BETWEEN_SAVES, _SECONDS_BETWEEN_BEATS, _SECONDS_BETWEEN_PINGS = 2, 10, 30
_POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src ws://{here}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_REFUSALS = {403: "This page is the teacher's. If that is you, use the address in the window where the class started."}
_TEMPLATES = Environment(
    loader=FileSystemLoader([Path(__file__).parent, FRAME, FRAME / "static"]),
    autoescape=True,
    undefined=StrictUndefined,
)


def serve_class(address: str, port: int, open_browser: bool) -> None:
    """Until the process is told to stop."""
    with host.writing_in(folder := host.data_folder()):
        lock = FileLock(folder / "class.lock", timeout=0)
    try:
        with lock, suppress(KeyboardInterrupt):
            asyncio.run(_serve(address, port, open_browser))
    except Timeout:
        raise BloomsError("a class is already running on this computer: use its window, or stop it first") from None


async def _serve(address: str, port: int, open_browser: bool) -> None:
    logging.getLogger("tornado").setLevel(logging.ERROR)
    token = new_token()
    try:
        sockets = listen(port, address)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BloomsError(f"--host {quoted(address)} is not an address of this computer ({cause})") from None
    bound, port = sockets[0].getsockname()[:2]
    with host.ONE_EVENT_AT_A_TIME:
        meeting = Meeting(classroom := Classroom(host.data_folder()), partial(join_addresses, bound, port))
    server = _Server(
        _application(meeting, token, port),
        max_header_size=16_000,
        max_body_size=0,
        idle_connection_timeout=limits.SECONDS_TO_SAY_WHO,
    )
    server.add_sockets(sockets)
    PeriodicCallback(meeting.beat, 1000 * _SECONDS_BETWEEN_BEATS).start()
    PeriodicCallback(partial(_save_the_rest, classroom), 1000 * _SECONDS_BETWEEN_SAVES).start()
    stop, joining = stop_on_signals(), meeting.addresses()[0]
    earlier = f"This carries on the class of {counted(len(classroom.pupils), 'pupil')}.\n" if classroom.pupils else ""
    alone = "No other computer can reach that address.\n" if f"//{LOOPBACK}:" in joining else ""
    more = f"Pupils join at {joining} with the code {classroom.code}.\n{alone}{earlier}\n"
    announce("The teacher's page", f"http://{LOOPBACK}:{port}/teacher?token={token}", open_browser, more)
    try:
        await stop.wait()
    finally:
        with host.ONE_EVENT_AT_A_TIME:
            classroom.close()


def _save_the_rest(classroom: Classroom) -> None:
    with host.ONE_EVENT_AT_A_TIME:
        classroom.save_the_rest()


def join_addresses(bound: str, port: int) -> list[str]:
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
    return [f"http://{name}:{port}/" for name in names]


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


class _Refusing(RequestHandler):
    def get(self, *_: str) -> Any:
        raise HTTPError(404)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(
            _REFUSALS.get(status_code, "There is nothing here. To join the class, leave off all after the port.")
        )


class _Page(_Refusing):
    """Everything is inside it, so that no file is ever served."""

    is_teachers = False

    def get(self, *_: str) -> None:
        nonce = secrets.token_hex(16)
        self.set_header(
            "Content-Security-Policy",
            _POLICY.format(nonce=nonce, here="*:*" if "[" in self.request.host else self.request.host),
        )
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        values = {"nonce": nonce, "is_teachers": self.is_teachers, "longest_name": LONGEST_NAME}
        values |= {"style": web_style(), "script": script(Path(__file__).with_name("connection.js"))}
        self.finish(_TEMPLATES.get_template("page.html").render(values))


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
            self.redirect(self.request.path)
