"""Our kinds of file, and telling them apart, so that one in the wrong place is named, not picked to pieces."""

import re
from collections.abc import Sequence
from enum import Enum

from blooms_learn.errors import BloomsError
from blooms_learn.language import tr, tr_in


class NewerFormat(BloomsError):
    """A later release wrote the file. It is not damaged, and must stay where that release will find it."""


class FileKind(Enum):
    """What to call it, where it belongs, and the newest version of its format."""

    NOTEBOOK = tr_in("kind of file", "a notebook"), tr("it is never run here, so open it where you run notebooks")
    PUZZLES = tr("a puzzle file"), tr("open it on the puzzles page"), 2
    GAME = tr_in("kind of file", "a game of Blooms"), tr("open it on the review page"), 2
    SAVED_GAME = tr_in("kind of file", "a saved game"), tr("carry on with it on the play page"), 2
    DEMONSTRATION = tr_in("kind of file", "a demonstration"), tr("open it on the demonstration board"), 3
    HOMEWORK = tr_in("kind of file", "homework"), tr("open it on the homework page"), 3
    TRIES = tr_in("kind of file", "a pupil's tries"), tr("they are marked on the page that sets and marks homework"), 3
    PROGRESS = tr_in("kind of file", "a progress file"), tr("upload it on the front page"), 3
    CLASS = tr_in("kind of file", "a live class's record"), tr("it belongs in the data folder"), 2
    CLASS_LIST = tr_in("kind of file", "a list of names"), tr("add it to a live class")

    def __init__(self, called: str, advice: str, newest_format: int = 1) -> None:
        self.called, self.advice, self.newest_format = called, advice, newest_format


# The first sign that is found decides: a demonstration and homework hold puzzles too.
_JSON_SIGNS = {
    FileKind.NOTEBOOK: r'"nbformat"\s*:',
    FileKind.TRIES: r'"kind"\s*:\s*"tries"',
    FileKind.GAME: r'"(header|stack)"\s*:',
    FileKind.PROGRESS: r'"events"\s*:\s*\[',
}
_TEXT_SIGNS = {
    FileKind.DEMONSTRATION: r"^\[\[slide(\.step)?\]\]|\A\s*#\s*A\s*Blooms\s*Learn\s*demonst",
    FileKind.HOMEWORK: r'^[ \t]*kind[ \t]*=[ \t]*"homework"',
    FileKind.PUZZLES: r"^\[\[puzzle\]\]",
    FileKind.GAME: r"^game: Blooms$",
}
_FOREIGN_SIGNS = {
    tr_in("kind of file", "an SGF record, of Go or a game like it"): r"\(\s*;",
    tr_in("kind of file", "a PGN record, of chess or a game like it"): r'\[(Event|Site|Date|White|Black|FEN) "',
    tr_in("kind of file", "a web page"): r"<(!doctype|html|\?xml)",
}


def kind_of(text: str, wanted: Sequence[FileKind]) -> FileKind | None:
    """Refuses a file that is plainly of none of the `wanted` kinds. A doubtful one is left to its reader."""
    start = text.lstrip()[:2000]
    for other, sign in _FOREIGN_SIGNS.items():
        if re.match(sign, start, re.IGNORECASE):
            raise BloomsError(tr("this is {other}, not {wanted}", other=other, wanted=wanted[0].called))
    signs = _JSON_SIGNS if start.startswith("{") else _TEXT_SIGNS
    found = next((kind for kind, sign in signs.items() if re.search(sign, text, re.IGNORECASE | re.MULTILINE)), None)
    if found and found not in wanted:
        raise BloomsError(
            tr(
                "this is not {wanted}, but {found}; {advice}",
                wanted=wanted[0].called,
                found=found.called,
                advice=found.advice,
            )
        )
    return found
