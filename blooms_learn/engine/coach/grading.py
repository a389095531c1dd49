"""The engine's opinion in words, for a goal that cannot be proven and for a board with no goal."""

from blooms_learn.engine.coach.dilemmas import dilemma_of
from blooms_learn.engine.coach.moments import Moment
from blooms_learn.engine.coach.narration import effects_told
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import cost_in_words, percentage, points_in_words
from blooms_learn.engine.player.analysis import Analysis, RatedTurn, Throw
from blooms_learn.engine.player.doom import DOOMED
from blooms_learn.engine.solver.goals import Best, Better
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import counted, sentence

_TURNS_TOLD = 3


def grade_told(played: PlayedTurn, goal: Best, is_good: bool) -> str:
    """When a turn of a game is tried again, it does not give the best one away."""
    cost = sentence(f"estimate: {_cost_told(played, goal, is_good)}")
    trouble = "" if is_good else f"the likely trouble: {Moment.of(played, 1).remark.idea.heading}"
    if isinstance(goal, Better):
        return f"{cost} {trouble and sentence(trouble)}".strip()
    why = _plan_told(played, goal, is_good) or trouble
    compared = map(played.analysis.rated, [played.turn] if is_good else [played.turn, played.best])
    lines = [_line_told(played, goal, rated) for rated in compared if rated.line]
    return "\n".join([f"{cost} {why and sentence(why)}".strip(), *lines])


def _cost_told(played: PlayedTurn, goal: Best, is_good: bool) -> str:
    chance = f"a chance of about {percentage(played.analysis.rated(played.turn).chance)}"
    if played.turn == played.best:
        return f"that is the engine's own choice, with {chance}"
    if played.cost <= goal.close:
        return f"that keeps {chance}, within {cost_in_words(max(played.cost, 0.01))} of the engine's {played.best}"
    if is_good:
        return f"that keeps {chance}, too close to call against the engine's {played.best}"
    better = "the best turn" if isinstance(goal, Better) else f"playing {turn_in_words(played.best)}"
    kept = percentage(played.analysis.chance)
    return f"that costs {cost_in_words(played.cost)}. It leaves {chance}, and {better} keeps {kept}"


def _plan_told(played: PlayedTurn, goal: Best, is_good: bool) -> str:
    if not (case := dilemma_of(played.before, goal.marked)):
        return ""
    dilemma, marked = case
    own, best = (dilemma.plan_of(played.before, marked, turn) for turn in (played.turn, played.best))
    if best is None:
        return ""
    if own != best:
        return f"the engine would {dilemma.plans[best]}" + ", but your way is about as good" * is_good
    return f"you were right to {dilemma.plans[best]}" + ", but there is a better way to do it" * (not is_good)


def _line_told(played: PlayedTurn, goal: Best, rated: RatedTurn) -> str:
    told = f"After {rated.turn}, play might go {', '.join(map(str, rated.line[:_TURNS_TOLD]))}"
    if len({played.before.bloom(space) for space in goal.marked}) != 1:
        return f"{told}."
    doom = played.doom(rated.turn, goal.marked)
    fate = "should fall" if doom >= DOOMED else "should survive" if doom <= 1 - DOOMED else "may or may not survive"
    return f"{told}. The marked bloom {fate}."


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
