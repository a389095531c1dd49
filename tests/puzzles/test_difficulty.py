from math import log2

import pytest

from blooms_learn import Capture, Save
from blooms_learn.puzzles.difficulty import difficulty_of, difficulty_points
from tests.puzzles.examples import solved


@pytest.mark.parametrize(
    ("diagram", "to_move", "goal", "points", "level"),
    [
        # Two liberties: both ways to fill them are answers.
        ("..../...K./.T..../.YT..RK/....../...R./....", 1, Capture("d7"), 0, 1),
        # Two liberties to extend on, and one is right.
        ("..../...K./...K../...R.RK/..RTTK/.RRR./....", 2, Save("c6"), log2(2), 1),
        # Two liberties and those of a weak attacker, at d7 and e6, make twelve turns, of which two are answers.
        ("KK../KRKK./RRRTY./.T.RTT./.YYYYY/...../....", 1, Save("e1"), log2(12 / 2), 2),
        # Three liberties make six turns, of which two are answers; and there is a second turn to read.
        ("..../.KRRK/...KT./......./.TY.T./..YY./....", 1, Capture("e5", 2), log2(6 / 2) + 2, 2),
        # The same, but the answers fence their own stone.
        ("KKK./YYYK./.YKK../R.YYK../.R..../RR.../....", 2, Capture("d1", 2), log2(6 / 2) + 2 + 1, 3),
    ],
)
def test_the_estimate_is_the_stated_sum(diagram, to_move, goal, points, level):
    puzzle = solved(diagram, to_move, goal)
    assert (difficulty_points(puzzle), difficulty_of(puzzle)) == (pytest.approx(points), level)


def test_an_answer_far_from_the_marked_bloom_is_very_hard():
    assert difficulty_of(solved("..../...../.TTRT./.YYTKR./KKYYKR/.KKYK/.RY.", 1, Capture("b2", 2))) == 5
