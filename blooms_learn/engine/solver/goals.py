"""What the player to move sets out to do. Under every goal, winning the game is success and losing it is failure."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from blooms_learn.engine.life.living import living_stones
from blooms_learn.errors import BloomsError, quoted, whole_number
from blooms_learn.rules.colours import COLOUR_NAMES, colours_in_words, owner
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, captured_stones, checked_position, playable, stones_to_win
from blooms_learn.rules.symmetry import Symmetry
from blooms_learn.rules.words import counted

MOST_TURNS = 3


@dataclass(frozen=True, init=False)
class Capture:
    """Within `turns` own turns, capture any one of the `marked` stones or, instead, so many `stones` in all."""

    marked: tuple[str, ...]
    turns: int
    stones: int | None

    def __init__(self, marked: Iterable[str] | str = (), turns: int = 1, stones: int | None = None) -> None:
        names = _marks(marked)
        if stones is not None:
            whole_number(stones, "the number of stones to capture", 1)
        if bool(names) == (stones is not None):
            but = ", not both" if names else ""
            raise BloomsError(f"a capture needs either marked stones or a number of stones{but}")
        vars(self).update(marked=names, turns=_turns(turns), stones=stones)

    def __repr__(self) -> str:
        what = f"marked={self.marked}" if self.marked else f"stones={self.stones}"
        return f"Capture({what}, turns={self.turns})"


@dataclass(frozen=True, init=False)
class _OwnStonesGoal:
    marked: tuple[str, ...]
    turns: int

    def __init__(self, marked: Iterable[str] | str = (), turns: int = 1) -> None:
        names = _marks(marked)
        if not names:
            raise BloomsError(f"the goal {type(self).__name__.lower()} needs at least one marked stone")
        vars(self).update(marked=names, turns=_turns(turns))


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


@dataclass(frozen=True)
class Best:
    """Find a turn that costs at most `close` by the engine's estimate. `marked` is the bloom in question, if any."""

    marked: tuple[str, ...] = ()
    close: float = 0.05
    turns: ClassVar[int] = 1


Goal = Capture | Save | Live | Win | Best


def check_goal(position: Position, goal: Goal) -> None:
    """Refuse, with the cause, a goal that makes no sense for the player to move."""
    check_marks(position, goal)
    playable(position)


def check_marks(position: Position, goal: Goal) -> None:
    """Refuse marks that are not on stones of the right player."""
    checked_position(position)
    if not isinstance(goal, Goal):
        raise BloomsError(f"{quoted(goal)} is not a goal: use Capture, Save, Live or Win, such as Win(turns=2)")
    mover, stones = position.to_move, position.stones if goal.marked else {}
    for space in goal.marked:
        if grid(position.size).space(space) not in stones:
            raise BloomsError(f"{space} is marked, but there is no stone on it")
        if not isinstance(goal, Best) and (owner(stones[space]) == mover) == isinstance(goal, Capture):
            verb = "capture their own" if isinstance(goal, Capture) else "defend the other player's"
            raise BloomsError(
                f"the marked stone at {space} is {COLOUR_NAMES[stones[space]]}, and player {mover} "
                f"({colours_in_words(mover)}) is to move: nobody can {verb} stones"
            )


def goal_sentence(position: Position, goal: Goal) -> str:
    """The goal in one plain sentence, spoken to the player to move."""
    if isinstance(goal, Best):
        return "Find the best turn, or one nearly as good."
    turns = counted(goal.turns, "turn")
    if isinstance(goal, Win):
        missing = stones_to_win(position, position.to_move)
        return f"Win in {turns}: capture {counted(missing, 'stone')} to reach {position.target}."
    if isinstance(goal, Capture) and goal.stones:
        return f"Capture at least {counted(goal.stones, 'stone')} in {turns}."
    blooms = len({position.bloom(space) for space in goal.marked})
    if blooms == 1:
        marked = f"the marked {COLOUR_NAMES[position.stones[goal.marked[0]]]} bloom"
    elif isinstance(goal, Capture):
        marked = "either of the marked blooms" if blooms == 2 else "any one of the marked blooms"
    else:
        marked = "both marked blooms" if blooms == 2 else "all the marked blooms"
    if isinstance(goal, Capture):
        return f"Capture {marked} in {turns}."
    if isinstance(goal, Save):
        return f"Keep {marked} from being captured for {turns}."
    return f"Give {marked} three eyes in {turns}."


def task_sentences(position: Position, goal: Goal) -> str:
    """Which colours the player to move has, and then the goal."""
    return f"You are {colours_in_words(position.to_move)}. {goal_sentence(position, goal)}"


def with_turns(goal: Goal, turns: int) -> Goal:
    return goal if isinstance(goal, Best) else replace(goal, turns=turns)


def transformed_goal(goal: Goal, symmetry: Symmetry, size: int) -> Goal:
    """The same goal on a board that `symmetry` has turned or mirrored."""
    if isinstance(goal, Win):
        return goal
    return replace(goal, marked=tuple(symmetry.space(space, size) for space in goal.marked))


def goal_after_turn(before: Position, goal: Goal, after: Position, player: int) -> Goal | bool:
    """True if a turn of either side has met `player`'s `goal`; False if that has failed; or what remains of it.

    A turn is used up when it is played, except under `Save`, where it is used up when it has been answered.
    """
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


def _turns(turns: object) -> int:
    return whole_number(turns, "the number of turns in a goal", 1, MOST_TURNS)


def _marks(marked: Iterable[str] | str) -> tuple[str, ...]:
    """The names in `marked`, tidied and without repeats. Whether they are on the board depends on the position."""
    names: list[str] = []
    for item in marked if isinstance(marked, Iterable) and not isinstance(marked, str) else [marked]:
        words = re.findall(r"[^\s,;]+", unicodedata.normalize("NFKC", item).lower()) if isinstance(item, str) else None
        if words is None or not all(re.fullmatch(r"[a-z][0-9]+", word) for word in words):
            raise BloomsError(f"{quoted(item)} cannot be marked: a mark is the name of a space, such as d4")
        names += words
    return tuple(dict.fromkeys(names))
