"""The end of a lesson: what is left to do, recording it as done, and where to go next."""

from collections.abc import Sequence
from itertools import zip_longest

from blooms_learn import host
from blooms_learn.course import Page, course
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.pupils.progress_store import ProgressStore
from blooms_learn.pupils.register import BINDER_WARNING
from blooms_learn.puzzles.themes import Theme
from blooms_learn.ui.controls import Controls, Link
from blooms_learn.ui.voice import Voice


def report(note: Voice, name: str, steps: Sequence[Step], done: Sequence[Step], store: ProgressStore) -> None:
    """Only the course's own lessons are recorded."""
    asked = [step for step in steps if not step.done]
    if left := [step for step in asked if not any(step is each for each in done)]:
        note.say(f"You have done {len(asked) - len(left)} of {len(asked)} steps. Next to do: “{left[0].question}”")
    else:
        if asked and any(lesson.name == name for lesson in course()):
            store.finish_lesson(name)
        warning = f"\n{BINDER_WARNING} Both are done on the front page." if host.on_binder() else ""
        note.say(f"You have done every step. Lesson complete!{warning}", "right")
    note.problem = store.notice


def links_onward(name: str, themes: Sequence[Theme]) -> Controls:
    links: Controls = {}
    for lesson, following in zip_longest(course(), course()[1:]):
        if lesson.name == name:
            last = Link(Page.PLAY.title, Page.PLAY.address(), primary=True)
            links["next"] = Link(f"Next lesson: {following.title}", following.address, True) if following else last
            links["all"] = Link("All lessons", Page.HOME.address())
    return links | {theme.id: Link(f"Puzzles: {theme.name}", Page.PUZZLES.address(theme=theme.id)) for theme in themes}
