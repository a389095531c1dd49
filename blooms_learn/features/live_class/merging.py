"""Two seats that turn out to be one pupil's."""

import shutil

from blooms_learn.errors import BloomsError
from blooms_learn.features.live_class import kept
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Seat
from blooms_learn.language import tr
from blooms_learn.pupils.games import SavedGames
from blooms_learn.pupils.pupil import GUEST


def merge(classroom: Classroom, keeping: Seat, other: Seat) -> None:
    """All of `other`'s work, and their device, go to `keeping`. Nothing is removed until all of that is saved."""
    games, folder = classroom.games, classroom.folder
    if any(keeping.id in game.players for game in games.of(other)):
        refusal = tr("{one} and {other} have played each other, so they are two pupils")
        raise BloomsError(refusal.format(one=keeping.called, other=other.called))
    if games.under_way(keeping) and games.under_way(other):
        raise BloomsError(tr("both are in a game: finish or adjourn one of those first"))
    sets = [round for round in classroom.rounds if round.is_set]
    for round in sets:
        classroom.add_tries(round, keeping, classroom.tries(round, other))
        round.pupils = sorted({keeping.id if each == other.id else each for each in round.pupils})
    (store := classroom.progress_of(keeping)).add(classroom.progress_of(other).load().events)
    own_games, others_games = (SavedGames(classroom.own_folder(seat), GUEST) for seat in (keeping, other))
    own_games.add((saved.played, saved.when) for saved in others_games)
    for game in games.of(other):
        game.players[game.side_of(other) - 1] = keeping.id
        games.save(game)
    answered, placed = {it.round for it in keeping.answers}, {it.round for it in keeping.places}
    keeping.answers += [answer for answer in other.answers if answer.round not in answered]
    keeping.places += [place for place in other.places if place.round not in placed]
    if other.listed and not keeping.listed:  # they have a printed card
        keeping.listed, keeping.name, keeping.card = other.listed, other.name, other.card
    keeping.aliases += other.aliases
    keeping.handed_in = sorted({*keeping.handed_in, *other.handed_in})
    if keeping not in classroom.here and other.signed_in > keeping.signed_in:
        keeping.key, keeping.signed_in = other.key, other.signed_in
    classroom.save_seat(keeping)
    classroom.save_record()
    if classroom.keeper.has_unsaved or store.is_unsaved:
        raise BloomsError(tr("the class is not being saved, so {name} is kept too. Try again later", name=other.called))
    classroom.seats.remove(other)
    classroom.keeper.save(kept.stored_seat(folder, other.id), None)
    for round in sets:
        classroom.keeper.save(kept.stored_tries(folder, round, other), None)
    shutil.rmtree(classroom.own_folder(other), ignore_errors=True)
    classroom.changed()
