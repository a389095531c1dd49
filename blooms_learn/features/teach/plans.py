"""Ten meetings, each with the links that open its slides, its set and its homework."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from blooms_learn.errors import whole_number
from blooms_learn.files.syntax import parse_toml
from blooms_learn.files.tables import read_table
from blooms_learn.language import tr
from blooms_learn.puzzles.set_titles import WEEK, WEEK_AT_HOME
from blooms_learn.ui.address import as_parameter
from blooms_learn.ui.templates import rendered


@dataclass
class Stretch:
    minutes: int
    words: str


@dataclass
class LessonPlan:
    """`slides` are as the demonstration board's address names them. `set` and `homework` are topics of puzzles."""

    title: str
    aim: str
    slides: str
    set: str
    homework: str
    part: list[Stretch]
    count: int = 6
    lessons: list[int] = field(default_factory=list)

    @property
    def minutes(self) -> int:
        return sum(part.minutes for part in self.part)


class Ways(NamedTuple):
    """Where each of a plan's links leads, up to its parameters."""

    slides: str
    set: str
    homework: str
    plan: str
    is_live: bool


@cache
def plans() -> tuple[LessonPlan, ...]:
    tables = parse_toml(Path(__file__).with_name("plans.toml").read_text("utf-8"))["plan"]
    return tuple(read_table(table, LessonPlan) for table in tables)


def links_of(number: int, ways: Ways) -> dict[str, str]:
    plan, title, at_home = plans()[number - 1], WEEK.format(number=number), WEEK_AT_HOME.format(number=number)
    homework = {"theme": plan.homework, "title": at_home, "lessons": as_parameter(plan.lessons)}
    return {
        "slides": ways.slides + urlencode({"open": plan.slides}),
        "set": ways.set + urlencode({"theme": plan.set, "count": plan.count, "title": title}),
        "homework": ways.homework + urlencode({key: value for key, value in homework.items() if value}),
    }


def plans_html(number: int, ways: Ways) -> str:
    """That plan or, for 0, the list of them."""
    whole_number(number, tr("the plan"), 0, len(plans()))
    links = links_of(number, ways) if number else {}
    return rendered("teach/plans.html", plans=plans(), number=number, ways=ways, links=links)
