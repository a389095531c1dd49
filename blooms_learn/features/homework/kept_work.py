"""A pupil's homework in progress, kept in the user's data folder so that a reload or a second tab loses nothing."""

import hashlib
from contextlib import suppress
from pathlib import Path

from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import Homework, homework_text, read_homework
from blooms_learn.features.homework.hand_in import HandIn, hand_in_file, read_hand_in
from blooms_learn.files.fields import NewerFormat
from blooms_learn.files.lock import locked
from blooms_learn.files.store import data_folder, set_aside, write_whole
from blooms_learn.files.text import read_bytes, read_text

_LATEST = "latest.toml"


def remember_homework(homework: Homework) -> None:
    with suppress(BloomsError):  # it is only a convenience: the pupil still has the file
        write_whole(_folder() / _LATEST, homework_text(homework))


def latest_homework() -> Homework | None:
    try:
        return read_homework(read_text(_folder() / _LATEST), _LATEST)
    except BloomsError:
        return None


def keep_tries(homework: Homework, hand_in: HandIn) -> tuple[HandIn, str]:
    """Merge with what is stored for that pupil. Returns all their tries, and any trouble that they should hear of."""
    file = (
        _folder() / f"{homework.fingerprint}-{hashlib.sha256(hand_in.pupil.casefold().encode()).hexdigest()[:16]}.json"
    )
    trouble = ""
    try:
        with locked(file.parent / "lock"):
            try:
                if file.exists():
                    hand_in = read_hand_in(read_bytes(file), file.name, homework).merged(hand_in)
            except NewerFormat:
                raise
            except BloomsError:
                trouble = f"Your earlier tries could not be read. They have been set aside as {set_aside(file)}."
            write_whole(file, hand_in_file(homework, hand_in)[1])
    except BloomsError:
        trouble = "Your tries cannot be saved on this computer, so download them before you leave the page."
    return hand_in, trouble


def _folder() -> Path:
    return data_folder() / "homework"
