"""Help during a game: a warning of a blunder that the solver proves, and a hint."""

from dataclasses import dataclass

from blooms_learn.engine.coach.grading import choice_told
from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.engine.coach.misses import SMALL_BLOOM, avoidable_loss, missed_capture, missed_save, missed_win
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import Bloom, bloom_in_words
from blooms_learn.engine.player.analysis import analyse
from blooms_learn.engine.player.search import lines_for
from blooms_learn.engine.player.tactics import winning_turn, wins_by_force
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

_LINES = 400  # the game waits for this


@dataclass(frozen=True)
class Blunder:
    """`text` says what is wrong without giving `better` away. It and `stones` are of the board after the turn."""

    text: str
    stones: Bloom
    better: Turn


def blunder(position: Position, turn: Turn) -> Blunder | None:
    """A proven loss of the game, of a win, or of more stones than one would sacrifice, that another turn avoids."""
    played = PlayedTurn(position, turn, lines_for(position.size, _LINES))
    if played.after.winner:
        return None
    win = missed_win(played)
    if win and winning_turn(position):
        return Blunder("There was a turn that wins the game at once.", (), win.better)
    if loss := avoidable_loss(played):
        when = "at once" if winning_turn(played.after) else "by force in two turns"
        return Blunder(f"Now the game can be won against you {when}. Another turn prevents that.", (), loss.better)
    if win:
        return Blunder("There was a way to win in two turns, against any defence.", (), win.better)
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
    named = bloom_in_words(played.after, stones)
    if worst.idea is Idea.SAVE:
        text = f"Now {named} can be captured by force. Another turn keeps it safe for at least two turns."
    else:
        text = f"There was a way to capture {named}, and now it can be defended."
    return Blunder(text, stones, worst.better)
