"""The library's puzzles that ask for the best turn. They rest on estimates, so a sample is weighed again."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from blooms_learn import Best, load_puzzles
from blooms_learn.engine.coach.dilemmas import DILEMMAS, dilemma_of
from blooms_learn.puzzles.miner.pipeline import Wanted, puzzles_of_game
from blooms_learn.puzzles.miner.weigh import Case, is_clear, lead_in
from blooms_learn.puzzles.puzzle import puzzle_id, tagged
from blooms_learn.puzzles.themes import THEMES

JUDGED = {puzzle.id: puzzle for puzzle in load_puzzles() if isinstance(puzzle.goal, Best)}
TIPS = [theme.id for theme in THEMES.values() if theme.holds in DILEMMAS]


@cache
def lead_of(puzzle):
    return lead_in(Case(puzzle.position, *dilemma_of(puzzle.position, puzzle.goal.marked)))


def on(theme):
    return [puzzle for puzzle in JUDGED.values() if theme in puzzle.themes]


@pytest.mark.slow
def test_each_is_as_its_labels_say():
    for puzzle in JUDGED.values():
        assert tagged(puzzle) == puzzle
        assert puzzle.id.endswith("-2") or puzzle.id == puzzle_id(puzzle.position)


@pytest.mark.slow
def test_there_are_200_blooms_in_danger_and_about_half_are_worth_saving():
    answers = [lead_of(puzzle).right for puzzle in on("save-or-let-go")]
    assert len(answers) >= 200
    assert sum(answers) / len(answers) == pytest.approx(0.5, abs=0.05)


@pytest.mark.slow
@pytest.mark.parametrize("theme", TIPS)
def test_each_tip_has_thirty_with_cases_on_both_sides(theme):
    answers = Counter(lead_of(puzzle).right for puzzle in on(theme))
    assert answers.total() >= 30
    assert min(answers[0], answers[1]) >= (1 if theme == "one-at-a-time" else 8)  # games seldom go against that tip


def test_a_pair_differs_by_one_stone_or_by_the_score_and_has_opposite_answers():
    pairs = [(JUDGED[name.removesuffix("-2")], twin) for name, twin in JUDGED.items() if name.endswith("-2")]
    assert len(pairs) >= 5
    for first, second in pairs:
        changed = {space for space, _ in first.position.stones.items() ^ second.position.stones.items()}
        assert len(changed) + (first.position.score != second.position.score) == 1
        assert lead_of(first).right != lead_of(second).right


@pytest.mark.slow
@pytest.mark.parametrize("theme", TIPS)
def test_a_sample_is_clear_in_a_deep_search_and_in_games(theme):
    assert [puzzle.id for puzzle in Random(1).sample(on(theme), 2) if not is_clear(lead_of(puzzle))] == []


@pytest.mark.slow
def test_the_miner_finds_a_clear_case_of_the_tip_that_is_wanted():
    wanted = Wanted(sides=[4], theme="capture-or-wait")
    [puzzle, *_] = next(filter(None, (puzzles_of_game(wanted, 1, number) for number in range(10))))
    assert puzzle.themes == ("capture-or-wait",)
    assert lead_of(puzzle).gap >= 0.25
