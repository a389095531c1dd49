"""A sheet of paper to draw on, measured in millimetres from its top left corner."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from textwrap import wrap

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager

from blooms_learn.drawing.figure import figure_bytes, paint_scene, paint_shapes
from blooms_learn.drawing.layout import BOARD_HEIGHT, WIDTH
from blooms_learn.drawing.palette import INK
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.shapes import Lines, Shape

INCH = 25.4
MARGIN = 12.0
PAPERS = {"a4": (210.0, 297.0), "letter": (8.5 * INCH, 11 * INCH)}
PAPER_CHOICES = {name: name.capitalize() for name in PAPERS}
CREDIT = "Blooms is a game by Nick Bentley."

_POINT = INCH / 72
_LETTER_WIDTH = 0.56  # of the type's size, on average
_FONTS_FOR_OTHER_SCRIPTS = ("Noto Sans CJK SC", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS", "Nirmala UI")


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
