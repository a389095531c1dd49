"""The marks as a table for a page, a terminal and a spreadsheet. Names and titles stay text in each."""

import csv
from io import StringIO

from blooms_learn.features.homework.marking import Mark, Marks, Row
from blooms_learn.ui.templates import rendered

LEGEND = (
    "\N{CHECK MARK} solved first time; 2, 3... solved on that try; \N{BALLOT X} wrong; "
    "\N{HORIZONTAL ELLIPSIS} right so far, but unfinished; ? not settled by the engine; \N{EN DASH} not tried"
)
_HEADINGS = ("Pupil", "Solved", "First time")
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
    writer.writerow([*_HEADINGS, *headings])
    writer.writerows([_not_a_formula(row.pupil), *_totals(row), *map(str, row.marks)] for row in marks.rows)
    return stream.getvalue().encode("utf-8-sig")


def marks_text(marks: Marks) -> str:
    table = [[*_HEADINGS, *(puzzle.id for puzzle in marks.homework.puzzles)]]
    table += [[row.pupil, *map(str, _totals(row)), *map(sign, row.marks)] for row in marks.rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in table) + f"\n\n{LEGEND}"


def marks_html(marks: Marks) -> str:
    headings = [*_HEADINGS, *(puzzle.id for puzzle in marks.homework.puzzles)]
    return rendered("homework/marks.html", marks=marks, headings=headings, totals=_totals, sign=sign, legend=LEGEND)


def _totals(row: Row) -> tuple[int, int]:
    return sum(mark.outcome == "solved" for mark in row.marks), sum(mark.first_time for mark in row.marks)


def _not_a_formula(name: str) -> str:
    """A spreadsheet reads what does not begin with a letter as a formula, a number or a date if it can."""
    return name if name[0].isalpha() else f"'{name}"
