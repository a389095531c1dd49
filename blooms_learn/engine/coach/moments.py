"""The turns that are worth a remark, with what is proven about each kept apart from what is estimated.

A miss is proven: some turn met a goal, and the one played did not. Giving up a bloom or leaving one alone is often
right, so a miss must also have mattered. Advice is an estimate, though any reason given for it is proven.
"""

from dataclasses import dataclass
from enum import Enum
from itertools import islice

from blooms_learn.engine.coach.narration import effects_told
from blooms_learn.engine.coach.played_turn import Bloom, PlayedTurn
from blooms_learn.engine.life.living import living_stones, stones_in_danger
from blooms_learn.engine.solver.goals import MOST_TURNS, Capture, Goal, Live, Save, Win
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import counted

CLEAR_GAIN = 0.06  # a smaller difference between two estimates may well be noise
_STONES_PER_GAME = 30  # weighs an estimated gain in winning chances against stones
SMALL_BLOOM = 3  # the most stones that the rulebook thinks of as an ordinary sacrifice
_FEWEST_STONES = 2  # a remark on one stone would blame it for whatever else the turn did
_MOST_LIBERTIES_IN_DANGER = 5
_AS_GOOD_AS_WON = 0.97
_STAKE_OF_THE_GAME = 15
_GAIN_FOR_A_FEW_STONES, _SLIGHT_LOSS = 0.14, 0.03  # in winning chances
_TRIES = 3
_MOST_LIBERTIES_IN_TROUBLE = 4


class MomentKind(Enum):
    """Each value completes a heading."""

    WIN = "a missed win"
    CAPTURE = "a missed capture"
    SAVE = "a bloom that could have been saved"
    LIFE = "a bloom that could have been made alive"
    RESCUE = "stones that were better given up"
    HASTE = "doomed stones taken too early"
    TURNING_POINT = "a turning point"


@dataclass(frozen=True)
class Moment:
    """`played` was played in `position`, and `better` was better. A proven miss has the `goal` that it missed."""

    kind: MomentKind
    position: Position
    played: Turn
    better: Turn
    stones: Bloom  # those that the remark is about
    proven: str
    estimate: str
    goal: Goal | None
    weight: float

    @property
    def player(self) -> int:
        return self.position.to_move

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """Each sentence with its label, the main one first."""
        both = [("Proven", self.proven), ("Estimate", self.estimate)]
        return [(label, text) for label, text in (both if self.goal else reversed(both)) if text]


def _proven_miss(kind: MomentKind, played: PlayedTurn, better: Turn, goal: Goal, proven: str, stake: float) -> Moment:
    """`stake` is in stones."""
    gain = played.gain(better)
    estimate = _compared(played, better) if gain >= CLEAR_GAIN else ""
    weight = stake + _STONES_PER_GAME * gain
    return Moment(kind, played.before, played.turn, better, goal.marked, proven, estimate, goal, weight)


def _advice(
    kind: MomentKind, played: PlayedTurn, better: Turn, stones: Bloom, opinion: str, proven: str = "", stake: float = 0
) -> Moment:
    estimate, weight = f"{opinion} {_compared(played, better)}", stake + _STONES_PER_GAME * played.gain(better)
    return Moment(kind, played.before, played.turn, better, stones, proven, estimate, None, weight)


def _compared(played: PlayedTurn, better: Turn) -> str:
    best, actual = (percentage(played.chance_after(turn)) for turn in (better, played.turn))
    return f"The chances of winning were about {best} after {better}, and {actual} after {played.turn}."


def percentage(chance: float) -> str:
    """An estimate never reads as a certainty."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def bloom_in_words(position: Position, bloom: Bloom) -> str:
    """'the yellow stone at d4', 'the red bloom at c2 (five stones)'."""
    colour = COLOUR_NAMES[position.stones[bloom[0]]]
    if len(bloom) == 1:
        return f"the {colour} stone at {bloom[0]}"
    return f"the {colour} bloom at {bloom[0]} ({counted(len(bloom), 'stone')})"


def missed_win(played: PlayedTurn, turns: int) -> Moment | None:
    goal = Win(turns)
    better = next(played.better_turns(goal), None) if played.fails(goal) else None
    if better is None:
        return None
    if turns == 1:
        proven = f"{better} would have reached {played.before.target} and won the game at once."
    else:
        proven = f"{better} would have won the game in {counted(turns, 'turn')}, against any defence."
    return _proven_miss(MomentKind.WIN, played, better, goal, proven, _STAKE_OF_THE_GAME)


def missed_capture(played: PlayedTurn, bloom: Bloom) -> Moment | None:
    """Only if the chance has gone: there is no hurry to take a bloom that is doomed."""
    liberties = len(played.before.liberties(bloom[0]))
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
    return _proven_miss(MomentKind.CAPTURE, played, better, goal, proven, len(bloom))


def missed_save(played: PlayedTurn, bloom: Bloom) -> Moment | None:
    """Only if the better turn does more than put the capture off by a turn."""
    goal, stones = Save(bloom, turns=2), len(played.after.bloom(bloom[0]))
    fatal = stones >= played.stones_to_lose
    net_loss = stones - len(played.captured)
    if (net_loss < SMALL_BLOOM and not fatal) or not played.fails(goal):
        return None
    longer = Save(bloom, turns=MOST_TURNS)
    tries = islice(played.better_turns(goal), _TRIES)
    worthwhile = (turn for turn in tries if fatal or _mattered(played, turn, net_loss))
    better = next((turn for turn in worthwhile if played.prover.meets(played.before, longer, turn) is not False), None)
    if better is None:
        return None
    when = "at once" if played.fails(Save(bloom, turns=1)) else "by force in two turns"
    proven = (
        f"After {played.turn}, {bloom_in_words(played.before, bloom)} could be captured {when}"
        f"{', and the game with it' if fatal else ''}. {better} would have kept it safe for at least two turns."
    )
    return _proven_miss(MomentKind.SAVE, played, better, goal, proven, _STAKE_OF_THE_GAME if fatal else stones)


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
            return _proven_miss(MomentKind.LIFE, played, better, goal, proven, 2 * len(bloom))
    return None


def _mattered(played: PlayedTurn, better: Turn, stones: int) -> bool:
    """Many stones matter unless the computer prefers the turn played; a few, only if it is sure that they do."""
    few = 2 * SMALL_BLOOM if played.chance_after(played.turn) >= _AS_GOOD_AS_WON else SMALL_BLOOM
    return played.gain(better) >= (_GAIN_FOR_A_FEW_STONES if stones <= few else -_SLIGHT_LOSS)


def wasted_rescue(played: PlayedTurn, bloom: Bloom, lost: int) -> Moment | None:
    """The turn added to a small or doomed bloom in trouble, which was captured all the same, with `lost` stones."""
    in_trouble = len(played.before.liberties(bloom[0])) <= _MOST_LIBERTIES_IN_TROUBLE
    if not in_trouble or len(bloom) >= played.stones_to_lose or not _extends(played, played.turn, bloom):
        return None
    better = played.favourites[0]
    if _extends(played, better, bloom) or played.gain(better) < CLEAR_GAIN:
        return None
    doom = _turns_to_capture(played, bloom)
    if not doom and len(bloom) > SMALL_BLOOM:
        return None
    opinion = (
        f"It was better to sacrifice {bloom_in_words(played.before, bloom)} and play elsewhere: "
        f"it grew to {counted(lost, 'stone')}, and was captured all the same."
    )
    proven = f"Whatever was played, it could be captured within {counted(doom, 'turn')}." if doom else ""
    return _advice(MomentKind.RESCUE, played, better, bloom, opinion, proven, stake=lost)


def hasty_capture(played: PlayedTurn, bloom: Bloom) -> Moment | None:
    """The turn was spent on capturing a bloom that could not have got away, and its space was not yet needed."""
    board, liberties = grid(played.before.size), set(played.before.liberties(bloom[0]))
    if bloom[0] not in played.captured or not liberties or played.after.winner:
        return None
    if board.around(board.mask(bloom)) & board.mask(stones_in_danger(played.before, played.player)):
        return None
    better = played.favourites[0]
    if liberties & set(better.spaces) or played.gain(better) < CLEAR_GAIN:
        return None
    if not played.succeeds(Capture(bloom, turns=2), better):
        return None
    opinion = f"There was no hurry to capture {bloom_in_words(played.before, bloom)}, and more to gain elsewhere."
    proven = f"After {better} it could still have been captured on the next turn, against any defence."
    return _advice(MomentKind.HASTE, played, better, bloom, opinion, proven, stake=SMALL_BLOOM)


def turning_point(played: PlayedTurn, least_gain: float) -> Moment | None:
    better = played.favourites[0]
    if played.gain(better) < least_gain:
        return None
    opinion = f"The computer prefers {better}{effects_told(played.before, better)}."
    return _advice(MomentKind.TURNING_POINT, played, better, (), opinion)


def _turns_to_capture(played: PlayedTurn, bloom: Bloom) -> int | None:
    """How soon the opponent can capture the mover's `bloom` against every defence, if that is proven."""
    goals = (Save(bloom, turns) for turns in range(1, MOST_TURNS + 1))
    return next((goal.turns for goal in goals if played.prover.answers(played.without_race, goal) == []), None)


def _extends(played: PlayedTurn, turn: Turn, bloom: Bloom) -> bool:
    return len(played.before.play(turn).bloom(bloom[0])) > len(bloom)
