"""Runs a lesson's notebook in this process, and answers its steps as a learner would who is always right."""

from unittest.mock import patch

import nbformat
import pytest

from blooms_learn import Lesson, Turn
from blooms_learn.course import lesson_files
from blooms_learn.engine.solver.solutions import first_solution
from blooms_learn.features.lessons.steps.step import Press, Touch
from blooms_learn.ui.puzzle_panel import PuzzlePanel

MOST_ACTIONS = 200  # in one step

every_lesson = pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)


def cells_of(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def run_lesson(path):
    names = {}
    for cell in cells_of(path, "code"):
        exec(cell.source, names)
    (lesson,) = (value for value in names.values() if isinstance(value, Lesson))
    return lesson


def entries_of(lesson):
    return list(lesson._entries.values())


def right_action(panel):
    if isinstance(panel, PuzzlePanel):
        return first_solution(panel.attempt.game.position, panel.attempt.remaining)
    return panel.step.answer()


def act(panel, action):
    """Use the panel's own board and buttons, and wait for its answer."""
    with patch("blooms_learn.ui.thinker.time.sleep"):  # the pauses are for people
        match action:
            case Touch(space):
                panel.board.touch(space)
            case Press(label):
                (panel.choices if label in panel.choices.controls else panel.actions).use(label)
            case Turn():
                panel.turn_board.toolbar.use("Type a turn", str(action))
        panel.thinker.wait()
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
