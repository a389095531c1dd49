"""The menus by which a learner or a teacher narrows the library down."""

from collections.abc import Sequence

from ipywidgets import Dropdown

from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.topics import TOPICS


def theme_menu(library: Sequence[Puzzle]) -> Dropdown:
    """The topics that `library` covers. The value is a topic's id, or "" for any."""
    topics = [(topic.name, topic.id) for topic in TOPICS.values() if any(map(topic.covers, library))]
    return Dropdown(description="Theme", options=[("Any theme", ""), *topics])


def difficulty_menu(no_choice: str) -> Dropdown:
    """The value is a difficulty, or 0 for the first option, which reads `no_choice`."""
    levels = [(name, level) for level, name in DIFFICULTY_NAMES.items()]
    return Dropdown(description="Difficulty (estimated)", options=[(no_choice, 0), *levels])
