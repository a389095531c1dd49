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
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import counted

_LINES = 400  # the game waits for this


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
        return Blunder("You could have won the game at once.", "Count what you need for the target.", (), win.better)
    if loss := avoidable_loss(played):
        when = "at once" if winning_turn(played.after) else "in two turns"
        why = "That is proven. Another turn prevents it."
        return Blunder(f"Now your opponent can win the game {when}.", why, (), loss.better)
    if win:
        why = "That is proven, against any defence."
        return Blunder("You had a sure way to win in two turns.", why, (), win.better)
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
    named = counted(len(stones), f"{COLOUR_NAMES[played.after.stones[stones[0]]]} stone")
    if worst.idea is Idea.SAVE:
        why = "That is proven. Another turn keeps that bloom safe for at least two turns."
        return Blunder(f"Now your {named} can be captured.", why, stones, worst.better)
    why = "That is proven. After your turn, that bloom can be defended."
    return Blunder(f"You had a sure way to capture the {named}.", why, stones, worst.better)
