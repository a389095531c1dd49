"""How far the pupil has come in one lesson, and in each of its steps. All of it is saved as it happens."""

from collections.abc import Sequence

from blooms_learn.course import course
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.features.lessons.trail import Trail
from blooms_learn.pupils.progress import StepDone, StepTried
from blooms_learn.pupils.progress_store import ProgressStore


class LessonStanding:
    def __init__(self, name: str, store: ProgressStore) -> None:
        self.name, self.store = name.lower(), store

    def left(self, steps: Sequence[Step]) -> list[Step]:
        """Those that ask something, and have not been done in any tab."""
        progress = self.store.load()
        done = progress.steps_done(self.name)
        return [] if self.name in progress.lessons else [step for step in asked(steps) if step.id not in done]

    def place_to_go_on(self, steps: Sequence[Step]) -> int:
        """That of the first step not done or, if it is untouched, of the boards to look at that lead up to it."""
        if not (left := self.left(steps)):
            return 0
        place = steps.index(left[0])
        while place and steps[place - 1].done and not self.tried(left[0]):
            place -= 1
        return place

    def tried(self, step: Step) -> StepTried | None:
        tries = (event for event in reversed(self.store.load().events) if isinstance(event, StepTried))
        return next((event for event in tries if (event.lesson, event.step) == (self.name, step.id)), None)

    def keep(self, step: Step, trail: Trail, placed: str) -> None:
        self.store.record(StepTried(self.name, step.id, trail, placed))

    def record(self, step: Step, steps: Sequence[Step]) -> None:
        """`steps` are all the lesson's, or none if they are not yet known."""
        if self.left([step]):
            self.store.record(StepDone(self.name, step.id, len(asked(steps))))
        self.finish_if_done(steps)

    def finish_if_done(self, steps: Sequence[Step]) -> None:
        """Only the course's own lessons are recorded as finished: a teacher's may yet grow."""
        if asked(steps) and not self.left(steps) and any(lesson.name == self.name for lesson in course()):
            self.store.finish_lesson(self.name)


def asked(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if not step.done]
