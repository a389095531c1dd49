import pytest

from blooms_learn import Capture, Game, Position
from blooms_learn.engine.coach.verdict import Line

NET = Position.parse("..../TYY../.Y.R../..RYK../.K..../.R.../..KT", to_move=2)
GOAL = Capture("d4", turns=2)


def line(turns):
    return Line(Game(NET, turns.split("/") if turns else []), GOAL)


@pytest.mark.parametrize(
    ("turns", "outcome", "state", "remaining"),
    [
        ("", None, ("open", 0), 2),
        ("Te3 Kc4", None, ("open", 1), 2),
        ("Te3 Kc4/Ya1", None, ("open", 2), 1),
        ("Te3 Kc4/Ya1/Te3 Kc3", True, ("solved", 3), 1),
        ("Te3 Kc4/Ya1/Ta2", False, ("failed", 3), 1),
        ("Tc3/Ya1/Te3 Kc4", True, ("failed", 1), 1),  # it captures, but only because the reply is feeble
    ],
)
def test_what_happened_on_the_board_is_told_apart_from_what_was_proven(turns, outcome, state, remaining):
    assert (line(turns).outcome, line(turns).state(), line(turns).remaining.turns) == (outcome, state, remaining)


def test_a_mark_goes_with_its_stone_and_a_settled_line_runs_on():
    settled, later = line("Te3 Kc4/Ya1/Te3 Kc3"), line("Te3 Kc4/Ya1/Te3 Kc3/Yd4")
    assert (line("Te3 Kc4").marks, later.marks) == (("d4",), ())
    assert (settled.has_run_on, later.has_run_on, later.outcome) == (False, True, True)


def test_the_answer_and_the_verdict_are_for_what_is_left():
    assert str(line("Te3 Kc4/Ya1").answer()) in ("Te3 Kc3", "Tc3 Ke3")
    assert line("Ta2/Yc4 Re3").answer() is None
    assert [line(turns).verdict().correct for turns in ("Te3 Kc4/Ya1/Te3 Kc3", "Te3 Kc4/Ya1/Ta2")] == [True, False]
