"""The page for printing boards and worksheets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from blooms_learn import host
from blooms_learn.course import Page
from blooms_learn.drawing.sheet import PAPER_CHOICES, PAPERS, Sheet
from blooms_learn.drawing.svg import sheet_svg
from blooms_learn.engine.budget import Allowance
from blooms_learn.errors import one_of, whole_number
from blooms_learn.features.paper.play_board import board_sheet
from blooms_learn.features.paper.worksheet import LONGEST_WORKSHEET, worksheet_sheets
from blooms_learn.files.disk import file_stem
from blooms_learn.language import tr, tr_in
from blooms_learn.rules.position import DEFAULT_TARGETS, SIDE_NAMES
from blooms_learn.ui.arrange import Prose, beside, column, heading, page, picture, teachers_heading
from blooms_learn.ui.controls import Download, Menu, Print
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Part
from blooms_learn.ui.puzzle_chooser import ChooserAddress, PuzzleChooser
from blooms_learn.ui.shown import Shown, shown
from blooms_learn.ui.visit import Visit

_SIDES = {n: f"{n} (" + SIDE_NAMES[n] + ")" if n in SIDE_NAMES else str(n) for n in DEFAULT_TARGETS if n >= 4}
_BOARD_PAPERS = PAPER_CHOICES | {"full": tr("Full size")}
_BOARD_ADVICE = tr(
    "On A4 or Letter, play with sweets or counters in four colours. Full size is one large sheet, for pieces 1.75 "
    "inches across: save it as a PDF, for a print shop or your PDF reader's poster mode."
)
_WORKSHEET_ADVICE = tr("The key comes last, on pages of its own. It all prints well in black and white.")
_PREVIEW_WORDS = tr("The first page, as it will be printed")

_Sheets = Callable[[Allowance | None], Iterator[Sheet]]  # made in the background, so it must not read the form


def paper_page() -> Shown:
    """The page on which a teacher makes print-and-play boards, and worksheets with their keys."""
    return shown(lambda visit: PaperPage(visit).widget, tr("Boards and worksheets to print."))


@dataclass(frozen=True)
class PaperAddress(ChooserAddress):
    paper: str = "a4"
    side: int = 5
    sheet: str = "a4"


class _Printout:
    """`menus` for the page to fill, buttons that print or download all the sheets, and a picture of the first."""

    def __init__(self, to_print: str, to_download: str, advice: str, *above: Part) -> None:
        self._to_print, self._to_download = to_print, to_download
        self.note, self.image = Note(), Prose().add_class("blooms-sheet")
        self.menus, self.form = Form(self.note), Form(self.note)
        choices = column(*above, self.menus, Prose(Markup("<p>{}</p>").format(advice)), self.form, self.note)
        self.widget = beside(choices, self.image)

    def offer(self, name: str, sheets: _Sheets, ready: bool = True) -> None:
        printing = Print(self._to_print, lambda allowance: (name, sheets(allowance)), ready, primary=True, proves=True)
        pdf = Download(self._to_download, partial(_pdf, name, sheets), ready, proves=True)
        self.form.show(print=printing, pdf=pdf if host.current().has_jupyter else None)
        self.note.say()
        preview = ""
        with self.note.guard():  # a teacher's file may hold too many puzzles
            if ready:
                preview = picture(sheet_svg(next(sheets(None)), _PREVIEW_WORDS))
        self.image.value = preview


class PaperPage:
    def __init__(self, visit: Visit) -> None:
        self.visit, address = visit, visit.read(PaperAddress)
        self._worksheet_paper = one_of(address.paper, PAPERS, tr_in("kind of choice", "paper"))
        self.chooser = PuzzleChooser(LONGEST_WORKSHEET, self._offer_worksheet, visit, self._offer_worksheet)
        self.worksheet = _Printout(
            tr("Print worksheet and key"), tr("Download worksheet and key"), _WORKSHEET_ADVICE, self.chooser.widget
        )
        self.board = _Printout(tr("Print the board"), tr("Download the board"), _BOARD_ADVICE)
        parts = heading(tr("A worksheet")), self.worksheet.widget, heading(tr("A board to play on")), self.board.widget
        self.widget = page(teachers_heading(Page.PAPER), *parts)
        self.chooser.resume(address)
        side = whole_number(address.side, tr("the side"), min(_SIDES), max(_SIDES))
        self._offer_board(side, one_of(address.sheet, _BOARD_PAPERS, tr_in("kind of choice", "paper")))

    def _offer_board(self, side: int, paper: str) -> None:
        self.visit.update(side=side, sheet=paper)
        self.board.menus.show(
            side=Menu(tr("Spaces a side"), partial(self._offer_board, paper=paper), _SIDES, side),
            paper=Menu(tr("Paper for the board"), partial(self._offer_board, side), _BOARD_PAPERS, paper),
        )
        self.board.offer(f"blooms-board-{side}-{paper}", lambda _: iter([board_sheet(side, paper)]))

    def _offer_worksheet(self, paper: str = "") -> None:
        self._worksheet_paper = paper = paper or self._worksheet_paper
        self.visit.update(paper=paper)
        self.worksheet.menus.show(
            paper=Menu(tr("Paper for the worksheet"), self._offer_worksheet, PAPER_CHOICES, paper)
        )
        puzzles, title = self.chooser.puzzles, self.chooser.title
        sheets = partial(worksheet_sheets, puzzles, title, paper)
        self.worksheet.offer(f"{file_stem(title, 'blooms')}-worksheet", sheets, ready=bool(puzzles))


def _pdf(name: str, sheets: _Sheets, allowance: Allowance) -> tuple[str, bytes]:
    from blooms_learn.drawing.sheet_files import pdf_of

    return f"{name}.pdf", pdf_of(sheets(allowance))
