"""The engine's opinion in words, for a goal that cannot be proven and for a board with no goal."""

from blooms_learn.engine.coach.moments import Moment
from blooms_learn.engine.coach.narration import effects_told
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import cost_in_words, percentage
from blooms_learn.engine.player.analysis import Analysis, RatedTurn
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.turn import turn_in_words


def grade_told(played: PlayedTurn, is_good: bool) -> str:
    """It does not give the best turn away."""
    chance = percentage(played.analysis.rated(played.turn).chance)
    if not is_good:
        idea = Moment.of(played, 1).remark.idea
        return (
            f"Estimate: that leaves a chance of about {chance}, and the best turn keeps "
            f"{percentage(played.analysis.chance)}. It looks like {idea.heading}."
        )
    if played.turn == played.best:
        return f"Estimate: that is the engine's own choice, with a chance of about {chance}."
    behind = f"within {cost_in_words(max(played.cost, 0.01))} of the engine's {played.best}"
    return f"Estimate: that keeps a chance of about {chance}, {behind}."


def chance_told(analysis: Analysis) -> str:
    best, colours = analysis.turns[0], colours_in_words(analysis.position.to_move)
    if best.is_proven and best.chance:
        return f"Proven: {colours} win {'in two turns' if best.line else 'at once'}."
    return f"Estimate: {colours}, to play, win about {percentage(best.chance)} of the time."


def choice_told(analysis: Analysis) -> str:
    best = analysis.turns[0]
    if best.is_proven and best.chance:
        when = "in two turns, against any defence" if best.line else "at once"
        return f"Proven: playing {turn_in_words(best.turn)} wins the game {when}."
    return f"Estimate: the computer would play {turn_in_words(best.turn)}{effects_told(analysis.position, best.turn)}."


def rating_told(rated: RatedTurn) -> str:
    """'64%', or what is proven."""
    return ("wins" if rated.chance else "loses") if rated.is_proven else percentage(rated.chance)
