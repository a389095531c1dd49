"""Opens a lesson in this process, and answers its steps as a learner would who is always right."""

from dataclasses import dataclass

import nbformat
import pytest

from blooms_learn import Lesson, Turn
from blooms_learn.course import every_lesson_file, lesson_files
from blooms_learn.features.lessons.script import run_lesson, steps_of
from blooms_learn.features.lessons.steps.goal_questions import best_try
from blooms_learn.features.lessons.steps.step import GoTo, Press, Step, Touch
from blooms_learn.ui.slot import Slot
from blooms_learn.ui.solving import Solving
from tests.support.user import Refused, labelled, new_visit, settle, use, viewed

MOST_ACTIONS = 200  # in one step

every_lesson = pytest.mark.parametrize("path", every_lesson_file(), ids=lambda path: path.stem)
every_lesson_of_the_course = pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)


@dataclass(frozen=True)
class Click:
    label: str


@dataclass
class OnPage:
    """A step, and the slot that its cell shows."""

    step: Step
    slot: Slot
    lesson: Lesson

    @property
    def panel(self):
        """None until the reader has come near."""
        return self.slot.panel

    @property
    def done(self):
        return not self.step.done and not self.lesson._standing.left([self.step])


class WatchedLesson(Lesson):
    """Keeps what its cells show in a notebook."""

    def __init__(self, name):
        super().__init__(name)
        self.slots, self.outputs = {}, []

    def _show(self, step):
        self.outputs.append(super()._show(step))
        self.slots[step.question, step.position] = slot = viewed(self.outputs[-1], None)
        return slot

    def _end(self, themes):
        self.end = viewed(super()._end(themes), None)
        self.ending, _, self.saving, self.links = self.end.children[0].children
        return self.end


class ServedLesson(Lesson):
    """Keeps its cells' outputs, for a browser to come for once they have all run."""

    def __init__(self, name):
        super().__init__(name)
        self.outputs = []

    def _show(self, step):
        self.outputs.append(super()._show(step))

    def page(self, query=""):
        tops = [output.top_for(new_visit(query)) for output in self.outputs]
        settle()
        if "blooms-refusal" in tops[0].children[0].classes:
            raise Refused(tops[0].children[0].children[0].problem)
        return self._page


def lesson_page(path, query=""):
    return run_lesson(path, ServedLesson).page(query)


def cells_of(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def open_lesson(path):
    return run_lesson(path, WatchedLesson)


def entries_of(lesson):
    return [OnPage(step, lesson.slots[step.question, step.position], lesson) for step in steps_of(lesson)]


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
    return doing(entry.panel)


def doing(panel):
    settle()
    for _ in range(MOST_ACTIONS):
        if panel.activity.is_done:
            return
        action = right_action(panel)
        act(panel, action)
        yield action
    raise AssertionError(f"right answers do not finish the step {panel.step.question!r}")
