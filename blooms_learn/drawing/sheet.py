"""Sheets of paper, measured in millimetres from the top left, and pages of captioned diagrams on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import ceil

from blooms_learn.drawing.lettering import text_width, wrapped
from blooms_learn.drawing.palette import INK
from blooms_learn.drawing.picture import scene_drawing
from blooms_learn.drawing.scene import Scene, scene_of
from blooms_learn.drawing.shapes import BOARD_HEIGHT, WIDTH, Lines, Shape, Texts, placed
from blooms_learn.drawing.stones import stone_shapes
from blooms_learn.engine.solver.goals import goal_sentence
from blooms_learn.language import joined, listed, tr, tr_in, translated
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.colours import COLOUR_NAMES, PLAYER_COLOURS, opponent
from blooms_learn.rules.turn import Turn, stones_by_space

INCH = 25.4
POINT = INCH / 72
MARGIN = 12.0
PAPERS = {"a4": (210.0, 297.0), "letter": (8.5 * INCH, 11 * INCH)}
PAPER_CHOICES = {"a4": "A4", "letter": tr_in("paper", "Letter")}
CREDIT = tr("Blooms is a game by Nick Bentley.")

_LEADING = 1.25 * POINT  # from one line to the next, for each point of the type's size
_SMALLEST_POINTS = 4.0
_FOOTER, _GUTTER = 5.0, 8.0
_CAPTION, _BELOW = 13.0, 11.0  # the least room above and below a board; longer text makes the board smaller


@dataclass(frozen=True)
class Paragraph:
    lines: list[str]
    points: float
    bold: bool

    @staticmethod
    def fitted(text: str, width: float, height: float, points: float, bold: bool = False) -> "Paragraph":
        """Wrapped, and in smaller type if need be. It is cut short only where it would be too small to read."""
        while True:
            most = int(height / (points * _LEADING))
            lines = list(islice(wrapped(text, width / (points * POINT), bold), most + 1))
            if len(lines) <= most:
                return Paragraph(lines, points, bold)
            if points <= _SMALLEST_POINTS:
                return Paragraph([*lines[: most - 1], lines[most - 1][:-3] + "\N{HORIZONTAL ELLIPSIS}"], points, bold)
            points -= 0.5

    @property
    def height(self) -> float:
        return len(self.lines) * self.points * _LEADING


@dataclass
class Sheet:
    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)
    writing: list[Texts] = field(default_factory=list)  # over the shapes; in a PDF, only these can be selected

    def write(self, x: float, y: float, text: str, points: float, bold: bool = False, align: str = "left") -> None:
        """One line in the reader's language, with its middle at height `y`."""
        self.writing.append(Texts([((x, y), translated(text))], points * POINT, INK, bold, align))

    def paragraph(self, x: float, top: float, paragraph: Paragraph) -> float:
        """Returns the height at which it ends."""
        for number, line in enumerate(paragraph.lines):
            self.write(x, top + (number + 0.5) * paragraph.points * _LEADING, line, paragraph.points, paragraph.bold)
        return top + paragraph.height

    def draw(self, *shapes: Shape) -> None:
        self.shapes += shapes

    def rule(self, left: float, right: float, y: float) -> None:
        self.draw(Lines([[(left, y), (right, y)]], INK, 0.2))

    def blank(self, left: float, right: float, y: float, label: str, points: float) -> None:
        """A label, and a line after it to write on."""
        self.write(left, y, label, points)
        self.rule(left + text_width(label) * points * POINT + 1.5, right, y + 2)

    def diagram(self, left: float, top: float, width: float, height: float, scene: Scene) -> None:
        """The board alone, as large as fits the box."""
        scale = min(width / WIDTH, height / BOARD_HEIGHT)
        board = scene_drawing(scene.but(standing=None, for_print=True))
        self.draw(*(placed(shape, scale, left + (width - WIDTH * scale) / 2, top) for shape in board.shapes))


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
        top = _header(sheet, title, legend, for_pupil)
        width = (sheet.width - 2 * MARGIN + _GUTTER) / columns
        height = (sheet.height - top - MARGIN - _FOOTER) / rows
        on_page = diagrams[page * columns * rows :][: columns * rows]
        for place, diagram in enumerate(on_page):
            row, column = divmod(place, columns)
            _diagram(sheet, diagram, MARGIN + column * width, top + row * height, width - _GUTTER, height)
        sheet.write(MARGIN, sheet.height - MARGIN, CREDIT, 7)
        number = tr("Page {number} of {pages}", number=page + 1, pages=pages)
        sheet.write(sheet.width - MARGIN, sheet.height - MARGIN, number, 7, align="right")
        yield sheet


def _header(sheet: Sheet, title: str, legend: str, for_pupil: bool) -> float:
    """Returns the height at which the diagrams start."""
    right = sheet.width - MARGIN
    y = sheet.paragraph(MARGIN, MARGIN - 1, Paragraph.fitted(title, right - MARGIN - 70 * for_pupil, 15, 14, bold=True))
    if for_pupil:
        sheet.blank(right - 66, right, MARGIN + 2, tr("Name"), 10)
    step = max(17, 7 + 8 * POINT * max(map(text_width, COLOUR_NAMES.values())))
    for place, (colour, name) in enumerate(COLOUR_NAMES.items()):
        sheet.draw(*stone_shapes(colour, [(MARGIN + 2.4 + step * place, y + 6)], 2.4, lettered=True))
        sheet.write(MARGIN + 6 + step * place, y + 6, name, 8)
    left = MARGIN + step * len(COLOUR_NAMES) + 4
    sheet.paragraph(left, y + 2.5, Paragraph.fitted(legend, right - left, 8, 8))
    sheet.rule(MARGIN, right, y + 11)
    return y + 15


def _diagram(sheet: Sheet, diagram: Diagram, left: float, top: float, width: float, height: float) -> None:
    y = sheet.paragraph(left, top, Paragraph.fitted(diagram.heading, width, 11, 9.5, bold=True))
    y = max(top + _CAPTION, sheet.paragraph(left, y, Paragraph.fitted(diagram.above, width, 11, 8))) + 1
    below = Paragraph.fitted(diagram.below, width, height / 4, 7.5)
    board_height = min(top + height - y - max(_BELOW, below.height) - 3, width * 0.87)
    sheet.diagram(left, y, width, board_height, diagram.scene)
    y += board_height
    if diagram.below:
        sheet.paragraph(left, y + 0.5, below)
    else:
        sheet.blank(left, left + width, y + 6, tr("First turn"), 9)


def puzzle_diagram(number: int, puzzle: Puzzle, below: str = "", shown: Turn | None = None) -> Diagram:
    position = puzzle.position
    own, other = (position.score[player - 1] for player in (position.to_move, opponent(position.to_move)))
    colours = listed(COLOUR_NAMES[colour] + f" ({colour})" for colour in PLAYER_COLOURS[position.to_move])
    task = (
        tr_in("worksheet", "You play {colours}.", colours=colours),
        goal_sentence(position, puzzle.goal),
        tr("Score: you {own}, opponent {other}; target {target}.", own=own, other=other, target=position.target),
    )
    scene = scene_of(position, marked=puzzle.goal.marked, suggested=stones_by_space(shown.stones if shown else ()))
    return Diagram(f"{number}. " + puzzle.title, joined(" ", task), scene, below)
