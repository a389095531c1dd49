"""A pupil's homework in progress, kept so that a reload or a second tab loses nothing."""

from contextlib import suppress
from functools import partial

from blooms_learn import host
from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import Homework, homework_text, read_homework
from blooms_learn.features.homework.hand_in import HandIn, hand_in_text, read_hand_in
from blooms_learn.files.store import Stored


def remember_homework(homework: Homework) -> None:
    with suppress(BloomsError):  # it is only a convenience: the pupil still has the file
        _latest().update(lambda _earlier: homework)


def latest_homework() -> Homework | None:
    with suppress(BloomsError):
        return _latest().load()
    return None


def keep_tries(homework: Homework, hand_in: HandIn) -> tuple[HandIn, str]:
    """Merge with what is stored for that pupil. Returns all their tries, and any trouble that they should hear of."""

    def merge(earlier: HandIn | None) -> HandIn:
        nonlocal hand_in
        hand_in = earlier.merged(hand_in) if earlier else hand_in
        return hand_in

    path = _latest().path.with_name(f"{homework.fingerprint}-{hand_in.pupil.key}.json")
    stored = Stored(path, partial(read_hand_in, homework=homework), partial(hand_in_text, homework))
    try:
        stored.update(merge)
    except BloomsError:
        return hand_in, "Your tries cannot be saved on this computer, so download them before you leave the page."
    damage = f"Your earlier tries could not be read. They have been set aside as {stored.kept_as}."
    return hand_in, damage if stored.kept_as else ""


def _latest() -> Stored[Homework]:
    return Stored(host.data_folder() / "homework" / "latest.toml", read_homework, homework_text)
