"""The page for printing boards and worksheets."""

from collections.abc import Callable, Iterator
from functools import partial

from ipywidgets import Widget

from blooms_learn import host
from blooms_learn.course import Page
from blooms_learn.drawing.sheet import PAPER_CHOICES, Sheet, pdf_of
from blooms_learn.features.paper.play_board import board_sheet
from blooms_learn.features.paper.worksheet import LONGEST_WORKSHEET, worksheet_sheets
from blooms_learn.files.disk import file_stem
from blooms_learn.rules.position import DEFAULT_TARGETS, SIDE_NAMES
from blooms_learn.ui.arrange import beside, column, heading, picture, prose, teachers_heading
from blooms_learn.ui.controls import Button, Menu
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.puzzle_chooser import PuzzleChooser
from blooms_learn.ui.voice import Thinker

_PREVIEW_PIXELS = 800

_Sheets = Callable[[], Iterator[Sheet]]  # made in the background, so it must not read the form


def paper_page() -> Widget:
    """The page on which a teacher makes print-and-play boards, and worksheets with their keys."""
    return PaperPage().widget


class _Printout:
    """A picture of the first sheet, and a button that downloads them all."""

    def __init__(self, label: str, describe: Callable[[], tuple[str, _Sheets]]) -> None:
        self._label, self._describe = label, describe
        self.note, self._preview_note = Note(), Note()
        self.form, self.thinker = Form(self.note), Thinker(self.note)
        self.previewer = Thinker(self._preview_note)
        self.image = prose().add_class("blooms-sheet")
        self.preview = column(self.image, self._preview_note)

    def refresh(self, ready: bool = True) -> None:
        self.form.show(download=Button(self._label, self._download, ready, primary=True))
        self.note.say()
        if not ready:
            self.previewer.abandon()
            self.image.value = ""
            return
        _, sheets = self._describe()
        self._preview_note.problem = ""
        self.previewer.start(lambda: _small_picture(next(sheets())), self._show, "Drawing\N{HORIZONTAL ELLIPSIS}")

    def _show(self, png: bytes) -> None:
        self.image.value = picture(png, "The first page, as it will be printed")

    def _download(self) -> None:
        name, sheets = self._describe()

        def offer(pdf: bytes) -> None:
            host.download(name, pdf, self.form.send)
            self.note.say(f"Your browser has saved {name}.", "right")

        self.thinker.start(lambda: pdf_of(sheets()), offer, "Making the PDF\N{HORIZONTAL ELLIPSIS}")


class PaperPage:
    def __init__(self) -> None:
        self._side, self._board_paper, self._worksheet_paper = 5, "a4", "a4"
        self.board = _Printout("Download the board", self._board)
        self.worksheet = _Printout("Download worksheet and key", self._worksheet)
        self.chooser = PuzzleChooser(LONGEST_WORKSHEET, self._worksheet_changed, self._worksheet_changed)
        self.board_menus, self.worksheet_menu = Form(self.board.note), Form(self.worksheet.note)
        board_advice = prose(
            "<p>On A4 or Letter, play with sweets or counters in four colours. Full size is one large sheet, for a "
            "print shop or your PDF reader's poster mode; it takes pieces 1.75 inches across.</p>"
        )
        worksheet_advice = prose(
            "<p>The key comes last, on pages of its own. It all prints well in black and white.</p>"
        )
        board_form = column(self.board_menus, board_advice, self.board.form, self.board.note)
        worksheet_form = column(
            self.chooser.widget,
            self.worksheet_menu,
            worksheet_advice,
            self.worksheet.form,
            self.worksheet.note,
        )
        self.widget = column(
            teachers_heading(Page.PAPER),
            heading("A worksheet"),
            beside(worksheet_form, self.worksheet.preview),
            heading("A board to play on"),
            beside(board_form, self.board.preview),
        )
        self.chooser.choose()
        self._board_changed(self._side, self._board_paper)

    def _board_changed(self, side: int, paper: str) -> None:
        self._side, self._board_paper = side, paper
        sides = {n: f"{n} ({SIDE_NAMES[n]})" if n in SIDE_NAMES else str(n) for n in DEFAULT_TARGETS if n >= 4}
        self.board_menus.show(
            side=Menu("Spaces a side", partial(self._board_changed, paper=paper), sides, side),
            paper=Menu(
                "Paper for the board", partial(self._board_changed, side), PAPER_CHOICES | {"full": "Full size"}, paper
            ),
        )
        self.board.refresh()

    def _worksheet_changed(self, paper: str = "") -> None:
        self._worksheet_paper = paper = paper or self._worksheet_paper
        self.worksheet_menu.show(paper=Menu("Paper for the worksheet", self._worksheet_changed, PAPER_CHOICES, paper))
        self.worksheet.refresh(ready=bool(self.chooser.puzzles))

    def _board(self) -> tuple[str, _Sheets]:
        side, paper = self._side, self._board_paper
        return f"blooms-board-{side}-{paper}.pdf", lambda: iter([board_sheet(side, paper)])

    def _worksheet(self) -> tuple[str, _Sheets]:
        puzzles, title, paper = self.chooser.puzzles, self.chooser.title, self._worksheet_paper
        return f"{file_stem(title, 'blooms')}-worksheet.pdf", lambda: worksheet_sheets(puzzles, title, paper)


def _small_picture(sheet: Sheet) -> bytes:
    return sheet.picture("png", round(_PREVIEW_PIXELS / sheet.figure.get_figwidth()))
