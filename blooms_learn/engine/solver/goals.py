"""What the player to move sets out to do. Within a limit of turns, to win the game is to meet any goal."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import ClassVar

from blooms_learn.engine.life.living import living_stones
from blooms_learn.errors import BloomsError, quoted, whole_number
from blooms_learn.language import joined, tr, tr_plural
from blooms_learn.rules.colours import COLOUR_NAMES, PLAYER_COLOURS, colours_in_words, owner
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import (
    Position,
    captured_stones,
    checked_position,
    empty_mask,
    playable,
    player_masks,
    stones_to_win,
)
from blooms_learn.rules.symmetry import Symmetry
from blooms_learn.rules.words import STONES, TURNS

MOST_TURNS = 3
LONGEST_SIEGE = 8  # the learner's turns, when a siege is played out
_LEAST_COST = 0.02
_WRONG_SIDE = {  # by whether the goal is to capture
    True: tr(
        "the marked stone at {space} is {colour}, and player {player} ({colours}) is to move: "
        "nobody can capture their own stones"
    ),
    False: tr(
        "the marked stone at {space} is {colour}, and player {player} ({colours}) is to move: "
        "nobody can defend the other player's stones"
    ),
}


@dataclass(frozen=True, init=False)
class Capture:
    """Within `turns` own turns, capture any one of the `marked` stones or, instead, so many `stones` in all."""

    marked: tuple[str, ...]
    turns: int
    stones: int | None

    def __init__(self, marked: Iterable[str] | str = (), turns: int = 1, stones: int | None = None) -> None:
        names = _marks(marked)
        if stones is not None:
            whole_number(stones, tr("the number of stones to capture"), 1)
            if names:
                raise BloomsError(tr("a capture needs either marked stones or a number of stones, not both"))
        elif not names:
            raise BloomsError(tr("a capture needs either marked stones or a number of stones"))
        vars(self).update(marked=names, turns=_turns(turns), stones=stones)

    def __repr__(self) -> str:
        what = f"marked={self.marked}" if self.marked else f"stones={self.stones}"
        return f"Capture({what}, turns={self.turns})"


@dataclass(frozen=True, init=False)
class _OwnStonesGoal:
    marked: tuple[str, ...]
    turns: int

    def __init__(self, marked: Iterable[str] | str = (), turns: int = 1) -> None:
        vars(self).update(marked=_some_marks(marked, self), turns=_turns(turns))


@dataclass(frozen=True, init=False)
class Save(_OwnStonesGoal):
    """Over `turns` own turns and the reply to each, lose none of the `marked` stones."""


@dataclass(frozen=True, init=False)
class Live(_OwnStonesGoal):
    """Within `turns` own turns, have all the `marked` stones among `living_stones`, straight after an own turn."""


@dataclass(frozen=True)
class Win:
    """Reach the target within `turns` own turns."""

    turns: int = 1
    marked: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        _turns(self.turns)


@dataclass(frozen=True, init=False)
class Unlimited:
    """A fight for stones that are shut in, with no limit of turns. The score is ignored.

    A mark asks for a right answer to each threat, for at most so many `turns`. Once it is under way, it has the
    `earlier` positions, the latest first: a fence that was safe there still counts while it stands.
    """

    marked: tuple[str, ...]
    earlier: tuple[Position, ...] = field(compare=False, repr=False)
    turns: ClassVar[int] = MOST_TURNS

    def __init__(self, marked: Iterable[str] | str = (), earlier: tuple[Position, ...] = ()) -> None:
        vars(self).update(marked=_some_marks(marked, self), earlier=earlier)


@dataclass(frozen=True, init=False)
class Kill(Unlimited):
    """Capture one of the `marked` stones in the end, however their owner defends. Either side may play elsewhere."""


@dataclass(frozen=True, init=False)
class Survive(Unlimited):
    """Play so that the `marked` stones can be defended for ever. Either side may play elsewhere."""


@dataclass(frozen=True, init=False)
class Best:
    """Find a turn that the engine thinks about as good as its best. `marked` is the bloom in question, if any."""

    marked: tuple[str, ...]
    turns: ClassVar[int] = 1

    def __init__(self, marked: Iterable[str] | str = ()) -> None:
        vars(self).update(marked=_marks(marked))

    @property
    def close(self) -> float:
        """The most that a turn may cost, and be as good as the best."""
        return 0.1

    @property
    def most_cost(self) -> float:
        """The most that a right turn may cost. Beyond `close` it is a close call, which is never wrong."""
        return 0.18

    def is_in_doubt(self, cost: float) -> bool:
        """Whether a longer search might well grade a turn of this `cost` the other way."""
        return self.close / 2 < cost < 3 * self.most_cost

    def most_points(self, size: int) -> float:
        """The most points that a right turn may lose, in a game whose result is hardly in doubt."""
        return size


@dataclass(frozen=True, init=False)
class Better(Best):
    """For trying again a turn that had this `cost` and lost so many `points`. That may itself be a close call."""

    cost: float
    points: float

    def __init__(self, marked: Iterable[str], cost: float, points: float) -> None:
        vars(self).update(marked=_marks(marked), cost=cost, points=points)

    @property
    def is_about_points(self) -> bool:
        """Whether the turn cost too little of the chance to be told from a better one by that."""
        return self.cost < 2 * _LEAST_COST

    @property
    def close(self) -> float:
        return 2 * _LEAST_COST if self.is_about_points else min(0.05, self.cost / 2)

    @property
    def most_cost(self) -> float:
        return self.close

    def is_in_doubt(self, cost: float) -> bool:
        """A review names a better turn from the usual search, so that turn must pass."""
        return self.close < cost < 2 * self.close

    def most_points(self, size: int) -> float:
        return self.points / 2 if self.is_about_points else size


Goal = Capture | Save | Live | Win | Kill | Survive | Best


def check_goal(position: Position, goal: Goal) -> None:
    """Refuse, with the cause, a goal that makes no sense for the player to move."""
    check_marks(position, goal)
    playable(position)


def check_marks(position: Position, goal: Goal) -> None:
    """Refuse marks that are not on stones of the right player."""
    checked_position(position)
    if not isinstance(goal, Goal):
        raise BloomsError(
            f"{quoted(goal)} is not a goal: use Capture, Save, Live, Win, Kill, Survive or Best, such as Win(turns=2)"
        )
    mover, board, empty = position.to_move, grid(position.size), empty_mask(position)
    own, is_hunt = sum(player_masks(position, mover)), isinstance(goal, Capture | Kill)
    for space in goal.marked:
        if (bit := board.bit_of.get(space) or board.mask([space])) & empty:
            raise BloomsError(tr("{space} is marked, but there is no stone on it", space=space))
        if bool(bit & own) == is_hunt and not isinstance(goal, Best):
            colour, colours = COLOUR_NAMES[position.stones[space]], colours_in_words(mover)
            raise BloomsError(_WRONG_SIDE[is_hunt].format(space=space, colour=colour, player=mover, colours=colours))


def goal_sentence(position: Position, goal: Goal) -> str:
    """The goal in one plain sentence, spoken to the player to move."""
    blooms, turns = len({position.bloom(space) for space in goal.marked}), TURNS(goal.turns)
    if isinstance(goal, Best):
        task = tr("Find the best turn, or one nearly as good, by the engine's estimate.")
        asked = tr_plural(
            "What will you do about the marked bloom?", "What will you do about the marked blooms?", blooms
        )
        return joined(" ", [asked, task]) if blooms and not isinstance(goal, Better) else task
    if isinstance(goal, Win):
        stones, target = STONES(stones_to_win(position, position.to_move)), position.target
        return tr("Win in {turns}: capture {stones} to reach {target}.", turns=turns, stones=stones, target=target)
    if isinstance(goal, Capture) and goal.stones:
        return tr("Capture at least {stones} in {turns}.", stones=STONES(goal.stones), turns=turns)
    if blooms == 1:
        marked = tr("the marked {colour} bloom", colour=COLOUR_NAMES[position.stones[goal.marked[0]]])
    elif isinstance(goal, Capture | Kill):
        marked = tr("either of the marked blooms") if blooms == 2 else tr("any one of the marked blooms")
    else:
        marked = tr("both marked blooms") if blooms == 2 else tr("all the marked blooms")
    if isinstance(goal, Capture):
        return tr("Capture {marked} in {turns}.", marked=marked, turns=turns)
    if isinstance(goal, Kill):
        return tr("Kill {marked}: play so that it must be captured in the end.", marked=marked)
    if isinstance(goal, Survive):
        return tr("Make {marked} safe for ever.", marked=marked)
    if isinstance(goal, Save):
        return tr("Keep {marked} from being captured for {turns}.", marked=marked, turns=turns)
    return tr("Give {marked} three eyes in {turns}.", marked=marked, turns=turns)


def task_sentences(position: Position, goal: Goal) -> str:
    """Which colours the player to move has, and then the goal."""
    side = tr("You are {colours}.", colours=colours_in_words(position.to_move))
    return joined(" ", [side, goal_sentence(position, goal)])


def score_matters(position: Position, goal: Goal) -> bool:
    """Whether a solver needs to see it: it is the point of the goal, or a capture here might end the game."""
    if isinstance(goal, Unlimited):
        return False
    colours = list(position.stones.values())
    at_stake = [sum(map(colours.count, PLAYER_COLOURS[player])) + 2 * goal.turns for player in (2, 1)]
    return isinstance(goal, Win | Best) or any(position.score) or max(at_stake) >= position.target


def with_turns(goal: Goal, turns: int) -> Goal:
    return goal if isinstance(goal, Best | Unlimited) else replace(goal, turns=turns)


def transformed_goal(goal: Goal, symmetry: Symmetry, size: int) -> Goal:
    """The same goal on a board that `symmetry` has turned or mirrored."""
    if isinstance(goal, Win):
        return goal
    if isinstance(goal, Unlimited):
        goal = replace(goal, earlier=tuple(map(symmetry.position, goal.earlier)))
    return replace(goal, marked=tuple(symmetry.space(space, size) for space in goal.marked))


def goal_after_turn(before: Position, goal: Goal, after: Position, player: int) -> Goal | bool:
    """True if a turn of either side has met `player`'s `goal`; False if that has failed; or what remains of it.

    A turn is used up when it is played, except under `Save`, where it is used up when it has been answered.
    """
    if isinstance(goal, Unlimited):
        return _after_a_siege_turn(replace(goal, earlier=(before, *goal.earlier)), after)
    if after.winner:
        return after.winner == player
    if isinstance(goal, Best):
        return False  # its one turn is used up, and only a verdict can say how well
    if before.to_move != player:
        if isinstance(goal, Save | Live) and not captured_stones(before, after).keys().isdisjoint(goal.marked):
            return False
        if isinstance(goal, Save):
            return goal.turns == 1 or replace(goal, turns=goal.turns - 1)
        return goal
    if isinstance(goal, Save):
        return goal
    if isinstance(goal, Live) and living_stones(after, player).issuperset(goal.marked):
        return True
    if isinstance(goal, Capture):
        captured = captured_stones(before, after)
        if goal.stones:
            if len(captured) >= goal.stones:
                return True
            goal = replace(goal, stones=goal.stones - len(captured))
        elif not captured.keys().isdisjoint(goal.marked):
            return True
    return goal.turns > 1 and replace(goal, turns=goal.turns - 1)


def _after_a_siege_turn(goal: Kill | Survive, after: Position) -> Goal | bool:
    if not after.stones.keys() >= set(goal.marked):
        return isinstance(goal, Kill)
    if living_stones(after, owner(after.stones[goal.marked[0]])).issuperset(goal.marked):
        return isinstance(goal, Survive)
    return goal


def _turns(turns: object) -> int:
    return whole_number(turns, tr("the number of turns in a goal"), 1, MOST_TURNS)


def _some_marks(marked: Iterable[str] | str, goal: object) -> tuple[str, ...]:
    if names := _marks(marked):
        return names
    raise BloomsError(tr("the goal {kind} needs at least one marked stone", kind=type(goal).__name__.lower()))


def _marks(marked: Iterable[str] | str) -> tuple[str, ...]:
    """The names in `marked`, tidied and without repeats. Whether they are on the board depends on the position."""
    names: list[str] = []
    for item in marked if isinstance(marked, Iterable) and not isinstance(marked, str) else [marked]:
        if (words := _spaces_in(item) if isinstance(item, str) else None) is None:
            raise BloomsError(
                tr("{text} cannot be marked: a mark is the name of a space, such as d4", text=quoted(item))
            )
        names += words
    return tuple(dict.fromkeys(names))


@lru_cache(maxsize=512)
def _spaces_in(text: str) -> list[str] | None:
    words = re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", text).lower())
    return words if all(re.fullmatch(r"[a-z][0-9]+", word) for word in words) else None
