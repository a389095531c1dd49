from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from blooms_learn import BloomsError, Game, Kill, Position, Survive, Undecided, living_stones, load_puzzles, solve
from blooms_learn.engine.answers import first_solution, meets_goal
from blooms_learn.engine.budget import Budget
from blooms_learn.engine.coach.hints import hints
from blooms_learn.engine.coach.sieges import Extent
from blooms_learn.engine.coach.verdict import Line, judge
from blooms_learn.engine.solver.goals import transformed_goal
from blooms_learn.engine.solver.life_and_death import LifeAndDeath
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.puzzles.loader import find_puzzle
from blooms_learn.rules.grid import grid
from blooms_learn.rules.symmetry import standard_view
from blooms_learn.rules.turn import Turn
from tests.engine.player.composed import shut_in_blooms
from tests.engine.solver.sieges import field_of, fresh_sieges, naive_outcomes

STAR = "..../...../YYY.../YTTYY../T.TTY./T..TY/.TTY"
ATTACK, DEFENCE = Position.parse(STAR), Position.parse(STAR, to_move=2)


def library(kind):
    return [puzzle for puzzle in load_puzzles() if isinstance(puzzle.goal, kind)]


@pytest.mark.slow
def test_every_turn_is_judged_as_a_naive_search_judges_it():
    seen = Counter()
    for position, goal in islice((case for case in fresh_sieges(1) if len(field_of(*case)) <= 5), 16):
        answers = set(solve(position, goal))
        for turn, falls in naive_outcomes(position, goal).items():
            assert (turn in answers) == meets_goal(position, goal, turn) == (falls == isinstance(goal, Kill))
            seen[type(goal), falls] += 1
        seen["stones in the fight"] += any(space in position.stones for space in field_of(position, goal))
    assert len(+seen) == 5


def test_walls_round_the_known_eye_shapes_stand_or_fall_as_is_known():
    for position, stone, falls in islice(shut_in_blooms(2, 6), 40):
        is_attack = position.to_move == 2
        assert bool(first_solution(position, (Kill if is_attack else Survive)(stone))) == (falls == is_attack)


def test_the_vital_point_works_for_both_sides_with_any_harmless_second_stone():
    assert all("b2" in turn.spaces for turn in solve(ATTACK, Kill("b1")) + solve(DEFENCE, Survive("b1")))
    assert {Turn.parse("Yb2"), Turn.parse("Rb2 Yg1")} <= set(solve(ATTACK, Kill("b1")))
    assert not meets_goal(DEFENCE, Survive("b1"), "Tb2 Ka1")


def test_the_score_is_ignored():
    assert solve(replace(DEFENCE, score=(14, 14)), Survive("b1")) == solve(DEFENCE, Survive("b1"))


def test_a_dead_bloom_is_killed_by_playing_elsewhere_and_a_living_one_by_nothing():
    assert meets_goal(ATTACK.play("Yb2").play("Kg1"), Kill("b1"), "Yg4")
    assert solve(DEFENCE.play("Tb2"), Kill("b1")) == []


def test_a_fight_that_is_not_shut_in_is_unsettled_and_says_why():
    position = Position.start(4).play("Yd4")
    with pytest.raises(Undecided, match="not shut in"):
        solve(position, Kill("d4"))
    verdict = judge(position, Kill("d4"), "Td3")
    assert (verdict.correct, "not shut in" in verdict.reason) == (None, True)


@pytest.mark.parametrize(("position", "goal"), [(ATTACK, Survive("b1")), (DEFENCE, Kill("b1"))])
def test_marks_on_the_wrong_players_stones_are_refused(position, goal):
    with pytest.raises(BloomsError, match="nobody can"):
        solve(position, goal)


def test_a_wrong_try_is_told_how_close_it_was_and_shown_the_refutation():
    verdict = judge(Position.parse("..../...../RR..../TTRRR../.TTTR./...TR/.KK.", 2), Survive("b4"), "Tb1 Kb2")
    assert verdict.reason.endswith("Right spaces, wrong colours. Teal b2 was needed, to join up.")
    missed = judge(ATTACK, Kill("b1"), "Ya1")
    assert "b1" in living_stones(ATTACK.play("Ya1").play(missed.reply), 2)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Kill, Survive])
def test_following_the_hints_solves_a_puzzle_and_is_marked_as_solving_it(kind):
    for puzzle in library(kind)[::15]:
        attempt = Attempt(puzzle.position, puzzle.goal, extent=Extent.THREATS)
        while attempt.state == "open":
            attempt = attempt.after(Turn(hints(attempt.game.position, attempt.remaining)[-1].stones))
        assert attempt.state == Line(attempt.game, puzzle.goal).state()[0] == "solved", puzzle.id
        first = Line(Game(puzzle.position, attempt.game.turns[:1]), puzzle.goal)
        assert (first.state()[0] == "solved") == (len(attempt.verdicts) == 1)


def spare_stone_tries(position, goal):
    """Right turns that take a liberty from the fence."""
    fight, board = LifeAndDeath(position, goal, Budget()), grid(position.size)
    fence = board.flood(board.around(fight.arena.spaces), fight.arena.safe)
    outside = board.around(fence) & ~fight.arena.spaces
    return [turn for turn in fight.good_turns(position) if board.mask(turn.spaces) & outside]


def test_a_spare_stone_beside_the_fence_leaves_the_next_turn_to_be_judged():
    [puzzle] = [puzzle for puzzle in library(Survive) if puzzle.id == "4svcctm"]
    attempt = Attempt(puzzle.position, puzzle.goal, extent=Extent.THREATS)
    attempt = attempt.after(Turn.parse("Yc5 Rd6")).after(Turn.parse("Yd7 Rb1"))
    position = attempt.game.position
    assert attempt.state == "open" and judge(position, puzzle.goal, "Ya1").correct is None  # as a new goal, it is open
    answer = Turn(hints(position, attempt.remaining)[-1].stones)
    assert (attempt.after(answer).state, attempt.after(Turn.parse("Yg1")).state) == ("solved", "failed")
    assert Line(attempt.game.play(answer), puzzle.goal).state() == ("solved", 5)


def test_a_fence_that_has_fallen_no_longer_counts():
    [puzzle] = [puzzle for puzzle in library(Survive) if puzzle.id == "4svcctm"]
    unfenced = Position.parse(puzzle.position.diagram().replace("K", "."))
    assert judge(unfenced, Survive(puzzle.goal.marked, (puzzle.position,)), "Yc5").correct is None


@pytest.mark.slow
def test_no_siege_of_the_library_is_left_open_by_right_turns():
    random, weakened = Random(1), 0
    for puzzle in library(Kill | Survive):
        game = Game(puzzle.position)
        for _ in range(2):
            line = Line(game, puzzle.goal)
            weakened += bool(tries := spare_stone_tries(game.position, line.remaining))
            fight = LifeAndDeath(game.position, line.remaining, Budget())
            game = game.play(random.choice(tries) if tries else next(fight.good_turns(game.position)))
            if not (threat := next(fight.threats(game.position), None)):
                break
            game = game.play(threat)
            assert first_solution(game.position, Line(game, puzzle.goal).remaining), (puzzle.id, game.turns)
    assert weakened


def test_a_long_search_looks_again_for_a_capture_in_a_few_turns():
    """This try took 56,000 positions and over a second, though the bloom falls in five."""
    puzzle, turn = find_puzzle("whzfh4w"), Turn.parse("Yf3")
    size, view = puzzle.position.size, standard_view(puzzle.position, turn, puzzle.goal.marked)
    position, goal = view.position(puzzle.position), transformed_goal(puzzle.goal, view, size)
    assert not LifeAndDeath(position, goal, Budget(work=10_000)).succeeds(position, view.turn(turn, size))
