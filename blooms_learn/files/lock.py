"""Taking turns at a stored file, which several tabs may read, merge and write at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from blooms_learn.errors import BloomsError

_SECONDS_TO_WAIT = 3


@contextmanager
def locked(lock_file: Path) -> Iterator[None]:
    """Make the folder and hold the lock, which the system frees if its holder is killed.

    Any fault of the disk, inside the block too, becomes a refusal.
    """
    folder = lock_file.parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(lock_file, timeout=_SECONDS_TO_WAIT):
            yield
    except Timeout:
        raise BloomsError(f"{folder}: another page is holding the file") from None
    except (OSError, NotImplementedError) as error:  # the second is filelock's word for a disk with no locks
        cause = getattr(error, "strerror", None) or error
        raise BloomsError(f"{folder}: the folder cannot be written ({cause})") from None
