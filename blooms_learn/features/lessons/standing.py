"""How far the pupil has come in one lesson. Each step is saved as it is done."""

from collections.abc import Sequence

from blooms_learn.course import course
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.pupils.progress import StepDone
from blooms_learn.pupils.progress_store import ProgressStore


class LessonStanding:
    def __init__(self, name: str, store: ProgressStore) -> None:
        self._name, self.store = name.lower(), store
        progress = store.load()
        self._done = progress.steps_done(self._name)
        self._is_finished = self._name in progress.lessons

    def has_done(self, step: Step) -> bool:
        return self._is_finished or step.id in self._done

    def record(self, step: Step, steps: Sequence[Step]) -> None:
        """`steps` are all the lesson's, or none if they are not yet known."""
        if not self.has_done(step):
            self.store.record(StepDone(self._name, step.id, len(_asked(steps))))
        self._done = self.store.load().steps_done(self._name)  # with those done in another tab

    def report(self, steps: Sequence[Step]) -> tuple[str, Step | None]:
        """In words, and the next to do. Only the course's own are recorded as finished: a teacher's may yet grow."""
        asked, whose = _asked(steps), f"You are here as {self.store.pupil}."
        if left := [step for step in asked if not self.has_done(step)]:
            done = f"You have done {len(asked) - len(left)} of {len(asked)} steps."
            return f"{whose} {done}", left[0]
        if asked and any(lesson.name == self._name for lesson in course()):
            self.store.finish_lesson(self._name)
        return f"{whose} You have done every step.", None


def _asked(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if not step.done]
