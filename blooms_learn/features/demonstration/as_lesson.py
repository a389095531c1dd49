"""A demonstration's slides or puzzles as a lesson notebook, for pupils to go through by themselves."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from nbformat import NotebookNode

from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.solver.goals import Goal, check_goal, task_sentences
from blooms_learn.engine.solver.solutions import first_solution
from blooms_learn.errors import Faults
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.sketch import Sketch
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.files.disk import file_stem
from blooms_learn.files.notebooks import code_cell, heading_cell, notebook_text
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import turn_in_words

_LESSON_IMPORTS = "from blooms_learn import Capture, Lesson, Live, Position, Save, Win"
_UNTITLED = "A lesson in Blooms"

_WORK_FOR_A_GOAL = 300_000
_POINTED_OUT = {"alive": "living blooms", "danger": "blooms in danger"}  # a lesson can point out one at a time


def demonstration_lesson_text(demonstration: Demonstration) -> str:
    """This searches, to tell the goals that can be met from those that cannot."""
    cells, faults = [], Faults()
    for number, slide in enumerate(demonstration.slides, start=1):
        with faults.caught(f"slide {number}"):
            cells += [heading_cell(slide.title.strip() or f"Part {number}"), *_slide_cells(slide)]
    faults.refuse_if_any()
    return _lesson_text(demonstration.title, cells)


def _slide_cells(slide: Slide) -> Iterator[NotebookNode]:
    """A board for the start, for each turn that has notes, and for the end of each line."""
    shown = {0}
    for index, step in enumerate(slide.steps):
        here = slide.showing(index)
        has_notes = bool(step.comment.strip()) or step.drawing != Sketch()
        if has_notes or (not step.goal and (index == 0 or slide.end_of(index) == index + 1)):
            yield _picture_cell(here, _words(here, shown))
            shown.add(index)
        if step.goal:
            yield _goal_cell(here.position, step.goal)


def _words(slide: Slide, shown: set[int]) -> str:
    """The turns since the last board of this line, and the comment."""
    path, position = slide.path(slide.at), slide.position
    since = max(place for place, index in enumerate(path) if index in shown)
    steps = [slide.steps[index] for index in path[since + 1 :]]
    lines = [f"Turn {step.number}: {turn_in_words(step.turn)}." for step in steps if step.turn]
    if lines and path[since] != max(shown):
        lines.insert(0, f"Back to {f'turn {since}' if since else 'the start'}.")
    if any(position.score):
        lines.append(f"The score is {position.score[0]} to {position.score[1]}.")
    return f"{' '.join(lines)}\n{slide.step.comment}".strip() or f"Player {position.to_move} is to play."


def _picture_cell(slide: Slide, words: str) -> NotebookNode:
    step = slide.step
    what = [repr(name) for overlay, name in _POINTED_OUT.items() if overlay in slide.overlays][:1]
    signs = {"marked": slide.scene().marked, **vars(step.drawing)}
    options = {"after": step.turn and str(step.turn), **signs, "say": words}
    arguments = ["position", *what, *(f"{name}={value!r}" for name, value in options.items() if value)]
    return _step_cell(slide.previous or slide.position, "lesson.show(\n    " + ",\n    ".join(arguments) + ",\n)")


def _goal_cell(position: Position, goal: Goal) -> NotebookNode:
    check_goal(position, goal)
    with suppress(Undecided):
        if first_solution(position, goal, Budget(work=_WORK_FOR_A_GOAL)):
            return _solving_cell(position, goal)
    words = f"{task_sentences(position, goal)} Can it be done?"
    return _step_cell(position, f"lesson.try_to(position, {goal!r}, ask={words!r})")


def _lesson_text(title: str, cells: Iterable[NotebookNode]) -> str:
    """A lesson notebook round `cells`, whose code may use `lesson`, `Position` and the goals."""
    title = title.strip() or _UNTITLED
    name = f"my-{file_stem(title, 'lesson')}"  # progress is kept by name, so it must not be one of the course's
    opening = code_cell(f"{_LESSON_IMPORTS}\n\nlesson = Lesson({name!r})")
    return notebook_text([heading_cell(title, 1), opening, *cells, code_cell("lesson.finish()")])


def puzzle_lesson_text(puzzles: Sequence[Puzzle], title: str = "") -> str:
    """A lesson of `puzzles` to solve, with hints. It holds no answers."""
    cells = []
    for number, puzzle in enumerate(puzzles, start=1):
        cells += [heading_cell(puzzle.title or f"Puzzle {number}"), _solving_cell(puzzle.position, puzzle.goal)]
    return _lesson_text(title, cells)


def _solving_cell(position: Position, goal: Goal) -> NotebookNode:
    return _step_cell(position, f"lesson.solve(position, {goal!r})")


def _step_cell(position: Position, call: str) -> NotebookNode:
    """A cell that draws `position` as a diagram that a teacher can change, and ends with `call`."""
    standing = f"to_move={position.to_move}, score={position.score}, target={position.target}"
    return code_cell(f'board = """\n{position.diagram()}\n"""\nposition = Position.parse(board, {standing})\n{call}')
