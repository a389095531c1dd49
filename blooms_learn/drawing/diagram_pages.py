"""Pages of captioned diagrams: the layout that worksheets, keys and wrong tries share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.sheet import CREDIT, MARGIN, PAPERS, Sheet
from blooms_learn.drawing.stones import stone_shapes
from blooms_learn.rules.colours import COLOUR_NAMES

_HEADER, _FOOTER, _GUTTER = 20.0, 5.0, 8.0
_CAPTION, _BELOW = 13.0, 11.0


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
