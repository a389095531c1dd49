"""The cases with known answers, as positions and goals."""

from blooms_learn import Capture, Game, Position, Save, Turn, Win
from blooms_learn.engine.coach.verdict import Line
from tests.support.cases import CASES, json_lines


def cases(name):
    return json_lines(CASES / f"{name}.jsonl")


def position_of(case):
    return Position.parse(case["board"], case["to_move"], case["score"], case["target"])


def goal_of(case):
    if case["goal"] == "win":
        return Win(case["turns"])
    if case["goal"] == "save":
        return Save(case["marked"], case["turns"])
    return Capture(case.get("marked", ()), case["turns"], case.get("stones"))


def tactics():
    """Each case as its position, its goal and all its answers."""
    return [(position_of(case), goal_of(case), sorted(map(Turn.parse, case["solutions"]))) for case in cases("tactics")]


# Teal and black capture d4 in two, by a stone on e3 that is fenced where it lands.
THROW_IN = Position.parse(
    """
       . . . .
      T Y Y . .
     . Y . R . .
    . . R Y K . .
     . K . . . .
      . R . . .
       . . K T
    """,
    to_move=2,
)

# Yellow has two eyes, and makes a third at d3.
TWO_EYES = Position.parse(
    """
      . Y .
     Y Y . Y
    Y Y Y . Y
     Y Y Y Y
      Y Y Y
    """
)


def goal_after(position, goal, turns):
    """True or False once the turns have settled the goal, and otherwise what is left of it."""
    return Line(Game(position, turns), goal)._left[-1]
