"""The facts that explain a proven verdict, in the order of their telling. None holds any words."""

from dataclasses import dataclass
from enum import Enum, auto

from blooms_learn.rules.turn import Turn


class About(Enum):
    """What a `Detail` is about. Those that follow the reply are of the board after it."""

    # The reply, as a `turn`, and what a turn captures, as `spaces`.
    DEFENCE = auto()
    REFUTATION = auto()
    THREAT = auto()  # the learner's, if the opponent could pass
    THEIR_CAPTURE = auto()
    OWN_CAPTURE = auto()

    # A `bloom`, with its liberties as `spaces`.
    FENCED_BY_THE_TRY = auto()
    FENCED = auto()
    UNFILLED = auto()
    HAS = auto()
    HAS_ONLY = auto()
    STILL_HAS = auto()
    NOW_HAS = auto()
    DOWN_TO = auto()
    EXTENDS = auto()
    EXTENDS_IN_VAIN = auto()
    JOINS = auto()
    JOINS_IN_VAIN = auto()
    LEFT_BEHIND = auto()

    # Eyes, each by one of its `spaces`.
    EYE_COUNT = auto()
    THREE_EYES = auto()
    FALSE_EYE = auto()
    STONE_IN_AN_EYE = auto()
    NEVER_THREE_EYES = auto()

    # A `count` of stones or turns, or the target.
    NEEDED = auto()
    NEEDED_TO_WIN = auto()
    STILL_NEEDED = auto()
    BIGGEST_HAUL = auto()
    TURNS_LEFT = auto()
    OWN_WIN = auto()
    THEIR_WIN = auto()
    THEIR_THREAT_TO_WIN = auto()
    THEY_MUST_STOP_A_WIN = auto()
    YOU_MUST_STOP_A_WIN = auto()

    # What the rules or the search say.
    TWO_EYES_A_TURN = auto()
    THREE_EYES_NEEDED = auto()
    ZUGZWANG = auto()
    DEAD_END_AT = auto()
    OUT_OF_REACH = auto()
    ALL_OUT_OF_REACH = auto()
    TOO_SLOW = auto()
    TIME_TO_CATCH = auto()
    TIME_FOR_THE_REST = auto()
    ENOUGH_ELSEWHERE = auto()
    NOT_ENOUGH = auto()
    CAN_HOLD_ON = auto()
    YOU_HAVE_ANSWERS = auto()
    THEY_HAVE_ANSWERS = auto()
    SAME_AGAIN = auto()  # the threat, as a `turn`, that brings back an earlier board
    REPEATING_IS_SAFE = auto()

    # The trick in a right try, at its `spaces`.
    SNAPBACK = auto()
    THROW_IN = auto()
    NET = auto()
    SPOIL_THE_RESCUE = auto()
    MEND = auto()
    DOUBLE_ATTACK = auto()
    CAPTURE_FIRST = auto()
    CAPTURING_RACE = auto()
    LADDER = auto()
    CUT = auto()
    DEAD_END = auto()
    ROOM_FOR_EYES = auto()
    VITAL_POINT = auto()

    # How close a wrong try came: the `turn` or `spaces` that were right.
    WRONG_COLOURS = auto()
    HAD_TO_JOIN = auto()
    RIGHT_ALONE = auto()
    RIGHT_STONE = auto()
    RIGHT_SPACE = auto()


@dataclass(frozen=True)
class BloomName:
    """A bloom, by one of its stones. That is not needed to find it if it `is_the_only_marked` one."""

    colour: str
    space: str
    is_marked: bool
    is_the_only_marked: bool


@dataclass(frozen=True)
class Detail:
    about: About
    spaces: tuple[str, ...] = ()
    bloom: BloomName | None = None
    count: int = 0
    turn: Turn | None = None


Details = list[Detail]
