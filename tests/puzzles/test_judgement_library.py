"""The library's puzzles that ask for the best turn, and the ratings that were prepared for them."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from blooms_learn import Best, BloomsError, Save, analyse, load_puzzles, solve
from blooms_learn.engine.coach.dilemmas import DILEMMAS
from blooms_learn.engine.coach.stakes import goal_for, stake_of
from blooms_learn.engine.player import prepared
from blooms_learn.engine.player.search import Search
from blooms_learn.engine.player.thorough import thorough_analysis
from blooms_learn.puzzles.loader import WITHDRAWN_FILE, find_puzzle, path_chapters
from blooms_learn.puzzles.miner.pipeline import Wanted, puzzles_of_game
from blooms_learn.puzzles.miner.weigh import Case, Weighed
from blooms_learn.puzzles.puzzle import puzzle_id, tagged, transformed_puzzle
from blooms_learn.puzzles.themes import THEMES, theme_named
from blooms_learn.rules.symmetry import Symmetry
from tests.engine.solver.second_opinions import referee_solutions
from tools.prepare_judgement import course_questions, guessed_positions

JUDGED = [puzzle for puzzle in load_puzzles() if isinstance(puzzle.goal, Best)]
SMALL = [puzzle for puzzle in JUDGED if puzzle.difficulty <= 2]
TIPS = [theme.id for theme in THEMES.values() if theme.holds in DILEMMAS]
PARTS = 2


@cache
def weighed(puzzle):
    return Weighed(Case.of(puzzle.position, puzzle.goal), analyse(puzzle.position))


def plans_on(theme, puzzles=JUDGED):
    return Counter(weighed(puzzle).right for puzzle in puzzles if theme in puzzle.themes)


def test_what_is_prepared_is_of_these_weights_and_just_the_positions_that_are_asked():
    positions = [*(puzzle.position for puzzle in JUDGED), *(position for position, _ in course_questions())]
    positions += guessed_positions()
    assert set(prepared.prepared_lines()) == set(map(prepared.key_of, positions)), "run tools.prepare_judgement"


def test_ratings_from_other_weights_are_not_used(monkeypatch):
    monkeypatch.setattr(prepared, "weights_digest", lambda: "another")
    assert prepared.prepared_lines() and prepared.prepared_lines.__wrapped__() == {}


@pytest.mark.slow
def test_the_engine_makes_the_same_ratings_again():
    for puzzle in Random(1).sample(SMALL, 2):
        assert thorough_analysis(puzzle.position).ratings == prepared.prepared_ratings(puzzle.position)


def test_a_verdict_takes_no_search(monkeypatch):
    lines, exploring = [], Search.exploring
    monkeypatch.setattr(Search, "exploring", lambda it, count, at=None: lines.append(count) or exploring(it, count, at))
    for puzzle in Random(2).sample(JUDGED, 8):
        assert puzzle.check(puzzle.solutions()[0]).correct
        assert puzzle.check(weighed(puzzle).rivals[-1]).correct is False
    assert max(lines) == 1, "a line is only followed by the network's first choice"


@pytest.mark.slow
def test_the_solutions_are_exactly_the_turns_that_are_accepted_in_any_view():
    view = Symmetry(1, True, "KTRY")
    for puzzle in Random(3).sample(JUDGED, 2):
        seen = transformed_puzzle(puzzle, view)
        accepted = {turn for turn in seen.position.turns() if seen.check(turn).correct}
        assert accepted == set(seen.solutions()) == set(view.turns(puzzle.solutions(), puzzle.position.size))


@pytest.mark.slow
@pytest.mark.parametrize("part", range(PARTS))
def test_each_has_a_point_and_is_as_its_labels_say(part):
    for puzzle in JUDGED[part::PARTS]:
        weighed(puzzle).check()
        assert tagged(puzzle) == puzzle
        assert puzzle.id.endswith("-2") or puzzle.id == puzzle_id(puzzle.position)


@pytest.mark.slow
def test_there_are_300_and_of_200_blooms_in_danger_about_half_are_worth_saving():
    answers = plans_on("save-or-let-go")
    assert len(JUDGED) >= 300 and answers.total() >= 200
    assert answers[1] / answers.total() == pytest.approx(0.5, abs=0.05)


@pytest.mark.slow
@pytest.mark.parametrize("theme", TIPS)
def test_each_tip_has_thirty_with_cases_on_both_sides(theme):
    answers = plans_on(theme)
    assert answers.total() >= 30 and min(answers[0], answers[1]) >= 8


@pytest.mark.slow
def test_120_small_ones_turn_on_a_proof_and_cut_both_ways():
    kinds = Counter()
    for puzzle in (each for each in SMALL if "save-or-let-go" in each.themes):
        position, answers = puzzle.position, puzzle.solutions()
        stake = stake_of(position, answers)
        assert len(position.stones) <= 16 and set(answers) <= set(solve(position, goal_for(stake))), puzzle.id
        is_lesser = len(puzzle.goal.marked) < len(stake.stones) and bool(solve(position, Save(puzzle.goal.marked)))
        kinds["save it" if weighed(puzzle).right else "keep the big one" if stake.is_own else "capture"] += is_lesser
    assert min(kinds["save it"], kinds["keep the big one"] + kinds["capture"]) >= 60
    assert min(kinds.values()) >= 20 and {puzzle.difficulty for puzzle in SMALL} == {1, 2}


def test_a_pair_differs_by_one_stone_or_by_the_score_and_has_opposite_answers():
    by_id = {puzzle.id: puzzle for puzzle in JUDGED}
    pairs = [(first, by_id[f"{first.id}-2"]) for first in JUDGED if f"{first.id}-2" in by_id]
    assert pairs
    for first, second in pairs:
        changed = {space for space, _ in first.position.stones.items() ^ second.position.stones.items()}
        assert len(changed) + (first.position.score != second.position.score) == 1
        assert weighed(first).right != weighed(second).right


def test_the_referee_proves_what_is_at_stake():
    for puzzle in Random(4).sample(SMALL, 10):
        far = replace(puzzle.position, score=(0, 0))
        assert set(puzzle.solutions()) <= set(referee_solutions(far, goal_for(stake_of(far, puzzle.solutions()))))


def test_thirty_small_ones_are_on_the_path_with_both_answers():
    on_the_path = [puzzle for chapter in path_chapters() for puzzle in chapter.puzzles if puzzle in JUDGED]
    assert len(on_the_path) == 30 and set(on_the_path) <= set(SMALL)
    assert min(plans_on("save-or-let-go", on_the_path)[plan] for plan in (0, 1)) >= 8


def test_a_withdrawn_puzzle_says_so_and_its_id_is_never_used_again():
    withdrawn = WITHDRAWN_FILE.read_text().split()
    assert withdrawn and {puzzle.id for puzzle in load_puzzles()}.isdisjoint(withdrawn)
    with pytest.raises(BloomsError, match=f"the puzzle {withdrawn[0]} has been withdrawn"):
        find_puzzle(withdrawn[0].upper())


def test_the_withdrawn_theme_leads_to_its_neighbour():
    assert "one-at-a-time" not in THEMES and theme_named("one-at-a-time") is THEMES["crowding"]


@pytest.mark.slow
def test_the_miner_finds_a_small_case_of_the_tip_that_is_wanted():
    wanted = Wanted(sides=[4], theme="capture-or-wait", composed=True)
    [puzzle, *_] = next(filter(None, (puzzles_of_game(wanted, 1, number) for number in range(10))))
    assert puzzle.themes == ("capture-or-wait",) and puzzle.difficulty <= 2
    assert stake_of(puzzle.position, puzzle.solutions()[:1])
