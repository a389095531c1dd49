"""The titles that the course gives a set of puzzles. Files and addresses hold them in English."""

from functools import cache

from blooms_learn.course import course
from blooms_learn.language import tr
from blooms_learn.puzzles.topics import TOPICS, lesson_topics

CLASS_PUZZLES, LESSONS = tr("Class puzzles"), tr("Lessons: {numbers}")
WEEK, WEEK_AT_HOME = tr("Week {number}"), tr("Week {number} at home")


def our_title(title: str) -> str:
    """An equal title, which can be translated if it is one of ours. A teacher's stays as it was typed."""
    numbers = title.rpartition(": ")[2]
    if numbers.replace(", ", "").isdecimal() and title == (lessons := LESSONS.format(numbers=numbers)):
        return lessons
    return _known().get(title, title)


@cache
def _known() -> dict[str, str]:
    weeks = (week.format(number=lesson.number) for lesson in course() for week in (WEEK, WEEK_AT_HOME))
    topics = (topic.name for topic in (*TOPICS.values(), *lesson_topics()))
    return {title: title for title in (CLASS_PUZZLES, *weeks, *topics)}
