"""Going over a game: what every turn cost, and the few that decided it.

There are three passes, so that there is something to show at once: a glance at every position, a short search of each,
and the full analysis of the turns that seem to have cost most. Only a turn that has had the last is remarked on.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from blooms_learn import host
from blooms_learn.engine.coach.moments import Moment
from blooms_learn.engine.coach.narration import TWO_PLAYERS, Seats, result_told
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import cost_in_words
from blooms_learn.engine.player.judgement import Look, glances, short_look
from blooms_learn.errors import BloomsError, quoted
from blooms_learn.rules.game import Game
from blooms_learn.rules.showing import DrawsItself
from blooms_learn.rules.words import counted, sentence

FEWEST_MOMENTS, MOST_MOMENTS = 3, 5
_SLIP, _MISTAKE = 0.02, 0.08  # costs: the least that is worth a remark, and the least that makes a fourth moment
_LINES_FOR_A_GAME, _FEWEST_LINES, _MOST_LINES = 4000, 24, 150  # the last two are for each position
_MOST_EXAMINED = 7
_SHARE_FOR_SEARCHING = 0.4


@dataclass(frozen=True, repr=False)
class Review(DrawsItself):
    """`costs` has the chance of winning that each turn of `game` lost, and `chances` player 1's in each position.

    Both are estimates, from 0 to 1.
    """

    game: Game
    chances: tuple[float, ...]
    costs: tuple[float, ...]
    slips: tuple[Moment, ...] = ()  # every turn that has a remark, the costliest first
    share_done: float = 1

    @property
    def moments(self) -> tuple[Moment, ...]:
        """The three to five turns that decided the game, the costliest first. A game with no mistakes has none."""
        mistakes = sum(slip.cost >= _MISTAKE for slip in self.slips)
        return self.slips[: min(max(mistakes, FEWEST_MOMENTS), MOST_MOMENTS)]

    def __repr__(self) -> str:
        moments = ("\n  ".join([moment_heading(moment), *moment.sentences]) for moment in self.moments)
        return "\n".join([summary(self), *moments])


def review_game(game: Game) -> Review:
    """Go over `game`: `costs` has what each turn cost, and `moments` the turns that decided it, the costliest first."""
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
    looks = glances(game.positions)
    yield _from_looks(game, looks, 0)
    lines = min(max(_LINES_FOR_A_GAME // len(looks), _FEWEST_LINES), _MOST_LINES)
    for index, position in enumerate(game.positions):
        looks[index] = short_look(position, lines)
        yield (review := _from_looks(game, looks, _SHARE_FOR_SEARCHING * (index + 1) / len(looks)))
    suspicions = {
        index: _suspicion(game, looks, index) for index, turn in enumerate(game.turns) if turn.player in players
    }
    suspects = sorted(
        (index for index in suspicions if suspicions[index] >= _SLIP), key=lambda index: -suspicions[index]
    )
    for done, index in enumerate(suspects[:_MOST_EXAMINED], start=1):
        if sum(slip.cost > suspicions[index] for slip in review.slips) >= MOST_MOMENTS:
            break
        review = _examined(review, index)
        yield replace(
            review, share_done=_SHARE_FOR_SEARCHING + (1 - _SHARE_FOR_SEARCHING) * done / (_MOST_EXAMINED + 1)
        )
    yield replace(review, share_done=1)


def _from_looks(game: Game, looks: list[Look], share_done: float) -> Review:
    pairs = zip(game.positions, looks, strict=True)
    chances = tuple(look.chance if position.to_move == 1 else 1 - look.chance for position, look in pairs)
    costs = tuple(
        0.0 if turn == before.turn else max(0.0, before.chance + after.chance - 1)
        for turn, before, after in zip(game.turns, looks, looks[1:], strict=False)
    )
    return Review(game, chances, costs, share_done=share_done)


def _suspicion(game: Game, looks: list[Look], index: int) -> float:
    """The cost, but with the margin counted too: in a game that is as good as over, a lost bloom is still a miss."""
    before, after = looks[index : index + 2]
    if game.turns[index] == before.turn or game.positions[index + 1].winner:
        return 0
    may_miss_a_win = before.chance == 1
    return max(before.chance + after.chance - 1, (before.worth + after.worth) / 1.5, _SLIP * may_miss_a_win)


def _examined(review: Review, index: int) -> Review:
    played = PlayedTurn(review.game.positions[index], review.game.turns[index])
    chances, costs, slips = list(review.chances), list(review.costs), list(review.slips)
    own = played.analysis.chance, played.analysis.chance - played.cost
    chances[index : index + 2] = own if played.player == 1 else [1 - chance for chance in own]
    costs[index] = played.cost
    if played.turn != played.best:
        moment = Moment.of(played, index + 1)
        if moment.cost >= _SLIP or moment.remark.goal:
            slips = sorted([*slips, moment], key=lambda slip: -slip.cost)
    return replace(review, chances=tuple(chances), costs=tuple(costs), slips=tuple(slips))


def moment_heading(moment: Moment, seats: Seats = TWO_PLAYERS) -> str:
    who = "" if seats.you else f", {seats.in_a_sentence(moment.player)}"
    return f"Turn {moment.number}{who}: {moment.idea} (cost {cost_in_words(moment.cost)})"


def summary(review: Review, seats: Seats = TWO_PLAYERS) -> str:
    moments = len(review.moments)
    found = f"{counted(moments, 'turn')} mattered most" if moments else "the review found no clear mistake"
    return f"{result_told(review.game, seats)} {sentence(found) if review.share_done == 1 else ''}".strip()
