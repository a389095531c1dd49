"""The names in a class list, as a school's system, a spreadsheet or a teacher's own typing gives them."""

import csv
import re
from io import BytesIO, StringIO
from itertools import islice, zip_longest

from blooms_learn.errors import BloomsError, at_place, quoted
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.names import is_blank, one_line
from blooms_learn.files.opening import opened
from blooms_learn.language import figure, tr
from blooms_learn.pupils.pupil import LONGEST_NAME

_MOST_ROWS, _MOST_COLUMNS = 1000, 100
_WHOSE = r"(?:(?:student|pupil|child|learner|legal|preferred)(?:'?s)? ?)*"
_HEADINGS = {  # in the languages that the course has
    "first": _WHOSE + r"(?:(?:first|given|fore|christian) ?names?|first)|vorname|rufname|nombres?",
    "last": _WHOSE + r"(?:(?:last|family|sur) ?names?|last)|nachname|familienname|apellidos?|apellido\(s\)",
    "whole": _WHOSE
    + r"(?:(?:full|display) ?)?names?|students?|pupils?|child|sch(?:ü|ue)ler(?:in)?|alumn[oa]s?|nombre completo",
}
_NUMBERING = re.compile(r"^(?:\d{1,3}[.):]?\s+|\d{1,3}[.)]|[-*\u2022\u2013]\s*)")
_ADDRESS = re.compile(r"\s*<[^<>]*@[^<>]*>")

Rows = list[list[str]]


def names_in(file: File) -> list[str]:
    """In the list's own order, each as "First Last". Every other column is passed over."""
    with at_place(file.name):
        is_workbook = isinstance(file.content, bytes) and file.name.lower().endswith(".xlsx")
        rows = _workbook_rows(file) if is_workbook else _text_rows(file._replace(name=""))
        if len(rows) > _MOST_ROWS:
            raise BloomsError(tr("it has over {most} rows, which is too many for one class", most=figure(_MOST_ROWS)))
        rows = [cells for row in rows if any(cells := [_ADDRESS.sub("", one_line(cell)) for cell in row])]
        names = [name for name in _names(rows) if not is_blank(name)]
        for name in (name for name in names if len(name) > LONGEST_NAME):
            refusal = tr("{name} is longer than the {most} letters that a name may have")
            raise BloomsError(refusal.format(name=quoted(name), most=LONGEST_NAME))
        if not names:
            raise BloomsError(tr("there are no names in it. Give one pupil to a line"))
        return names


def _workbook_rows(file: File) -> Rows:
    import openpyxl  # slow to import

    assert isinstance(file.content, bytes)
    try:
        sheet = openpyxl.load_workbook(BytesIO(file.content), read_only=True, data_only=True).active
        rows = islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), 10 * _MOST_ROWS)
        return [["" if cell is None else str(cell) for cell in row] for row in rows if any(row)]
    except Exception:  # its readers of zip and XML each fail in their own ways
        raise BloomsError(tr("this workbook cannot be read. Copy its names, and paste them")) from None


def _text_rows(file: File) -> Rows:
    with opened(file, FileKind.CLASS_LIST) as content:
        text = re.sub(r"\Asep=.\n", "", content.text.strip("\n"))
    lines = [line for line in text.split("\n") if line.strip()]
    mark = max("\t;,", key=lambda it: sum(it in line for line in lines))
    is_last_first = mark == "," and all(re.fullmatch(r'[^,"]*(, [^,"]*)?', line) for line in lines)
    if is_last_first and not _roles(lines[0].split(",")).keys() >= {"first", "last"}:
        return [[line] for line in lines]  # a comma and a blank are part of "Last, First"
    try:
        rows = list(csv.reader(StringIO(text), delimiter=mark, skipinitialspace=True))
    except csv.Error as error:
        raise BloomsError(tr("this is not a list of names ({cause})", cause=error)) from None
    is_one_line_of_names = len(lines) == 1 and not _roles(rows[0]) and (len(rows[0]) > 2 or mark == ";")
    return [[cell] for cell in rows[0]] if is_one_line_of_names else rows


def _roles(row: list[str]) -> dict[str, int]:
    """The first column that is headed as a "first", "last" or "whole" name."""
    headings = [re.sub(r"[_\s]+", " ", cell).strip(" :*").lower() for cell in row]
    found = (
        (role, at) for role, words in _HEADINGS.items() for at, it in enumerate(headings) if re.fullmatch(words, it)
    )
    return dict(reversed(list(found)))


def _names(rows: Rows) -> list[str]:
    start = next((place for place, row in enumerate(rows[:10]) if _roles(row)), None)  # a title may stand above
    if start is None:
        return [_joined(*cells) for cells in zip(*_name_columns(rows), strict=True)]
    roles = _roles(rows[start])
    wanted = (
        [roles["first"], roles.get("last", roles.get("whole"))]
        if "first" in roles
        else [roles.get("whole", roles.get("last"))]
    )
    body = (row for row in rows[start + 1 :] if row != rows[start])
    return [_joined(*(row[at] for at in wanted if at is not None and at < len(row))) for row in body]


def _name_columns(rows: Rows) -> list[tuple[str, ...]]:
    """With no headings: the first one or two of words, and not of numbers, addresses, initials or one word for all."""
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]

    def has_names(column: tuple[str, ...]) -> bool:
        words = [it for it in column if not re.search(r"[\d@]", it) and (len(it) > 1 or not it.isascii())]
        return len(words) > len(column) / 2 and (len(set(column)) > len(column) / 3 or len(column) < 3)

    likely = list(filter(has_names, columns)) or [it for it in columns if re.search(r"[^\W\d]", "".join(it))][:1]
    is_whole = bool(likely) and all(" " in cell for cell in likely[0] if cell)
    return likely[: 1 if is_whole else 2]


def _joined(*cells: str) -> str:
    names = (" ".join(reversed(_NUMBERING.sub("", cell).split(",", 1))) for cell in cells)
    return one_line(" ".join(names))
