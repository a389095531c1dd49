"""The server that `blooms-learn` starts: Voilà, cut down to what the pages need, for one user on 127.0.0.1."""

import asyncio
import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application, ErrorHandler, RedirectHandler, url
from traitlets.config import Config
from voila.app import Voila

from blooms_learn.host.machine import START_THE_CLASS, STARTS_CLASSES
from blooms_learn.hosting.address import LOOPBACK, announce, listen, new_token, stop_on_signals
from blooms_learn.hosting.class_button import ClassButton, ClassOnDemand
from blooms_learn.hosting.guard import guarded
from blooms_learn.hosting.settings import FRONT_PAGE, WIDGET_MESSAGES, configure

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
    os.environ[STARTS_CLASSES] = "1"
    voila, live = _voila(folder), ClassOnDemand()
    server = HTTPServer(_application(voila, live))
    sockets = listen(port)
    server.add_sockets(sockets)
    stop = stop_on_signals()
    address = f"http://{LOOPBACK}:{sockets[0].getsockname()[1]}/?token={voila.token}"
    await voila.kernel_manager.make_spare()
    announce("Blooms Learn", address, open_browser)
    try:
        await stop.wait()
    finally:
        server.stop()
        await voila.kernel_manager.shutdown_all(now=True)
        await live.stop()


def _voila(folder: Path) -> Voila:
    config = configure(Config())
    # With no paths to search, Voilà does not run a `voila.py` that happens to lie in the current folder.
    voila = Voila.instance(config=config, config_file_paths=[], root_dir=str(folder), token=new_token())
    voila.initialize([])
    voila.log_level = logging.ERROR
    logging.getLogger("tornado").setLevel(logging.ERROR)
    return voila


def _application(voila: Voila, live: ClassOnDemand) -> Application:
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
    guarded_routes = [url(pattern, guarded(handler), *rest) for pattern, handler, *rest in routes]
    return Application([*guarded_routes, url(START_THE_CLASS, ClassButton, {"live": live})], **settings)
