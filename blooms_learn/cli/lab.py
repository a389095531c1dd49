"""`blooms-learn lab`: open the user's own copy of the notebooks in JupyterLab."""

import argparse
import os
from pathlib import Path

from blooms_learn.cli.options import add_server_arguments
from blooms_learn.errors import BloomsError
from blooms_learn.files.disk import as_path, write_whole
from blooms_learn.host import shipped_folder
from blooms_learn.rules.words import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    folder_help = "where your copy is kept; notebooks that it lacks are added (default: %(default)s)"
    parser.add_argument("folder", nargs="?", default="~/blooms-notebooks", metavar="FOLDER", help=folder_help)
    add_server_arguments(parser, default_port=8888)


def run(arguments: argparse.Namespace) -> None:
    from blooms_learn.hosting.lab_server import serve_lab  # slow to import, which `--help` need not wait for

    folder = as_path(arguments.folder).resolve()
    added = copy_missing_notebooks(folder)
    print(f"Your notebooks are in {folder}." + (f" Added {counted(added, 'notebook')}." if added else ""))
    serve_lab(folder, arguments.port, open_browser=not arguments.no_browser)


def copy_missing_notebooks(folder: Path) -> int:
    """Copy each of the course's notebooks whose name `folder` lacks, and say how many that was."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise BloomsError("this is not a folder", at=folder)
    shipped = sorted(shipped_folder("notebooks").glob("*.ipynb"))
    missing = [notebook for notebook in shipped if not os.path.lexists(folder / notebook.name)]
    for notebook in missing:
        write_whole(folder / notebook.name, notebook.read_bytes())
    return len(missing)
