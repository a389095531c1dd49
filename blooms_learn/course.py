"""The pages of the course and their addresses, and its lessons in order."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from urllib.parse import urlencode

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.host import current, shipped_folder

# Notebooks whose code is the point, so that they are opened in JupyterLab and are no pages.
FOR_PROGRAMMERS = ("write-a-bot", "ask-your-own-questions")


class Page(Enum):
    """Every page but the course's lessons: the name of its notebook, and its title."""

    HOME = "index", "Blooms Learn"
    FROM_GO = "i-know-go", "Blooms for Go players"
    ATLAS = "atlas", "Atlas of eye shapes"
    PUZZLES = "puzzles", "Puzzles"
    HOMEWORK = "homework", "Do your homework"
    PLAY = "play", "Play a game"
    REVIEW = "review", "Review a game"
    ANALYSIS = "analysis", "Analysis board"
    TEACH = "teach", "Teach"
    DEMONSTRATION = "demonstration", "Demonstration board"
    PAPER = "paper", "Boards and worksheets"
    MARKING = "marking", "Set and mark homework"

    def __init__(self, notebook: str, title: str) -> None:
        self.notebook, self.title = notebook, title

    def address(self, **query: object) -> str:
        """As a link from another page has it. A parameter that is empty or 0 is left out."""
        given = urlencode({name: value for name, value in query.items() if value})
        return f"{self.notebook}{current().page_suffix}?{given}".removesuffix("?")


SECTIONS = {Page.HOME: "Learn", Page.PUZZLES: "Puzzles", Page.PLAY: "Play", Page.TEACH: "Teach"}


@dataclass(frozen=True)
class CourseLesson:
    name: str  # of its file, without ".ipynb"
    title: str
    question: str
    themes: tuple[str, ...] = ()  # the ids of those that it ends with

    @property
    def number(self) -> int:
        return int(self.name[:2])

    @property
    def address(self) -> str:
        return self.name + current().page_suffix


def projector_address(lesson_name: str) -> str:
    """Of the demonstration board, with that lesson of the course open as slides."""
    return Page.DEMONSTRATION.address(open=lesson_name)


def lesson_files() -> list[Path]:
    return sorted(shipped_folder("notebooks").glob("[0-9][0-9]-*.ipynb"))


def every_lesson_file() -> list[Path]:
    """The course's, and the one for Go players."""
    return [*lesson_files(), shipped_folder("notebooks") / f"{Page.FROM_GO.notebook}.ipynb"]


@cache
def course() -> tuple[CourseLesson, ...]:
    return tuple(map(_described, lesson_files()))


def lesson_named(name: str) -> CourseLesson:
    """By its file's name, or its number."""
    for lesson in course():
        if name.strip().lower() in (lesson.name, lesson.name[:2], str(lesson.number)):
            return lesson
    raise BloomsError(f"there is no lesson {quoted(name)}: the lessons are 1 to {len(course())}")


def added_links() -> list[tuple[str, str]]:
    """The address and title of each lesson or puzzle file that a teacher built into this site."""
    file = shipped_folder("notebooks").with_name("added.json")
    return [(address, title) for address, title in json.loads(file.read_bytes())] if file.exists() else []


def next_to_do(done: Collection[str], begun: Iterable[str] = ()) -> CourseLesson | None:
    """The first of those `begun`; or the first to do after the furthest that is done; or the first that was skipped."""
    lessons = course()
    for name in begun:
        for lesson in lessons:
            if lesson.name == name:
                return lesson
    furthest = max((lesson.number for lesson in lessons if lesson.name in done), default=0)
    left = [lesson for lesson in lessons if lesson.name not in done]
    return min(left, key=lambda lesson: lesson.number < furthest, default=None)


def _described(path: Path) -> CourseLesson:
    """A lesson opens with "# 5. Its title" and then "**The question that it asks?**"."""
    # nbformat would take longer to import than the rest of the front page takes to make.
    cells = ["".join(cell["source"]) for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]]
    heading, question, *_ = filter(None, cells[0].splitlines())
    ending = "".join(cells).rpartition(".finish(")[2].partition("learnt=")[0]
    return CourseLesson(
        path.stem, heading.partition(". ")[2], question.strip("*"), tuple(re.findall(r'"([a-z-]+)"', ending))
    )
