"""Starting each page's kernel where no other user can reach it, and taking it back when the page has gone."""

import asyncio
import atexit
import os
import shutil
import tempfile
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop
from tornado.web import HTTPError, RequestHandler

from blooms_learn.host import without_token

# A tab that closes says so. This is for one that crashed or lost its network, and may yet come back.
_SECONDS_TO_RECONNECT = 300

# Voilà prints tracebacks if a kernel ends while it is running the cells.
_SECONDS_TO_FINISH_RENDERING = 10

# A socket's path may have 103 bytes on macOS, and our folder and Jupyter's file name take 66.
_LONGEST_SOCKET_ROOT = 32

# A page keeps no history of its cells, and does no arithmetic that is worth a pool of threads.
_PAGE_ARGUMENTS = ["--HistoryManager.enabled=False"]
_PAGE_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}


@dataclass
class _Visit:
    """One load of a page."""

    connection: Any = None
    rendering: asyncio.Task[Any] | None = None
    kernel_id: str = field(default_factory=lambda: str(uuid4()))
    countdown: object = None

    def stop_countdown(self) -> None:
        if self.countdown:
            IOLoop.current().remove_timeout(self.countdown)


# Voilà does not tell the kernel manager which request a kernel is for.
_current_visit: ContextVar[_Visit | None] = ContextVar("visit", default=None)


def begin_visit(handler: RequestHandler) -> str:
    """The id of the kernel that Voilà is about to start for this request."""
    visit = _Visit(handler.request.connection, asyncio.current_task())
    _current_visit.set(visit)
    return visit.kernel_id


class PageKernelManager(AsyncMappingKernelManager):
    """Ends the kernels of pages that have gone. Those that are only idle are left to the host's `cull_` settings."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._visits: dict[str, _Visit] = {}
        self.connection_dir = _private_folder()
        # By default a kernel publishes its output on a loopback port, which every user of the machine can read.
        if os.name == "posix":
            self.config.KernelManager.transport = "ipc"
        else:
            self.transport_encryption = "auto"

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        if "VOILA_REQUEST_URL" not in (kwargs.get("env") or {}):
            return await super().start_kernel(**kwargs)
        visit = _current_visit.get() or _Visit()
        kwargs.update(kernel_id=visit.kernel_id, env=_page_environment(kwargs["env"]), extra_arguments=_PAGE_ARGUMENTS)
        kernel_id = await super().start_kernel(**kwargs)
        self._visits[kernel_id] = visit
        # A restarted kernel has no widgets, and Voilà would wait for ever for the cell that was running.
        self.get_kernel(kernel_id)._restarter.restart_limit = 0
        self._end_after(_SECONDS_TO_RECONNECT, kernel_id)
        if visit.connection:  # a browser that hangs up before it has the whole page will never connect
            visit.connection.set_close_callback(lambda: self._end_after(0, kernel_id))
            if visit.connection.stream.closed():
                self._end_after(0, kernel_id)
        return kernel_id

    async def shutdown_kernel(self, kernel_id: str, now: bool = False, restart: bool = False) -> None:  # type: ignore[override]
        if (visit := self._visits.get(kernel_id)) and visit.rendering:
            await asyncio.wait([visit.rendering], timeout=_SECONDS_TO_FINISH_RENDERING)
        await super().shutdown_kernel(kernel_id, now=now, restart=restart)

    def remove_kernel(self, kernel_id: str) -> Any:
        if visit := self._visits.pop(kernel_id, None):
            visit.stop_countdown()
        return super().remove_kernel(kernel_id)

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)
        if visit := self._visits.get(kernel_id):
            visit.stop_countdown()

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)
        if not self._kernel_connections.get(kernel_id):
            self._end_after(_SECONDS_TO_RECONNECT, kernel_id)

    def _end_after(self, seconds: float, kernel_id: str) -> None:
        async def end() -> None:
            with suppress(HTTPError):  # the page has given it back meanwhile
                await self.shutdown_kernel(kernel_id)

        if visit := self._visits.get(kernel_id):
            visit.stop_countdown()
            visit.countdown = IOLoop.current().call_later(seconds, end)


def _page_environment(environment: dict[str, str]) -> dict[str, str]:
    """What Voilà tells a kernel about its page, less the token, which could end up in a link that is shared."""
    address = urlsplit(environment["VOILA_REQUEST_URL"])
    query = without_token(address.query)
    request = {"QUERY_STRING": query, "VOILA_REQUEST_URL": address._replace(query=query).geturl()}
    return _PAGE_ENVIRONMENT | environment | request


def _private_folder() -> str:
    root = tempfile.gettempdir()
    if os.name == "posix" and len(os.fsencode(root)) > _LONGEST_SOCKET_ROOT:
        root = "/tmp"
    folder = tempfile.mkdtemp(prefix="blooms-", dir=root)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
