"""The marks as a table for a page, a terminal and a spreadsheet. Names and titles stay text in each."""

import csv
from html import escape
from io import StringIO

from blooms_learn.features.homework.marking import Mark, Marks, Row

LEGEND = (
    "\N{CHECK MARK} solved first time; 2, 3... solved on that try; \N{BALLOT X} wrong; "
    "\N{HORIZONTAL ELLIPSIS} right so far, but unfinished; ? not settled by the engine; \N{EN DASH} not tried"
)
_SIGNS = {
    "solved": "\N{CHECK MARK}",
    "wrong": "\N{BALLOT X}",
    "unfinished": "\N{HORIZONTAL ELLIPSIS}",
    "unsettled": "?",
    "not tried": "\N{EN DASH}",
}


def sign(mark: Mark) -> str:
    return str(len(mark.mistakes) + 1) if mark.outcome == "solved" and mark.mistakes else _SIGNS[mark.outcome]


def marks_csv(marks: Marks) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    stream = StringIO()
    writer = csv.writer(stream)
    headings = [f"Puzzle {puzzle.id} {puzzle.title}".strip() for puzzle in marks.homework.puzzles]
    writer.writerow(["Pupil", "Solved", "First time", *headings])
    writer.writerows([_not_a_formula(row.pupil), *_totals(row), *map(str, row.marks)] for row in marks.rows)
    return stream.getvalue().encode("utf-8-sig")


def marks_text(marks: Marks) -> str:
    table = [["Pupil", "Solved", "First time", *(puzzle.id for puzzle in marks.homework.puzzles)]]
    table += [[row.pupil, *map(str, _totals(row)), *map(sign, row.marks)] for row in marks.rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in table) + f"\n\n{LEGEND}"


def marks_html(marks: Marks) -> str:
    headings = ["Pupil", "Solved", "First time", *(puzzle.id for puzzle in marks.homework.puzzles)]
    head = "".join(f'<th scope="col">{heading}</th>' for heading in headings)
    columns = zip(*(row.marks for row in marks.rows), strict=True)
    foot = "".join(f"<td>{sum(mark.outcome == 'solved' for mark in column)}</td>" for column in columns)
    # The classes keep JupyterLab from reading dollar signs in a name as mathematics.
    return (
        '<div class="blooms-marks tex2jax_ignore mathjax_ignore" tabindex="0" role="region" aria-label="Marks"><table>'
        f"<caption>{escape(marks.homework.title)}</caption><thead><tr>{head}</tr></thead>"
        f"<tbody>{''.join(map(_html_row, marks.rows))}</tbody>"
        f'<tfoot><tr><th scope="row" colspan="3">Pupils who solved it</th>{foot}</tr></tfoot>'
        f"</table></div><p>{LEGEND}</p>"
    )


def _html_row(row: Row) -> str:
    totals = "".join(f"<td>{total}</td>" for total in _totals(row))
    cells = "".join(
        f'<td data-outcome="{mark.outcome}"><span role="img" aria-label="{mark}">{sign(mark)}</span></td>'
        for mark in row.marks
    )
    return f'<tr><th scope="row">{escape(row.pupil)}</th>{totals}{cells}</tr>'


def _totals(row: Row) -> tuple[int, int]:
    return sum(mark.outcome == "solved" for mark in row.marks), sum(mark.first_time for mark in row.marks)


def _not_a_formula(name: str) -> str:
    """A spreadsheet reads what does not begin with a letter as a formula, a number or a date if it can."""
    return name if name[0].isalpha() else f"'{name}"
