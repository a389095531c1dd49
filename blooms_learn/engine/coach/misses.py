"""Misses that the solver proves: some turn met a goal, and the turn that was played did not.

Each function also asks whether the miss is worth a remark, since giving up a bloom or leaving one alone is often right.
"""

from itertools import islice

from blooms_learn.engine.coach.moment import Moment, MomentKind, bloom_in_words, proven_miss
from blooms_learn.engine.coach.played_turn import Bloom, PlayedTurn
from blooms_learn.engine.life.living import living_stones
from blooms_learn.engine.solver.goals import MOST_TURNS, Capture, Live, Save, Win
from blooms_learn.rules.turn import Turn
from blooms_learn.words import counted

SMALL_BLOOM = 3  # the most stones that the rulebook thinks of as an ordinary sacrifice
_FEWEST_STONES = 2  # a remark on one stone would blame it for whatever else the turn did
_MOST_LIBERTIES_IN_DANGER = 5
_AS_GOOD_AS_WON = 0.97
_STAKE_OF_THE_GAME = 15
_GAIN_FOR_A_FEW_STONES, _SLIGHT_LOSS = 0.14, 0.03  # in winning chances
_TRIES = 3


def missed_win(played: PlayedTurn, turns: int) -> Moment | None:
    goal = Win(turns)
    better = next(played.better_turns(goal), None) if played.fails(goal) else None
    if better is None:
        return None
    if turns == 1:
        proven = f"{better} would have reached {played.before.target} and won the game at once."
    else:
        proven = f"{better} would have won the game in {counted(turns, 'turn')}, against any defence."
    return proven_miss(MomentKind.WIN, played, better, goal, proven, _STAKE_OF_THE_GAME)


def missed_capture(played: PlayedTurn, bloom: Bloom) -> Moment | None:
    """Only if the chance has gone: there is no hurry to take a bloom that is doomed."""
    liberties = len(played.liberties(bloom))
    if liberties > _MOST_LIBERTIES_IN_DANGER or len(bloom) - len(played.captured) < _FEWEST_STONES:
        return None
    goal = Capture(bloom, turns=1 if liberties <= 2 else 2)
    if not played.fails(Capture(bloom, turns=2)):
        return None
    better = next(played.better_turns(goal), None)
    if better is None or not _mattered(played, better, len(bloom)):
        return None
    if played.prover.meets(played.before, Capture(bloom, turns=MOST_TURNS), played.turn):
        return None
    when = "at once" if goal.turns == 1 else "in two turns, against any defence"
    proven = (
        f"{better} would have captured {bloom_in_words(played.before, bloom)} {when}. "
        f"After {played.turn} it could be defended."
    )
    return proven_miss(MomentKind.CAPTURE, played, better, goal, proven, len(bloom))


def missed_save(played: PlayedTurn, bloom: Bloom) -> Moment | None:
    """Only if the better turn does more than put the capture off by a turn."""
    goal, stones = Save(bloom, turns=2), len(played.after.bloom(bloom[0]))
    fatal = stones >= played.stones_to_lose
    if not fatal and stones - len(played.captured) < SMALL_BLOOM:
        return None
    if not played.fails(goal):
        return None
    longer = Save(bloom, turns=MOST_TURNS)
    tries = islice(played.better_turns(goal), _TRIES)
    worthwhile = (turn for turn in tries if fatal or _mattered(played, turn, stones - len(played.captured)))
    better = next((turn for turn in worthwhile if played.prover.meets(played.before, longer, turn) is not False), None)
    if better is None:
        return None
    when = "at once" if played.fails(Save(bloom, turns=1)) else "by force in two turns"
    proven = (
        f"After {played.turn}, {bloom_in_words(played.before, bloom)} could be captured {when}"
        f"{', and the game with it' if fatal else ''}. {better} would have kept it safe for at least two turns."
    )
    return proven_miss(MomentKind.SAVE, played, better, goal, proven, _STAKE_OF_THE_GAME if fatal else stones)


def missed_life(played: PlayedTurn, bloom: Bloom) -> Moment | None:
    if living_stones(played.before, played.player).issuperset(bloom):
        return None
    for goal in (Live(bloom, turns=1), Live(bloom, turns=2)):
        if better := next(played.better_turns(goal), None):
            if not played.fails(Live(bloom, turns=2)) or not _mattered(played, better, len(bloom)):
                return None
            when = "at once" if goal.turns == 1 else "in two turns, against any attack"
            proven = (
                f"{better} would have given {bloom_in_words(played.before, bloom)} three eyes {when}, "
                "and then nothing could have captured it."
            )
            # Life is for good, and so says more than a save of the same bloom.
            return proven_miss(MomentKind.LIFE, played, better, goal, proven, 2 * len(bloom))
    return None


def _mattered(played: PlayedTurn, better: Turn, stones: int) -> bool:
    """Many stones matter unless the computer prefers the turn played; a few, only if it is sure that they do."""
    few = 2 * SMALL_BLOOM if played.chance_after(played.turn) >= _AS_GOOD_AS_WON else SMALL_BLOOM
    return played.gain(better) >= (_GAIN_FOR_A_FEW_STONES if stones <= few else -_SLIGHT_LOSS)
