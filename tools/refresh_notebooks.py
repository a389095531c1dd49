"""Store in notebooks what a reader with no kernel should see: `python -m tools.refresh_notebooks`.

This is for the project's maintainers, so it is not among the `blooms-learn` commands.
"""

import argparse
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from blooms_learn.course import FOR_PROGRAMMERS, Page, every_lesson_file
from blooms_learn.files.notebooks import NOTEBOOK_METADATA
from blooms_learn.host import shipped_folder

_WIDGET = "application/vnd.jupyter.widget-view+json"
_KEPT_OUTPUTS = ("text/plain", "image/png")  # a widget's id is new on every run, and of no use without its kernel


def _is_progress_bar(output: Any) -> bool:
    return output.output_type == "display_data" and set(output.data) == {"text/plain", _WIDGET}


def refresh(path: Path) -> None:
    """Run the notebook, and rewrite it with nothing that would differ from one run to the next."""
    notebook: Any = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute(cwd=path.parent)
    notebook.metadata = NOTEBOOK_METADATA
    is_lesson = path.name in (lesson.name for lesson in every_lesson_file())
    for cell in notebook.cells:
        # A step's code holds its explanation, so JupyterLab is to show only the first line.
        cell.metadata = {"jupyter": {"source_hidden": True}} if is_lesson and cell.cell_type == "code" else {}
        if "outputs" in cell:
            cell.outputs = [output for output in cell.outputs if not _is_progress_bar(output)]
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data = {kind: output.data[kind] for kind in _KEPT_OUTPUTS if kind in output.data}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Run notebooks, and store their pictures and text.")
    parser.add_argument("notebooks", nargs="*", type=Path, help="by default, all that are meant to be read")
    others = (shipped_folder("notebooks") / f"{name}.ipynb" for name in (Page.HOME.notebook, *FOR_PROGRAMMERS))
    for chosen in parser.parse_args().notebooks or [*others, *every_lesson_file()]:
        refresh(chosen)
        print(chosen)
