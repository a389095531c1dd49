"""What can be chosen to practise or to set: a kind of goal, a theme, or the practice for a lesson."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from blooms_learn.course import CourseLesson, course
from blooms_learn.engine.solver.goals import Best, Capture, Goal, Kill, Live, Save, Survive, Win
from blooms_learn.errors import BloomsError, nearest, quoted, whole_number
from blooms_learn.language import tr
from blooms_learn.puzzles.difficulty import EASIEST, HARDEST
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.themes import THEMES, theme_named

USUAL_COUNT = 6
_HARDEST_AFTER_A_LESSON = 2


@dataclass(frozen=True)
class Topic:
    """With no `goal`, it is the easier puzzles on the themes of a `lesson`, or else the theme of this `id`."""

    id: str
    name: str
    goal: type[Goal] | None = None
    turns: int | None = None
    lesson: CourseLesson | None = None

    def covers(self, puzzle: Puzzle) -> bool:
        if self.lesson:
            is_easy = (puzzle.difficulty or HARDEST) <= _HARDEST_AFTER_A_LESSON
            return is_easy and any(theme in puzzle.themes for theme in self.lesson.themes)
        if self.goal is None:
            return self.id in puzzle.themes
        return isinstance(puzzle.goal, self.goal) and self.turns in (None, puzzle.goal.turns)


CAPTURE_IN_TWO = Topic("capture-in-two", tr("Capture in two moves"), Capture, 2)
_GOALS = (
    Topic("capture-in-one", tr("Capture in one move"), Capture, 1),
    CAPTURE_IN_TWO,
    Topic("capture-in-three", tr("Capture in three moves"), Capture, 3),
    Topic("save", tr("Save a bloom"), Save),
    Topic("live", tr("Make a bloom live"), Live),
    Topic("win", tr("Win the game"), Win),
    Topic("kill", tr("Kill a bloom"), Kill),
    Topic("survive", tr("Survive a siege"), Survive),
    Topic("best", tr("Find the best turn"), Best),
)
TOPICS = {topic.id: topic for topic in (*_GOALS, *(Topic(theme.id, theme.name) for theme in THEMES.values()))}


def lesson_topics() -> list[Topic]:
    return [
        Topic(f"lesson-{it.number}", tr("Lesson {number}: {title}", number=it.number, title=it.title), lesson=it)
        for it in course()
    ]


def topic_named(name: str) -> Topic:
    """The topic with this id or name, in any letter case."""
    words = name.lower().replace("_", " ").replace("-", " ").split()
    for topic in (*_GOALS, *(lesson_topics() if words[:1] == ["lesson"] else ())):
        if words in (topic.id.split("-"), topic.name.lower().split()):
            return topic
    try:
        return TOPICS[theme_named(name).id]
    except BloomsError:
        raise BloomsError(
            tr("there is no theme called {name}; {advice}", name=quoted(name), advice=nearest(name, TOPICS))
        ) from None


def select_puzzles(
    puzzles: Sequence[Puzzle],
    theme: str = "",
    difficulty: int | None = None,
    count: int | None = None,
    seed: int | None = None,
) -> tuple[Puzzle, ...]:
    """Those that match, in their own order; or, with `count`, at most so many at random, the easiest first."""
    if theme:
        puzzles = list(filter(topic_named(theme).covers, puzzles))
    if difficulty is not None:
        whole_number(difficulty, tr("the difficulty"), EASIEST, HARDEST)
        puzzles = [puzzle for puzzle in puzzles if puzzle.difficulty == difficulty]
    if not puzzles:
        raise BloomsError(tr("no puzzle has that theme and difficulty: try another, or any"))
    if count is None:
        return tuple(puzzles)
    drawn = Random(seed).sample(puzzles, min(whole_number(count, tr("the number of puzzles"), 1), len(puzzles)))
    return tuple(sorted(drawn, key=lambda puzzle: puzzle.difficulty or 0))
