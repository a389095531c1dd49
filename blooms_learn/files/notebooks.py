"""Notebooks made for a teacher. Whatever a user wrote stays text, in Markdown cells and in code cells."""

from collections.abc import Iterable
from string import punctuation

import nbformat
from nbformat import NotebookNode

NOTEBOOK_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in punctuation if sign not in ",'?"}
# JupyterLab looks for formulas after it has read the entities, but never across the end of an element.
_ENTITIES |= {code: f"<span>{_ENTITIES[code]}</span>" for code in map(ord, "$\\")}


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
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return " ".join(printable.split()).translate(_ENTITIES)
