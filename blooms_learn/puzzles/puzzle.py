"""A puzzle is a position and a goal. It stores no answer: the engine works them out."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from blooms_learn.engine.answers import solve
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.engine.coach.verdict import Verdict, judge
from blooms_learn.engine.solver.goals import Goal, check_goal, transformed_goal
from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.errors import BloomsError, list_of, quoted, whole_number
from blooms_learn.files.names import is_printable
from blooms_learn.language import tr
from blooms_learn.puzzles.difficulty import EASIEST, HARDEST, difficulty_of
from blooms_learn.puzzles.themes import themes_of
from blooms_learn.puzzles.titles import transformed_title
from blooms_learn.rules.position import Position
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES, RECOLOURINGS, Symmetry
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import numbered_until_free

LONGEST_ID = 100

_ID_LETTERS = "bcdfghjkmnpqrstvwxz23456789"  # no vowels, so that no id spells a word, and no 1 or l to confuse
_ID_LENGTH = 7


@dataclass(frozen=True)
class Puzzle:
    """A `position`, and a `goal` for the player to move. Immutable and hashable.

    `themes` holds the ids of the ideas that it teaches. `difficulty` is an estimate from 1 to 5, or None.
    """

    id: str
    position: Position
    goal: Goal
    title: str = ""
    themes: tuple[str, ...] = ()
    difficulty: int | None = None

    def __post_init__(self) -> None:
        checked_id(self.id)
        check_goal(self.position, self.goal)
        if not isinstance(self.title, str):
            raise BloomsError(f"a title is text, not {quoted(self.title)}")
        if self.difficulty is not None:
            whole_number(self.difficulty, "the difficulty", EASIEST, HARDEST)
        themes = [self.themes] if isinstance(self.themes, str) else list_of(self.themes, "themes")
        if not all(isinstance(theme, str) for theme in themes):
            raise BloomsError(f"each theme is an id such as 'net', not {quoted(self.themes)}")
        object.__setattr__(self, "themes", tuple(themes))

    def solutions(self, seconds: float = USUAL_SECONDS) -> list[Turn]:
        """Every first turn that meets the goal. Raises `Undecided` if that is not settled within `seconds`."""
        if found := _solved(self.position, self.goal, seconds):
            return list(found)
        raise BloomsError(tr("puzzle {id} has no solution", id=repr(self.id)))

    def check(self, turn: Turn | str, seconds: float = USUAL_SECONDS) -> Verdict:
        """Judge a first turn. The verdict's `correct` is True, False, or None if `seconds` were not enough."""
        return judge(self.position, self.goal, turn, seconds)


@lru_cache(maxsize=64)
def _solved(position: Position, goal: Goal, seconds: float) -> tuple[Turn, ...]:
    return tuple(solve(position, goal, seconds))


def checked_id(name: object) -> str:
    if isinstance(name, str) and name.strip() and len(name) <= LONGEST_ID and all(map(is_printable, name)):
        return name
    raise BloomsError(
        tr("an id is one line of text, of 1 to {most} characters, not {name}", most=LONGEST_ID, name=quoted(name))
    )


def transformed_puzzle(puzzle: Puzzle, symmetry: Symmetry) -> Puzzle:
    """The same puzzle, under the same id, turned, mirrored or recoloured."""
    goal = transformed_goal(puzzle.goal, symmetry, puzzle.position.size)
    title = transformed_title(puzzle.title, symmetry, puzzle.position.size)
    return replace(puzzle, position=symmetry.position(puzzle.position), goal=goal, title=title)


def with_free_id(puzzle: Puzzle, taken: Iterable[str]) -> Puzzle:
    return replace(puzzle, id=numbered_until_free(puzzle.id, taken, f"{{:.{LONGEST_ID - 8}}}-{{}}"))


def puzzle_id(position: Position) -> str:
    """A short name that stays the same however the position is turned, mirrored or recoloured, and tells nothing."""
    diagrams = [symmetry.position(position).diagram(compact=True) for symmetry in BOARD_SYMMETRIES]
    mover = "YR" if position.to_move == 1 else "TK"
    # Only the recolourings that make the player to move player 1.
    recolourings = [str.maketrans(colours, "YRTK") for colours in RECOLOURINGS if colours[0] in mover]
    plainest = min(diagram.translate(recolouring) for diagram in diagrams for recolouring in recolourings)
    digest = hashlib.sha256(plainest.encode()).digest()
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:_ID_LENGTH])


def tagged(puzzle: Puzzle, solutions: Sequence[Turn] | None = None) -> Puzzle:
    """The puzzle with the themes and difficulty that its solutions show. It is solved unless they are given."""
    solved = Solved(puzzle.position, puzzle.goal, solutions or puzzle.solutions())
    return replace(puzzle, themes=themes_of(solved), difficulty=difficulty_of(solved))
