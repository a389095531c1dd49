"""What differs between a server, Binder, a class and a browser: slow work, clocks, folders and links.

Nothing else that a page uses starts a thread, asks the time or reads the environment.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

from blooms_learn.host.binder import BINDER_FORGETS as BINDER_FORGETS
from blooms_learn.host.binder import on_binder as on_binder
from blooms_learn.host.events import ONE_EVENT_AT_A_TIME as ONE_EVENT_AT_A_TIME
from blooms_learn.host.machine import Host as Host
from blooms_learn.host.machine import current as current

LARGEST_UPLOAD = 8_000_000  # Jupyter's server drops a page that sends a message of over 10 MiB

_READERS_HOLD_FILES = os.name == "nt"
_PAUSES_FOR_A_READER = (0.01, 0.03, 0.1, 0.3, 0.6)
_Result = TypeVar("_Result")


# The engine and the stores are far from any page, and these are all that they ask of the host in charge.
def give_way() -> None:
    current().give_way()


def apart(work: Callable[..., _Result], *arguments: object) -> Callable[[], _Result]:
    """As `partial`, for slow work that a class hands to another process: all of it must pickle, and change nothing."""
    return lambda: current().run_apart(partial(work, *arguments))


def matrix_product(left: Any, right: Any) -> Any:
    return current().matrix_product(left, right)


def on_one_core() -> AbstractContextManager[object]:
    return current().on_one_core()


def writing_in(folder: Path) -> AbstractContextManager[None]:
    return current().writing_in(folder)


@contextmanager
def progress_bar(doing: str, after: str = "{remaining} left") -> Iterator[Callable[[float], object]]:
    """For a programmer or a command, in a notebook or a terminal. Tell it the share done. Quick work shows nothing."""
    from tqdm.auto import tqdm

    look = "{desc} {percentage:3.0f}% {bar} " + after
    with tqdm(total=1000, desc=doing, bar_format=look, delay=1, leave=False, disable=None) as bar:
        yield lambda share: bar.update(round(1000 * share) - bar.n)


def seconds() -> float:
    """On a clock that never goes back."""
    return time.monotonic()


def now() -> datetime:
    return datetime.now(UTC)


def data_folder() -> Path:
    """Where this computer's visits keep what they remember: `BLOOMS_LEARN_DATA`, or else the user's own."""
    if chosen := os.environ.get("BLOOMS_LEARN_DATA"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111
    from platformdirs import user_data_path  # the site does without it

    return user_data_path("blooms-learn", appauthor=False)


def shipped_folder(name: Literal["notebooks", "puzzles"]) -> Path:
    """What comes with the package: inside it when it was installed from a wheel, and beside it in a clone."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "shipped" / name
    return installed if installed.is_dir() else package.parent / name


def when_file_is_free(action: Callable[[], _Result]) -> _Result:
    """Windows refuses to replace or remove a file that a tab or a virus scanner has open, or to open one meanwhile."""
    for pause in _PAUSES_FOR_A_READER if _READERS_HOLD_FILES else ():
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def command_name() -> str:
    """What the user types to run our commands. `run.py` says so, since it puts nothing on the PATH."""
    return os.environ.get("BLOOMS_LEARN_COMMAND", "blooms-learn")


def before_each_cell(tell: Callable[[str | None, list[str]], object]) -> None:
    """In a notebook, `tell` gets the id of each cell that is about to run, and those of the cells deleted since."""
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):

        def running(cell: Any) -> None:
            request = getattr(shell, "parent_header", None) or {}
            tell(cell.cell_id, request.get("metadata", {}).get("deletedCells", []))

        shell.events.register("pre_run_cell", running)
