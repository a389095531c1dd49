"""Where the notebooks and puzzles that come with the package are."""

from pathlib import Path
from typing import Literal


def shipped_folder(name: Literal["notebooks", "puzzles"]) -> Path:
    """Inside the package when it was installed from a wheel, and beside it in a clone."""
    package = Path(__file__).resolve().parent
    installed = package / "_course" / name
    return installed if installed.is_dir() else package.parent / name
