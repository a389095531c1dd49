"""One puzzle as a table of named values, for puzzle files and for the other formats that hold puzzles."""

from contextlib import suppress

from blooms_learn.engine.solver.goals import MOST_TURNS, Capture, Goal, Live, Save, Win
from blooms_learn.errors import BloomsError, quoted, whole_number
from blooms_learn.files.fields import Faults, Fields, nearest
from blooms_learn.puzzles.difficulty import EASIEST, HARDEST
from blooms_learn.puzzles.puzzle import Puzzle, checked_id
from blooms_learn.puzzles.themes import theme_named
from blooms_learn.rules.colours import checked_player
from blooms_learn.rules.diagram import read_diagram
from blooms_learn.rules.position import DEFAULT_TARGETS, Position, set_up
from blooms_learn.rules.turn import Turn

_KEYS = (
    *("id", "title", "goal", "marked", "stones", "turns"),
    *("to_move", "score", "target", "board", "solution", "themes", "difficulty"),
)
_GOALS = ("capture", "save", "live", "win")


def read_puzzle_table(table: object) -> Puzzle:
    """The puzzle that a table states, not proven. A refusal has a line for each fault."""
    puzzle, _, faults = read_stated_puzzle(table)
    if faults or not puzzle:
        raise BloomsError("\n".join(faults))
    return puzzle


def read_stated_puzzle(table: object) -> tuple[Puzzle | None, tuple[Turn, ...], list[str]]:
    """The puzzle if there is enough of it to prove, the solutions that the table claims, and every fault."""
    faults = Faults()
    try:
        fields = Fields(table)
    except BloomsError as refusal:
        return None, (), [str(refusal)]
    name, title, themes, difficulty = _labels(fields, faults)
    position, goal = _position(fields, faults), read_goal(fields, faults)
    keys = Faults()
    with keys.caught():
        fields.allow_only(_KEYS)
    # A misspelt key may be the score or the target, and without that a proof would be of another puzzle.
    if not position or not goal or keys.messages:
        return None, (), keys.messages + faults.messages
    puzzle = None
    with faults.caught():
        puzzle = Puzzle(name, position, goal, title, themes, difficulty)
    return puzzle, _stated_solutions(fields, position, faults), faults.messages


def written_id(table: object) -> str:
    """The id to name a table by in a message, however faulty the rest is. Empty if it has none."""
    with suppress(BloomsError):
        return _id(Fields(table))
    return ""


def puzzle_table(puzzle: Puzzle, solution: bool = False) -> dict[str, object]:
    """Plain values for TOML or JSON, without those that are the default. With `solution`, one answer is stated."""
    position = puzzle.position
    table = {
        "id": puzzle.id,
        "title": puzzle.title,
        **goal_table(puzzle.goal),
        "to_move": position.to_move,
        "score": any(position.score) and list(position.score),
        "target": position.target != DEFAULT_TARGETS[position.size] and position.target,
        "themes": list(puzzle.themes),
        "difficulty": puzzle.difficulty,
        "board": position.diagram(compact=True),
        "solution": solution and str(min(puzzle.solutions(), key=lambda turn: len(turn.stones))),
    }
    return {key: value for key, value in table.items() if value}


def goal_table(goal: Goal) -> dict[str, object]:
    table = {
        "goal": type(goal).__name__.lower(),
        "marked": list(goal.marked),
        "stones": goal.stones if isinstance(goal, Capture) else None,
        "turns": goal.turns,
    }
    return {key: value for key, value in table.items() if value}


def _id(fields: Fields) -> str:
    return checked_id(fields.required("id", str).strip())


def _labels(fields: Fields, faults: Faults) -> tuple[str, str, tuple[str, ...], int | None]:
    name, title, themes, difficulty = "?", "", [], None
    with faults.caught():
        name = _id(fields)
    with faults.caught():
        title = fields.optional("title", str, "")
    with faults.caught():
        for words in fields.several("themes", str):
            themes += [theme_named(word).id for word in words.split(",") if word.strip()]
    with faults.caught():
        if "difficulty" in fields:
            difficulty = whole_number(fields.required("difficulty", int), "'difficulty'", EASIEST, HARDEST)
    return name, title, tuple(dict.fromkeys(themes)), difficulty


def _position(fields: Fields, faults: Faults) -> Position | None:
    earlier = len(faults.messages)
    with faults.caught():
        rows = fields.several("board", str) or [fields.required("board", str)]
        size, stones = read_diagram("\n".join(rows))
    with faults.caught():
        to_move = checked_player(fields.required("to_move", int), "'to_move'")
    with faults.caught():
        score = fields.several("score", int) if "score" in fields else [0, 0]
    with faults.caught():
        target = fields.required("target", int) if "target" in fields else None
    if len(faults.messages) == earlier:
        with faults.caught():
            return set_up(size, stones, to_move, score, target)
    return None


def read_goal(fields: Fields, faults: Faults) -> Goal | None:
    earlier = len(faults.messages)
    with faults.caught():
        kind = fields.required("goal", str).strip().lower()
        if kind not in _GOALS:
            raise BloomsError(f"unknown goal {quoted(kind)}; {nearest(kind, _GOALS)}")
    with faults.caught():
        turns = whole_number(fields.required("turns", int), "'turns'", 1, MOST_TURNS)
    with faults.caught():
        marked = fields.several("marked", str)
    with faults.caught():
        stones = fields.required("stones", int) if "stones" in fields else None
    if len(faults.messages) == earlier:
        with faults.caught():
            return _goal_of_kind(kind, marked, stones, turns)
    return None


def _goal_of_kind(kind: str, marked: list[str], stones: int | None, turns: int) -> Goal:
    if kind == "capture":
        return Capture(marked, turns, stones)
    if stones is not None:
        raise BloomsError(f"'stones' goes with the goal capture, not with {kind}")
    if kind != "win":
        return Save(marked, turns) if kind == "save" else Live(marked, turns)
    if marked:
        raise BloomsError("the goal win has no marked stones: any captures that reach the target will do")
    return Win(turns)


def _stated_solutions(fields: Fields, position: Position, faults: Faults) -> tuple[Turn, ...]:
    stated = []
    with faults.caught():
        for text in filter(str.strip, fields.several("solution", str)):
            with faults.caught(f"the stated solution {quoted(text)} cannot be played"):
                turn = Turn.parse(text, position.to_move)
                position.play(turn)
                stated.append(turn)
    return tuple(dict.fromkeys(stated))
