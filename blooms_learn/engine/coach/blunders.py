"""Help during a game: a warning of a blunder that the solver proves, and a hint."""

from dataclasses import dataclass

from blooms_learn.engine.coach import moments
from blooms_learn.engine.coach.moments import SMALL_BLOOM, MomentKind, bloom_in_words
from blooms_learn.engine.coach.narration import effects_told
from blooms_learn.engine.coach.played_turn import Bloom, PlayedTurn, Prover
from blooms_learn.engine.player.judgement import best_turns
from blooms_learn.engine.solver.goals import Win
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, turn_in_words

_WORK = 100_000  # about a second at most


@dataclass(frozen=True)
class Blunder:
    """`text` says what is wrong without giving `better` away. It and `stones` are of the board after the turn."""

    text: str
    stones: Bloom
    better: Turn


def blunder(position: Position, turn: Turn) -> Blunder | None:
    """A proven loss of the game, of a win, or of more stones than one would sacrifice, that another turn avoids."""
    played = PlayedTurn(position, turn, Prover(_WORK))
    if played.after.winner:
        return None
    if win := moments.missed_win(played, turns=1):
        return Blunder("There was a turn that wins the game at once.", (), win.better)
    if loss := _avoidable_loss(played):
        return loss
    if played.prover.meets(position, Win(turns=2), turn):
        return None
    if win := moments.missed_win(played, turns=2):
        return Blunder("There was a way to win in two turns, against any defence.", (), win.better)
    affordable = min(SMALL_BLOOM, played.stones_to_lose - 1)
    own = (bloom for bloom in played.blooms(played.player) if len(played.after.bloom(bloom[0])) > affordable)
    theirs = (bloom for bloom in played.blooms(opponent(played.player)) if len(bloom) > SMALL_BLOOM)
    misses = [moments.missed_save(played, bloom) for bloom in own]
    misses += [moments.missed_capture(played, bloom) for bloom in theirs]
    worst = max(filter(None, misses), key=lambda miss: miss.weight, default=None)
    if worst is None:
        return None
    stones = played.after.bloom(worst.stones[0])  # the turn may have added to it
    named = bloom_in_words(played.after, stones)
    if worst.kind is MomentKind.SAVE:
        text = f"Now {named} can be captured by force. Another turn keeps it safe for at least two turns."
    else:
        text = f"There was a way to capture {named}, and now it can be defended."
    return Blunder(text, stones, worst.better)


def hint(position: Position) -> tuple[Turn, str]:
    """A good turn, and what can be said for it."""
    prover = Prover(_WORK)
    for turns, when in ((1, "at once"), (2, "in two turns, against any defence")):
        if wins := prover.answers(position, Win(turns)):
            return wins[0], f"Proven: playing {turn_in_words(wins[0])} wins the game {when}."
    turn, _ = best_turns(position, 1)[0]
    return turn, f"Estimate: the computer would play {turn_in_words(turn)}{effects_told(position, turn)}."


def _avoidable_loss(played: PlayedTurn) -> Blunder | None:
    for turns, when in ((1, "at once"), (2, "by force in two turns")):
        if not played.prover.answers(played.after, Win(turns)):
            continue
        for better in played.favourites:
            if played.prover.answers(played.before.play(better), Win(turns=2)) == []:
                return Blunder(f"Now the game can be won against you {when}. Another turn prevents that.", (), better)
        break
    return None
