"""What a learner can choose to practise: a kind of goal, or a theme."""

from collections.abc import Callable
from dataclasses import dataclass

from blooms_learn.engine.solver.goals import Capture, Live, Save, Win
from blooms_learn.errors import BloomsError
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.themes import THEMES, Theme, theme_named
from blooms_learn.words import nearest, quoted


@dataclass(frozen=True)
class Topic:
    id: str
    name: str
    covers: Callable[[Puzzle], bool]


def _capture_in(turns: int) -> Callable[[Puzzle], bool]:
    return lambda puzzle: isinstance(puzzle.goal, Capture) and puzzle.goal.turns == turns


def _theme_topic(theme: Theme) -> Topic:
    return Topic(theme.id, theme.name, lambda puzzle: theme.id in puzzle.themes)


CAPTURE_IN_TWO = Topic("capture-in-two", "Capture in two moves", _capture_in(2))
_GOALS = (
    Topic("capture-in-one", "Capture in one move", _capture_in(1)),
    CAPTURE_IN_TWO,
    Topic("capture-in-three", "Capture in three moves", _capture_in(3)),
    Topic("save", "Save a bloom", lambda puzzle: isinstance(puzzle.goal, Save)),
    Topic("live", "Make a bloom live", lambda puzzle: isinstance(puzzle.goal, Live)),
    Topic("win", "Win the game", lambda puzzle: isinstance(puzzle.goal, Win)),
)
TOPICS = {topic.id: topic for topic in (*_GOALS, *map(_theme_topic, THEMES.values()))}


def topic_named(name: str) -> Topic:
    """The topic with this id or name, in any letter case."""
    words = name.lower().replace("_", " ").replace("-", " ").split()
    for topic in _GOALS:
        if words in (topic.id.split("-"), topic.name.lower().split()):
            return topic
    try:
        return TOPICS[theme_named(name).id]
    except BloomsError:
        raise BloomsError(f"there is no theme called {quoted(name)}; {nearest(name, TOPICS)}") from None
