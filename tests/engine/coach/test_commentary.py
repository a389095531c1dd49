"""What is said of a turn is what the board shows."""

from dataclasses import replace

import pytest

from blooms_learn import Game, Position, Turn
from blooms_learn.engine.coach.commentary import comments_on
from blooms_learn.engine.coach.shape import room
from tests.engine.coach.coaching import TO_ATTACK, TO_DEFEND

GAP = Game(Position.start(4), ["Yc3", "Tf2 Kf4", "Yc5", "Tg2"]).position
TWO_EYES = Position.parse("..../...../.K..../KK.T.../YYTTT./.YYYY/Y...")
COMMENTS = [
    (TO_ATTACK, "Tc3 Kd4", "Your side captures five stones."),
    (replace(TO_ATTACK, score=(0, 10)), "Tc3 Kd4", "Your side captures five stones, and wins."),
    (TO_DEFEND, "Yd4 Rb2", "Your side keeps the yellow bloom at d1 safe for two turns."),
    (TWO_EYES, "Ya3", "Your side gives the yellow bloom at a1 three eyes."),
    (GAP, "Yc4", "Your side joins two yellow blooms into one."),
    (GAP, "Yd3", "Your side extends yellow, to eight liberties."),
    (GAP.play("Ye2").play("Kd6"), "Rf1 Ye3", "Your side leaves the teal bloom at f2 with only three liberties."),
    (Position.start(4), "Yb2", "Your side starts on ring 2."),
    (GAP, "Rf3", "Your side starts the two colours well apart."),
]


@pytest.mark.parametrize(("before", "turn", "comment"), COMMENTS)
def test_a_comment(before, turn, comment):
    assert comment in comments_on(before, Turn.parse(turn), "Your side")


def test_a_stone_that_does_nothing_gets_no_comment():
    assert comments_on(GAP, Turn.parse("Ra1"), "Your side") == []


def test_a_space_that_is_as_near_to_both_is_room_for_neither():
    position = Position.parse(".../..../Y...T/..../...")
    assert (room(position, 1), room(position, 2), room(position, 1, without=["c5"])) == (7, 7, 18)
