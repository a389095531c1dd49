"""Boards to look at, side by side where there is room. Otherwise only the chosen one is seen."""

from collections.abc import Sequence

from blooms_learn.ui.activity import TitledView
from blooms_learn.ui.arrange import column
from blooms_learn.ui.board import Board
from blooms_learn.ui.note import Note
from blooms_learn.ui.part import Part
from blooms_learn.ui.voice import Voice


class SideBySide(Part):
    """It makes no board until it has one to show."""

    def __init__(self, note: Voice) -> None:
        super().__init__(classes="blooms-panes")
        self._note, self.boards = note, list[tuple[Note, Board]]()

    def show(self, panes: Sequence[TitledView]) -> None:
        if len(panes) != len(self.boards):
            self.boards = [(Note(), Board(self._note)) for _ in panes]
            self.children = tuple(column(*parts) for parts in self.boards)
        for pane, box, (title, board) in zip(panes, self.children, self.boards, strict=True):
            title.say(pane.title)
            board.show(pane.view.scene())
            box.add_class("blooms-chosen", pane.is_chosen)
