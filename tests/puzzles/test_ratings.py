from collections import defaultdict
from statistics import median

import pytest

from blooms_learn import Capture, Position, Puzzle, load_puzzles
from blooms_learn.puzzles.ratings import (
    PUZZLE_SKILLS,
    puzzle_rating,
    rating_of_difficulty,
    simulated_ratings,
    skill_for,
)
from tools import rate_puzzles
from tools.rate_puzzles import GRADES, rate, rating_from, shares_solved


def medians(puzzles):
    by_difficulty = defaultdict(list)
    for puzzle in puzzles:
        by_difficulty[puzzle.difficulty].append(puzzle_rating(puzzle.id, puzzle.difficulty))
    return {difficulty: median(ratings) for difficulty, ratings in sorted(by_difficulty.items())}


def test_every_puzzle_of_the_library_is_rated():
    unrated = [puzzle.id for puzzle in load_puzzles() if puzzle.id not in simulated_ratings()]
    assert not unrated, "run: python -m tools.rate_puzzles"


@pytest.mark.parametrize("skill", PUZZLE_SKILLS)
def test_ratings_rise_with_difficulty(skill):
    found = list(medians(puzzle for puzzle in load_puzzles() if skill_for(puzzle.goal) is skill).values())
    assert len(found) >= 4 and found == sorted(found)


def test_a_puzzle_from_elsewhere_is_rated_by_its_difficulty_or_not_at_all():
    assert [puzzle_rating("own-1", level) for level in (None, 1, 5)] == [None, 750, 1650]
    for difficulty, usual in list(medians(load_puzzles()).items())[:4]:
        assert rating_of_difficulty(difficulty) == pytest.approx(usual, abs=150)


def test_more_reading_solves_more_and_a_net_takes_more_than_a_last_liberty():
    plain = Puzzle("plain", Position.parse(". . . / . . . . / . . . . . / Y Y . . / T . ."), Capture("a1"))
    net = next(puzzle for puzzle in load_puzzles() if "net" in puzzle.themes and puzzle.difficulty == 4)
    shares = list(shares_solved(net))
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1)
    assert rate(plain) + 400 < rate(net) == rate(net)


def test_a_puzzle_that_takes_twice_the_reading_is_a_grade_higher():
    assert rating_from(GRADES >= 9) - rating_from(GRADES >= 8) == pytest.approx(150, abs=10)


def test_the_tool_rates_only_what_is_new_and_keeps_the_withdrawn(monkeypatch, tmp_path):
    old, new = load_puzzles()[:2]
    monkeypatch.setattr(rate_puzzles, "load_puzzles", lambda: (old, new))
    monkeypatch.setattr(rate_puzzles, "simulated_ratings", lambda: {old.id: 1, "withdrawn": 2})
    monkeypatch.setattr(rate_puzzles, "RATINGS_FILE", file := tmp_path / "ratings.txt")
    monkeypatch.setattr("sys.argv", ["rate_puzzles"])
    rate_puzzles.main()
    assert set(file.read_text().splitlines()) == {f"{old.id} 1", "withdrawn 2", f"{new.id} {rate(new)}"}
