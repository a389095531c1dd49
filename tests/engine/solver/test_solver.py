import random
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from blooms_learn import BloomsError, Capture, Live, Position, Save, Undecided, Win, solve
from blooms_learn.engine.answers import first_solution, meets_goal, solutions
from blooms_learn.engine.blooms import biggest_haul, blooms_of, every_pair, turns_from_pairs
from blooms_learn.engine.budget import Budget
from blooms_learn.rules.diagram import stones_from_colours
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import captured_stones, empty_mask, set_up
from tests.engine.known import THROW_IN, TWO_EYES, cases, goal_of, position_of, tactics
from tests.engine.solver import second_opinions as opinions


def answers(position, goal):
    return [str(turn) for turn in solve(position, goal, seconds=600)]


def test_the_answer_may_fence_its_own_stone():
    assert answers(THROW_IN, Capture("d4", turns=2)) == ["Tc4 Ke3", "Te3 Kc4"]
    assert answers(THROW_IN, Capture("d4", turns=1)) == []


def test_the_defender_may_win_the_game_first():
    one_short = Position.parse(THROW_IN.diagram(), to_move=2, score=(14, 0))
    assert answers(one_short, Capture("d4", turns=2)) == []


def test_only_the_walls_own_colour_divides_an_eye():
    assert answers(TWO_EYES, Live("a1")) == ["Yd3"]


@pytest.mark.parametrize("kind", sorted({case["kind"] for case in cases("tactics")}))
def test_every_known_answer_is_found_and_no_other(kind):
    for case in cases("tactics"):
        if case["kind"] == kind:
            assert sorted(answers(position_of(case), goal_of(case))) == sorted(case["solutions"]), case


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "turns", "most_empty", "number"),
    [(5, 1, 99, 60), (3, 2, 12, 300), (4, 2, 14, 250), (6, 2, 25, 10), (3, 3, 7, 80), (4, 3, 7, 15)],
)
def test_the_referee_agrees_on_fresh_games(size, turns, most_empty, number):
    rng = random.Random(turns)
    for position in islice(opinions.fresh_positions(turns, size, most_empty), number):
        goal = opinions.random_hunt(position, turns, rng)
        assert solve(position, goal, seconds=600) == opinions.referee_solutions(position, goal), (position, goal)


@pytest.mark.parametrize(("size", "turns", "most_empty", "number"), [(3, 2, 5, 40), (7, 1, 45, 3), (10, 1, 60, 2)])
def test_a_naive_search_agrees_on_hunts(size, turns, most_empty, number):
    rng = random.Random(size)
    for position in islice(opinions.fresh_positions(size, size, most_empty), number):
        goal = opinions.random_hunt(position, turns, rng)
        if size == 3 or not isinstance(goal, Save):
            assert solve(position, goal) == opinions.naive_solutions(position, goal), (position, goal)


@pytest.mark.slow
@pytest.mark.parametrize("size", [7, 8, 9, 10])
def test_a_naive_search_agrees_on_two_turns_where_the_referee_has_no_board(size):
    rng, found = random.Random(size), 0
    for small in islice(opinions.fresh_positions(size, 3, most_empty=5), 20):
        position = opinions.in_a_corner(small, size, rng)
        goal = opinions.random_hunt(position, 2, rng)
        expected = opinions.naive_solutions(position, goal)
        assert solve(position, goal, seconds=600) == expected, (position, goal)
        found += bool(expected)
    assert 0 < found < 20


@pytest.mark.parametrize(
    ("size", "turns", "most_empty", "number"), [(3, 1, 99, 200), (4, 1, 99, 100), (3, 2, 6, 60), (3, 3, 3, 8)]
)
def test_a_naive_search_agrees_on_life(size, turns, most_empty, number):
    found = 0
    for position, goal in islice(opinions.fresh_life_problems(turns, size, turns, most_empty), number):
        expected = opinions.naive_solutions(position, goal)
        assert solve(position, goal, seconds=600) == expected, (position, goal)
        found += bool(expected)
    assert 0 < found < number


def in_the_middle(position, size):
    """The same stones on a bigger board."""
    small, big = grid(position.size), grid(size)
    colours = {big.name_at[small.axial[space]]: colour for space, colour in position.stones.items()}
    return set_up(size, stones_from_colours(size, colours), position.to_move)


def test_the_largest_board_when_it_is_nearly_empty():
    position = in_the_middle(THROW_IN, 10)
    assert answers(position, Capture("j10", turns=2)) == ["Ti10 Kk9", "Tk9 Ki10"]
    lone = in_the_middle(Position.parse(".../..../..Y../..../..T"), 10)
    assert len(solutions(lone, Save("j10", turns=2), Budget(work=20_000))) == len(lone.turns())


def test_the_opening_turn_is_one_stone():
    start = Position.start(3, target=1)
    assert answers(start, Win(turns=2)) == []
    assert first_solution(start, Capture(stones=1, turns=3)) is None
    assert sorted(turns_from_pairs(start, every_pair(0, empty_mask(start)))) == sorted(start.turns())


def test_the_last_empty_space():
    position = Position.parse("YYY/YYYY/TT.TT/KKKK/KKK")
    assert answers(position, Win()) == answers(position, Save("e1", turns=3)) == ["Rc3", "Yc3"]


def test_a_fenced_bloom_falls_to_any_turn():
    position = THROW_IN.play("Te3 Kc4")
    assert solve(position, Capture("e3")) == sorted(position.turns())


def test_the_biggest_haul_is_the_best_of_all_turns():
    for position in islice(opinions.fresh_positions(1, 4, 12), 60):
        best = max(len(captured_stones(position, position.play(turn))) for turn in position.turns())
        assert biggest_haul(blooms_of(position, 3 - position.to_move), empty_mask(position)).bit_count() == best


def test_one_turn_can_be_checked_without_finding_the_rest():
    rng = random.Random(1)
    for position, goal, known in tactics()[::5]:
        assert first_solution(position, goal) in (known or [None])
        assert len(solutions(position, goal, limit=2)) == min(2, len(known))
        for turn in known[:1] + rng.sample(position.turns(), 2):
            assert meets_goal(position, goal, turn) == (turn in known)


@pytest.mark.parametrize("goal", [Capture("d4", 3), Save("d5", 3), Live("d5", 3), Win(3)])
def test_with_no_time_it_does_not_guess(goal):
    with pytest.raises(Undecided, match="could not settle"):
        solve(THROW_IN, goal, seconds=0)


def test_it_looks_at_the_clock_often(monkeypatch):
    """On a clock that ticks once whenever it is read, the work done shows how far apart the looks are."""
    ticks = iter(range(1000))
    monkeypatch.setattr("blooms_learn.host.seconds", lambda: next(ticks))
    budget = Budget(seconds=10)
    with pytest.raises(Undecided):
        solutions(THROW_IN, Live("d5", 3), budget)
    assert 10 < budget.spent < 500


@pytest.mark.parametrize("seconds", [-1, "10", float("nan"), True])
def test_a_senseless_time_is_refused(seconds):
    with pytest.raises(BloomsError, match="number of seconds"):
        solve(THROW_IN, Win(), seconds=seconds)


def test_a_budget_of_work_repeats_exactly():
    goal, first = Capture("d4", 2), Budget()
    expected = solutions(THROW_IN, goal, first)
    assert solutions(THROW_IN, goal, Budget(work=first.spent)) == expected
    with pytest.raises(Undecided):
        solutions(THROW_IN, goal, Budget(work=first.spent - 1))


def test_searches_can_run_side_by_side():
    problems = [problem for problem in tactics() if problem[1].turns == 2][::3]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda problem: solve(*problem[:2], seconds=600), problems))
    assert found == [known for _, _, known in problems]
