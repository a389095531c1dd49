"""A Swiss tournament: each round pairs those who are here with others on the same score."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from blooms_learn.errors import BloomsError
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import DRAW, UNTITLED_TOURNAMENT, ClassGame, Seat, Tournament
from blooms_learn.features.live_class.pairing import begin_all, firsts, free_pupils, matched
from blooms_learn.files.names import one_line
from blooms_learn.language import tr

LONGEST_TITLE = 60
_SAME_SIDE_AGAIN, _LUCK = 40, 10  # costs, where half a win between two scores is 100


@dataclass(frozen=True)
class Placing:
    """Ties are broken by their `opponents`' wins, and then by the `margin` of stones. If not, the place is shared."""

    place: int
    seat: Seat
    wins: float
    games: int
    draws: int
    opponents: float
    margin: int


def current(classroom: Classroom) -> Tournament | None:
    return next((each for each in classroom.record.tournaments if not each.is_over), None)


def games_in(classroom: Classroom, tournament: Tournament) -> list[ClassGame]:
    return [game for game in classroom.games.all if game.tournament == tournament.id]


def stage_of(classroom: Classroom, tournament: Tournament) -> int:
    return max((game.stage for game in games_in(classroom, tournament)), default=0)


def unfinished(classroom: Classroom, tournament: Tournament) -> list[ClassGame]:
    return [game for game in games_in(classroom, tournament) if not game.result]


def start(classroom: Classroom, title: str, rounds: int, random: Random) -> None:
    if current(classroom):
        raise BloomsError(tr("finish the tournament that is under way first"))
    tournament = Tournament(one_line(title)[:LONGEST_TITLE] or UNTITLED_TOURNAMENT, rounds)
    _check_players(classroom)
    classroom.record.tournaments.append(tournament)
    classroom.save_record()
    pair_next_round(classroom, tournament, random)


def pair_next_round(classroom: Classroom, tournament: Tournament, random: Random) -> None:
    """Whoever is away misses it, and a newcomer joins with no wins. Other games are adjourned for it."""
    if unfinished(classroom, tournament):
        raise BloomsError(tr("this round has unfinished games: wait for them, or decide them by the score"))
    _check_players(classroom)
    classroom.games.adjourn(classroom.games.all)
    games, stage = games_in(classroom, tournament), stage_of(classroom, tournament) + 1
    wins, balance = _wins(games), firsts(games)

    def extra(one: str, other: str) -> int:
        return _SAME_SIDE_AGAIN * (balance[one] * balance[other] > 0) + random.randrange(_LUCK)

    levels = {seat.id: round(2 * wins[seat.id]) for seat in free_pupils(classroom)}
    begin_all(classroom, matched(levels, games, extra), tournament.id, stage)
    tournament.rounds = max(tournament.rounds, stage)
    classroom.save_record(on_show=tournament.id)


def finish(classroom: Classroom, tournament: Tournament) -> None:
    if unfinished(classroom, tournament):
        raise BloomsError(tr("it has unfinished games: wait for them, or decide them by the score"))
    tournament.is_over = True
    classroom.save_record(on_show=tournament.id)


def standings(classroom: Classroom, tournament: Tournament) -> list[Placing]:
    games = games_in(classroom, tournament)
    wins, figures = _wins(games), {}
    for seat in (seat for seat in classroom.pupils if any(seat.id in game.players for game in games)):
        played = [(game, game.side_of(seat)) for game in games if seat.id in game.players and game.result]
        opponents = sum(wins[other] for game, side in played if (other := game.players[2 - side]))
        margin = sum(game.game.position.score[side - 1] - game.game.position.score[2 - side] for game, side in played)
        figures[seat] = (wins[seat.id], opponents, margin), len(played), sum(game.result == DRAW for game, _ in played)
    merits = [merit for merit, *_ in figures.values()]
    rows = (
        Placing(1 + sum(other > merit for other in merits), seat, merit[0], played, draws, *merit[1:])
        for seat, (merit, played, draws) in figures.items()
    )
    return sorted(rows, key=lambda row: row.place)


def wins_in_figures(wins: float) -> str:
    return (f"{int(wins)}" if wins >= 1 or not wins else "") + "\N{VULGAR FRACTION ONE HALF}" * (wins != int(wins))


def _wins(games: list[ClassGame]) -> Counter[str]:
    wins = Counter[str]()
    for game in (game for game in games if game.result):
        wins.update({player: game.won_by(side) for side, player in enumerate(game.players, start=1)})
    return wins


def _check_players(classroom: Classroom) -> None:
    if len(classroom.present) < 2:
        raise BloomsError(tr("a round needs at least two pupils who are here"))
