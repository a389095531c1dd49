"""Sign-in cards and certificates."""

from collections.abc import Iterator, Sequence

import segno

from blooms_learn import host
from blooms_learn.drawing.palette import FAINT_INK, FRAME, INK
from blooms_learn.drawing.shapes import Polygons, box
from blooms_learn.drawing.sheet import CREDIT, MARGIN, PAPERS, Paragraph, Sheet
from blooms_learn.drawing.stones import stone_shapes
from blooms_learn.features.live_class.kept import Seat, Tournament
from blooms_learn.features.live_class.tournament import Placing
from blooms_learn.language import day, joined, tr
from blooms_learn.rules.colours import COLOURS

PLACES = {1: tr("First place"), 2: tr("Second place"), 3: tr("Third place")}
_PAGE = min(width for width, _ in PAPERS.values()), min(height for _, height in PAPERS.values())  # fits either paper
_COLUMNS, _ROWS, _PICTURE = 2, 5, 27.0


def spaced(code: str) -> str:
    return f"{code[: len(code) // 2]} {code[len(code) // 2 :]}"


def as_typed(address: str) -> str:
    return address.removeprefix("http://").rstrip("/")


def card_sheets(title: str, seats: Sequence[Seat], address: str) -> Iterator[Sheet]:
    width, height = (_PAGE[0] - 2 * MARGIN) / _COLUMNS, (_PAGE[1] - 2 * MARGIN) / _ROWS
    for first in range(0, len(seats), _COLUMNS * _ROWS):
        sheet = Sheet(*_PAGE)
        for place, seat in enumerate(seats[first : first + _COLUMNS * _ROWS]):
            left, top = MARGIN + place % _COLUMNS * width, MARGIN + place // _COLUMNS * height
            sheet.draw(Polygons([box(left, top, left + width, top + height)], None, FAINT_INK, 0.2))
            sheet.draw(_qr_code(f"{address}#{seat.card}", left + width - _PICTURE - 5, top + 15))
            sheet.paragraph(left + 5, top + 4, Paragraph.fitted(seat.own_name, width - 10, 7, 14, bold=True))
            lines = tr("Nickname: {name}", name=seat.name), tr("Open {address}", address=as_typed(address))
            for number, line in enumerate(lines):
                sheet.paragraph(left + 5, top + 14 + 6 * number, Paragraph.fitted(line, width - _PICTURE - 13, 5, 10))
            sheet.write(left + 5, top + 33, spaced(seat.card), 20, bold=True)
            advice = tr("{title}. Keep this code to yourself.", title=title)
            sheet.paragraph(left + 5, top + height - 7, Paragraph.fitted(advice, width - 10, 4, 8))
        yield sheet


def certificate_sheets(title: str, tournament: Tournament, standings: Sequence[Placing]) -> Iterator[Sheet]:
    """One for everybody who played. Only the first three have their place on it."""
    occasion = joined(", ", [title, day(host.now().astimezone().date())])
    for row in standings:
        sheet, middle = Sheet(*_PAGE), _PAGE[0] / 2
        sheet.draw(Polygons([box(MARGIN, MARGIN, _PAGE[0] - MARGIN, _PAGE[1] - MARGIN)], None, FRAME, 1.5))
        for place, colour in enumerate(COLOURS):
            sheet.draw(*stone_shapes(colour, [(middle + 24 * (place - 1.5), 50)], 10))
        wins = tr("Won: {won}. Drawn: {drawn}.", won=int(row.wins - row.draws / 2), drawn=row.draws)
        record = joined(" ", [tr("Games played: {number}.", number=row.games), wins * bool(row.wins)])
        honour = PLACES.get(row.place, tr("Well played")) if row.wins else tr("Well played")
        lines = [(85, tournament.called, 24), (120, honour, 34), (155, row.seat.called, 30), (185, record, 14)]
        for y, words, points in [*lines, (200, occasion, 12), (258, CREDIT, 8)]:
            fitted = Paragraph.fitted(words, _PAGE[0] - 4 * MARGIN, points * 0.45, points, points > 20)
            sheet.write(middle, y, fitted.lines[0], fitted.points, fitted.bold, "center")
        sheet.rule(middle - 40, middle + 40, 232)
        sheet.write(middle, 237, tr("Teacher"), 9, align="center")
        yield sheet


def _qr_code(link: str, left: float, top: float) -> Polygons:
    matrix = segno.make_qr(link).matrix
    step = _PICTURE / len(matrix)
    dark = ((left + x * step, top + y * step) for y, row in enumerate(matrix) for x, bit in enumerate(row) if bit)
    return Polygons([box(x, y, x + step, y + step) for x, y in dark], INK, INK, 0.05)
