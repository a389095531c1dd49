"""What is kept between visits: all the homework that a teacher set, the latest that a pupil opened, and their tries."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import Homework, homework_text, read_homework, tidy_title
from blooms_learn.features.homework.hand_in import HandIn, hand_in_text, read_tries
from blooms_learn.files.disk import File, own_file, own_text, write_whole
from blooms_learn.files.old_formats import rename_tries
from blooms_learn.files.store import Stored, put_first, stored_files
from blooms_learn.files.syntax import parse_toml
from blooms_learn.language import day, joined, tr, tr_plural
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.pupils.removal import Enrolment
from blooms_learn.rules.words import PUZZLES

_FOLDER, _SET, _LATEST = "homework", "homework/set", "latest.toml"


def keep_set_homework(folder: Path, homework: Homework) -> None:
    write_whole(folder / _SET / f"{homework.name}.toml", homework_text(homework))
    put_first(folder / _SET, homework.name)


def homework_that_was_set(folder: Path) -> dict[str, str]:
    """A label for each name, the latest first. Only the headings are read, since a teacher may have hundreds."""
    labels: dict[str, str] = {}
    for path, time in stored_files(folder / _SET, ".toml").items():
        with suppress(BloomsError):
            heading, *puzzles = own_text(own_file(path).content).split("\n[[puzzle]]")
            table = parse_toml(heading)
            lessons = len(table.get("lessons", ()))
            holds = [
                tr_plural("one lesson", "{count} lessons", lessons) * bool(lessons),
                PUZZLES(len(puzzles)) * bool(puzzles),
            ]
            details = joined(", ", [day(time.date(), "yMMMd"), *holds])
            labels[path.stem] = tr("{title} ({details})", title=tidy_title(str(table.get("title"))), details=details)
    return labels


def kept_homework(folder: Path, name: str) -> Homework:
    return read_homework(own_file(folder / _SET / f"{name}.toml"))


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


def keep_tries(
    folder: Path, homework: Homework, hand_in: HandIn, enrolment: Enrolment | None = None
) -> tuple[HandIn, str]:
    """Merge with what is stored for that pupil. Returns all their tries, and any trouble that they should hear of."""

    def merge(earlier: HandIn | None) -> HandIn:
        nonlocal hand_in
        if enrolment:
            enrolment.check()
        hand_in = earlier.merged(hand_in) if earlier else hand_in
        return hand_in

    stored = _stored(folder, homework, hand_in.pupil)
    try:
        stored.update(merge)
    except BloomsError:
        return hand_in, tr("Your tries cannot be saved on this computer, so download them before you leave the page.")
    damage = tr("Your earlier tries could not be read. They have been set aside as {file}.", file=stored.kept_as)
    return hand_in, damage if stored.kept_as else ""


def merge_tries(path: Path, other: bytes) -> None:
    """Add the turns of another copy of a stored file. A copy that cannot be read is refused, and changes nothing."""
    copy = read_tries(File(path.name, other), None)
    stored_hand_in(path, None).update(lambda here: here.merged(copy) if here else copy)


def stored_hand_in(path: Path, homework: Homework | None) -> Stored[HandIn]:
    return Stored(path, partial(read_tries, homework=homework), partial(hand_in_text, homework))


def _stored(folder: Path, homework: Homework, pupil: Pupil) -> Stored[HandIn]:
    path = folder / _FOLDER / f"{homework.name}-{pupil.key}.json"
    if not homework.id:
        rename_tries(path.with_stem(f"{homework.fingerprint}-{pupil.key}"), path, homework.title)
    return stored_hand_in(path, homework)
