"""All that differs between a server, Binder and a browser: slow work, clocks, folders, addresses and downloads.

Nothing else that a page uses starts a thread, asks the time or reads the environment. In a browser, the site's bridge
puts its own `in_background`, `give_way` and `matrix_product` in place of these.
"""

import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from functools import cache
from operator import matmul
from pathlib import Path
from threading import RLock, Thread
from typing import Any, Literal, TypeVar, cast
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit
from weakref import WeakMethod

from blooms_learn.errors import BloomsError

PAGES_ON_BINDER = "voila/render/notebooks/"
BINDER_FORGETS = "Binder forgets everything after ten idle minutes."
LARGEST_UPLOAD = 8_000_000  # Jupyter's server drops a page that sends a message of over 10 MiB

# Clicks and the results of slow work arrive on different threads; each runs to its end before the next.
ONE_EVENT_AT_A_TIME = RLock()
WORKER = "Blooms Learn's slow work"  # the name of its threads

_SECONDS_TO_WAIT_FOR_A_FOLDER = 3
_READERS_HOLD_FILES = os.name == "nt"
_PAUSES_FOR_A_READER = (0.01, 0.03, 0.1, 0.3, 0.6)
_LONGEST_QUERY = 1_000  # on the site; some web hosts refuse 2,000 characters
_Result = TypeVar("_Result")

matrix_product: Callable[[Any, Any], Any] = matmul
_mergers: list[WeakMethod[Callable[[], object]]] = []


def in_background(work: Callable[[], _Result], then: Callable[[Future[_Result]], object], at_least: float) -> None:
    """Do `work` while the page stays alive. `then` gets its result or its failure, after `at_least` so many seconds."""
    ready_at = seconds() + at_least

    def run() -> None:
        outcome: Future[_Result] = Future()
        try:
            outcome.set_result(work())
        except Exception as failure:
            outcome.set_exception(failure)
        time.sleep(max(0, ready_at - seconds()))
        then(outcome)

    Thread(target=run, name=WORKER, daemon=True).start()


def give_way() -> None:
    """Long work calls this often, so that the page can be heard where there are no threads."""


def is_in_an_event() -> bool:
    return bool(ONE_EVENT_AT_A_TIME._is_owned())  # type: ignore[attr-defined]


@contextmanager
def progress_bar(doing: str, after: str = "{remaining} left") -> Iterator[Callable[[float], object]]:
    """For a programmer or a command, in a notebook or a terminal. Tell it the share done. Quick work shows nothing."""
    from tqdm.auto import tqdm

    look = "{desc} {percentage:3.0f}% {bar} " + after
    with tqdm(total=1000, desc=doing, bar_format=look, delay=1, leave=False, disable=None) as bar:
        yield lambda share: bar.update(round(1000 * share) - bar.n)


def on_one_core() -> AbstractContextManager[object]:
    """Keeps NumPy's arithmetic inside the block to one thread."""
    if in_browser():
        return nullcontext()
    return cast(AbstractContextManager[object], _thread_pools().limit(limits=1, user_api="blas"))


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def seconds() -> float:
    """On a clock that never goes back."""
    return time.monotonic()


def working_seconds() -> float:
    """On a clock that stands still while the machine is busy with other things."""
    return time.thread_time()


def now() -> datetime:
    return datetime.now(UTC)


def data_folder() -> Path:
    """Where pages keep what they remember: `BLOOMS_LEARN_DATA`, or else the user's own. It may not exist yet."""
    if chosen := os.environ.get("BLOOMS_LEARN_DATA"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111
    from platformdirs import user_data_path  # the site does without it

    return user_data_path("blooms-learn", appauthor=False)


def shipped_folder(name: Literal["notebooks", "puzzles"]) -> Path:
    """What comes with the package: inside it when it was installed from a wheel, and beside it in a clone."""
    package = Path(__file__).resolve().parent
    installed = package / "shipped" / name
    return installed if installed.is_dir() else package.parent / name


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other pages from writing in it. The system frees the lock if its holder is killed.

    Any fault of the disk, inside the block too, becomes a refusal.
    """
    if in_browser():  # each tab has a copy of its own: see `merge_when_changed`
        folder.mkdir(parents=True, exist_ok=True)
        yield
        return
    from filelock import FileLock, Timeout  # slow to import, and a page that only reads has no need of it

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock", timeout=_SECONDS_TO_WAIT_FOR_A_FOLDER):
            yield
    except Timeout:
        raise BloomsError(f"{folder}: another page is holding the file") from None
    except (OSError, NotImplementedError) as error:  # the second is filelock's word for a disk with no locks
        cause = getattr(error, "strerror", None) or error
        raise BloomsError(f"{folder}: the folder cannot be written ({cause})") from None


def merge_when_changed(merge: Callable[[], object]) -> None:
    """A browser's tabs cannot wait for each other, so two may write at once. This method is then to mend the file."""
    if in_browser():
        _mergers.append(WeakMethod(merge))


def changed_elsewhere() -> None:
    _mergers[:] = [merger for merger in _mergers if merger()]
    for merger in list(_mergers):
        (merger() or tuple)()


def when_file_is_free(action: Callable[[], _Result]) -> _Result:
    """Windows refuses to replace or remove a file that a tab or a virus scanner has open, or to open one meanwhile."""
    for pause in _PAUSES_FOR_A_READER if _READERS_HOLD_FILES else ():
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def download(name: str, content: str | bytes, send: Callable[[dict[str, str], list[bytes]], object]) -> None:
    """Have the browser save a file. `send` carries a message to the form that asked for it."""
    send({"download": name}, [content.encode() if isinstance(content, str) else content])


def command_name() -> str:
    """What the user types to run our commands. `run.py` says so, since it puts nothing on the PATH."""
    return os.environ.get("BLOOMS_LEARN_COMMAND", "blooms-learn")


def shows_only_widgets() -> bool:
    """Whether this is a page of the course. A notebook also stores pictures, for readers with no kernel."""
    return "VOILA_REQUEST_URL" in os.environ


def in_browser() -> bool:
    """Whether Python itself runs in the browser, as on the static site. It has no matplotlib or Pillow there."""
    return sys.platform == "emscripten"


def page_file(notebook: str) -> str:
    """A web host would offer a notebook as a download."""
    return f"{notebook}.html" if in_browser() else f"{notebook}.ipynb"


def can_link_to(page: str) -> bool:
    """Whether a link from here would find this page of the course."""
    return shows_only_widgets() or Path(page).exists()


def page_query() -> dict[str, str]:
    """The parameters in the address of this page. Only Voilà passes an address on to its kernel."""
    return {name: value.strip() for name, value in parse_qsl(os.environ.get("QUERY_STRING", ""))}


def as_parameter(items: Iterable[object]) -> str:
    """A list in an address. A dot needs no escaping, and no turn or number has one."""
    return ".".join(map(str, items))


def parameter_items(parameter: str) -> tuple[str, ...]:
    return tuple(filter(None, parameter.split(".")))


def before_each_cell(tell: Callable[[str | None, list[str]], object]) -> None:
    """In a notebook, `tell` gets the id of each cell that is about to run, and those of the cells deleted since."""
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):

        def running(cell: Any) -> None:
            request = getattr(shell, "parent_header", None) or {}
            tell(cell.cell_id, request.get("metadata", {}).get("deletedCells", []))

        shell.events.register("pre_run_cell", running)


def on_binder() -> bool:
    """Whether this runs on Binder, where the server and its files vanish once nobody has used them for a while."""
    return any(name in os.environ for name in ("BINDER_REQUEST", "BINDER_LAUNCH_HOST", "BINDER_REPO_URL"))


def shareable_address(relative: str) -> str:
    """The address that opens a page, such as "puzzles.ipynb?theme=net", for another person. It holds no token.

    On Binder it launches a server of their own, and under JupyterHub it leads to theirs. On the user's own machine it
    works only there. Outside Voilà there is no address to start from, and it is relative.
    """
    page, _, query = relative.partition("?")
    relative = f"{page}?{without_token(query)}".removesuffix("?")
    if in_browser() and len(query) > _LONGEST_QUERY:
        relative = f"{page}#{query}"
    if on_binder():
        return launch_link(relative) or relative
    here = urlsplit(os.environ.get("VOILA_REQUEST_URL", ""))
    path = here.path
    own_prefix = os.environ.get("JUPYTERHUB_SERVICE_PREFIX")
    if own_prefix and path.startswith(own_prefix):
        hub = os.environ.get("JUPYTERHUB_BASE_URL", "/")
        path = f"{hub}hub/user-redirect/{path.removeprefix(own_prefix)}"
    return urljoin(here._replace(path=path, query="").geturl(), relative)


def launch_link(relative: str) -> str | None:
    """The link that starts the course on Binder and opens a page of it, or None if its address there is unknown."""
    binder, request = os.environ.get("BINDER_LAUNCH_HOST"), os.environ.get("BINDER_REQUEST")
    launched = re.fullmatch(r"https://github\.com/(.+?)(\.git)?/?", os.environ.get("BINDER_REPO_URL", ""))
    if repository := launched[1] if launched else os.environ.get("GITHUB_REPOSITORY"):  # a workflow has the second
        binder, request = binder or "https://mybinder.org", request or f"v2/gh/{repository}/HEAD"
    if not (binder and request):
        return None
    address = f"{binder.rstrip('/')}/{request.lstrip('/').partition('?')[0]}"
    return f"{address}?{urlencode({'urlpath': PAGES_ON_BINDER + relative})}"


def without_token(query: str) -> str:
    """A query string without the server's token."""
    return urlencode([pair for pair in parse_qsl(query, keep_blank_values=True) if pair[0] != "token"])
