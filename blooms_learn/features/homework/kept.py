"""What the pupil's page keeps between visits: the latest homework, and each pupil's tries."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import Homework, homework_text, read_homework
from blooms_learn.features.homework.hand_in import HandIn, hand_in_text, read_hand_in
from blooms_learn.files.disk import File, own_file, write_whole
from blooms_learn.files.store import Stored
from blooms_learn.pupils.pupil import Pupil

_FOLDER, _LATEST = "homework", "latest.toml"


def remember_homework(folder: Path, homework: Homework) -> None:
    with suppress(BloomsError):  # it is only a convenience: the pupil still has the file
        write_whole(folder / _FOLDER / _LATEST, homework_text(homework))  # with no lock, since some disks have none


def latest_homework(folder: Path) -> Homework | None:
    with suppress(BloomsError):
        return read_homework(own_file(folder / _FOLDER / _LATEST))
    return None


def kept_tries(folder: Path, homework: Homework, pupil: Pupil) -> HandIn | None:
    """None too if they cannot be read: `keep_tries` deals with that."""
    stored = _stored(folder, homework, pupil)
    with suppress(BloomsError):
        return stored.read(own_file(stored.path))
    return None


def keep_tries(folder: Path, homework: Homework, hand_in: HandIn) -> tuple[HandIn, str]:
    """Merge with what is stored for that pupil. Returns all their tries, and any trouble that they should hear of."""

    def merge(earlier: HandIn | None) -> HandIn:
        nonlocal hand_in
        hand_in = earlier.merged(hand_in) if earlier else hand_in
        return hand_in

    stored = _stored(folder, homework, hand_in.pupil)
    try:
        stored.update(merge)
    except BloomsError:
        return hand_in, "Your tries cannot be saved on this computer, so download them before you leave the page."
    damage = f"Your earlier tries could not be read. They have been set aside as {stored.kept_as}."
    return hand_in, damage if stored.kept_as else ""


def merge_tries(path: Path, other: bytes) -> None:
    """Add the turns of another copy of a stored file. A copy that cannot be read is refused, and changes nothing."""
    copy = read_hand_in(File(path.name, other), None)
    stored_hand_in(path, None).update(lambda here: here.merged(copy) if here else copy)


def stored_hand_in(path: Path, homework: Homework | None) -> Stored[HandIn]:
    return Stored(path, partial(read_hand_in, homework=homework), partial(hand_in_text, homework))


def _stored(folder: Path, homework: Homework, pupil: Pupil) -> Stored[HandIn]:
    return stored_hand_in(folder / _FOLDER / f"{homework.fingerprint}-{pupil.key}.json", homework)
