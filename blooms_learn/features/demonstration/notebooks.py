"""Notebooks made for a teacher. Whatever a user wrote stays text, in Markdown cells and in code cells."""

from collections.abc import Iterable, Sequence
from string import punctuation

import nbformat
from nbformat import NotebookNode

from blooms_learn.engine.solver.goals import Goal
from blooms_learn.files.store import file_stem
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.position import Position

NOTEBOOK_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_LESSON_IMPORTS = "from blooms_learn import Capture, Lesson, Live, Position, Save, Win"
_SIGNS = set(punctuation) - set(",'?")
_UNTITLED = "A lesson in Blooms"


def notebook_text(cells: Iterable[NotebookNode]) -> str:
    """A valid notebook. Its cells are numbered, so the same cells always give the same file."""
    numbered = [NotebookNode(cell, id=f"cell-{number}") for number, cell in enumerate(cells, start=1)]
    notebook = nbformat.v4.new_notebook(cells=numbered, metadata=nbformat.from_dict(NOTEBOOK_METADATA))
    text: str = nbformat.writes(notebook)
    return text + "\n"


def heading_cell(title: str, level: int = 2) -> NotebookNode:
    cell: NotebookNode = nbformat.v4.new_markdown_cell(f"{'#' * level} {as_markdown(title)}")
    return cell


def code_cell(source: str) -> NotebookNode:
    """A user's text goes into `source` only through `repr`."""
    cell: NotebookNode = nbformat.v4.new_code_cell(source)
    return cell


def as_markdown(text: str) -> str:
    """One line of Markdown that shows `text` as it is: no tag, link, emphasis or formula comes of it."""
    plain = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return "".join(_entity(letter) if letter in _SIGNS else letter for letter in plain)


def _entity(letter: str) -> str:
    # JupyterLab looks for formulas after it has read the entities, but never across the end of an element.
    return f"<span>&#{ord(letter)};</span>" if letter in "$\\" else f"&#{ord(letter)};"


def lesson_text(title: str, cells: Iterable[NotebookNode]) -> str:
    """A lesson notebook round `cells`, whose code may use `lesson`, `Position` and the goals."""
    title = title.strip() or _UNTITLED
    name = f"my-{file_stem(title, 'lesson')}"  # progress is kept by name, so it must not be one of the course's
    opening = code_cell(f"{_LESSON_IMPORTS}\n\nlesson = Lesson({name!r})")
    return notebook_text([heading_cell(title, 1), opening, *cells, code_cell("lesson.finish()")])


def puzzle_lesson_text(puzzles: Sequence[Puzzle], title: str = "") -> str:
    """A lesson of `puzzles` to solve, with hints. It holds no answers."""
    cells = []
    for number, puzzle in enumerate(puzzles, start=1):
        cells += [heading_cell(puzzle.title or f"Puzzle {number}"), solving_cell(puzzle.position, puzzle.goal)]
    return lesson_text(title, cells)


def solving_cell(position: Position, goal: Goal) -> NotebookNode:
    return step_cell(position, f"lesson.solve(position, {goal!r})")


def step_cell(position: Position, call: str) -> NotebookNode:
    """A cell that draws `position` as a diagram that a teacher can change, and ends with `call`."""
    standing = f"to_move={position.to_move}, score={position.score}, target={position.target}"
    return code_cell(f'board = """\n{position.diagram()}\n"""\nposition = Position.parse(board, {standing})\n{call}')
