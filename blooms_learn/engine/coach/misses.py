"""Misses that the solver proves: some turn met a goal, and the turn that was played did not.

Each function also asks whether the miss is worth a remark, since giving up a bloom or leaving one alone is often right.
"""

from itertools import islice

from blooms_learn.engine.coach.moment import Kind, Moment, bloom_in_words, proven_miss
from blooms_learn.engine.coach.played_turn import Bloom, Choice
from blooms_learn.engine.life.living import living_stones
from blooms_learn.engine.solver.goals import MOST_TURNS, Capture, Live, Save, Win
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import counted

SMALL_BLOOM = 3  # the most stones that the rulebook thinks of as an ordinary sacrifice
_FEWEST_STONES = 2  # a remark on one stone would blame it for whatever else the turn did
_MOST_LIBERTIES_IN_DANGER = 5
_AS_GOOD_AS_WON = 0.97
_STAKE_OF_THE_GAME = 15
_GAIN_FOR_A_FEW_STONES, _SLIGHT_LOSS = 0.14, 0.03  # in winning chances
_TRIES = 3


def missed_win(choice: Choice, turns: int) -> Moment | None:
    goal = Win(turns)
    better = next(choice.better_turns(goal), None) if choice.fails(goal) else None
    if better is None:
        return None
    if turns == 1:
        proven = f"{better} would have reached {choice.before.target} and won the game at once."
    else:
        proven = f"{better} would have won the game in {counted(turns, 'turn')}, against any defence."
    return proven_miss(Kind.WIN, choice, better, goal, proven, _STAKE_OF_THE_GAME)


def missed_capture(choice: Choice, bloom: Bloom) -> Moment | None:
    """Only if the chance has gone: there is no hurry to take a bloom that is doomed."""
    liberties = len(choice.liberties(bloom))
    if liberties > _MOST_LIBERTIES_IN_DANGER or len(bloom) - len(choice.captured) < _FEWEST_STONES:
        return None
    goal = Capture(bloom, turns=1 if liberties <= 2 else 2)
    if not choice.fails(Capture(bloom, turns=2)):
        return None
    better = next(choice.better_turns(goal), None)
    if better is None or not _mattered(choice, better, len(bloom)):
        return None
    if choice.prover.meets(choice.before, Capture(bloom, turns=MOST_TURNS), choice.turn):
        return None
    when = "at once" if goal.turns == 1 else "in two turns, against any defence"
    proven = (
        f"{better} would have captured {bloom_in_words(choice.before, bloom)} {when}. "
        f"After {choice.turn} it could be defended."
    )
    return proven_miss(Kind.CAPTURE, choice, better, goal, proven, len(bloom))


def missed_save(choice: Choice, bloom: Bloom) -> Moment | None:
    """Only if the better turn does more than put the capture off by a turn."""
    goal, stones = Save(bloom, turns=2), len(choice.after.bloom(bloom[0]))
    fatal = stones >= choice.stones_to_lose
    if not fatal and stones - len(choice.captured) < SMALL_BLOOM:
        return None
    if not choice.fails(goal):
        return None
    longer = Save(bloom, turns=MOST_TURNS)
    tries = islice(choice.better_turns(goal), _TRIES)
    worthwhile = (turn for turn in tries if fatal or _mattered(choice, turn, stones - len(choice.captured)))
    better = next((turn for turn in worthwhile if choice.prover.meets(choice.before, longer, turn) is not False), None)
    if better is None:
        return None
    when = "at once" if choice.fails(Save(bloom, turns=1)) else "by force in two turns"
    proven = (
        f"After {choice.turn}, {bloom_in_words(choice.before, bloom)} could be captured {when}"
        f"{', and the game with it' if fatal else ''}. {better} would have kept it safe for at least two turns."
    )
    return proven_miss(Kind.SAVE, choice, better, goal, proven, _STAKE_OF_THE_GAME if fatal else stones)


def missed_life(choice: Choice, bloom: Bloom) -> Moment | None:
    if living_stones(choice.before, choice.player).issuperset(bloom):
        return None
    for goal in (Live(bloom, turns=1), Live(bloom, turns=2)):
        if better := next(choice.better_turns(goal), None):
            if not choice.fails(Live(bloom, turns=2)) or not _mattered(choice, better, len(bloom)):
                return None
            when = "at once" if goal.turns == 1 else "in two turns, against any attack"
            proven = (
                f"{better} would have given {bloom_in_words(choice.before, bloom)} three eyes {when}, "
                "and then nothing could have captured it."
            )
            # Life is for good, and so says more than a save of the same bloom.
            return proven_miss(Kind.LIFE, choice, better, goal, proven, 2 * len(bloom))
    return None


def _mattered(choice: Choice, better: Turn, stones: int) -> bool:
    """Many stones matter unless the computer prefers the turn played; a few, only if it is sure that they do."""
    few = 2 * SMALL_BLOOM if choice.chance_after(choice.turn) >= _AS_GOOD_AS_WON else SMALL_BLOOM
    return choice.gain(better) >= (_GAIN_FOR_A_FEW_STONES if stones <= few else -_SLIGHT_LOSS)
