"""Starting each page's kernel where no other user can reach it, and taking it back when the page has gone."""

import asyncio
import atexit
import os
import shutil
import tempfile
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from queue import Empty
from typing import Any
from uuid import uuid4

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from tornado.ioloop import IOLoop
from tornado.web import HTTPError, RequestHandler
from traitlets import Bool

from blooms_learn.host.machine import PAGE_KERNEL
from blooms_learn.host.private_names import never_restart

# A tab that closes says so. This is for one that crashed or lost its network, and may yet come back.
_SECONDS_TO_RECONNECT = 300

# Voilà prints tracebacks if a kernel ends while it is running the cells.
_SECONDS_TO_FINISH_RENDERING = 10

# A socket's path may have 103 bytes on macOS, and our folder and Jupyter's file name take 66.
_LONGEST_SOCKET_ROOT = 32

# A page keeps no history of its cells, and does no arithmetic that is worth a pool of threads.
_PAGE_ARGUMENTS = ["--HistoryManager.enabled=False"]
_PAGE_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", PAGE_KERNEL: "1"}
_WITH_THE_ADDRESS = ("QUERY_STRING", "VOILA_REQUEST_URL")

_SPARE_ARGUMENTS = [*_PAGE_ARGUMENTS, "--IPKernelApp.exec_lines=import blooms_learn.hosting.warm_up"]
_SECONDS_FOR_A_PAGE_TO_DRAW = 1  # before the next spare takes a processor from it


@dataclass
class _Load:
    """One load of a page."""

    connection: Any = None
    rendering: asyncio.Task[Any] | None = None
    kernel_id: str = field(default_factory=lambda: str(uuid4()))
    cells: list[NotebookNode] = field(default_factory=list)
    countdown: object = None
    has_connected: bool = False

    def stop_countdown(self) -> None:
        if self.countdown:
            IOLoop.current().remove_timeout(self.countdown)


# Voilà does not tell the kernel manager which request a kernel is for.
_current_load: ContextVar[_Load | None] = ContextVar("load", default=None)


def begin_load(handler: RequestHandler, notebook: NotebookNode) -> str:
    """The id of the kernel that Voilà is about to ask for, for this request."""
    load = _Load(handler.request.connection, asyncio.current_task(), cells=notebook.cells)
    if notebook.metadata.kernelspec.name == "python3":
        load.kernel_id = handler.settings["kernel_manager"].take_spare() or load.kernel_id
    _current_load.set(load)
    return load.kernel_id


class _PromptClient(AsyncKernelClient):
    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """Until the kernel's output is heard. Jupyter's own goes on to wait for 0.2 s of silence."""
        async with asyncio.timeout(timeout):
            while await self.is_alive():
                self.kernel_info()
                with suppress(Empty):
                    await self.iopub_channel.get_msg(timeout=0.05)
                    return
        raise RuntimeError("the kernel died as it started")


class PageKernelManager(AsyncMappingKernelManager):
    """Ends the kernels of pages that have gone. Those that are only idle are left to the host's `cull_` settings.

    Voilà's own preheated kernels would each hold one notebook, run before its address is known. One spare that has
    only imported the course serves any page, and costs the memory of one.
    """

    keeps_a_spare = Bool(True, help="Whether a kernel waits, ready, for the next page.").tag(config=True)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._loads: dict[str, _Load] = {}
        self._spare = ""
        self._is_making_a_spare = False
        self.connection_dir = _private_folder()
        # By default a kernel publishes its output on a loopback port, which every user of the machine can read.
        if os.name == "posix":
            self.config.KernelManager.transport = "ipc"
        else:
            self.transport_encryption = "auto"

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        if "VOILA_REQUEST_URL" not in (kwargs.get("env") or {}):
            return await super().start_kernel(**kwargs)
        load = _current_load.get() or _Load()
        kernel_id, environment = load.kernel_id, _page_environment(kwargs["env"])
        if kernel_id in self:
            load.cells.insert(0, _moving_in(self.cwd_for_path(kwargs["path"])))
        else:
            await self._start(**kwargs | {"kernel_id": kernel_id, "env": environment}, extra_arguments=_PAGE_ARGUMENTS)
        self._loads[kernel_id] = load
        self._end_after(_SECONDS_TO_RECONNECT, kernel_id)
        if load.connection:  # a browser that hangs up before it has the whole page will never connect
            load.connection.set_close_callback(lambda: self._end_after(0, kernel_id))
            if load.connection.stream.closed():
                self._end_after(0, kernel_id)
        return kernel_id

    async def make_spare(self) -> None:
        if self.keeps_a_spare and self._spare not in self and not self._is_making_a_spare:
            self._is_making_a_spare, self._spare = True, str(uuid4())
            try:
                environment = _PAGE_ENVIRONMENT | os.environ
                await self._start(kernel_id=self._spare, path="", env=environment, extra_arguments=_SPARE_ARGUMENTS)
            finally:
                self._is_making_a_spare = False

    def take_spare(self) -> str:
        """Its id, or nothing if there is none that is still running."""
        if self._is_making_a_spare or self._spare not in self:
            return ""
        spare, self._spare = self._spare, ""
        provisioner: Any = self.get_kernel(spare).provisioner
        return spare if provisioner.process.poll() is None else ""

    def kernel_model(self, kernel_id: str) -> dict[str, Any]:
        return {**super().kernel_model(kernel_id), "spare": kernel_id == self._spare}

    async def _start(self, **kwargs: Any) -> None:
        kernel = self.get_kernel(await super().start_kernel(**kwargs))
        kernel.client_factory = _PromptClient
        # A restarted kernel has no widgets, and Voilà would wait for ever for the cell that was running.
        never_restart(kernel)

    async def shutdown_kernel(self, kernel_id: str, now: bool = False, restart: bool = False) -> None:  # type: ignore[override]
        if (load := self._loads.get(kernel_id)) and load.rendering:
            await asyncio.wait([load.rendering], timeout=_SECONDS_TO_FINISH_RENDERING)
        # ipykernel may print a traceback when it is asked to stop, and an unused one has nothing to finish.
        now |= bool(load and not load.has_connected)
        await super().shutdown_kernel(kernel_id, now=now, restart=restart)

    def remove_kernel(self, kernel_id: str) -> Any:
        if load := self._loads.pop(kernel_id, None):
            load.stop_countdown()
        return super().remove_kernel(kernel_id)

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)
        if load := self._loads.get(kernel_id):
            load.stop_countdown()
            load.has_connected = True
            IOLoop.current().call_later(_SECONDS_FOR_A_PAGE_TO_DRAW, self.make_spare)

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)
        if kernel_id in self and not self.kernel_model(kernel_id)["connections"]:
            self._end_after(_SECONDS_TO_RECONNECT, kernel_id)

    def _end_after(self, seconds: float, kernel_id: str) -> None:
        async def end() -> None:
            with suppress(HTTPError):  # the page has given it back meanwhile
                await self.shutdown_kernel(kernel_id)

        if load := self._loads.get(kernel_id):
            load.stop_countdown()
            load.countdown = IOLoop.current().call_later(seconds, end)


def _page_environment(environment: dict[str, str]) -> dict[str, str]:
    """Without the page's address, which may hold the token. The browser tells the page where it is."""
    return _PAGE_ENVIRONMENT | {name: it for name, it in environment.items() if name not in _WITH_THE_ADDRESS}


def _moving_in(folder: str) -> NotebookNode:
    """A first cell, which takes a spare kernel to the folder that a new one would have been started in."""
    code = f"__import__('os').chdir({folder!a})"
    cell: NotebookNode = new_code_cell(code)
    return cell


def _private_folder() -> str:
    root = tempfile.gettempdir()
    if os.name == "posix" and len(os.fsencode(root)) > _LONGEST_SOCKET_ROOT:
        root = "/tmp"
    folder = tempfile.mkdtemp(prefix="blooms-", dir=root)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
