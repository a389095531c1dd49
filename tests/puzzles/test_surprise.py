from collections import Counter
from statistics import mean

import numpy as np
import pytest

from blooms_learn import Capture, Position, solve
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.engine.player.evaluation import opinions
from blooms_learn.engine.player.state import State, turn_of
from blooms_learn.puzzles.miner.pipeline import Wanted, puzzles_of_game
from blooms_learn.puzzles.miner.surprise import is_surprising, likelier_turns, may_surprise, nearer_turns


def solved(diagram, goal):
    position = Position.parse(diagram)
    return Solved(position, goal, solve(position, goal))


@pytest.fixture(scope="module")
def wide_net():
    return solved(
        """
           . . . .
          K . . . .
         . . . . . .
        K . . . . . .
         K . . . . .
          . . . . .
           . . . .
        """,
        Capture("c1 d1", turns=3),
    )


def test_a_wide_net_is_surprising(wide_net):
    assert {turn.spaces for turn in wide_net.solutions} <= {("c2", "e2"), ("e2", "c2")}
    assert may_surprise(wide_net.position, wide_net.goal) and is_surprising(wide_net)


def test_filling_the_last_liberties_is_not():
    plain = solved("..../...../....../......./....../Y..../K...", Capture("a1"))
    assert nearer_turns(plain) == 0
    assert not may_surprise(plain.position, plain.goal) and not is_surprising(plain)


def test_the_nearer_turns_are_those_that_a_plain_count_finds(wide_net):
    def distance(turn):
        cells = wide_net.board.axial
        gaps = [[np.subtract(cells[space], cells[mark]) for mark in wide_net.goal.marked] for space in turn.spaces]
        return mean(min(int(max(abs(q), abs(r), abs(q + r))) for q, r in each) for each in gaps)

    reach = min(map(distance, wide_net.solutions))
    assert nearer_turns(wide_net) == sum(distance(turn) < reach for turn in wide_net.position.turns())


def test_the_likelier_turns_are_never_more_than_the_network_gives_over_all_turns(wide_net):
    def odds(state):
        weights = np.exp(opinions([state]).logits[0].astype(float))
        return {step: weight / weights.sum() for step, weight in enumerate(weights) if weight}

    start, chances = State.of(wide_net.position), Counter()
    for first, chance in odds(start).items():
        for second, then in odds(start.after(first)).items():
            chances[turn_of(wide_net.position, (first, second))] += chance * then
    best = max(chances[turn] for turn in wide_net.solutions)
    assert 20 <= likelier_turns(wide_net) <= sum(chance > best for chance in chances.values())


def test_the_miner_can_be_asked_for_surprising_puzzles():
    wanted = Wanted(sides=(4,), goals=("capture",), turns=(2,), composed=True, surprising=True)
    puzzles = next(filter(None, (puzzles_of_game(wanted, 1, number) for number in range(20))))
    assert all(is_surprising(Solved(it.position, it.goal, it.solutions())) for it in puzzles)
