"""Notebooks made for a teacher. Whatever a user wrote stays text, in Markdown cells and in code cells."""

import json
from collections.abc import Iterable
from string import punctuation
from typing import Any

from blooms_learn.files.names import is_printable

NotebookCell = dict[str, Any]

NOTEBOOK_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in punctuation if sign not in ",'?"}
# JupyterLab looks for formulas after it has read the entities, but never across the end of an element.
_ENTITIES |= {code: f"<span>{_ENTITIES[code]}</span>" for code in map(ord, "$\\")}


def notebook_text(cells: Iterable[NotebookCell]) -> str:
    """A valid notebook, laid out as Jupyter would. Its cells are numbered, so the same cells give the same file."""
    numbered = [
        cell | {"id": f"cell-{number}", "source": cell["source"].splitlines(keepends=True)}
        for number, cell in enumerate(cells, start=1)
    ]
    notebook = {"cells": numbered, "metadata": NOTEBOOK_METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def heading_cell(title: str, level: int = 2) -> NotebookCell:
    return {"cell_type": "markdown", "metadata": {}, "source": f"{'#' * level} {as_markdown(title)}"}


def code_cell(source: str, is_hidden: bool = False) -> NotebookCell:
    """A user's text goes into `source` only through `repr`."""
    metadata = {"jupyter": {"source_hidden": True}} if is_hidden else {}
    return {"cell_type": "code", "execution_count": None, "metadata": metadata, "outputs": [], "source": source}


def as_markdown(text: str) -> str:
    """One line of Markdown that shows `text` as it is: no tag, link, emphasis or formula comes of it."""
    printable = "".join(letter if is_printable(letter) else " " for letter in text)
    return " ".join(printable.split()).translate(_ENTITIES)
