"""A board to print and play on, with a scoring track for each player and a ruler to check the scale."""

from math import ceil, sqrt

from blooms_learn.drawing import palette
from blooms_learn.drawing.shapes import HEXAGON, Discs, Lines, Polygons, Texts, stamped
from blooms_learn.drawing.sheet import CREDIT, INCH, MARGIN, PAPERS, Sheet
from blooms_learn.errors import whole_number
from blooms_learn.language import figure, tr, tr_in, tr_plural
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position

FULL_SIZE_SPACE = 1.85 * INCH  # across the flats: a 1.75-inch piece, and a little room
HIGHEST_TARGET = 100

_HEADING, _TRACK_HEADING, _FOOT, _GAP = 12.0, 8.0, 16.0, 4.0
_LARGEST_SMALL_TRACK_SPACE = 15.0


def board_sheet(size: int, paper: str, target: int | None = None) -> Sheet:
    """`paper` is "a4", "letter" or "full"; a full-size sheet is as large as its board needs."""
    target = whole_number(Position.start(size, target).target, tr("a printed board's target"), 1, HIGHEST_TARGET)
    across = 2 * size - 1
    if paper == "full":
        step = track_step = FULL_SIZE_SPACE
        width = across * step + 2 * MARGIN
        sheet = Sheet(width, _height_needed(size, target, step, track_step, width))
    else:
        sheet = Sheet(*PAPERS[paper])
        step = (sheet.width - 2 * MARGIN) / across
        track_step = min(step, _LARGEST_SMALL_TRACK_SPACE)
        while _height_needed(size, target, step, track_step, sheet.width) > sheet.height:
            step, track_step = step * 0.995, track_step * 0.98

    sheet.write(MARGIN, MARGIN + 4, "Blooms", 22, bold=True)
    aim = tr_plural(
        "Side {side}. Capture {count:figures} stone to win.",
        "Side {side}. Capture {count:figures} stones to win.",
        target,
        side=size,
    )
    sheet.write(sheet.width - MARGIN, MARGIN + 4, aim, 11, align="right")
    spare = sheet.height - _height_needed(size, target, step, track_step, sheet.width)
    top = _track(sheet, 2, target, track_step, MARGIN + _HEADING) + _GAP + spare / 2
    _spaces(sheet, size, step, top + _board_height(size, step) / 2)
    _track(sheet, 1, target, track_step, top + _board_height(size, step) + _GAP + spare / 2)
    _foot(sheet, step)
    return sheet


def _board_height(size: int, step: float) -> float:
    return step * (sqrt(3) * (size - 1) + 2 / sqrt(3))


def _track_rows(target: int, step: float, sheet_width: float) -> int:
    return ceil((target + 1) / int((sheet_width - 2 * MARGIN) / step + 1e-6))


def _height_needed(size: int, target: int, step: float, track_step: float, sheet_width: float) -> float:
    track = _TRACK_HEADING + _track_rows(target, track_step, sheet_width) * track_step
    return 2 * (MARGIN + track + _GAP) + _HEADING + _board_height(size, step) + _FOOT


def _spaces(sheet: Sheet, size: int, step: float, middle: float) -> None:
    centres = {
        name: (sheet.width / 2 + step * (q + r / 2), middle - step * r * sqrt(3) / 2)
        for name, (q, r) in grid(size).axial.items()
    }
    sheet.draw(
        Polygons(stamped(HEXAGON, list(centres.values()), step), palette.WHITE, palette.INK, step * 0.02),
        Texts([(centre, name) for name, centre in centres.items()], max(step * 0.17, 2.6), palette.PRINT_EDGE),
    )


def _track(sheet: Sheet, player: int, target: int, step: float, top: float) -> float:
    """Returns the height at which it ends."""
    heading = tr("Stones captured by player {player} ({colours})", player=player, colours=colours_in_words(player))
    sheet.write(MARGIN, top + 3.5, heading, 10)
    rows = _track_rows(target, step, sheet.width)
    in_a_row = ceil((target + 1) / rows)
    places = (divmod(points, in_a_row) for points in range(target + 1))
    centres = [(MARGIN + step * (column + 0.5), top + _TRACK_HEADING + step * (row + 0.5)) for row, column in places]
    sheet.draw(
        Discs(centres, step * 0.48, palette.WHITE, palette.PRINT_EDGE, step * 0.015),
        Discs(centres[-1:], step * 0.46, outline=palette.INK, width=step * 0.06),
        Texts([(centre, str(points)) for points, centre in enumerate(centres)], step * 0.38, palette.INK),
    )
    return top + _TRACK_HEADING + rows * step


def _foot(sheet: Sheet, step: float) -> None:
    """A ruler with four inches above the line and ten centimetres below it."""
    y = sheet.height - MARGIN - 6
    inches = [(MARGIN + INCH * number, number) for number in range(5)]
    centimetres = [(MARGIN + 10 * number, number) for number in range(11)]
    ticks = [[(x, y), (x, y - 2)] for x, _ in inches] + [[(x, y), (x, y + 2)] for x, _ in centimetres]
    sheet.draw(Lines([[(MARGIN, y), (inches[-1][0], y)], *ticks], palette.INK, 0.2))
    for marks, unit, offset in ((inches, tr_in("inches", "in"), -4), (centimetres, "cm", 4)):
        for x, number in marks:
            sheet.write(x, y + offset, str(number), 7, align="center")
        sheet.write(MARGIN + 105, y + offset, unit, 7)
    across = tr("A space is {mm} mm ({inches} in) across.", mm=figure(step), inches=figure(step / INCH, 2))
    notes = [tr("Print at 100%, and check the ruler."), across, CREDIT]
    for line, text in enumerate(notes):
        sheet.write(sheet.width - MARGIN, y - 4 + 4 * line, text, 8, align="right")
