"""A notebook as a page of the site: its text, its code for the browser to run, and a picture of its first board."""

import ast
import re
from collections.abc import Iterator
from itertools import count, filterfalse
from pathlib import Path
from typing import NamedTuple

import nbformat
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath

from blooms_learn.course import SECTIONS, Page
from blooms_learn.drawing.svg import scene_svg
from blooms_learn.errors import BloomsError, at_place
from blooms_learn.features.lessons.script import run_lesson, steps_of
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.host.binder import launch_link
from blooms_learn.hosting.frame import FRAME, Frame
from blooms_learn.hosting.site.runtime import WEB, has_library
from blooms_learn.language import Language, reader, translated
from blooms_learn.language.prose import markdown_in

_TEMPLATES = Environment(loader=FileSystemLoader([WEB, FRAME]), autoescape=True, undefined=StrictUndefined)
_LINK_TO_A_NOTEBOOK = re.compile(r'(href="[^":?#]*)\.ipynb')
_NAME = "Blooms Learn"


class _Part(NamedTuple):
    html: Markup
    number: int | None = None  # among the code cells, if it is one


class SitePage:
    def __init__(self, notebook: Path) -> None:
        """A lesson is run, so that a fault in it is found now, and not by a pupil."""
        self.name, self._notebook = f"{notebook.stem}.html", notebook
        with at_place(str(notebook)):
            self._cells = _cells(notebook)
            self._step = _first_step(notebook) if any("Lesson(" in cell.source for cell in self._cells) else None
        self.title = self._title(list(self._parts()))

    def _parts(self) -> Iterator[_Part]:
        step, numbers = self._step, count()
        for cell in self._cells:
            if cell.cell_type == "markdown":
                yield _Part(Markup(_LINK_TO_A_NOTEBOOK.sub(r"\1.html", _prose(cell, self._notebook))))
            elif cell.cell_type == "code":
                has_board = any(isinstance(last, ast.Expr) for last in ast.parse(cell.source).body[-1:])
                yield _Part(self._preview(step) if step and has_board else Markup(), next(numbers))
                step = None if has_board else step

    def _title(self, parts: list[_Part]) -> str:
        heading = re.search(r"<h1[^>]*>(.*?)<a ", "".join(part.html for part in parts))
        titles = {page.notebook: page.title for page in Page if page is not Page.HOME}
        return Markup(heading[1]).striptags() if heading else translated(titles.get(self._notebook.stem, ""))

    @staticmethod
    def _preview(step: Step) -> Markup:
        teaching = Markup().join(map(Markup("<p>{}</p>").format, translated(step.teaching).splitlines()))
        picture = scene_svg(step.scene().but(coordinates=False))
        return Markup('<div class="site-preview"><div>{}<b>{}</b></div>{}</div>').format(
            teaching, step.question, picture
        )

    def html(self, build: str, usual: Language | None = None) -> str:
        """In the reader's language."""
        title = self._title(parts := list(self._parts()))
        return _TEMPLATES.get_template("page.html").render(
            frame=Frame(reader(), has_pseudo=False),
            usual=usual.code if usual else "",
            title=f"{title} \N{MIDDLE DOT} {_NAME}" if title else _NAME,
            name=self.name,
            sections={f"{page.notebook}.html": label for page, label in SECTIONS.items()},
            build=build,
            binder=launch_link(Page.HOME.address()),
            parts=parts,
            cells=[cell.source for cell in self._cells if cell.cell_type == "code"],
        )


def _cells(notebook: Path) -> list[nbformat.NotebookNode]:
    try:
        cells: list[nbformat.NotebookNode] = nbformat.read(notebook, as_version=4).cells
        trees = {number: ast.parse(it.source) for number, it in enumerate(cells, start=1) if it.cell_type == "code"}
    except SyntaxError as fault:
        raise BloomsError(f"a cell is not plain Python, at: {(fault.text or '').strip()}") from None
    except OSError as error:
        raise BloomsError(f"the file cannot be read ({error.strerror})") from None
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise BloomsError("this is not a notebook, or it is damaged") from None
    for number, tree in trees.items():
        for library in filterfalse(has_library, _imports(tree)):
            raise BloomsError(f"cell {number} imports {library}, which the site does not have, so take that out")
    return cells


def _imports(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [node.module or ""] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
            yield from (name.partition(".")[0] for name in names)


def _prose(cell: nbformat.NotebookNode, notebook: Path) -> str:
    renderer = IPythonRenderer(escape=False, attachments=cell.get("attachments"))
    try:
        return MarkdownWithMath(renderer=renderer).render(markdown_in(reader(), cell.source))
    except InvalidNotebook as fault:
        raise BloomsError(f"{notebook}: {fault}") from None


def _first_step(notebook: Path) -> Step | None:
    try:
        return next(iter(steps_of(run_lesson(notebook))), None)
    except BloomsError:
        raise
    except Exception as failure:
        raise BloomsError(f"the lesson stops with {type(failure).__name__}: {failure}") from None
