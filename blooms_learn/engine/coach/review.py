"""Going over a game: the winning chances after every turn, and the few moments that mattered.

Hindsight decides where to look, such as at a bloom that was captured later; the solver decides what is true.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from blooms_learn.engine.coach.moments import (
    SMALL_BLOOM,
    Moment,
    hasty_capture,
    missed_capture,
    missed_life,
    missed_save,
    missed_win,
    turning_point,
    wasted_rescue,
)
from blooms_learn.engine.coach.played_turn import Bloom, PlayedTurn, Prover, chances_gained
from blooms_learn.engine.player.judgement import winning_chances
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import captured_stones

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
    hindsight, prover = _Hindsight(game), Prover(_WORK_TO_START_WITH)
    chances = [winning_chances(game.start)]
    found: list[tuple[int, Moment]] = []
    for number, turn in enumerate(game.turns, start=1):
        chances.append(winning_chances(game.positions[number]))
        if turn.player in players and not game.positions[number].winner:
            prover.work_left += _WORK_PER_TURN
            played = PlayedTurn(game.positions[number - 1], turn, prover)
            found += [(number, moment) for moment in _look_at(played, number, hindsight) if moment]
        on_turn()
    moments: dict[int, Moment] = {}
    for player in players:
        own = _weightiest([(number, moment) for number, moment in found if moment.player == player])
        moments |= own | _turning_points(game, chances, player, own)
    return Review(game, tuple(chances), dict(sorted(moments.items())))


class _Hindsight:
    """What became of the stones, and of the game."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._captured = [captured_stones(before, after) for before, after in pairwise(game.positions)]

    def fate(self, bloom: Bloom, number: int) -> tuple[int, int] | None:
        """How many turns after turn `number` the bloom was captured, and how many stones it had by then."""
        for index in range(number - 1, len(self._captured)):
            if bloom[0] in self._captured[index]:
                return index + 1 - number, len(self._game.positions[index].bloom(bloom[0]))
        return None

    def concedes_within(self, turns: int, number: int, player: int) -> bool:
        return self._game.conceded == player and len(self._game.turns) - number <= turns

    def wins_within(self, turns: int, number: int, player: int) -> bool:
        return self._game.winner == player and len(self._game.turns) - number <= turns


def _look_at(played: PlayedTurn, number: int, hindsight: _Hindsight) -> Iterator[Moment | None]:
    win = missed_win(played, turns=1)
    if not win and not hindsight.wins_within(_SOON, number, played.player):
        win = missed_win(played, turns=2)
    if win:
        yield win
        return
    for bloom in played.blooms(played.player):
        if fate := hindsight.fate(bloom, number):
            delay, lost = fate
            if delay <= _LINGERING:
                yield missed_save(played, bloom)
                yield wasted_rescue(played, bloom, lost)
            if len(bloom) > SMALL_BLOOM:
                yield missed_life(played, bloom)
        elif hindsight.concedes_within(_SOON, number, played.player):
            yield missed_save(played, bloom)  # the game stopped before it could be captured
    for bloom in played.blooms(opponent(played.player)):
        fate = hindsight.fate(bloom, number)
        if fate and fate[0] == 0:
            yield hasty_capture(played, bloom)
        elif not (fate and fate[0] <= _SOON) and not hindsight.wins_within(_SOON, number, played.player):
            yield missed_capture(played, bloom)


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
    points = (
        (number, moment)
        for number in steepest[:_FALLS_TRIED]
        if (moment := turning_point(PlayedTurn(game.positions[number - 1], game.turns[number - 1], Prover()), least))
    )
    return dict(islice(points, min(1 if known else 2, MOMENTS_PER_PLAYER - len(known))))
