"""What the coach knows about a try. Marks and sentences are both made from these, and none holds any words."""

from dataclasses import dataclass
from enum import Enum, auto

from blooms_learn.rules.turn import Turn

Spaces = tuple[str, ...]


class Ending(Enum):
    """What is proven of a try. The comments say what a `Result` has in its `spaces`, if not the marked stones."""

    WON = auto()  # those captured
    CAPTURED = auto()  # those captured
    ALIVE = auto()
    TRAPPED = auto()
    ONE_MUST_FALL = auto()
    TRAPPED_OR_WON = auto()
    SURE_OF_COUNT = auto()
    SURE_OF_WIN = auto()
    SURE_OF_LIFE = auto()
    SURE_OF_LIFE_OR_WIN = auto()
    HELD = auto()
    KILLED = auto()
    STILL_DEAD = auto()  # the liberties that the reply leaves the marked bloom with fewest
    NO_ROOM = auto()  # for three eyes, whatever either side plays
    GOES_ROUND = auto()  # the attacker has brought back an earlier board
    AWAY = auto()  # the attacker has played nowhere near a dead bloom
    STOPPED = auto()  # it is dead, and the attacker has had all his turns
    STANDS = auto()
    REPEATS = auto()  # a threat would bring back a board that the owner has answered

    NOT_FENCED = auto()  # the liberties of the marked bloom that has fewest
    TOO_FEW_STONES = auto()  # those captured
    TOO_FEW_EYES = auto()
    TAKEN = auto()  # the marked stones that the reply captures
    HAS_EYES = auto()  # the eyes of the opponent's marked stones, which are alive before any reply
    MAKES_EYES = auto()  # likewise, but it is the reply that makes them alive
    BREAKS_OUT = auto()  # those that the reply captures, which gives a marked bloom more liberties
    JOINS_UP = auto()  # the liberties of the marked bloom that the reply joins to another
    GROWS = auto()  # the liberties of the marked bloom that the reply extends
    TOO_MANY_LIBERTIES = auto()  # those of the one marked bloom: more than the turns that are left could fill
    HEMMED_IN = auto()  # the liberties that the reply leaves the learner's one marked bloom
    EYE_SPOILT = auto()  # where the reply went, that the learner needed for three eyes
    CANNOT_HOLD = auto()
    CANNOT_CATCH = auto()
    CANNOT_COUNT = auto()
    CANNOT_LIVE = auto()
    NOT_KILLED = auto()
    FALLS = auto()
    MISSED_WIN_IN_ONE = auto()  # none
    MISSED_WIN_IN_TWO = auto()  # none
    LOSES_IN_TWO = auto()  # the learner's stones that the line captures

    OUT_OF_TIME = auto()  # none
    NOT_SHUT_IN = auto()  # none


@dataclass(frozen=True)
class Result:
    """It `is_one_of_several` if it is about a single bloom, and others are marked too."""

    ending: Ending
    spaces: Spaces = ()
    is_one_of_several: bool = False


@dataclass(frozen=True)
class Reply:
    """The opponent's answer, the stones that it `captured`, and whether that `wins` the game."""

    turn: Turn
    captured: Spaces
    wins: bool


class Act(Enum):
    """What a turn's stones do to a bloom: the first four to the mover's own, and the rest to an enemy's."""

    GROWS = auto()
    FREES = auto()  # by capturing beside it
    CROWDS = auto()  # with the other colour
    LEAVES = auto()
    CAPTURES = auto()
    PRESSES = auto()  # by taking a liberty
    SPARES = auto()


@dataclass(frozen=True)
class Deed:
    """What the learner's turn did to a marked `bloom`, and the `liberties` that it left.

    Their own bloom `is_lost` if it is captured in the play after this turn, and not in that after the best.
    """

    act: Act
    bloom: Spaces
    colour: str
    liberties: Spaces
    is_lost: bool = False


class Change(Enum):
    """How a bloom fares in the play after the learner's turn, and in the play after the best."""

    LOST = auto()  # the learner's: it is captured only after their turn
    LET_OFF = auto()  # the opponent's: it is captured only after the best
    WASTED = auto()  # the learner's: only their turn adds to it, and it is captured after both
    HURRIED = auto()  # the opponent's: only their turn captures it at once, and it is captured after both


@dataclass(frozen=True)
class Fate:
    """The bloom that tells two turns apart. The learner's own has its `stones` as their turn left it.

    The capture `is_forced` if the solver proves it, and the change `is_proven` if it also proves the other outcome.
    In exchange, the learner's turn `saved` or `captured` fewer stones, if any.
    """

    change: Change
    stones: Spaces
    colour: str
    is_forced: bool = False
    is_proven: bool = False
    saved: Spaces = ()
    captured: Spaces = ()


@dataclass(frozen=True)
class Loss:
    """Of a turn that is not accepted: the `points` that it loses, and the chance of winning `before` and `after`."""

    points: float
    before: float
    after: float


@dataclass(frozen=True)
class Stake:
    """A bloom, the mover's own or not, that stands or falls within two turns by who plays first."""

    stones: Spaces
    colour: str
    is_own: bool
    is_captured: bool = False  # by the turn that settles it


@dataclass(frozen=True)
class Approval:
    """Of a turn that is accepted: the `lead` and `chance` that it leaves, and the engine's choice if it is `another`.

    `act` is what it does to the one marked bloom, if that was the question and the engine would do the same.
    `stake` is what both turns are proven to settle.
    """

    lead: float
    chance: float
    another: Turn | None = None
    act: Act | None = None
    is_close_call: bool = False
    stake: Stake | None = None


Fact = Result | Reply | Deed | Fate | Loss | Approval
