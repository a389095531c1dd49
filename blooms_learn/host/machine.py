"""The host in charge. Unless another says so, it is a computer with threads and a disk, whose pages Jupyter shows."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar, copy_context
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any, Self, TypeVar, cast
from urllib.parse import urljoin, urlsplit

from blooms_learn.errors import BloomsError
from blooms_learn.host.binder import launch_link, on_binder
from blooms_learn.language import joined, tr

WORKER = "Blooms Learn's slow work"  # the name of its threads
PAGE_KERNEL = "BLOOMS_LEARN_PAGE"  # set in a kernel that our server starts before any page has asked for it
START_THE_CLASS = "/class"  # the route of our own server that does so
STARTS_CLASSES = "BLOOMS_LEARN_STARTS_CLASSES"  # set in that server's kernels
ON_YOUR_OWN_COMPUTER = tr(
    'Download Blooms Learn to a computer on your school\'s network, and use "python3 run.py" there.'
)

_SECONDS_TO_WAIT_FOR_A_FOLDER = 3
_Result = TypeVar("_Result")


class Host:
    page_suffix = ".ipynb"
    has_jupyter = True  # and with it, widgets and matplotlib

    @contextmanager
    def in_charge(self) -> Iterator[Self]:
        """Inside the block, and in the slow work that it starts."""
        earlier = _IN_CHARGE.set(self)
        try:
            yield self
        finally:
            _IN_CHARGE.reset(earlier)

    def in_background(
        self, work: Callable[[], _Result], then: Callable[[Future[_Result]], object], at_least: float
    ) -> None:
        """Do `work` while the page stays alive. `then` gets its result or its failure, after `at_least` seconds."""
        ready_at = time.monotonic() + at_least

        def run() -> None:
            outcome = outcome_of(work)
            time.sleep(max(0, ready_at - time.monotonic()))
            then(outcome)

        Thread(target=copy_context().run, args=[run], name=WORKER, daemon=True).start()

    def run_apart(self, work: Callable[[], _Result]) -> _Result:
        return work()

    def acting_for(self, who: object) -> "Host":
        """Where many share the processors, the host whose slow work comes out of this one's share."""
        return self

    def give_way(self) -> None:
        """Long work calls this often, so that the page can be heard where there are no threads."""

    def matrix_product(self, left: Any, right: Any) -> Any:
        return left @ right

    def on_one_core(self) -> AbstractContextManager[object]:
        """Keeps NumPy's arithmetic inside the block to one thread."""
        return cast(AbstractContextManager[object], _thread_pools().limit(limits=1, user_api="blas"))

    @contextmanager
    def writing_in(self, folder: Path) -> Iterator[None]:
        """Make the folder, and keep other pages from writing in it. The system frees the lock if its holder is killed.

        Any fault of the disk, inside the block too, becomes a refusal.
        """
        from filelock import FileLock, Timeout  # slow to import, and a page that only reads has no need of it

        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "lock", timeout=_SECONDS_TO_WAIT_FOR_A_FOLDER):
                yield
        except Timeout:
            raise BloomsError(tr("another page is holding the file"), at=folder) from None
        except (OSError, NotImplementedError) as error:  # the second is filelock's word for a disk with no locks
            cause = getattr(error, "strerror", None) or error
            raise BloomsError(tr("the folder cannot be written ({cause})", cause=cause), at=folder) from None

    @property
    def serves_pages(self) -> bool:
        """Whether cells are run for a page of the course. A notebook also stores pictures, and has no address."""
        return "VOILA_REQUEST_URL" in os.environ or PAGE_KERNEL in os.environ

    def can_link_to(self, page: str) -> bool:
        """Whether a link from here would find this page of the course."""
        return self.serves_pages or Path(page).exists()

    def why_no_class(self) -> str:
        """Empty where a page can start a live class."""
        if STARTS_CLASSES in os.environ:
            return ""
        if on_binder() or "JUPYTERHUB_SERVICE_PREFIX" in os.environ:
            return joined(" ", [tr("Pupils' devices cannot reach your part of this server."), ON_YOUR_OWN_COMPUTER])
        return tr('These pages are shown by Jupyter. Use "python3 run.py" in its place, and choose Teach there.')

    def has_other_users(self, here: str) -> bool:
        """Whether a link from the page at `here` could open on another computer."""
        is_local = urlsplit(here).hostname in (None, "127.0.0.1", "::1", "localhost")
        return on_binder() or "JUPYTERHUB_SERVICE_PREFIX" in os.environ or not is_local

    def link_for_others(self, here: str, relative: str) -> str:
        """On Binder it launches a server of their own, and under JupyterHub it leads to theirs."""
        if on_binder():
            return launch_link(relative) or relative
        page = urlsplit(here)
        path, own_prefix = page.path, os.environ.get("JUPYTERHUB_SERVICE_PREFIX")
        if own_prefix and path.startswith(own_prefix):
            path = f"{os.environ.get('JUPYTERHUB_BASE_URL', '/')}hub/user-redirect/{path.removeprefix(own_prefix)}"
        return urljoin(page._replace(path=path, query="", fragment="").geturl(), relative)


_COMPUTER = Host()
_IN_CHARGE = ContextVar("host", default=_COMPUTER)
current = _IN_CHARGE.get


def outcome_of(work: Callable[[], _Result]) -> Future[_Result]:
    outcome: Future[_Result] = Future()
    try:
        outcome.set_result(work())
    except Exception as failure:
        outcome.set_exception(failure)
    return outcome


@cache
def _thread_pools() -> Any:
    import numpy  # noqa: F401 - the controller finds only the libraries that are loaded
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
