"""Starting each page's kernel where no other user can reach it, and taking it back when the page has gone."""

import atexit
import os
import shutil
import tempfile
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from blooms_learn.host import without_token

# A tab that closes says so. This is for one that crashed or lost its network, and may yet come back.
_SECONDS_TO_RECONNECT = 300
_SECONDS_BETWEEN_SWEEPS = 30

# A socket's path may have 103 bytes on macOS, and our folder and Jupyter's file name take 66.
_LONGEST_SOCKET_ROOT = 32

# A page keeps no history of its cells, and does no arithmetic that is worth a pool of threads.
_PAGE_ARGUMENTS = ["--HistoryManager.enabled=False"]
_PAGE_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}


class PageKernelManager(AsyncMappingKernelManager):
    """Culls the kernels of pages that have gone. A notebook that is open in JupyterLab keeps its kernel."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._pages: set[str] = set()
        self.cull_idle_timeout = _SECONDS_TO_RECONNECT
        self.cull_interval = _SECONDS_BETWEEN_SWEEPS
        self.cull_connected = False
        self.cull_busy = True
        self.connection_dir = _private_folder()
        # By default a kernel publishes its output on a loopback port, which every user of the machine can read.
        if os.name == "posix":
            self.config.KernelManager.transport = "ipc"
        else:
            self.transport_encryption = "auto"

    async def start_kernel(self, **kwargs: Any) -> str:  # type: ignore[override]
        environment = kwargs.get("env") or {}
        is_page = "VOILA_REQUEST_URL" in environment
        if is_page:
            kwargs.update(env=_page_environment(environment), extra_arguments=_PAGE_ARGUMENTS)
        kernel_id: str = await super().start_kernel(**kwargs)
        if is_page:
            self._pages.add(kernel_id)
            # A restarted kernel has no widgets, and Voilà would wait for ever for the cell that was running.
            self.get_kernel(kernel_id)._restarter.restart_limit = 0
        return kernel_id

    def remove_kernel(self, kernel_id: str) -> Any:
        self._pages.discard(kernel_id)
        return super().remove_kernel(kernel_id)

    def notify_disconnect(self, kernel_id: str) -> None:
        """Count from now, not from the last click, or a quiet page would not outlive a blink of the network."""
        super().notify_disconnect(kernel_id)
        if kernel_id in self._pages:
            self.get_kernel(kernel_id).last_activity = datetime.now(UTC)  # type: ignore[attr-defined]

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id in self._pages:
            await super().cull_kernel_if_idle(kernel_id)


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
