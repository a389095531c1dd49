"""The engine's opinion of a board with no goal, in words."""

from blooms_learn.engine.coach.narration import effects_told
from blooms_learn.engine.coach.remarks import cost_in_words, percentage, points_in_words
from blooms_learn.engine.player.analysis import Analysis, Throw
from blooms_learn.engine.player.rating import RatedTurn
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import counted


def chance_told(analysis: Analysis) -> str:
    best, colours = analysis.turns[0], colours_in_words(analysis.position.to_move)
    if best.is_proven and best.chance:
        return f"Proven: {colours} win {'in two turns' if best.line else 'at once'}."
    if best.is_proven and len(best.line) == 1:
        return f"Proven: whatever {colours} play, they lose on the next turn."
    chance, points = percentage(best.chance), counted(abs(round(best.lead)), "point")
    if not round(best.lead):
        return f"Estimate: {colours}, to play, end about level, and win about {chance} of the time."
    if best.lead > 0:
        return f"Estimate: {colours}, to play, end about {points} ahead, and win about {chance} of the time."
    return f"Estimate: {colours}, to play, end about {points} behind, and win about {chance} of the time."


def last_turn_told(analysis: Analysis, turn: Turn) -> str:
    """Of a `turn` that was played in the position of `analysis`."""
    throw, cost, points = analysis.throw(turn), analysis.cost(turn), analysis.points_lost(turn)
    best = turn_in_words(analysis.turns[0].turn)
    if throw is Throw.WIN:
        return f"Proven: the last turn missed a win, with {best}."
    if throw is Throw.GAME:
        return f"Proven: the last turn loses the game. The best was {best}."
    if cost < 0.01 and not round(points):
        return "The last turn was as good as any."
    return f"The last turn lost {points_in_words(points)}, and cost {cost_in_words(cost)}. The best was {best}."


def choice_told(analysis: Analysis) -> str:
    best = analysis.turns[0]
    if best.is_proven and best.chance:
        when = "in two turns, against any defence" if best.line else "at once"
        return f"Proven: playing {turn_in_words(best.turn)} wins the game {when}."
    return f"Estimate: the computer would play {turn_in_words(best.turn)}{effects_told(analysis.position, best.turn)}."


def rating_told(rated: RatedTurn) -> str:
    """'+3 points, 64%', or what is proven."""
    if rated.is_proven:
        return "wins" if rated.chance else "loses"
    points = round(rated.lead)
    return f"{f'{points:+}' if points else 0} {'point' if abs(points) == 1 else 'points'}, {percentage(rated.chance)}"
