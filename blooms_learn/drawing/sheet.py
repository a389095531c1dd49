"""Sheets of paper, measured in millimetres from the top left, and pages of captioned diagrams on them."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from math import ceil
from textwrap import wrap

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager

from blooms_learn.drawing.figure import figure_bytes, paint_scene, paint_shapes
from blooms_learn.drawing.palette import INK
from blooms_learn.drawing.scene import Scene, scene_of
from blooms_learn.drawing.shapes import BOARD_HEIGHT, WIDTH, Lines, Shape
from blooms_learn.drawing.stones import stone_shapes
from blooms_learn.engine.solver.goals import goal_sentence
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.colours import COLOUR_NAMES, PLAYER_COLOURS, opponent
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.rules.words import listed

INCH = 25.4
MARGIN = 12.0
PAPERS = {"a4": (210.0, 297.0), "letter": (8.5 * INCH, 11 * INCH)}
PAPER_CHOICES = {name: name.capitalize() for name in PAPERS}
CREDIT = "Blooms is a game by Nick Bentley."

_POINT = INCH / 72
_LETTER_WIDTH = 0.56  # of the type's size, on average
_FONTS_FOR_OTHER_SCRIPTS = ("Noto Sans CJK SC", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS", "Nirmala UI")
_HEADER, _FOOTER, _GUTTER = 20.0, 5.0, 8.0
_CAPTION, _BELOW = 13.0, 11.0


class Sheet:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.figure = Figure(figsize=(width / INCH, height / INCH))
        self._axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        self._axes.set_axis_off()

    def write(self, x: float, y: float, text: str, points: float, bold: bool = False, align: str = "left") -> None:
        """One line, with its middle at height `y`. A `$` is only a `$`."""
        font = FontProperties(family=_fonts(), weight="bold" if bold else "normal", size=points)
        self._axes.text(x, y, text, ha=align, va="center_baseline", color=INK, font=font, parse_math=False)

    def paragraph(
        self, x: float, y: float, width: float, text: str, points: float, most_lines: int, bold: bool = False
    ) -> float:
        """Wrapped text, cut short if need be. Returns the height at which the next line would stand."""
        letters = int(width / (points * _POINT * _LETTER_WIDTH * (1.15 if bold else 1)))
        for line in wrap(text, letters, max_lines=most_lines, placeholder="\N{HORIZONTAL ELLIPSIS}"):
            self.write(x, y, line, points, bold)
            y += points * _POINT * 1.25
        return y

    def draw(self, *shapes: Shape) -> None:
        paint_shapes(self._axes, shapes)

    def rule(self, left: float, right: float, y: float) -> None:
        self.draw(Lines([[(left, y), (right, y)]], INK, 0.2))

    def diagram(self, left: float, top: float, width: float, height: float, scene: Scene) -> None:
        """The board alone, as large as fits the box."""
        height = min(height, width * BOARD_HEIGHT / WIDTH)
        box = (left / self.width, 1 - (top + height) / self.height, width / self.width, height / self.height)
        paint_scene(self.figure.add_axes(box), scene.but(standing=None, for_print=True))

    def picture(self, kind: str, dpi: int) -> bytes:
        with _missing_letters_as_boxes():
            return figure_bytes(self.figure, kind, dpi)


def pdf_of(sheets: Iterable[Sheet]) -> bytes:
    stream = BytesIO()
    with _missing_letters_as_boxes(), PdfPages(stream, metadata={"Creator": "Blooms Learn"}) as pages:
        for sheet in sheets:
            pages.savefig(sheet.figure)
    return stream.getvalue()


@contextmanager
def _missing_letters_as_boxes() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


@cache
def _fonts() -> list[str]:
    installed = set(fontManager.get_font_names())
    return ["DejaVu Sans", *(name for name in _FONTS_FOR_OTHER_SCRIPTS if name in installed)]


@dataclass(frozen=True)
class Diagram:
    heading: str
    above: str
    scene: Scene
    below: str = ""  # if there is nothing to say, a line to answer on


def diagram_pages(title: str, diagrams: Sequence[Diagram], paper: str, legend: str, for_pupil: bool) -> Iterator[Sheet]:
    """Larger boards get fewer to a page, so that their coordinates can still be read."""
    largest = max(diagram.scene.size for diagram in diagrams)
    columns, rows = (2, 3) if largest <= 4 else (2, 2) if largest <= 6 else (1, 1)
    pages = ceil(len(diagrams) / (columns * rows))
    for page in range(pages):
        sheet = Sheet(*PAPERS[paper])
        _header(sheet, title, legend, for_pupil)
        width = (sheet.width - 2 * MARGIN + _GUTTER) / columns
        height = (sheet.height - 2 * MARGIN - _HEADER - _FOOTER) / rows
        for place, diagram in enumerate(diagrams[page * columns * rows :][: columns * rows]):
            row, column = divmod(place, columns)
            _diagram(sheet, diagram, MARGIN + column * width, MARGIN + _HEADER + row * height, width - _GUTTER, height)
        sheet.write(MARGIN, sheet.height - MARGIN, CREDIT, 7)
        sheet.write(sheet.width - MARGIN, sheet.height - MARGIN, f"Page {page + 1} of {pages}", 7, align="right")
        yield sheet


def _header(sheet: Sheet, title: str, legend: str, for_pupil: bool) -> None:
    right = sheet.width - MARGIN
    sheet.paragraph(MARGIN, MARGIN + 2, right - MARGIN - 70 * for_pupil, title, 14, most_lines=1, bold=True)
    if for_pupil:
        sheet.write(right - 66, MARGIN + 2, "Name", 10)
        sheet.rule(right - 54, right, MARGIN + 4)
    for place, (colour, name) in enumerate(COLOUR_NAMES.items()):
        sheet.draw(*stone_shapes(colour, [(MARGIN + 2.4 + 17 * place, MARGIN + 11)], 2.4, lettered=True))
        sheet.write(MARGIN + 6 + 17 * place, MARGIN + 11, name, 8)
    sheet.paragraph(MARGIN + 72, MARGIN + 9.5, right - MARGIN - 72, legend, 8, most_lines=2)
    sheet.rule(MARGIN, right, MARGIN + 16)


def _diagram(sheet: Sheet, diagram: Diagram, left: float, top: float, width: float, height: float) -> None:
    y = sheet.paragraph(left, top + 2, width, diagram.heading, 9.5, most_lines=1, bold=True)
    sheet.paragraph(left, y, width, diagram.above, 8, most_lines=3)
    board_height = min(height - _CAPTION - _BELOW - 4, width * 0.87)
    sheet.diagram(left, top + _CAPTION + 1, width, board_height, diagram.scene)
    y = top + _CAPTION + board_height + 3
    if diagram.below:
        sheet.paragraph(left, y, width, diagram.below, 7.5, most_lines=int((top + height - y) / 3.3))
    else:
        sheet.write(left, y + 4, "First turn", 9)
        sheet.rule(left + 18, left + width, y + 6)


def puzzle_diagram(number: int, puzzle: Puzzle, below: str = "", shown: Turn | None = None) -> Diagram:
    position = puzzle.position
    own, other = (position.score[player - 1] for player in (position.to_move, opponent(position.to_move)))
    task = (
        f"You play {listed(PLAYER_COLOURS[position.to_move])}. {goal_sentence(position, puzzle.goal)} "
        f"Score: you {own}, opponent {other}; target {position.target}."
    )
    scene = scene_of(position, marked=puzzle.goal.marked, suggested=stones_by_space(shown.stones if shown else ()))
    return Diagram(f"{number}. {puzzle.title}", task, scene, below)
