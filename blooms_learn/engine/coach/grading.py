"""The engine's opinion of a board with no goal, in words."""

from blooms_learn.engine.coach.narration import effects_told
from blooms_learn.engine.coach.remarks import cost_in_words, percentage, points_in_words
from blooms_learn.engine.player.analysis import Analysis, Throw
from blooms_learn.engine.player.rating import RatedTurn
from blooms_learn.language import joined, tr, tr_in, tr_plural
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import POINTS


def chance_told(analysis: Analysis) -> str:
    best = analysis.turns[0]
    if best.is_proven and best.chance:
        words = tr("Proven: {colours} win in two turns.") if best.line else tr("Proven: {colours} win at once.")
    elif best.is_proven and len(best.line) == 1:
        words = tr("Proven: whatever {colours} play, they lose on the next turn.")
    elif not round(best.lead):
        words = tr("Estimate: {colours}, to play, end about level, and win about {chance} of the time.")
    elif best.lead > 0:
        words = tr("Estimate: {colours}, to play, end about {points} ahead, and win about {chance} of the time.")
    else:
        words = tr("Estimate: {colours}, to play, end about {points} behind, and win about {chance} of the time.")
    colours = colours_in_words(analysis.position.to_move)
    return words.format(colours=colours, points=POINTS(abs(round(best.lead))), chance=percentage(best.chance))


def last_turn_told(analysis: Analysis, turn: Turn) -> str:
    """Of a `turn` that was played in the position of `analysis`."""
    throw, cost, points = analysis.throw(turn), analysis.cost(turn), analysis.points_lost(turn)
    best = turn_in_words(analysis.turns[0].turn)
    if throw is Throw.WIN:
        return tr("Proven: the last turn missed a win, with {turn}.", turn=best)
    if throw is Throw.GAME:
        return tr("Proven: the last turn loses the game. The best was {turn}.", turn=best)
    if cost < 0.01 and not round(points):
        return tr("The last turn was as good as any.")
    words = tr("The last turn lost {points}, and cost {cost}. The best was {turn}.")
    return words.format(points=points_in_words(points), cost=cost_in_words(cost), turn=best)


def choice_told(analysis: Analysis) -> str:
    best = analysis.turns[0]
    turn = turn_in_words(best.turn)
    if not (best.is_proven and best.chance):
        choice = tr("Estimate: the computer would play {turn}.", turn=turn)
        return joined(" ", [choice, effects_told(analysis.position, best.turn)])
    if best.line:
        return tr("Proven: playing {turn} wins the game in two turns, against any defence.", turn=turn)
    return tr("Proven: playing {turn} wins the game at once.", turn=turn)


def rating_told(rated: RatedTurn) -> str:
    """'+3 points, 64%', or what is proven."""
    if rated.is_proven:
        return tr_in("of a turn", "wins") if rated.chance else tr_in("of a turn", "loses")
    points = round(rated.lead)
    lead, chance = f"{points:+}" if points else "0", percentage(rated.chance)
    return tr_plural("{lead} point, {chance}", "{lead} points, {chance}", abs(points), lead=lead, chance=chance)
