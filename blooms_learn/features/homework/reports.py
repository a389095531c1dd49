"""The marks as a table for a page, a terminal and a spreadsheet, and the commonest wrong tries as diagrams.

Names and titles stay text in each.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from io import StringIO
from typing import Any

from blooms_learn.course import lesson_named
from blooms_learn.drawing.sheet import Diagram, Sheet, diagram_pages, puzzle_diagram
from blooms_learn.engine.coach.verdict import Line
from blooms_learn.features.homework.mark import SIGNS
from blooms_learn.features.homework.marking import Marks, Row
from blooms_learn.files.disk import File, file_stem
from blooms_learn.language import joined, tr, tr_in, tr_plural, translated
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.ui.templates import rendered

LEGEND = tr(
    "✓ solved first time; 2, 3... solved on that try; ✗ wrong; … right so far, but unfinished; "
    "? not settled by the engine; {dash} not tried; ! the puzzle has no answer",
    dash=SIGNS["not tried"],
)
MOST_SHOWN = 6


def marks_csv(marks: Marks) -> bytes:
    puzzles = [
        joined(" ", [tr("Puzzle {number}", number=puzzle.id), puzzle.title]) for puzzle in marks.homework.puzzles
    ]
    rows = ([row.pupil, *row.lessons, *_totals(row), *(it.words for it in row.marks)] for row in marks.rows)
    return spreadsheet([*_headings(marks), *puzzles], rows)


def spreadsheet(headings: Iterable[str], rows: Iterable[Sequence[Any]]) -> bytes:
    """Each row starts with a name. It has the byte-order mark by which Excel knows UTF-8, and the reader's words."""
    stream = StringIO()
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)  # where the separator is ";", that ends a bare cell
    writer.writerow(map(_in_one_cell, translated(list(headings))))
    for name, *cells in (translated(list(row)) for row in rows):
        writer.writerow([_not_a_formula(name), *(_in_one_cell(it) if isinstance(it, str) else it for it in cells)])
    return stream.getvalue().encode("utf-8-sig")


def _in_one_cell(text: str) -> str:
    """Where the separator is ";", the quotes guard only the first cell of a line."""
    return re.sub(r"(^|;)(?=\s*[-=+@\"])", r"\1'", " ".join(text.split()))


def marks_file(marks: Marks) -> File:
    return File(f"{file_stem(marks.homework.title, 'homework')}-marks.csv", marks_csv(marks))


def marks_text(marks: Marks) -> str:
    table = [[*_headings(marks), *(puzzle.id for puzzle in marks.homework.puzzles)]]
    table += [[row.pupil, *row.lessons, *map(str, _totals(row)), *(it.sign for it in row.marks)] for row in marks.rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in table)
    return ("\n".join(lines) + f"\n\n{_legend(marks)}").rstrip()


def marks_html(marks: Marks, now: Sequence[tuple[str, bool]] = ()) -> str:
    """In a live class, `now` has where each pupil is, and whether they are stuck there."""
    values = {"headings": _headings(marks), "totals": _totals, "legend": _legend(marks), "now": now}
    return rendered("homework/marks.html", marks=marks, **values)


def _headings(marks: Marks) -> list[str]:
    """All but the puzzles' own."""
    lessons = (tr("Lesson {number}", number=lesson_named(name).number) for name in marks.homework.lessons)
    totals = tr_in("marks", "Solved"), tr_in("marks", "First time")
    return [tr_in("marks", "Pupil"), *lessons, *(totals if marks.homework.puzzles else ())]


def _legend(marks: Marks) -> str:
    has_hints = any(mark.had_hint for row in marks.rows for mark in row.marks)
    return joined("; ", [LEGEND, tr("h with a hint") * has_hints]) if marks.homework.puzzles else ""


def _totals(row: Row) -> tuple[int, ...]:
    totals = sum(mark.outcome == "solved" for mark in row.marks), sum(mark.first_time for mark in row.marks)
    return totals if row.marks else ()


def _not_a_formula(name: str) -> str:
    """A spreadsheet reads what does not begin with a letter as a formula, a number or a date if it can."""
    return name if name[0].isalpha() else f"'{name}"


def mistake_diagrams(marks: Marks) -> list[Diagram]:
    diagrams = []
    for number, (*earlier, wrong), pupils in marks.commonest_mistakes(MOST_SHOWN):
        puzzle = marks.homework.puzzles[number - 1]
        line = Line(Game(puzzle.position, (*earlier, wrong)), puzzle.goal)
        story = _story(pupils, wrong, earlier)
        reached = Puzzle(puzzle.id, line.game.positions[-2], line.remaining, puzzle.title)
        diagrams.append(puzzle_diagram(number, reached, joined(" ", [story, line.verdict().reason]), wrong))
    return diagrams


def _story(pupils: int, wrong: Turn, earlier: Sequence[Turn]) -> str:
    tried = turn_in_words(wrong)
    if not earlier:
        return tr_plural("One pupil tried {turn}.", "{count:cap} pupils tried {turn}.", pupils, turn=tried)
    before = reduce(lambda first, then: tr("{turns}, then {turn}", turns=first, turn=then), map(turn_in_words, earlier))
    return tr_plural(
        "One pupil tried {turn} after {earlier}.",
        "{count:cap} pupils tried {turn} after {earlier}.",
        pupils,
        turn=tried,
        earlier=before,
    )


def mistake_sheets(title: str, diagrams: list[Diagram], paper: str) -> Iterator[Sheet]:
    legend = tr("The stones in squares show the wrong try, on the board as it was set.")
    return diagram_pages(tr("Wrong tries: {title}", title=title), diagrams, paper, legend, for_pupil=False)


def mistakes_pdf(title: str, diagrams: list[Diagram], paper: str) -> bytes:
    from blooms_learn.drawing.sheet_files import pdf_of

    return pdf_of(mistake_sheets(title, diagrams, paper))


def no_mistakes(marks: Marks) -> str:
    return tr("There is no wrong try in what was marked.") if marks.faults else tr("Nobody made a wrong try.")
