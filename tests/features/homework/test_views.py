"""Whichever way the board is turned, what the pupil is told is what the teacher is told."""

from itertools import chain
from typing import get_args

import pytest

from blooms_learn import Turn, load_puzzles
from blooms_learn.engine.answers import meets_goal
from blooms_learn.engine.budget import Allowance
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.natural import natural_turns
from blooms_learn.engine.coach.sieges import Extent
from blooms_learn.engine.coach.verdict import Line
from blooms_learn.engine.solver.goals import Goal
from blooms_learn.features.homework.mark import Marker
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.puzzles.puzzle import transformed_puzzle
from blooms_learn.rules.game import Game
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES

MARKS = {"solved": "solved", "open": "unfinished", "failed": "wrong"}


def told_in_every_view(puzzle, first):
    """The states after `first`, and after the engine's own turns from there. Each is checked against the mark."""
    size, marker, states = puzzle.position.size, Marker(Allowance(None)), set()
    for view in BOARD_SYMMETRIES:
        seen = transformed_puzzle(puzzle, view)
        attempt, turn, lines = Attempt(seen.position, seen.goal, extent=Extent.THREATS), view.turn(first, size), []
        while turn:
            lines.append(tuple(view.inverse().turn(each, size) for each in attempt.game.play(turn).turns))
            attempt = attempt.after(turn)
            assert marker.mark(puzzle, lines).outcome == MARKS[attempt.state], (puzzle.id, view, lines)
            turn = attempt.state == "open" and Line(attempt.game, seen.goal).answer()
        states.add((attempt.state, attempt.verdicts[0].remaining is None))
    return states


def test_a_siege_that_goes_on_does_so_in_every_view():
    [puzzle] = [puzzle for puzzle in load_puzzles() if puzzle.id == "6wd2828"]
    assert told_in_every_view(puzzle, Turn.parse("Yc4 Rc5")) == {("solved", False)}


@pytest.mark.parametrize(
    ("name", "line", "outcome"),
    [
        ("cpzhkbp", "Yb5", "solved"),
        ("4sgwvnr", "Tb4 Kg3", "solved"),
        ("qfjphkt", "Tf8 Kd8/Ye9 Rg7/Tf8", "unfinished"),
        ("qfjphkt", "Tf8 Kd8/Ye9 Rg7/Tf8/Yd7 Re9/Td6 Kc6", "solved"),
        ("qfjphkt", "Tf8 Kd8/Ye9 Rg7/Tf8/Yd7 Re9/Tc6 Kf3", "wrong"),
    ],
)
def test_a_siege_keeps_the_mark_that_it_had_before_sieges_were_played_out(name, line, outcome):
    [puzzle] = [puzzle for puzzle in load_puzzles() if puzzle.id == name]
    assert Marker().mark(puzzle, [tuple(map(Turn.parse, line.split("/")))]).outcome == outcome


@pytest.mark.slow
@pytest.mark.parametrize("kind", get_args(Goal), ids=lambda kind: kind.__name__)
def test_the_verdict_is_the_mark_for_every_kind_of_goal_in_all_twelve_views(kind):
    puzzles = [puzzle for puzzle in load_puzzles() if type(puzzle.goal) is kind]
    puzzle = min(puzzles, key=lambda puzzle: (puzzle.goal.turns != 2, puzzle.position.size, puzzle.difficulty))
    position, goal = puzzle.position, puzzle.goal
    [(state, _)] = told_in_every_view(puzzle, Line(Game(position), goal).answer())
    assert state == "solved"
    tempting = chain(natural_turns(Fight(position, goal, position.to_move)), position.turns())
    wrong = next(turn for turn in tempting if not meets_goal(position, goal, turn))
    assert told_in_every_view(puzzle, wrong) == {("failed", True)}
