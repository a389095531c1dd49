"""All that differs between a server, Binder and a browser: slow work, clocks, folders, addresses and downloads.

Nothing else that a page uses starts a thread, asks the time or reads the environment.
"""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from threading import RLock, Thread
from typing import Any, Literal, TypeVar, cast
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from platformdirs import user_data_path

from blooms_learn.errors import BloomsError

# Where Binder launches this project: "https://mybinder.org/v2/gh/OWNER/REPOSITORY/HEAD", once it has a public home.
BINDER_ADDRESS = ""
PAGES_ON_BINDER = "voila/render/notebooks/"
BINDER_FORGETS = "Binder forgets everything after ten idle minutes."
LARGEST_UPLOAD = 8_000_000  # Jupyter's server drops a page that sends a message of over 10 MiB

# Clicks and the results of slow work arrive on different threads; each runs to its end before the next.
ONE_EVENT_AT_A_TIME = RLock()
WORKER = "Blooms Learn's slow work"  # the name of its threads

_SECONDS_TO_WAIT_FOR_A_FOLDER = 3
_READERS_HOLD_FILES = os.name == "nt"
_PAUSES_FOR_A_READER = (0.01, 0.03, 0.1, 0.3, 0.6)
_Result = TypeVar("_Result")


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


@contextmanager
def progress_bar(doing: str, after: str = "{remaining} left") -> Iterator[Callable[[float], object]]:
    """For a programmer or a command, in a notebook or a terminal. Tell it the share done. Quick work shows nothing."""
    from tqdm.auto import tqdm

    look = "{desc} {percentage:3.0f}% {bar} " + after
    with tqdm(total=1000, desc=doing, bar_format=look, delay=1, leave=False, disable=None) as bar:
        yield lambda share: bar.update(round(1000 * share) - bar.n)


def on_one_core() -> AbstractContextManager[object]:
    """Keeps NumPy's arithmetic inside the block to one thread."""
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
    chosen = os.environ.get("BLOOMS_LEARN_DATA")
    return Path(os.path.expanduser(chosen)) if chosen else user_data_path("blooms-learn", appauthor=False)  # noqa: PTH111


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
    address = f"{binder.rstrip('/')}/{request.lstrip('/')}" if binder and request else BINDER_ADDRESS
    return f"{address.partition('?')[0]}?{urlencode({'urlpath': PAGES_ON_BINDER + relative})}" if address else None


def without_token(query: str) -> str:
    """A query string without the server's token."""
    return urlencode([pair for pair in parse_qsl(query, keep_blank_values=True) if pair[0] != "token"])
