"""Opens a lesson in this process, and answers its steps as a learner would who is always right."""

from dataclasses import dataclass

import nbformat
import pytest

from blooms_learn import Lesson, Turn
from blooms_learn.course import lesson_files
from blooms_learn.features.lessons.script import run_lesson, steps_of
from blooms_learn.features.lessons.steps.goal_questions import best_try
from blooms_learn.features.lessons.steps.step import GoTo, Press, Step, Touch
from blooms_learn.ui.slot import Slot
from blooms_learn.ui.solving import Solving
from tests.support.user import labelled, use, viewed

MOST_ACTIONS = 200  # in one step

every_lesson = pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)


@dataclass(frozen=True)
class Click:
    label: str


@dataclass
class OnPage:
    """A step, and the slot that its cell shows."""

    step: Step
    slot: Slot

    @property
    def panel(self):
        """None until the reader has come near."""
        return self.slot.panel

    @property
    def done(self):
        return "blooms-done" in self.slot.classes


class WatchedLesson(Lesson):
    """Keeps what its cells show."""

    query = ""

    def __init__(self, name):
        super().__init__(name)
        self.slots, self.outputs = {}, []

    def _show(self, step):
        self.outputs.append(super()._show(step))
        self.slots[step.question, step.position] = slot = viewed(self.outputs[-1], self.query)
        return slot

    def _end(self, themes):
        end = viewed(super()._end(themes), self.query)
        self.ending, self.saving, self.links = end.children
        return end


def cells_of(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def open_lesson(path):
    return run_lesson(path, WatchedLesson)


def entries_of(lesson):
    return [OnPage(step, lesson.slots[step.question, step.position]) for step in steps_of(lesson)]


def right_action(panel):
    activity = panel.activity
    if isinstance(activity, Solving):
        attempt = activity.attempt
        return best_try(attempt.game.position, attempt.remaining)[0]
    match action := activity.step.answer():
        case Press(choice):
            return Click(activity.step.choices[choice])
        case GoTo():
            return Click("Next turn")
    return action


def act(panel, action):
    """Use the panel's own board and buttons, and wait for its answer."""
    match action:
        case Touch(space):
            panel.board.touch(space)
        case Click(label):
            use(panel.choices if label in labelled(panel.choices) else panel.form, label)
        case Turn():
            use(panel.form, "Type a turn", str(action))
        case _:
            raise AssertionError(f"nobody can do {action}")
    assert not panel.note.problem


def answering(entry):
    """Do the step, yielding each action once the panel has answered it."""
    entry.slot.wake()
    assert entry.panel, entry.slot.children[-1].problem
    for _ in range(MOST_ACTIONS):
        if entry.done or entry.step.done:
            return
        action = right_action(entry.panel)
        act(entry.panel, action)
        yield action
    raise AssertionError(f"right answers do not finish the step {entry.step.question!r}")
