"""Sheets as PDF, PNG and SVG files. A page imports this late: matplotlib is slow to load, and a browser has none."""

from collections.abc import Iterable
from io import BytesIO

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from blooms_learn.drawing.figure import figure_bytes, paint_shapes
from blooms_learn.drawing.fonts import can_be_drawn, font_for, missing_letters_as_boxes
from blooms_learn.drawing.lettering import text_width
from blooms_learn.drawing.palette import INK
from blooms_learn.drawing.shapes import BASELINE, Texts
from blooms_learn.drawing.sheet import CREDIT, INCH, MARGIN, POINT, Sheet
from blooms_learn.language import tr, translated

_NO_FONT = tr("Boxes stand for letters that no font on this computer has. Install one, such as Noto, and restart.")


def sheet_figure(sheet: Sheet) -> Figure:
    figure = Figure(figsize=(sheet.width / INCH, sheet.height / INCH))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, sheet.width), ylim=(sheet.height, 0))
    axes.set_axis_off()
    paint_shapes(axes, sheet.shapes)
    writing = list(sheet.writing)
    if not all(can_be_drawn(text) for texts in writing for _, text in texts.items):
        after_the_credit = MARGIN + text_width(CREDIT) * 7 * POINT + 2, sheet.height - MARGIN
        writing.append(Texts([(after_the_credit, translated(_NO_FONT))], 7 * POINT, INK, align="left"))
    for texts in writing:
        for (x, y), text in texts.items:
            font, baseline = font_for(text, texts.height / POINT, texts.bold), y + BASELINE * texts.height
            axes.text(x, baseline, text, ha=texts.align, color=texts.colour, font=font, parse_math=False)
    return figure


def sheet_picture(sheet: Sheet, kind: str, dpi: int) -> bytes:
    return figure_bytes(sheet_figure(sheet), kind, dpi)


def pdf_of(sheets: Iterable[Sheet]) -> bytes:
    stream = BytesIO()
    with missing_letters_as_boxes(), PdfPages(stream, metadata={"Creator": "Blooms Learn"}) as pages:
        for sheet in sheets:
            pages.savefig(sheet_figure(sheet))
    return stream.getvalue()
