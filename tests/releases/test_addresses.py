"""Every link to a page of release 1.0 still opens what it names."""

import re
from functools import cache

import pytest

from blooms_learn import Capture, Live, Save, Win, load_puzzles
from blooms_learn.ui.form import Form
from tests.releases.observe import problems_on, recorded, stones_on, text_of, visible, visit
from tests.support.user import labelled, shared

BOARDS = recorded("boards")
GOALS = {
    "capture-in-one": lambda goal: isinstance(goal, Capture) and goal.turns == 1,
    "capture-in-two": lambda goal: isinstance(goal, Capture) and goal.turns == 2,
    "capture-in-three": lambda goal: isinstance(goal, Capture) and goal.turns == 3,
    "save": lambda goal: isinstance(goal, Save),
    "live": lambda goal: isinstance(goal, Live),
    "win": lambda goal: isinstance(goal, Win),
}


@cache
def library():
    return {puzzle.id: puzzle for puzzle in load_puzzles()}


def opened(address):
    page = visit(address)
    assert problems_on(page) == []
    return page


def puzzle_at(query):
    """The trainer chooses at random and turns the board, but its link to share names the puzzle."""
    label = "Copy a link to this puzzle"
    forms = (part for part in visible(opened(f"puzzles.ipynb?{query}")) if isinstance(part, Form))
    (form,) = (form for form in forms if label in labelled(form))
    return library()[re.search(r"\?puzzle=(\w+)", shared(form, label))[1]]


@pytest.mark.parametrize("address", BOARDS)
def test_a_link_opens_the_same_board(address):
    shown = stones_on(opened(address))
    if re.search("open=sacrifice&slide=[24]", address):  # these were rebuilt, since 1.0's position was lost either way
        assert {"Ke1", "Yb3", "Yg1"} <= set(shown.replace("*", "").split())
        assert ("Tc4" in shown and "Yc4" in shown) == ("step=3-1" in address)
    else:
        marks = "*" * ("open=sacrifice" in address)  # its slides have goals, whose marks 1.0 did not show
        assert shown.replace(marks, "") == BOARDS[address]


@pytest.mark.parametrize("topic", recorded("topics"))
def test_a_theme_opens_one_of_its_puzzles(topic):
    puzzle = puzzle_at(f"theme={topic}")
    assert GOALS[topic](puzzle.goal) if topic in GOALS else topic in puzzle.themes


@pytest.mark.parametrize(("word", "difficulty"), [("1", 1), ("2", 2), ("3", 3), ("4", 4), ("5", 5), ("beginner", 1)])
def test_a_difficulty_opens_one_of_its_puzzles(word, difficulty):
    assert puzzle_at(f"difficulty={word}").difficulty == difficulty


def test_a_themes_name_goes_with_a_difficulty():
    puzzle = puzzle_at("theme=Dead+end&difficulty=3")
    assert ("dead-end" in puzzle.themes, puzzle.difficulty) == (True, 3)


def test_a_mode_opens_that_mode_only():
    signs = {"daily": "The puzzle of the day for", "streak": "Streak: 0", "progress": "strong and weak themes"}
    for mode in signs:
        text = text_of(opened(f"puzzles.ipynb?mode={mode}"))
        assert [name for name, words in signs.items() if words in text] == [mode]


@pytest.mark.parametrize("level", "12345")
def test_a_level_presets_the_opponent(level):
    assert set(re.findall(r"level (\d)", text_of(opened(f"play.ipynb?level={level}")))) == {level}


@pytest.mark.parametrize(
    "page", ["puzzles.ipynb?theme", "play.ipynb?level", "atlas.ipynb?shape", "demonstration.ipynb?open"]
)
def test_a_problem_would_be_noticed(page):
    """Otherwise the other tests could pass just because pages had come to show their problems in another way."""
    assert problems_on(visit(f"{page}=nonsense"))
