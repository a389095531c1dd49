"""The server that `blooms-learn` starts: Voilà, cut down to what the pages need, for one user on 127.0.0.1."""

import asyncio
import errno
import logging
import signal
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, ErrorHandler, RedirectHandler, url
from traitlets.config import Config
from voila.app import Voila

from blooms_learn.hosting.address import LAST_PORT, LOOPBACK, announce, new_token
from blooms_learn.hosting.guard import guarded
from blooms_learn.hosting.settings import FRONT_PAGE, WIDGET_MESSAGES, configure

_PORTS_TO_TRY = 20

# Voilà's other routes list the folder, serve its files and show a login form.
_ROUTES = (
    "/api/kernels/",
    "/voila/api/shutdown/",
    "/voila/api/themes/",
    "/voila/labextensions/",
    "/voila/render/",
    "/voila/static/",
    "/voila/templates/",
)


def serve(folder: Path, port: int, open_browser: bool) -> None:
    """Serve the notebooks in `folder` until the process is told to stop. Port 0 is any free port."""
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(folder, port, open_browser))


async def _serve(folder: Path, port: int, open_browser: bool) -> None:
    voila = _voila(folder)
    server = HTTPServer(_application(voila))
    sockets = _listen(port)
    for listener in sockets:  # or each reply of several small messages would wait 40 ms for an acknowledgement
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server.add_sockets(sockets)
    stop = _stop_on_signals()
    chosen = sockets[0].getsockname()[1]
    if port not in (0, chosen):
        print(f"Port {port} is not free, so this uses port {chosen}.")
    address = f"http://{LOOPBACK}:{chosen}/?token={voila.token}"
    await voila.kernel_manager.make_spare()
    announce("Blooms Learn", address, open_browser)
    try:
        await stop.wait()
    finally:
        server.stop()
        await voila.kernel_manager.shutdown_all(now=True)


def _voila(folder: Path) -> Voila:
    config = configure(Config())
    # With no paths to search, Voilà does not run a `voila.py` that happens to lie in the current folder.
    voila = Voila.instance(config=config, config_file_paths=[], root_dir=str(folder), token=new_token())
    voila.initialize([])
    voila.log_level = logging.ERROR
    logging.getLogger("tornado").setLevel(logging.ERROR)
    return voila


def _application(voila: Voila) -> Application:
    settings = voila.init_settings() | {
        "allow_remote_access": False,  # refuses a Host header that is not loopback, and with it DNS rebinding
        "allow_unauthenticated_access": True,  # or Jupyter would redirect to a login form before the guard refuses
        "default_handler_class": guarded(ErrorHandler),
        "default_handler_args": {"status_code": 404},
        "static_immutable_cache": ["/voila/labextensions/"],  # their names change with their content
        "log_function": lambda handler: None,  # an address may hold the token
    }
    voila.kernel_manager.allowed_message_types = WIDGET_MESSAGES
    routes: list[Any] = [route for route in voila.init_handlers() if route[0].startswith(_ROUTES)]
    routes.append(("/", RedirectHandler, {"url": f"/{FRONT_PAGE}", "permanent": False}))
    return Application([url(pattern, guarded(handler), *rest) for pattern, handler, *rest in routes], **settings)


def _listen(port: int) -> list[socket.socket]:
    """Take `port`, or one soon after it, or any that is free."""
    for candidate in range(port, min(port + _PORTS_TO_TRY, LAST_PORT + 1)):
        try:
            return bind_sockets(candidate, LOOPBACK)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    return bind_sockets(0, LOOPBACK)


def _stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
