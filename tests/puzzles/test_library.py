from collections import Counter
from random import Random

import pytest

from blooms_learn import Best, Capture, Kill, Live, Save, Survive, Win, load_puzzles
from blooms_learn.engine.budget import Budget
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.host import shipped_folder
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES
from blooms_learn.puzzles.loader import _library, _library_files, path_chapters, unproven_puzzles
from blooms_learn.puzzles.miner.prove import check_tidiness, proven
from blooms_learn.puzzles.miner.tidy import without_a_spare_stone
from blooms_learn.puzzles.puzzle import puzzle_id, tagged
from blooms_learn.puzzles.themes import THEMES
from tests.engine.solver.second_opinions import referee_solutions

PARTS = 8
SLOW_SAMPLE = 80
PATH = [puzzle for chapter in path_chapters() for puzzle in chapter.puzzles]
PROVEN = [puzzle for puzzle in load_puzzles() if not isinstance(puzzle.goal, Best)]
BARE = {
    *PATH,
    *(puzzle for file, part in _library_files().items() if file.parent.name == "composed" for puzzle in part.puzzles),
}


def to_prove():
    """Every puzzle of one or two turns, and a seeded sample of the rest."""
    long = [puzzle for puzzle in PROVEN if puzzle.goal.turns > 2]
    return [puzzle for puzzle in PROVEN if puzzle.goal.turns <= 2] + Random(1).sample(long, SLOW_SAMPLE)


def count(of):
    return Counter(map(of, load_puzzles()))


@pytest.fixture
def patient_miner(monkeypatch):
    """The miner's limits on work are a filter, which a change to the solver may move a puzzle across."""
    monkeypatch.setattr("blooms_learn.puzzles.miner.prove._MOST_WORK", dict.fromkeys((0, 1, 2, 3), 300_000))


@pytest.mark.slow
@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.usefixtures("patient_miner")
def test_each_puzzle_is_proven_again_and_is_as_its_labels_say(part):
    for puzzle in to_prove()[part::PARTS]:
        solved = proven(puzzle.position, puzzle.goal, key_stone=len(puzzle.solutions()) > 2)
        check_tidiness(solved, is_bare=puzzle in BARE)
        assert tagged(puzzle) == puzzle
        assert puzzle.id == puzzle_id(puzzle.position)


@pytest.mark.parametrize("part", range(PARTS))
def test_the_referee_finds_the_same_answers(part):
    for puzzle in to_prove()[part::PARTS]:
        if not isinstance(puzzle.goal, Live | Kill | Survive):  # which it does not know
            assert set(puzzle.solutions()) == set(referee_solutions(puzzle.position, puzzle.goal)), puzzle.id


def test_there_are_2500_that_differ_under_every_symmetry():
    assert len({puzzle.id for puzzle in load_puzzles()}) == len(load_puzzles()) >= 2500


def test_over_half_of_the_tactics_are_captures_in_two_and_every_other_kind_is_there():
    kinds = count(lambda puzzle: (type(puzzle.goal), puzzle.goal.turns))
    assert kinds[Capture, 2] > len(PROVEN) / 2
    assert min(kinds[kind] for kind in [(Capture, 1), (Capture, 3), (Save, 1), (Live, 1), (Win, 1), (Win, 2)]) >= 20


def test_most_marked_captures_in_two_need_more_than_two_stones_on_liberties():
    chases = [it for it in load_puzzles() if isinstance(it.goal, Capture) and it.goal.marked and it.goal.turns == 2]
    solved = [Solved(it.position, it.goal, it.solutions()) for it in chases]
    plain = sum(any((answer.placed & it.liberties).bit_count() == 2 for answer in it.answers) for it in solved)
    assert len(chases) >= max(1400, 2 * plain)
    assert min(sum(theme in it.themes for it in chases) for theme in ("net", "throw-in")) >= 100


def test_there_are_150_of_each_side_of_life_and_death():
    kinds = count(lambda puzzle: type(puzzle.goal))
    assert min(kinds[Kill], kinds[Survive]) >= 150


def test_the_path_is_180_titled_problems_that_start_small():
    assert len({puzzle.title for puzzle in PATH} - {""}) == len(PATH) == 180
    assert max(len(puzzle.position.stones) for puzzle in PATH[:40]) <= 10
    assert (PATH[0].difficulty, min(puzzle.difficulty for puzzle in PATH[-9:])) == (1, 4)


@pytest.mark.slow
@pytest.mark.parametrize("part", range(2))
def test_no_stone_on_the_path_is_spare(part):
    for puzzle in [each for each in PATH if not isinstance(each.goal, Best)][part::2]:
        solved = Solved(puzzle.position, puzzle.goal, puzzle.solutions())
        assert not any(without_a_spare_stone(solved)), puzzle.title


def test_the_quick_reader_of_the_library_agrees_with_the_careful_one():
    assert set(load_puzzles()) == set(unproven_puzzles(shipped_folder("puzzles")))


def test_every_side_player_and_difficulty_is_well_stocked():
    settings = count(lambda puzzle: (puzzle.position.size, puzzle.position.to_move))
    assert set(settings) == {(side, player) for side in (4, 5, 6) for player in (1, 2)}
    assert min(settings.values()) >= 80
    assert min(count(lambda puzzle: puzzle.difficulty)[level] for level in DIFFICULTY_NAMES) >= 50


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_has_twenty_puzzles(theme):
    assert count(lambda puzzle: theme in puzzle.themes)[True] >= 20


def test_every_puzzle_has_a_theme_and_only_the_path_has_titles():
    assert all(puzzle.themes and bool(puzzle.title) == (puzzle in PATH) for puzzle in load_puzzles())


def test_loading_the_library_solves_nothing(monkeypatch):
    monkeypatch.setattr(Budget, "__init__", lambda *_, **__: pytest.fail("a search was started"))
    _library.cache_clear()
    _library_files.cache_clear()
    assert load_puzzles()
