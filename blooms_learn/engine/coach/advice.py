"""Remarks on strategy. That another turn was better is an estimate; any reason given for it is proven."""

from blooms_learn.engine.coach.misses import SMALL_BLOOM
from blooms_learn.engine.coach.moment import CLEAR_GAIN, Moment, MomentKind, advice, bloom_in_words, compared
from blooms_learn.engine.coach.narration import effects_told
from blooms_learn.engine.coach.played_turn import Bloom, PlayedTurn
from blooms_learn.engine.life.living import stones_in_danger
from blooms_learn.engine.solver.goals import MOST_TURNS, Capture, Save
from blooms_learn.rules.grid import grid
from blooms_learn.rules.turn import Turn
from blooms_learn.words import counted

_MOST_LIBERTIES_IN_TROUBLE = 4


def wasted_rescue(played: PlayedTurn, bloom: Bloom, lost: int) -> Moment | None:
    """The turn added to a small or doomed bloom in trouble, which was captured all the same, with `lost` stones."""
    in_trouble = len(played.liberties(bloom)) <= _MOST_LIBERTIES_IN_TROUBLE
    if not in_trouble or len(bloom) >= played.stones_to_lose or not _extends(played, played.turn, bloom):
        return None
    better = played.favourites[0]
    if _extends(played, better, bloom) or played.gain(better) < CLEAR_GAIN:
        return None
    doom = _turns_to_capture(played, bloom)
    if not doom and len(bloom) > SMALL_BLOOM:
        return None
    estimate = (
        f"It was better to sacrifice {bloom_in_words(played.before, bloom)} and play elsewhere: "
        f"it grew to {counted(lost, 'stone')}, and was captured all the same. "
        f"The chances of winning were {compared(played, better)}."
    )
    proven = f"Whatever was played, it could be captured within {counted(doom, 'turn')}." if doom else ""
    return advice(MomentKind.RESCUE, played, better, bloom, estimate, proven, stake=lost)


def hasty_capture(played: PlayedTurn, bloom: Bloom) -> Moment | None:
    """The turn was spent on capturing a bloom that could not have got away, and its space was not yet needed."""
    board, liberties = grid(played.before.size), set(played.liberties(bloom))
    if bloom[0] not in played.captured or not liberties or played.after.winner:
        return None
    if board.around(board.mask(bloom)) & board.mask(stones_in_danger(played.before, played.player)):
        return None
    better = played.favourites[0]
    if liberties & set(better.spaces) or played.gain(better) < CLEAR_GAIN:
        return None
    if not played.succeeds(Capture(bloom, turns=2), better):
        return None
    estimate = (
        f"There was no hurry to capture {bloom_in_words(played.before, bloom)}, and more to gain elsewhere. "
        f"The chances of winning were {compared(played, better)}."
    )
    proven = f"After {better} it could still have been captured on the next turn, against any defence."
    return advice(MomentKind.HASTE, played, better, bloom, estimate, proven, stake=SMALL_BLOOM)


def turning_point(played: PlayedTurn, least_gain: float) -> Moment | None:
    better = played.favourites[0]
    if played.gain(better) < least_gain:
        return None
    estimate = (
        f"The computer prefers {better}{effects_told(played.before, better)}. "
        f"The chances of winning were {compared(played, better)}."
    )
    return advice(MomentKind.TURNING_POINT, played, better, (), estimate)


def _turns_to_capture(played: PlayedTurn, bloom: Bloom) -> int | None:
    """How soon the opponent can capture the mover's `bloom` against every defence, if that is proven."""
    goals = (Save(bloom, turns) for turns in range(1, MOST_TURNS + 1))
    return next((goal.turns for goal in goals if played.prover.answers(played.without_race, goal) == []), None)


def _extends(played: PlayedTurn, turn: Turn, bloom: Bloom) -> bool:
    return len(played.before.play(turn).bloom(bloom[0])) > len(bloom)
