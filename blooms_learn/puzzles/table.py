"""One puzzle as a table of named values, for puzzle files and for the other formats that hold puzzles."""

from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

from blooms_learn.engine.solver.goals import MOST_TURNS, Best, Capture, Goal, Kill, Live, Save, Survive, Win
from blooms_learn.errors import BloomsError, Faults, one_of, quoted
from blooms_learn.files.tables import Table, Via, check_keys, read_part
from blooms_learn.language import looked_up, tr, tr_in
from blooms_learn.puzzles.difficulty import EASIEST, HARDEST
from blooms_learn.puzzles.puzzle import Puzzle, checked_id
from blooms_learn.puzzles.themes import theme_named
from blooms_learn.rules.colours import checked_player
from blooms_learn.rules.diagram import StoneMasks, read_diagram, trusted_diagram
from blooms_learn.rules.position import DEFAULT_TARGETS, Position, checked_score, legal_turn, set_up
from blooms_learn.rules.turn import Turn

BoardField = Annotated[tuple[int, StoneMasks], Via(list[str], lambda rows: read_diagram("\n".join(rows)))]
PlayerField = Annotated[int, Via(int, partial(checked_player, what="'to_move'"))]
ScoreField = Annotated[tuple[int, int], Via(list[int], checked_score)]
DifficultyField = Annotated[int, range(EASIEST, HARDEST + 1)]

_WITHOUT_TURNS: dict[str, type[Kill | Survive | Best]] = {"kill": Kill, "survive": Survive, "best": Best}


def _theme_ids(written: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(theme_named(word).id for word in ",".join(written).split(",") if word.strip()))


@dataclass(kw_only=True)
class GoalTable:
    goal: Annotated[
        str,
        Via(
            str,
            partial(
                one_of, choices=("capture", "save", "live", "win", *_WITHOUT_TURNS), what=tr_in("of a puzzle", "goal")
            ),
        ),
    ]
    turns: Annotated[int, range(1, MOST_TURNS + 1)] | None = None
    marked: list[str] = field(default_factory=list)
    stones: int | None = None

    def made(self) -> Goal:
        if self.stones is not None and self.goal != "capture":
            raise BloomsError(tr("'stones' goes with the goal capture, not with {goal}", goal=self.goal))
        if kind := _WITHOUT_TURNS.get(self.goal):
            if self.turns not in (None, *[1] * (kind is Best)):
                raise BloomsError(tr("the goal {goal} has no number of turns, so leave 'turns' out", goal=self.goal))
            return kind(self.marked)
        if self.turns is None:
            raise BloomsError(tr("'turns' is missing"))
        if self.goal == "capture":
            return Capture(self.marked, self.turns, self.stones)
        if self.goal != "win":
            return (Save if self.goal == "save" else Live)(self.marked, self.turns)
        if self.marked:
            raise BloomsError(tr("the goal win has no marked stones: any captures that reach the target will do"))
        return Win(self.turns)


@dataclass
class _Name:
    id: Annotated[str, Via(str, lambda name: checked_id(name.strip()))]


@dataclass
class _Labels:
    title: str = ""
    themes: Annotated[tuple[str, ...], Via(list[str], _theme_ids)] = ()
    difficulty: DifficultyField | None = None
    solution: list[str] = field(default_factory=list)


@dataclass
class _Start:
    board: BoardField
    to_move: PlayerField
    score: ScoreField = (0, 0)
    target: int | None = None


@dataclass
class StatedPuzzle:
    """What a table states, with nothing proven: a `puzzle`, if there is enough of one, and `solutions` to it."""

    id: str = ""
    puzzle: Puzzle | None = None
    solutions: tuple[Turn, ...] = ()
    faults: Faults = field(default_factory=Faults)


def stated_puzzle(written: object) -> StatedPuzzle:
    """The parts are read apart, so that a fault in one hides none in another."""
    try:
        table = read_part(written, Table)
    except BloomsError as refusal:
        return StatedPuzzle(faults=Faults(refusal.faults))
    stated, labels = StatedPuzzle(), _Labels()
    faults, has_known_keys, position, goal = stated.faults, False, None, None
    with faults.caught():
        check_keys(table, _Name, _Labels, _Start, GoalTable)
        has_known_keys = True  # a misspelt key may be the score, and without that a proof would be of another puzzle
    with faults.caught():
        stated.id = read_part(table, _Name).id
    with faults.caught():
        labels = read_part(table, _Labels)
    with faults.caught():
        start = read_part(table, _Start)
        position = set_up(*start.board, start.to_move, start.score, start.target)
    with faults.caught():
        goal = read_part(table, GoalTable).made()
    if has_known_keys and position and goal:
        with faults.caught():
            title = looked_up(labels.title)  # a file has the English of a title from the library
            stated.puzzle = Puzzle(stated.id or "?", position, goal, title, labels.themes, labels.difficulty)
        for text in filter(str.strip, labels.solution):
            with faults.caught(tr("the stated solution {text} cannot be played", text=quoted(text))):
                stated.solutions = tuple(dict.fromkeys((*stated.solutions, legal_turn(position, text))))
    return stated


def read_puzzle_table(table: Table) -> Puzzle:
    """The puzzle that a table states, not proven."""
    stated = stated_puzzle(table)
    stated.faults.refuse_if_any()
    assert stated.puzzle
    return stated.puzzle


def trusted_puzzle(table: Table) -> Puzzle:
    """For the library, which is written by `puzzle_table` and checked by the tests. Nothing is checked here."""
    size, stones = trusted_diagram(table["board"])
    first, second = table.get("score", (0, 0))
    position = Position(size, stones, table["to_move"], (first, second), table.get("target", DEFAULT_TARGETS[size]))
    goal = GoalTable(**{key: table[key] for key in ("goal", "turns", "marked", "stones") if key in table}).made()
    puzzle = object.__new__(Puzzle)
    vars(puzzle).update(id=table["id"], position=position, goal=goal, title=looked_up(table.get("title", "")))
    vars(puzzle).update(themes=tuple(table["themes"]), difficulty=table["difficulty"])
    return puzzle


def puzzle_table(puzzle: Puzzle) -> Table:
    position = puzzle.position
    return {
        "id": puzzle.id,
        "title": puzzle.title,
        **goal_table(puzzle.goal),
        "to_move": position.to_move,
        "score": list(position.score) if any(position.score) else None,
        "target": None if position.target == DEFAULT_TARGETS[position.size] else position.target,
        "themes": list(puzzle.themes),
        "difficulty": puzzle.difficulty,
        "board": position.diagram(),
    }


def goal_table(goal: Goal) -> Table:
    stones = goal.stones if isinstance(goal, Capture) else None
    name = type(goal).__name__.lower()
    turns = None if name in _WITHOUT_TURNS else goal.turns
    return {"goal": name, "marked": list(goal.marked), "stones": stones, "turns": turns}
