"""A demonstration's slides or puzzles as a lesson notebook, for pupils to go through by themselves.

Its words are in the reader's language, and its name, by which progress is kept, is the same in all.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product

from blooms_learn import host
from blooms_learn.engine.answers import first_solution
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.solver.goals import Goal, check_goal, task_sentences
from blooms_learn.errors import Faults
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.sketch import Sketch
from blooms_learn.features.demonstration.slide import Slide, SlideStep, question_at_end
from blooms_learn.files.disk import file_stem
from blooms_learn.files.notebooks import NotebookCell, code_cell, heading_cell, notebook_text
from blooms_learn.language import joined, tr, translated
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import turn_in_words

_LESSON_IMPORTS = "from blooms_learn import Best, Capture, Kill, Lesson, Live, Position, Save, Survive, Win"
_UNTITLED = tr("A lesson in Blooms")

_SECONDS_FOR_ALL_GOALS = 10
_WORK_IN_EACH_ROUND = (1_000, 20_000, 300_000)  # so that hard goals cannot take the time of the easy ones after them
_MOST_TURNS_RETOLD = 10
_UNSETTLED = "# " + tr("The engine did not settle this goal in time, so the step asks whether it can be done.") + "\n"
_POINTED_OUT = {"alive": "living blooms", "danger": "blooms in danger"}  # a lesson can point out one at a time


_Task = tuple[Position, Goal]


def demonstration_lesson_text(demonstration: Demonstration) -> str:
    """This searches, to tell the goals that can be met from those that cannot."""
    tasks: list[_Task] = []
    faults = Faults()
    for number, slide in enumerate(demonstration.slides, start=1):
        with faults.caught(tr("Slide {number}", number=number)):
            tasks += _tasks(slide)
    faults.refuse_if_any()
    cells, can_be_met = [], _settled(tasks)
    for number, slide in enumerate(demonstration.slides, start=1):
        title = slide.title.strip() or tr("Part {number}", number=number)
        cells += [heading_cell(translated(title)), *_slide_cells(slide, can_be_met)]
    return _lesson_text(demonstration.title, cells)


def _tasks(slide: Slide) -> Iterator[_Task]:
    """Refuses a set-up or a goal that cannot be played."""
    for index, step in enumerate(slide.steps):
        position = step.position or slide.showing(index).position
        if step.goal:
            check_goal(position, step.goal)
            yield position, step.goal


def _settled(tasks: Sequence[_Task]) -> dict[_Task, bool]:
    """Whether each can be met, leaving out those for which there was no time."""
    deadline = host.seconds() + _SECONDS_FOR_ALL_GOALS
    found: dict[_Task, bool] = {}
    for work, (position, goal) in product(_WORK_IN_EACH_ROUND, dict.fromkeys(tasks)):
        if (position, goal) not in found and (seconds := deadline - host.seconds()) > 0:
            with suppress(Undecided):
                found[position, goal] = first_solution(position, goal, Budget(seconds, work)) is not None
    return found


def _slide_cells(slide: Slide, can_be_met: Mapping[_Task, bool]) -> Iterator[NotebookCell]:
    """A board for the start, for each turn that has notes, and for the end of each line."""
    line: list[SlideStep] = []
    boards = [0]  # the numbers of the steps on this line that have had one
    fork = None  # the number of the step where this line leaves that of the latest board
    for step, next_number in zip(slide.steps, [*(later.number for later in slide.steps[1:]), 0], strict=True):
        if 0 < step.number < len(line):
            fork = step.number - 1 if fork is None else min(fork, step.number - 1)
            while boards[-1] > fork:
                boards.pop()
        line[step.number :] = [step]
        is_an_end = not step.number or next_number <= step.number
        if step.comment.strip() or step.drawing != Sketch() or (is_an_end and not step.goal):
            since = fork if fork and fork - boards[-1] > _MOST_TURNS_RETOLD else boards[-1]
            yield _picture_cell(line, slide.overlays, _words(line, since, goes_back=fork is not None))
            boards.append(step.number)
            fork = None
        if step.goal and step.position:
            yield _goal_cell(step.position, step.goal, can_be_met.get((step.position, step.goal)))


def _words(line: Sequence[SlideStep], since: int, goes_back: bool) -> str:
    """The turns after number `since`, and the comment."""
    position = line[-1].position
    assert position
    lines = [
        tr("Turn {number}: {turn}.", number=step.number, turn=turn_in_words(step.turn))
        for step in line[since + 1 :]
        if step.turn
    ]
    if goes_back:
        lines.insert(0, tr("Back to turn {number}.", number=since) if since else tr("Back to the start."))
    if any(position.score):
        lines.append(tr("The score is {first} to {second}.", first=position.score[0], second=position.score[1]))
    words = joined("\n", [joined(" ", lines), line[-1].comment]).strip()
    return words or tr("Player {player} is to play.", player=position.to_move)


def _picture_cell(line: Sequence[SlideStep], overlays: frozenset[str], words: str) -> NotebookCell:
    step, before, question = line[-1], line[-2:][0].position, question_at_end(line)
    assert before
    what = [repr(name) for overlay, name in _POINTED_OUT.items() if overlay in overlays][:1]
    signs = {"marked": question and question.marks, **vars(step.drawing)}
    options = {"after": step.turn and str(step.turn), **signs, "say": translated(words)}
    arguments = ["position", *what, *(f"{name}={value!r}" for name, value in options.items() if value)]
    return _step_cell(before, "lesson.show(\n    " + ",\n    ".join(arguments) + ",\n)")


def _goal_cell(position: Position, goal: Goal, can_be_met: bool | None) -> NotebookCell:
    if can_be_met:
        return _solving_cell(position, goal)
    words = translated(joined(" ", [task_sentences(position, goal), tr("Can it be done?")]))
    remark = translated(_UNSETTLED) if can_be_met is None else ""
    return _step_cell(position, f"{remark}lesson.try_to(position, {goal!r}, ask={words!r})")


def _lesson_text(title: str, cells: Iterable[NotebookCell]) -> str:
    """A lesson notebook round `cells`, whose code may use `lesson`, `Position` and the goals."""
    title = title.strip() or _UNTITLED
    name = f"my-{file_stem(title, 'lesson')}"  # progress is kept by name, so it must not be one of the course's
    opening = code_cell(f"{_LESSON_IMPORTS}\n\nlesson = Lesson({name!r})")
    return notebook_text([heading_cell(translated(title), 1), opening, *cells, code_cell("lesson.finish()")])


def puzzle_lesson_text(puzzles: Sequence[Puzzle], title: str = "") -> str:
    """A lesson of `puzzles` to solve, with hints. It holds no answers."""
    cells = []
    for number, puzzle in enumerate(puzzles, start=1):
        heading = puzzle.title or tr("Puzzle {number}", number=number)
        cells += [heading_cell(translated(heading)), _solving_cell(puzzle.position, puzzle.goal)]
    return _lesson_text(title, cells)


def _solving_cell(position: Position, goal: Goal) -> NotebookCell:
    return _step_cell(position, f"lesson.solve(position, {goal!r})")


def _step_cell(position: Position, call: str) -> NotebookCell:
    """A cell that draws `position` as a diagram that a teacher can change, and ends with `call`."""
    standing = f"to_move={position.to_move}, score={position.score}, target={position.target}"
    return code_cell(f'board = """\n{position.diagram()}\n"""\nposition = Position.parse(board, {standing})\n{call}')
