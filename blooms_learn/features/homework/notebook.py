"""Homework as a notebook, for a class that works in JupyterLab."""

from blooms_learn.features.demonstration.notebooks import code_cell, notebook_text
from blooms_learn.features.homework.assignment import Homework, homework_text


def homework_notebook(homework: Homework) -> str:
    lines = "".join(f"    {line + chr(10)!r}\n" for line in homework_text(homework).split("\n"))
    cells = [
        code_cell(f"homework = (\n{lines})"),
        code_cell("from blooms_learn import homework_page\n\nhomework_page(homework)"),
    ]
    cells[0].metadata.jupyter = {"source_hidden": True}
    return notebook_text(cells)
