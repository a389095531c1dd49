"""The name of a file that a command is to write."""

from pathlib import Path

from blooms_learn.errors import BloomsError
from blooms_learn.files.disk import as_path
from blooms_learn.words import listed


def output_path(name: str, *suffixes: str) -> Path:
    """Insisting on the suffix also keeps a slip from writing over the command's own input."""
    path = as_path(name)
    if path.suffix.lower() not in suffixes:
        raise BloomsError(f"{name}: the file's name must end in {listed(suffixes, 'or')}")
    return path
