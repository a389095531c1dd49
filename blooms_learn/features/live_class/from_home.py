"""What pupils bring from home, homework's tries and files of progress, and whose each is."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from blooms_learn.errors import BloomsError, Faults, at_place, quoted
from blooms_learn.features.homework.assignment import Homework, read_homework
from blooms_learn.features.homework.hand_in import HandIn, read_hand_in, read_tries
from blooms_learn.features.homework.kept import homework_that_was_set, kept_homework
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Seat
from blooms_learn.features.live_class.roll import name_words
from blooms_learn.files.archives import unpacked
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened
from blooms_learn.language import tr
from blooms_learn.pupils.games import PlayedGame, SavedGames, games_in_progress_file
from blooms_learn.pupils.progress import Event, read_progress
from blooms_learn.pupils.pupil import GUEST, Pupil


@dataclass(frozen=True, eq=False)
class Brought:
    file: str
    pupil: Pupil
    events: tuple[Event, ...]
    games: tuple[tuple[PlayedGame, datetime], ...] = ()
    tries: tuple[Homework, HandIn] | None = None


def read_brought(classroom: Classroom, files: Iterable[File]) -> tuple[list[Brought], Faults]:
    """Slow. Tries may be at the class's homework, at any that was set on this computer, or at any among the files."""
    faults, brought, data_folder = Faults(), [], classroom.folder.parent
    known, others = [round.homework for round in reversed(classroom.rounds) if round.is_homework], []
    for file in (inner for given in files for inner in unpacked(given, faults)):
        try:
            known.append(read_homework(file))
        except BloomsError:
            others.append(file)
    for name in homework_that_was_set(data_folder):
        with suppress(BloomsError):
            known.append(kept_homework(data_folder, name))
    for file in others:
        with faults.caught():
            brought.append(_read(file, known))
    return brought, faults


def owner_of(classroom: Classroom, pupil: Pupil) -> Seat | None:
    """Only if the name is plainly one pupil's, since work cannot be taken apart again."""
    found = [
        seat
        for seat in classroom.pupils
        if any(name_words(name) == name_words(pupil.name) for name in (seat.name, seat.own_name, *seat.aliases))
    ]
    return found[0] if len(found) == 1 and pupil != GUEST else None


def likely_owners(classroom: Classroom, pupil: Pupil) -> list[Seat]:
    return [seat for seat in classroom.pupils if name_words(pupil.name) & name_words(seat.own_name)]


def take_in(classroom: Classroom, brought: Brought, seat: Seat) -> None:
    """Taking the same file twice adds nothing. A name that could be nobody else's is remembered."""
    classroom.progress_of(seat).add(brought.events)
    SavedGames(classroom.own_folder(seat), GUEST).add(brought.games)
    if brought.tries:
        homework, hand_in = brought.tries
        known = (round for round in classroom.rounds if round.is_homework and round.homework.name == homework.name)
        round = next(known, None) or classroom.set_homework(homework)
        if not round.is_for(seat):
            classroom.set_homework(homework, [seat])
        classroom.add_tries(round, seat, hand_in)
        seat.handed_in = sorted({*seat.handed_in, round.id})
    could_be = (it for it in classroom.pupils if name_words(brought.pupil.name) <= name_words(it.own_name))
    if brought.pupil != GUEST and not owner_of(classroom, brought.pupil) and set(could_be) <= {seat}:
        seat.aliases.append(brought.pupil.name)
    classroom.save_seat(seat)


def _read(file: File, known: list[Homework]) -> Brought:
    with opened(file, FileKind.TRIES, FileKind.PROGRESS) as content:
        is_progress = content.found is FileKind.PROGRESS
    if is_progress:
        pupil, progress, tables = read_progress(file)
        with at_place(file.name):
            return Brought(file.name, pupil, progress.events, tuple(games_in_progress_file(tables)))
    found = []
    for homework in known:
        with suppress(BloomsError):
            found.append((homework, read_hand_in(file, homework)))
    if not found:
        refusal = tr("its homework, {title}, was not set here, or its tries are damaged. Add that file with it")
        raise BloomsError(refusal.format(title=quoted(read_tries(file, None).given.title)), at=file.name)
    homework, hand_in = max(found, key=lambda each: each[0].id == each[1].given.id)
    return Brought(file.name, hand_in.pupil, hand_in.lessons, tries=(homework, hand_in))
