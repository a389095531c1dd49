"""Telling the course's own titles and comments from a teacher's.

A file holds ours in English, so that it is the same in every language. Only ours are translated: a teacher's stay as
they were typed, even where a catalogue happens to have the same word.
"""

import re
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

from blooms_learn.course import course
from blooms_learn.features.demonstration.document import LONGEST_TITLE, Demonstration
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.sources import course_step, ending_comment
from blooms_learn.files.syntax import parse_toml
from blooms_learn.language import looked_up, tr
from blooms_learn.puzzles.loader import load_puzzles

READY = {file.stem: file for file in sorted((Path(__file__).parent / "ready").glob("*.toml"))}
UNTITLED = tr("Untitled")
COPY = " (copy)"

_OF_A_COPY = re.compile(rf"(.+){re.escape(COPY)}( \(\d+\))?")


def with_our_words(whole: Demonstration) -> Demonstration:
    """An equal demonstration, in which the words that came from the course can be translated."""
    return replace(whole, title=our_title(whole.title), slides=tuple(map(_slide, whole.slides)))


def our_title(title: str) -> str:
    """Of a demonstration, or of a copy of one."""
    if len(title) <= LONGEST_TITLE and (copy := _OF_A_COPY.fullmatch(title)):
        return tr("{title} (copy)", title=our_title(copy[1])) + (copy[2] or "")
    return _known().get(title, title)


def _slide(slide: Slide) -> Slide:
    ours, start = _known(), slide.steps[0]
    if step := course_step(slide.lesson, slide.lesson_step):
        ours = ours | {step.question: looked_up(step.question)}
    elif start.goal and slide.title and slide.title not in ours:
        ours = ours | {each.title: each.title for each in load_puzzles() if each.title == slide.title}
    steps = (replace(each, comment=ours[each.comment]) if each.comment in ours else each for each in slide.steps)
    return replace(slide, title=ours.get(slide.title, slide.title), steps=tuple(steps))


@cache
def _known() -> dict[str, str]:
    """Each by its English."""
    words = [UNTITLED, *(lesson.title for lesson in course())]
    words += [ending_comment(*how) for how in product((1, 2), (False, True))]
    for ready in (parse_toml(file.read_text("utf-8")) for file in READY.values()):
        steps = (step for slide in ready["slide"] for step in slide.get("step", ()))
        words += [table.get(key, "") for table in (ready, *ready["slide"], *steps) for key in ("title", "comment")]
    return {english: looked_up(english) for english in words if english}
