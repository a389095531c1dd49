"""Serving a built site on this machine, as a web host would."""

import asyncio
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application, GZipContentEncoding, StaticFileHandler

from blooms_learn.hosting.address import LOOPBACK, announce, listen, stop_on_signals


class _Compressed(GZipContentEncoding):
    CONTENT_TYPES = GZipContentEncoding.CONTENT_TYPES | {"application/wasm"}


class _Files(StaticFileHandler):
    def get_content_type(self) -> str:
        """Windows may have been told other types, and a browser is strict about these."""
        known = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
        return known.get(Path(self.path).suffix) or super().get_content_type()

    def get_cache_time(self, path: str, *_: Any) -> int:
        return self.CACHE_MAX_AGE if "build-" in path else 0

    def set_extra_headers(self, path: str) -> None:
        if not self.get_cache_time(path):
            self.set_header("Cache-Control", "no-cache")


def serve_site(folder: Path, port: int, open_browser: bool) -> None:
    """Until the process is told to stop."""
    asyncio.run(_serve(folder, port, open_browser))


async def _serve(folder: Path, port: int, open_browser: bool) -> None:
    routes: Any = [("/(.*)", _Files, {"path": str(folder), "default_filename": "index.html"})]
    server = HTTPServer(Application(routes, transforms=[_Compressed], log_function=lambda _handler: None))
    server.add_sockets(sockets := listen(port))
    stop = stop_on_signals()
    announce("The site", f"http://{LOOPBACK}:{sockets[0].getsockname()[1]}/", open_browser)
    await stop.wait()
