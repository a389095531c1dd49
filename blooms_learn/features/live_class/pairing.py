"""Who plays whom. Every way is the cheapest matching of those who are free, with the computer for an odd one out."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

from blooms_learn.errors import BloomsError
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import COMPUTER, ClassGame, Seat
from blooms_learn.language import tr

_STEP, _SCALE = 48, 400  # Elo's
_FOR_A_LESSON, _MOST_FOR_PUZZLES = 10, 60
_REMATCH = 10**9  # more than all other costs together


def strengths(classroom: Classroom) -> dict[str, float]:
    """An Elo rating from even games in class. Lessons and puzzles set it going, so that the first week has an order."""
    ratings = {}
    for seat in classroom.seats:
        progress = classroom.progress_of(seat).load()
        ratings[seat.id] = float(
            _FOR_A_LESSON * len(progress.lessons) + min(progress.puzzles_solved, _MOST_FOR_PUZZLES)
        )
    for game in classroom.games.all:
        if game.result and not any(game.game.start.score) and all(player in ratings for player in game.players):
            first, second = game.players
            surprise = game.won_by(1) - 1 / (1 + 10 ** ((ratings[second] - ratings[first]) / _SCALE))
            ratings[first] += _STEP * surprise
            ratings[second] -= _STEP * surprise
    return ratings


def free_pupils(classroom: Classroom) -> list[Seat]:
    return [seat for seat in classroom.present if not classroom.games.under_way(seat)]


def pair_by_hand(classroom: Classroom, first: str, second: str) -> None:
    """The first moves first, and has any head start."""
    classroom.games.begin((first, second), first)
    classroom.save_record(on_show="games")


def pair_the_free(classroom: Classroom, by_strength: bool, random: Random) -> None:
    """Nobody meets their last opponent again, if that can be helped."""
    ratings = strengths(classroom)
    order = sorted(
        (seat.id for seat in free_pupils(classroom)), key=lambda it: (ratings[it] * by_strength, random.random())
    )
    latest = [game for seat in free_pupils(classroom) for game in classroom.games.of(seat)[-1:]]
    begin_all(classroom, matched({player: place for place, player in enumerate(order)}, latest, lambda *_: 0))
    classroom.save_record(on_show="games")


def matched(
    levels: Mapping[str, int], earlier: Iterable[ClassGame], extra: Callable[[str, str], int]
) -> list[tuple[str, str]]:
    """Pairs whose `levels` are near, and that were not in `earlier` games. The computer stands below them all."""
    import networkx  # slow to import, and most meetings do without

    if not levels:
        raise BloomsError(tr("nobody is here and free to play"))
    met = Counter(frozenset(game.players) for game in earlier)
    everybody = {**levels, **({COMPUTER: min(levels.values()) - 1} if len(levels) % 2 else {})}
    graph = networkx.Graph()
    for one, other in combinations(everybody, 2):
        cost = _REMATCH * met[frozenset((one, other))] + 100 * (everybody[one] - everybody[other]) ** 2
        graph.add_edge(one, other, weight=-cost - extra(one, other))
    pairs = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted(pairs, key=lambda pair: sorted(-everybody[it] for it in pair))


def firsts(games: Iterable[ClassGame]) -> Counter[str]:
    """How many more times each has moved first than second."""
    balance = Counter[str]()
    for game in games:
        balance.update(dict(zip(game.players, (1, -1), strict=True)))
    return balance


def begin_all(classroom: Classroom, pairs: Sequence[tuple[str, str]], tournament: str = "", stage: int = 0) -> None:
    ratings = strengths(classroom) | {COMPUTER: float("inf")}
    balance = firsts(game for game in classroom.games.all if game.tournament == tournament)
    for round in classroom.sets:  # everybody who is here is about to play
        classroom.end(round)
    for pair in pairs:
        weaker = min(pair, key=ratings.__getitem__)
        is_even = ratings[pair[0]] == ratings[pair[1]]  # nothing is known against either
        first, second = sorted(pair, key=lambda player: (balance[player], player != weaker))
        classroom.games.begin((first, second), COMPUTER if is_even else weaker, tournament, stage)
