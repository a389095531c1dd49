"""The page for printing boards and worksheets."""

from collections.abc import Callable, Iterator

from ipywidgets import Dropdown, Widget

from blooms_learn.drawing.sheet import PAPER_CHOICES, Sheet, pdf_of
from blooms_learn.features.paper.play_board import board_sheet
from blooms_learn.features.paper.worksheet import LONGEST_WORKSHEET, worksheet_sheets
from blooms_learn.files.disk import file_stem
from blooms_learn.rules.position import DEFAULT_TARGETS
from blooms_learn.ui.arrange import beside, column, form, heading, picture, prose
from blooms_learn.ui.form import Button, Toolbar
from blooms_learn.ui.note import Note
from blooms_learn.ui.puzzle_chooser import PuzzleChooser
from blooms_learn.ui.teacher_links import teachers_heading
from blooms_learn.ui.thinker import Thinker

_SIDE_NAMES = {4: "4 (beginner)", 5: "5 (standard)", 6: "6 (advanced)"}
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
        self.toolbar, self.thinker = Toolbar(self.note), Thinker(self.note)
        self.previewer = Thinker(self._preview_note)
        self.image = prose().add_class("blooms-sheet")
        self.preview = column(self.image, self._preview_note)

    def refresh(self, ready: bool = True) -> None:
        self.toolbar.show(Button(self._label, self._download, ready, primary=True))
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
            self.toolbar.offer(name, pdf)
            self.note.say(f"Your browser has saved {name}.", "right")

        self.thinker.start(lambda: pdf_of(sheets()), offer, "Making the PDF\N{HORIZONTAL ELLIPSIS}")


class PaperPage:
    def __init__(self) -> None:
        sides = [(_SIDE_NAMES.get(side, str(side)), side) for side in DEFAULT_TARGETS if side >= 4]
        self.side = Dropdown(description="Spaces a side", options=sides, value=5)
        self.board_paper = Dropdown(description="Paper for the board", options=[*PAPER_CHOICES, ("Full size", "full")])
        self.worksheet_paper = Dropdown(description="Paper for the worksheet", options=PAPER_CHOICES)
        self.board = _Printout("Download the board", self._board)
        self.worksheet = _Printout("Download worksheet and key", self._worksheet)
        self.chooser = PuzzleChooser(LONGEST_WORKSHEET, self._worksheet_changed)
        self.chooser.title.continuous_update = False
        for control in (self.side, self.board_paper):
            self.board.note.watch(control, lambda _value: self.board.refresh())
        for control in (self.worksheet_paper, self.chooser.title):
            self.worksheet.note.watch(control, lambda _value: self._worksheet_changed())
        board_advice = prose(
            "<p>On A4 or Letter, play with sweets or counters in four colours. Full size is one large sheet, for a "
            "print shop or your PDF reader's poster mode; it takes pieces 1.75 inches across.</p>"
        )
        worksheet_advice = prose(
            "<p>The key comes last, on pages of its own. It all prints well in black and white.</p>"
        )
        board_form = column(form(self.side, self.board_paper), board_advice, self.board.toolbar, self.board.note)
        worksheet_form = column(
            self.chooser.widget,
            form(self.worksheet_paper),
            worksheet_advice,
            self.worksheet.toolbar,
            self.worksheet.note,
        )
        self.widget = column(
            teachers_heading("paper"),
            heading("A worksheet"),
            beside(worksheet_form, self.worksheet.preview),
            heading("A board to play on"),
            beside(board_form, self.board.preview),
        )
        self.chooser.choose()
        self.board.refresh()

    def _worksheet_changed(self) -> None:
        self.worksheet.refresh(ready=bool(self.chooser.puzzles))

    def _board(self) -> tuple[str, _Sheets]:
        side, paper = self.side.value, self.board_paper.value
        return f"blooms-board-{side}-{paper}.pdf", lambda: iter([board_sheet(side, paper)])

    def _worksheet(self) -> tuple[str, _Sheets]:
        puzzles, title, paper = self.chooser.puzzles, self.chooser.title.value, self.worksheet_paper.value
        return f"{file_stem(title, 'blooms')}-worksheet.pdf", lambda: worksheet_sheets(puzzles, title, paper)


def _small_picture(sheet: Sheet) -> bytes:
    return sheet.picture("png", round(_PREVIEW_PIXELS / sheet.figure.get_figwidth()))
