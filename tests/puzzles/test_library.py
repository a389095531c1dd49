from collections import Counter
from random import Random
from statistics import median

import pytest

from blooms_learn import Best, Capture, Kill, Live, Save, Survive, Win, load_puzzles
from blooms_learn.engine.budget import Budget
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.host import shipped_folder
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES
from blooms_learn.puzzles.loader import (
    REPLACED_FILE,
    _library,
    _library_files,
    find_puzzle,
    path_chapters,
    unproven_puzzles,
    without_replaced,
)
from blooms_learn.puzzles.miner.prove import check_tidiness, proven
from blooms_learn.puzzles.miner.surprise import is_surprising
from blooms_learn.puzzles.miner.tidy import without_a_spare_stone
from blooms_learn.puzzles.puzzle import puzzle_id, tagged
from blooms_learn.puzzles.ratings import simulated_ratings
from blooms_learn.puzzles.themes import THEMES
from tests.engine.solver.second_opinions import referee_solutions
from tools.strip_easy_puzzles import is_cluttered

PARTS = 8
SIEGES_SAMPLED, CAPTURES_SAMPLED = 70, 30
PATH = [puzzle for chapter in path_chapters() for puzzle in chapter.puzzles]
SECOND_PATH = [puzzle for chapter in path_chapters(second=True) for puzzle in chapter.puzzles]
FILES = {file.stem: part.puzzles for file, part in _library_files().items()}
PROVEN = [puzzle for puzzle in load_puzzles() if not isinstance(puzzle.goal, Best)]
BARE = {
    *PATH,
    *SECOND_PATH,
    *FILES["stripped"],
    *(puzzle for file, part in _library_files().items() if file.parent.name == "composed" for puzzle in part.puzzles),
}


def to_prove():
    """Every puzzle of one or two turns, and a seeded sample of the rest."""
    sieges = [puzzle for puzzle in PROVEN if isinstance(puzzle.goal, Kill | Survive)]
    long = [puzzle for puzzle in PROVEN if puzzle.goal.turns > 2 and not isinstance(puzzle.goal, Kill | Survive)]
    sample = Random(1).sample(sieges, SIEGES_SAMPLED) + Random(1).sample(long, CAPTURES_SAMPLED)
    return [puzzle for puzzle in PROVEN if puzzle.goal.turns <= 2] + sample


def as_solved(puzzle):
    return Solved(puzzle.position, puzzle.goal, puzzle.solutions())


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


def test_there_are_300_captures_in_three():
    assert count(lambda puzzle: (type(puzzle.goal), puzzle.goal.turns))[Capture, 3] >= 300


@pytest.mark.slow
def test_the_natural_turns_all_fail_in_300_sparse_puzzles():
    surprising = [it for it in SECOND_PATH if isinstance(it.goal, Capture) and is_surprising(as_solved(it))]
    for puzzle in FILES["surprising"]:
        assert is_surprising(as_solved(puzzle)), puzzle.id
        assert len({frozenset(turn.spaces) for turn in puzzle.solutions()}) == 1, puzzle.id
        surprising.append(puzzle)
    assert len(surprising) >= 300
    assert max(len(puzzle.position.stones) for puzzle in surprising) <= 14


def test_no_easy_puzzle_on_offer_is_cluttered():
    assert [puzzle.id for puzzle in without_replaced(load_puzzles()) if is_cluttered(puzzle)] == []


def test_a_replaced_puzzle_is_still_found_by_its_id_and_is_on_no_path():
    replaced = set(map(find_puzzle, REPLACED_FILE.read_text().split()))
    assert replaced == set(load_puzzles()) - set(without_replaced(load_puzzles())) != set()
    assert replaced.isdisjoint(PATH + SECOND_PATH)


def test_the_second_path_is_100_titled_problems_that_climb_beyond_the_first():
    def rating(puzzles):
        return median(simulated_ratings()[puzzle.id] for puzzle in puzzles)

    assert len({it.title for it in SECOND_PATH} - {"", *(it.title for it in PATH)}) == len(SECOND_PATH) == 100
    first, *_, last = chapters = [rating(chapter.puzzles) for chapter in path_chapters(second=True)]
    assert rating(PATH) < min(chapters) and first < last == max(chapters)
    assert last > max(simulated_ratings()[puzzle.id] for puzzle in PATH)


def test_the_path_is_180_titled_problems_that_start_small():
    assert len({puzzle.title for puzzle in PATH} - {""}) == len(PATH) == 180
    assert max(len(puzzle.position.stones) for puzzle in PATH[:40]) <= 10
    assert (PATH[0].difficulty, min(puzzle.difficulty for puzzle in PATH[-9:])) == (1, 4)


@pytest.mark.slow
@pytest.mark.parametrize("part", range(2))
def test_no_stone_on_a_path_is_spare(part):
    for puzzle in [each for each in PATH + SECOND_PATH if not isinstance(each.goal, Best)][part::2]:
        assert not any(without_a_spare_stone(as_solved(puzzle))), puzzle.title


def test_the_quick_reader_of_the_library_agrees_with_the_careful_one():
    assert set(load_puzzles()) == set(unproven_puzzles(shipped_folder("puzzles")))


def test_every_side_player_and_difficulty_is_well_stocked():
    settings = count(lambda puzzle: (puzzle.position.size, puzzle.position.to_move))
    assert set(settings) == {(side, player) for side in (4, 5, 6) for player in (1, 2)}
    assert min(settings.values()) >= 80
    assert min(count(lambda puzzle: puzzle.difficulty)[level] for level in DIFFICULTY_NAMES) >= 50


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_has_twenty_puzzles(theme):
    assert sum(theme in puzzle.themes for puzzle in without_replaced(load_puzzles())) >= 20


def test_every_puzzle_has_a_theme_and_only_the_paths_have_titles():
    on_a_path = {*PATH, *SECOND_PATH}
    assert all(puzzle.themes and bool(puzzle.title) == (puzzle in on_a_path) for puzzle in load_puzzles())


def test_loading_the_library_solves_nothing(monkeypatch):
    monkeypatch.setattr(Budget, "__init__", lambda *_, **__: pytest.fail("a search was started"))
    _library.cache_clear()
    _library_files.cache_clear()
    assert load_puzzles()
