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
from blooms_learn.language import looked_up, tr, tr_in

# Notebooks whose code is the point, so that they are opened in JupyterLab and are no pages.
FOR_PROGRAMMERS = ("write-a-bot", "ask-your-own-questions")


class Page(Enum):
    """Every page but the course's lessons: the name of its notebook, and its title."""

    HOME = "index", "Blooms Learn"
    FROM_GO = "i-know-go", tr("Blooms for Go players")
    ATLAS = "atlas", tr("Atlas of eye shapes")
    PUZZLES = "puzzles", tr("Puzzles")
    HOMEWORK = "homework", tr("Do your homework")
    PLAY = "play", tr("Play a game")
    REVIEW = "review", tr("Review a game")
    ANALYSIS = "analysis", tr("Analysis board")
    TEACH = "teach", tr("Teach")
    DEMONSTRATION = "demonstration", tr("Demonstration board")
    PAPER = "paper", tr("Boards and worksheets")
    MARKING = "marking", tr("Set and mark homework")

    def __init__(self, notebook: str, title: str) -> None:
        self.notebook, self.title = notebook, title

    def address(self, **query: object) -> str:
        """As a link from another page has it. A parameter that is empty or 0 is left out."""
        given = urlencode({name: value for name, value in query.items() if value})
        return f"{self.notebook}{current().page_suffix}?{given}".removesuffix("?")


SECTIONS = {
    Page.HOME: tr("Learn"),
    Page.PUZZLES: tr("Puzzles"),
    Page.PLAY: tr_in("section", "Play"),
    Page.TEACH: tr("Teach"),
}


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
    raise BloomsError(
        tr("there is no lesson {name}: the lessons are 1 to {last}", name=quoted(name), last=len(course()))
    )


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
    title, themes = heading.partition(". ")[2], tuple(re.findall(r'"([a-z-]+)"', ending))
    return CourseLesson(path.stem, looked_up(title), looked_up(question.strip("*")), themes)
