"""The play after a learner's turn beside the play after the best one, and the bloom whose fate tells them apart."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from blooms_learn.engine.coach.facts import Change, Fate
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import Bloom
from blooms_learn.engine.player.doom import is_free
from blooms_learn.engine.player.judgement import short_look
from blooms_learn.engine.solver.goals import Capture, Save
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, captured_stones
from blooms_learn.rules.turn import Turn

_SOON, _LONGEST = 4, 14  # turns, of both players
_LOOK = 16  # lines, for each turn beyond the end of an analysis; after a thorough one, nothing is searched
_CHANGE_OF_FATE, _LEAST_HARM = 0.3, 0.6  # in a bloom's chance of capture, and in that times its stones
_LIKELY = 0.6  # to be captured
_MOST_FOLLOWED = 3  # blooms


class Outcomes(NamedTuple):
    """Each starts where the learner had to choose: one with the turn that they `tried`, and one with the `best`."""

    tried: Game
    best: Game


def outcomes_of(played: PlayedTurn) -> Outcomes:
    rated = map(played.analysis.rated, (played.turn, played.best))
    return Outcomes(*(Game(played.before, (each.turn, *each.line)) for each in rated))


def falls(game: Game, bloom: Bloom) -> bool:
    """Whether a bloom of the first position is captured. Another stone may have taken its place since."""
    return any(not position.bloom(bloom[0]) for position in game.positions)


def falls_soon(game: Game, bloom: Bloom) -> bool:
    return falls(Game(game.start, game.turns[:_SOON]), bloom)


def changed_fate(played: PlayedTurn, marked: Bloom) -> tuple[Fate | None, Outcomes]:
    """The network only says where to look. A fate counts if the outcomes show it, so they go on until they do."""
    outcomes, look = outcomes_of(played), 0 if played.analysis.ratings else _LOOK
    suspects = [(_proven(played, outcomes, *each), each[1]) for each in islice(_suspects(played), _MOST_FOLLOWED)]
    # A capture that is proven shows sooner, so it comes first unless it is much the smaller matter.
    least = len(suspects[0][1]) / 2 if suspects else 0
    for fate, bloom in sorted(suspects, key=lambda each: not (each[0].is_forced and len(each[1]) >= least)):
        if shown := _showing(_by_force(played, outcomes, fate, bloom), fate.change, bloom, look):
            return _with_gain(played, shown, fate, marked), shown
    return None, outcomes


def _by_force(played: PlayedTurn, outcomes: Outcomes, fate: Fate, bloom: Bloom) -> Outcomes:
    """The engine may leave doomed stones standing. Where the solver has a quicker way to take them, that is shown."""
    is_own = fate.change in (Change.LOST, Change.WASTED)
    game, hunter = (outcomes.tried, opponent(played.player)) if is_own else (outcomes.best, played.player)
    if not fate.is_forced or falls_soon(game, bloom):
        return outcomes
    forced = played.prover.capture_line(Game(game.start, game.turns[:1]), bloom, hunter)
    if not (forced and falls(forced, bloom)):
        return outcomes
    return outcomes._replace(tried=forced) if is_own else outcomes._replace(best=forced)


def _suspects(played: PlayedTurn) -> Iterator[tuple[Change, Bloom]]:
    """First the blooms that change hands, by the stones at stake. Then those that the turn was wasted on."""
    before, best, own = played.before, played.best, played.own_blooms
    after_best = before.play(best)
    blooms = [bloom for bloom in played.blooms if not is_free(played.after, bloom[0])]
    harms = {
        bloom: (played.doom(played.turn, bloom) - played.doom(best, bloom)) * (1 if bloom in own else -1)
        for bloom in played.blooms
        if bloom in blooms or not is_free(after_best, bloom[0])
    }
    for bloom in sorted(harms, key=lambda bloom: -harms[bloom] * len(bloom)):
        if harms[bloom] >= max(_CHANGE_OF_FATE, _LEAST_HARM / len(bloom)):
            yield Change.LOST if bloom in own else Change.LET_OFF, bloom
    for bloom in blooms:
        if min(played.doom(played.turn, bloom), played.doom(best, bloom)) < _LIKELY:
            continue
        if bloom in own and len(played.after.bloom(bloom[0])) > len(after_best.bloom(bloom[0])) == len(bloom):
            yield Change.WASTED, bloom
        elif bloom[0] in played.captured and after_best.bloom(bloom[0]) and before.liberties(bloom[0]):
            yield Change.HURRIED, bloom


def _showing(outcomes: Outcomes, change: Change, bloom: Bloom, look: int) -> Outcomes | None:
    def followed(game: Game, most: int = _LONGEST) -> Game:
        while len(game.turns) < most and not falls(game, bloom) and (turn := _next_turn(game.position, look)):
            game = game.play(turn)
        return game

    falls_in = change is not Change.LET_OFF, change is not Change.LOST
    games = [followed(game) if must else game for game, must in zip(outcomes, falls_in, strict=True)]
    if not all(falls(game, bloom) for game, must in zip(games, falls_in, strict=True) if must):
        return None
    # A bloom that is said to stand must do so for as long as it takes to fall in the other outcome.
    length = max(len(game.turns) for game in games)
    shown = Outcomes(*(followed(game, length) for game in games))
    return shown if tuple(falls(game, bloom) for game in shown) == falls_in else None


@lru_cache(maxsize=512)  # every answer of a class is compared with the same best line
def _next_turn(position: Position, look: int) -> Turn | None:
    return short_look(position, look).turn


def _proven(played: PlayedTurn, outcomes: Outcomes, change: Change, bloom: Bloom) -> Fate:
    colour, best = played.before.stones[bloom[0]], played.best
    if change in (Change.LOST, Change.WASTED):
        goal = Save(bloom, turns=2)
        is_forced = not outcomes.tried.positions[2].bloom(bloom[0]) or played.fails(goal)
        is_proven = is_forced and change is Change.LOST and played.succeeds(goal, best)
        return Fate(change, played.after.bloom(bloom[0]), colour, is_forced, is_proven)
    hunt = Capture(bloom, turns=2)
    is_forced = played.succeeds(hunt, best)
    return Fate(change, bloom, colour, is_forced, is_forced and change is Change.LET_OFF and played.fails(hunt))


def _with_gain(played: PlayedTurn, shown: Outcomes, fate: Fate, marked: Bloom) -> Fate:
    """What the learner was after, if it is the smaller prize and the best turn passes it up."""
    if fate.change not in (Change.LOST, Change.LET_OFF):
        return fate
    if fate.change is Change.LET_OFF and len(captured_stones(*shown.tried.positions[1:3])) > 2:
        return fate  # to speak of a small gain would hide that loss
    before, after_best = played.before, shown.best.positions[1]
    for bloom in played.own_blooms:
        if len(bloom) < len(fate.stones) and not set(bloom).isdisjoint(marked):
            was, is_now, would_be = (len(each.liberties(bloom[0])) <= 2 for each in (before, played.after, after_best))
            if was and not is_now and not falls(shown.tried, bloom) and (would_be or falls(shown.best, bloom)):
                return replace(fate, saved=bloom)
    is_passed_up = not played.captured.keys().isdisjoint(after_best.stones)
    return (
        replace(fate, captured=tuple(played.captured))
        if is_passed_up and len(played.captured) < len(fate.stones)
        else fate
    )
