"""Going over a game: the winning chances after every turn, and the few moments that mattered.

Hindsight decides where to look, such as at a bloom that was captured later; the solver decides what is true.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from blooms_learn.engine.coach import moments
from blooms_learn.engine.coach.moments import SMALL_BLOOM, Moment
from blooms_learn.engine.coach.played_turn import Bloom, PlayedTurn, Prover, chances_gained
from blooms_learn.engine.player.judgement import winning_chances
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.game import Game
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import empty_mask

MOMENTS_PER_PLAYER = 4
_LARGE_SWING = 0.2
_FALLS_TRIED = 4
_WORK_TO_START_WITH = 200_000
_WORK_PER_TURN = 25_000  # what a quiet turn does not use is kept for a later one
_SOON = 5  # turns, counting both players'
_LINGERING = 11  # a good player leaves a doomed bloom on the board for a while


@dataclass(frozen=True)
class Review:
    game: Game
    chances: tuple[float, ...]  # player 1's, estimated, for each of the game's positions
    moments: dict[int, Moment]  # by the number of the turn, in order


def review_game(game: Game, players: Collection[int] = (1, 2), on_turn: Callable[[], object] = lambda: None) -> Review:
    """Review the turns of `players`. `on_turn` is called as each of the game's turns is done."""
    prover = Prover(_WORK_TO_START_WITH)
    chances = [winning_chances(game.start)]
    found: list[tuple[int, Moment]] = []
    for number, turn in enumerate(game.turns, start=1):
        chances.append(winning_chances(game.positions[number]))
        if turn.player in players and not game.positions[number].winner:
            prover.work_left += _WORK_PER_TURN
            played = PlayedTurn(game.positions[number - 1], turn, prover)
            found += [(number, moment) for moment in _look_at(played, number, game) if moment]
        on_turn()
    kept: dict[int, Moment] = {}
    for player in players:
        own = _weightiest([(number, moment) for number, moment in found if moment.player == player])
        kept |= own | _turning_points(game, chances, player, own)
    return Review(game, tuple(chances), dict(sorted(kept.items())))


def _fate(game: Game, bloom: Bloom, number: int) -> tuple[int, int] | None:
    """How many turns after turn `number` the bloom was captured, and how many stones it had by then."""
    stone = grid(game.start.size).bit_of[bloom[0]]
    for delay, (before, after) in enumerate(pairwise(game.positions[number - 1 :])):
        if stone & empty_mask(after):
            return delay, len(before.bloom(bloom[0]))
    return None


def _look_at(played: PlayedTurn, number: int, game: Game) -> Iterator[Moment | None]:
    ends_soon = len(game.turns) - number <= _SOON
    wins_soon = ends_soon and game.winner == played.player
    win = moments.missed_win(played, turns=1)
    if not win and not wins_soon:
        win = moments.missed_win(played, turns=2)
    if win:
        yield win
        return
    for bloom in played.blooms(played.player):
        if fate := _fate(game, bloom, number):
            delay, lost = fate
            if delay <= _LINGERING:
                yield moments.missed_save(played, bloom)
                yield moments.wasted_rescue(played, bloom, lost)
            if len(bloom) > SMALL_BLOOM:
                yield moments.missed_life(played, bloom)
        elif ends_soon and game.conceded == played.player:
            yield moments.missed_save(played, bloom)  # the game stopped before it could be captured
    for bloom in played.blooms(opponent(played.player)):
        fate = _fate(game, bloom, number)
        if fate and fate[0] == 0:
            yield moments.hasty_capture(played, bloom)
        elif not (fate and fate[0] <= _SOON) and not wins_soon:
            yield moments.missed_capture(played, bloom)


def _weightiest(found: list[tuple[int, Moment]]) -> dict[int, Moment]:
    """Only one about any turn or bloom, and of any kind no more than two proven misses or one piece of advice."""
    kept: dict[int, Moment] = {}
    for number, moment in sorted(found, key=lambda pair: -pair[1].weight):
        alike = sum(other.kind is moment.kind for other in kept.values())
        same_bloom = any(set(other.stones) & set(moment.stones) for other in kept.values())
        if number not in kept and not same_bloom and alike < (2 if moment.goal else 1):
            kept[number] = moment
    return dict(islice(kept.items(), MOMENTS_PER_PLAYER))


def _turning_points(game: Game, chances: list[float], player: int, known: Collection[int]) -> dict[int, Moment]:
    """The steepest fall in a player's chances that has no remark yet. A player with no remark at all gets two."""
    sign = 1 if player == 1 else -1
    falls = {
        number: sign * chances_gained(chances[number], chances[number - 1])
        for number, turn in enumerate(game.turns, start=1)
        if turn.player == player and number not in known
    }
    least = _LARGE_SWING if len(known) > 1 else _LARGE_SWING / 2
    steepest = [number for number in sorted(falls, key=falls.__getitem__, reverse=True) if falls[number] >= least / 2]
    played = ((n, PlayedTurn(game.positions[n - 1], game.turns[n - 1], Prover())) for n in steepest[:_FALLS_TRIED])
    points = ((number, moment) for number, turn in played if (moment := moments.turning_point(turn, least)))
    return dict(islice(points, min(1 if known else 2, MOMENTS_PER_PLAYER - len(known))))
