"""Going over a game: what every turn lost, and the few that decided it.

There are three passes, so that there is something to show at once: a glance at every position, a short search of each,
and the full analysis of the turns that seem to have lost most. Only a turn that has had the last is remarked on.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from blooms_learn import host
from blooms_learn.engine.coach.moments import Moment, is_thrown_away
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats, result_told
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import points_in_words
from blooms_learn.engine.player.judgement import Look, glances, short_look
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.language import joined, tr, tr_plural
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.showing import DrawsItself
from blooms_learn.rules.symmetry import standard_view
from blooms_learn.rules.turn import Turn

FEWEST_MOMENTS, MOST_MOMENTS = 3, 5
_SLIP, _MISTAKE = 1, 3  # points: the least that is worth a remark, and the least that makes a fourth moment
_COSTLY = 0.08  # so much of the chance is worth a remark too
_LINES_FOR_A_GAME, _FEWEST_LINES, _MOST_LINES = 4000, 24, 150  # the last two are for each position
_MOST_EXAMINED = 7
_SHARE_FOR_SEARCHING = 0.4


@dataclass(frozen=True, repr=False)
class Review(DrawsItself):
    """For each turn of `game`, its `points_lost` and the chance that it `costs`; and player 1's `chances`.

    All are estimates. The turns that were `examined`, counted from 1, have the figures that `analyse` gives. The
    others have only had a short look.
    """

    game: Game
    chances: tuple[float, ...]
    costs: tuple[float, ...]
    points_lost: tuple[float, ...]
    slips: tuple[Moment, ...] = ()  # every turn that has a remark, the one that lost most points first
    examined: frozenset[int] = frozenset()
    share_done: float = 1

    @property
    def moments(self) -> tuple[Moment, ...]:
        """The three to five turns that decided the game, by the points that they lost. It may have had none.

        One that threw away the win is among them, however few points it lost.
        """
        mistakes = sum(slip.throws_the_win or slip.points_lost >= _MISTAKE for slip in self.slips)
        gravest = sorted(self.slips, key=lambda slip: not slip.throws_the_win)
        return _ranked(gravest[: min(max(mistakes, FEWEST_MOMENTS), MOST_MOMENTS)])

    def __repr__(self) -> str:
        moments = ("\n  ".join([moment_heading(moment), *moment.sentences]) for moment in self.moments)
        return "\n".join([summary(self), *moments])


def review_game(game: Game) -> Review:
    """Go over `game`: `points_lost` has what each turn lost, and `moments` the turns that decided it."""
    return reviewed(checked_game(game), (1, 2))


def checked_game(game: Game) -> Game:
    if not isinstance(game, Game):
        example = "match.games[0]" if hasattr(game, "games") else "load_game('game.txt')"
        raise BloomsError(f"this needs a game, such as {example}, not {quoted(game)}")
    return game


def reviewed(game: Game, players: Collection[int]) -> Review:
    with host.progress_bar("Reviewing") as advance:
        for review in reviewing(game, players):
            advance(review.share_done)
    return review


def reviewing(game: Game, players: Collection[int]) -> Iterator[Review]:
    """Ever better reviews, with remarks on the turns of `players`. The last is the finished one."""
    standard = [standard_view(position).position(position) for position in game.positions]
    looks = [Look(look.chance, look.lead) for look in host.apart(glances, standard)()]
    yield _from_looks(game, looks, 0)
    lines = min(max(_LINES_FOR_A_GAME // len(looks), _FEWEST_LINES), _MOST_LINES)
    for index, position in enumerate(game.positions):
        looks[index] = _once(short_look, position, lines)
        yield (review := _from_looks(game, looks, _SHARE_FOR_SEARCHING * (index + 1) / len(looks)))
    suspicions = {
        index: _suspicion(game, looks, index) for index, turn in enumerate(game.turns) if turn.player in players
    }
    suspects = sorted(
        (index for index in suspicions if suspicions[index] >= _SLIP), key=lambda index: -suspicions[index]
    )
    for done, index in enumerate(suspects[:_MOST_EXAMINED], start=1):
        review = examined(review, index + 1)
        yield replace(
            review, share_done=_SHARE_FOR_SEARCHING + (1 - _SHARE_FOR_SEARCHING) * done / (_MOST_EXAMINED + 1)
        )
    yield replace(review, share_done=1)


def _from_looks(game: Game, looks: list[Look], share_done: float) -> Review:
    pairs = zip(game.positions, looks, strict=True)
    chances = tuple(look.chance if position.to_move == 1 else 1 - look.chance for position, look in pairs)
    costs, points = [], []
    for turn, before, after, reached in zip(game.turns, looks, looks[1:], game.positions[1:], strict=False):
        is_best = turn == before.turn or reached.winner
        costs.append(0.0 if is_best else max(0.0, before.chance + after.chance - 1))
        points.append(0.0 if is_best else max(0.0, before.lead + after.lead))
    return Review(game, chances, tuple(costs), tuple(points), share_done=share_done)


def _suspicion(game: Game, looks: list[Look], index: int) -> float:
    """In points. A turn that may have thrown away the win comes before any that only lost them."""
    before, after = looks[index : index + 2]
    if game.turns[index] == before.turn or game.positions[index + 1].winner:
        return 0
    points = max(before.lead + after.lead, _SLIP * (before.chance + after.chance - 1) / _COSTLY)
    may_throw = before.chance == 1 or is_thrown_away(before.chance, 1 - after.chance)
    return max(points, 0) + game.start.target * may_throw


def examined(review: Review, number: int) -> Review:
    """With the full analysis of turn `number`, counted from 1. This is slow."""
    if number in review.examined:
        return review
    index = number - 1
    position, turn = review.game.positions[index], review.game.turns[index]
    chance, cost, lost, moment = _once(_examination, position, turn, number)
    chances, costs, points, slips = list(review.chances), list(review.costs), list(review.points_lost), review.slips
    chances[index : index + 2] = [own if position.to_move == 1 else 1 - own for own in (chance, chance - cost)]
    costs[index], points[index] = cost, lost
    if moment and (moment.points_lost >= _SLIP or moment.cost >= _COSTLY or moment.remark.goal):
        slips = _ranked([*slips, moment])
    figures = tuple(chances), tuple(costs), tuple(points)
    return Review(review.game, *figures, slips, review.examined | {number}, review.share_done)


def _examination(position: Position, turn: Turn, number: int) -> tuple[float, float, float, Moment | None]:
    """The mover's chance, the turn's cost, the points that it lost and, unless it was the best, what to say of it."""
    played = PlayedTurn(position, turn)
    moment = Moment.of(played, number) if played.turn != played.best else None
    return played.analysis.chance, played.cost, played.points_lost, moment


@lru_cache(maxsize=2048)  # in a class, both players and the teacher go over each game
def _once(work: Callable[..., Any], *arguments: object) -> Any:
    return host.apart(work, *arguments)()


def _ranked(moments: Iterable[Moment]) -> tuple[Moment, ...]:
    return tuple(sorted(moments, key=lambda moment: (-moment.points_lost, moment.number)))


def moment_heading(moment: Moment, seats: Seats = TWO_PLAYERS) -> str:
    if seats.you:
        words = tr("Turn {number}: {idea} ({loss})")
    elif seats.players:
        words = tr("Turn {number}, {name}: {idea} ({loss})", name=seats.players[moment.player - 1])
    else:
        words = tr("Turn {number}, player {player}: {idea} ({loss})", player=moment.player)
    return words.format(number=moment.number, idea=moment.idea, loss=loss_in_words(moment))


def loss_in_words(moment: Moment) -> str:
    """'lost four points', or 'lost one point, and the win'."""
    words = tr("lost {points}, and the win") if moment.throws_the_win else tr("lost {points}")
    return words.format(points=points_in_words(moment.points_lost))


def summary(review: Review, seats: Seats = TWO_PLAYERS) -> str:
    if moments := len(review.moments):
        found = tr_plural("One turn mattered most.", "{count:cap} turns mattered most.", moments)
    else:
        found = tr("The review found no clear mistake.")
    return joined(" ", [result_told(review.game, seats), found if review.share_done == 1 else ""])
