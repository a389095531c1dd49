"""Telling our kinds of file apart, so that one opened in the wrong place is named and not picked to pieces."""

import re
from enum import Enum

from blooms_learn.errors import BloomsError


class FileKind(Enum):
    """What to call it, and where it belongs."""

    NOTEBOOK = "a notebook", "it is never run here, so open it in JupyterLab"
    TRIES = "a pupil's tries", "they are marked on the page that sets and marks homework"
    PROGRESS = "a progress file", "upload it on the front page"
    GAME = "a game of Blooms", "open it on the review page"
    DEMONSTRATION = "a demonstration", "open it on the demonstration board"
    HOMEWORK = "homework", "open it on the homework page"
    PUZZLES = "a puzzle file", "open it on the puzzles page"


# The first sign that is found decides: a demonstration and homework hold puzzles too.
_JSON_SIGNS = {
    FileKind.NOTEBOOK: r'"nbformat"\s*:',
    FileKind.TRIES: r'"kind"\s*:\s*"tries"',
    FileKind.GAME: r'"(header|stack)"\s*:',
    FileKind.PROGRESS: r'"events"\s*:\s*\[',
}
_TEXT_SIGNS = {
    FileKind.DEMONSTRATION: r"^[ \t]*\[\[slide\]\]",
    FileKind.HOMEWORK: r'^[ \t]*kind[ \t]*=[ \t]*"homework"',
    FileKind.PUZZLES: r"^[ \t]*\[\[puzzle\]\]",
    FileKind.GAME: r"^game: Blooms$",
}


def check_kind(text: str, name: str, *wanted: FileKind) -> None:
    """Refuse a file that is plainly of none of the `wanted` kinds. A doubtful one is left to its reader."""
    signs = _JSON_SIGNS if text.lstrip().startswith("{") else _TEXT_SIGNS
    found = next((kind for kind, sign in signs.items() if re.search(sign, text, re.IGNORECASE | re.MULTILINE)), None)
    if found and found not in wanted:
        called, advice = found.value
        raise BloomsError(f"{name}: this is not {wanted[0].value[0]}, but {called}; {advice}")
