"""Help during a game: a warning of a blunder that the solver proves, and a hint."""

from dataclasses import dataclass
from functools import partial

from blooms_learn.engine.coach.grading import choice_told
from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.engine.coach.misses import SMALL_BLOOM, avoidable_loss, missed_capture, missed_save, missed_win
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import Bloom
from blooms_learn.engine.player.analysis import analyse
from blooms_learn.engine.player.search import lines_for
from blooms_learn.engine.player.tactics import winning_turn, wins_by_force
from blooms_learn.language import Plural, tr
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

_LINES = 400  # the game waits for this
_EXPOSED = Plural("Now your {colour} stone can be captured.", "Now your {count} {colour} stones can be captured.")
_LET_OFF = Plural(
    "You had a sure way to capture the {colour} stone.", "You had a sure way to capture the {count} {colour} stones."
)


@dataclass(frozen=True)
class Blunder:
    """The words say what is wrong without giving `better` away. They and `stones` are of the board after the turn."""

    headline: str
    why: str
    stones: Bloom
    better: Turn


def blunder(position: Position, turn: Turn) -> Blunder | None:
    """A proven loss of the game, of a win, or of more stones than one would sacrifice, that another turn avoids."""
    played = PlayedTurn(position, turn, partial(analyse, lines=lines_for(position.size, _LINES)))
    if played.after.winner:
        return None
    win = missed_win(played)
    if win and winning_turn(position):
        why = tr("Count what you need for the target.")
        return Blunder(tr("You could have won the game at once."), why, (), win.better)
    if loss := avoidable_loss(played):
        if winning_turn(played.after):
            headline = tr("Now your opponent can win the game at once.")
        else:
            headline = tr("Now your opponent can win the game in two turns.")
        return Blunder(headline, tr("That is proven. Another turn prevents it."), (), loss.better)
    if win:
        why = tr("That is proven, against any defence.")
        return Blunder(tr("You had a sure way to win in two turns."), why, (), win.better)
    return None if wins_by_force(position, turn) else _lost_stones(played)


def hint(position: Position) -> tuple[Turn, str]:
    """A good turn, and what can be said for it."""
    analysis = analyse(position)
    return analysis.turns[0].turn, choice_told(analysis)


def _lost_stones(played: PlayedTurn) -> Blunder | None:
    affordable = min(SMALL_BLOOM, played.stones_to_lose - 1)
    own = (bloom for bloom in played.own_blooms if len(played.after.bloom(bloom[0])) > affordable)
    misses = [missed_save(played, bloom) for bloom in own]
    misses += [missed_capture(played, bloom) for bloom in played.enemy_blooms if len(bloom) > SMALL_BLOOM]
    worst = max(filter(None, misses), key=lambda miss: len(miss.stones), default=None)
    if worst is None:
        return None
    stones = played.after.bloom(worst.stones[0])  # the turn may have added to it
    if worst.idea is Idea.SAVE:
        headline, why = _EXPOSED, tr("That is proven. Another turn keeps that bloom safe for at least two turns.")
    else:
        headline, why = _LET_OFF, tr("That is proven. After your turn, that bloom can be defended.")
    colour = COLOUR_NAMES[played.after.stones[stones[0]]]
    return Blunder(headline(len(stones), colour=colour), why, stones, worst.better)
