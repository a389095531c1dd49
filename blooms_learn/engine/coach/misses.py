"""Proven mistakes: one of the engine's best turns met a goal, and the turn played did not.

Giving up a bloom or leaving one alone is often right, so a miss must also have mattered.
"""

from collections.abc import Iterator

from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import Bloom, Remark, bloom_in_words
from blooms_learn.engine.life.living import living_stones
from blooms_learn.engine.player.tactics import forced_win, winning_turn
from blooms_learn.engine.solver.goals import MOST_TURNS, Capture, Live, Save, Win
from blooms_learn.language import joined, tr
from blooms_learn.rules.turn import Turn, turn_in_words

SMALL_BLOOM = 3  # the most stones that the rulebook thinks of as an ordinary sacrifice
_FEWEST_STONES = 2  # a remark on one stone would blame it for whatever else the turn did
_MOST_LIBERTIES_IN_DANGER = 5
_AS_GOOD_AS_WON = 0.97
_GAIN_FOR_A_FEW_STONES, _SLIGHT_LOSS = 0.14, 0.03  # in winning chances
_EXPOSED = {  # by whether the capture comes at once, and whether it ends the game
    (True, False): tr("After {turn}, {bloom} could be captured at once."),
    (True, True): tr("After {turn}, {bloom} could be captured at once, and the game with it."),
    (False, False): tr("After {turn}, {bloom} could be captured by force in two turns."),
    (False, True): tr("After {turn}, {bloom} could be captured by force in two turns, and the game with it."),
}


def misses(played: PlayedTurn) -> Iterator[Remark | None]:
    """The gravest first. Life is for good, and so says more than a save of the same bloom."""
    yield missed_win(played)
    for bloom in played.blooms:
        if bloom in played.enemy_blooms:
            yield missed_capture(played, bloom)
        else:
            yield missed_life(played, bloom)
            yield missed_save(played, bloom)
    yield avoidable_loss(played)


def missed_win(played: PlayedTurn) -> Remark | None:
    if not (better := forced_win(played.before)):
        return None
    goal = Win(1 if winning_turn(played.before) else 2)
    if not played.fails(goal):
        return None
    if goal.turns == 1:
        words = tr("Playing {turn} would have reached {target} and won the game at once.")
    else:
        words = tr("Playing {turn} would have won the game in two turns, against any defence.")
    proven = words.format(turn=turn_in_words(better), target=played.before.target)
    return Remark(Idea.WIN, better, proven=proven, goal=goal)


def avoidable_loss(played: PlayedTurn) -> Remark | None:
    if played.after.winner or not (win := forced_win(played.after)):
        return None
    for better in played.better_turns:
        if played.prover.can_meet(played.before.play(better), Win(turns=2)) is False:
            if winning_turn(played.after):
                words = tr("After {turn}, playing {reply} wins at once.")
            else:
                words = tr("After {turn}, playing {reply} wins by force in two turns.")
            loss = words.format(turn=turn_in_words(played.turn), reply=turn_in_words(win))
            cure = tr("Playing {turn} prevents that.", turn=turn_in_words(better))
            return Remark(Idea.LOSS, better, proven=joined(" ", [loss, cure]))
    return None


def missed_capture(played: PlayedTurn, bloom: Bloom) -> Remark | None:
    """Only if the chance has gone: there is no hurry to take a bloom that is doomed."""
    liberties = len(played.before.liberties(bloom[0]))
    if liberties > _MOST_LIBERTIES_IN_DANGER or len(bloom) - len(played.captured) < _FEWEST_STONES:
        return None
    if not played.fails(Capture(bloom, turns=2)):
        return None
    goals = [Capture(bloom, turns) for turns in (1, 2)]
    goal, better = next(((goal, turn) for goal in goals if (turn := played.better_for(goal))), (None, None))
    if not (goal and better and _mattered(played, better, len(bloom))):
        return None
    if played.prover.meets(played.before, Capture(bloom, turns=MOST_TURNS), played.turn):
        return None
    if goal.turns == 1:
        words = tr("Playing {turn} would have captured {bloom} at once.")
    else:
        words = tr("Playing {turn} would have captured {bloom} in two turns, against any defence.")
    chance = words.format(turn=turn_in_words(better), bloom=bloom_in_words(played.before, bloom))
    gone = tr("After {turn} it could be defended.", turn=turn_in_words(played.turn))
    return Remark(Idea.CAPTURE, better, bloom, joined(" ", [chance, gone]), goal=goal)


def missed_save(played: PlayedTurn, bloom: Bloom) -> Remark | None:
    """Only if the better turn does more than put the capture off by a turn."""
    goal, stones = Save(bloom, turns=2), len(played.after.bloom(bloom[0]))
    fatal = stones >= played.stones_to_lose
    net_loss = stones - len(played.captured)
    if (net_loss < SMALL_BLOOM and not fatal) or not played.fails(goal):
        return None
    better = played.better_for(goal, Save(bloom, turns=MOST_TURNS))
    if not better or not (fatal or _mattered(played, better, net_loss)):
        return None
    loss = _EXPOSED[played.fails(Save(bloom, turns=1)), fatal].format(
        turn=turn_in_words(played.turn), bloom=bloom_in_words(played.after, played.after.bloom(bloom[0]))
    )
    cure = tr("Playing {turn} would have kept it safe for at least two turns.", turn=turn_in_words(better))
    return Remark(Idea.SAVE, better, bloom, joined(" ", [loss, cure]), goal=goal)


def missed_life(played: PlayedTurn, bloom: Bloom) -> Remark | None:
    if len(bloom) <= SMALL_BLOOM or living_stones(played.before, played.player).issuperset(bloom):
        return None
    if played.doom(played.turn, bloom) - played.doom(played.best, bloom) < 0.1:  # life could wait
        return None
    for goal in (Live(bloom, turns=1), Live(bloom, turns=2)):
        if better := played.better_for(goal):
            if not played.fails(Live(bloom, turns=2)):
                return None
            if goal.turns == 1:
                words = tr(
                    "Playing {turn} would have given {bloom} three eyes at once, "
                    "and then nothing could have captured it."
                )
            else:
                words = tr(
                    "Playing {turn} would have given {bloom} three eyes in two turns, against any attack, "
                    "and then nothing could have captured it."
                )
            proven = words.format(turn=turn_in_words(better), bloom=bloom_in_words(played.before, bloom))
            return Remark(Idea.LIFE, better, bloom, proven, goal=goal)
    return None


def _mattered(played: PlayedTurn, better: Turn, stones: int) -> bool:
    """Many stones matter unless the engine prefers the turn played; a few, only if it is sure that they do."""
    few = 2 * SMALL_BLOOM if played.analysis.rated(played.turn).chance >= _AS_GOOD_AS_WON else SMALL_BLOOM
    return played.gain(better) >= (_GAIN_FOR_A_FEW_STONES if stones <= few else -_SLIGHT_LOSS)
