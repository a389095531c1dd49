"""The form in which a teacher sets homework."""

from collections.abc import Callable
from html import escape

from ipywidgets import Checkbox

from blooms_learn.drawing.scene import scene_of
from blooms_learn.engine.solver.goals import goal_sentence
from blooms_learn.features.homework.assignment import (
    LONGEST_HOMEWORK,
    Homework,
    homework_notebook,
    homework_text,
    set_homework,
)
from blooms_learn.files.disk import file_stem
from blooms_learn.host import shareable_address
from blooms_learn.ui.arrange import beside, column, form, prose, set_visible
from blooms_learn.ui.board import Board
from blooms_learn.ui.form import Button, Download, Toolbar
from blooms_learn.ui.note import Note
from blooms_learn.ui.puzzle_chooser import PuzzleChooser


class SettingPanel:
    def __init__(self, on_set: Callable[[Homework], object]) -> None:
        self._on_set = on_set
        self.note, self._caption = Note(), Note()
        self.chooser = PuzzleChooser(LONGEST_HOMEWORK, lambda: self._preview(0))
        self.turn_boards = Checkbox(description="Turn the boards differently for each pupil", indent=False)
        self.board, self.stepper, self.toolbar = Board(self.note), Toolbar(self.note), Toolbar(self.note)
        self._previews = column(self._caption, self.board, self.stepper)
        address = escape(shareable_address("homework.ipynb"))
        advice = prose(
            f'<p>Give pupils the file. They open it on the <a href="{address}">homework page</a>, which the front page '
            "also links to. It holds no answers. <strong>Keep a copy: you need it to mark.</strong></p>"
        )
        choices = column(self.chooser.widget, form(self.turn_boards), self.toolbar, self.note, advice)
        self.widget = beside(choices, self._previews)
        self.chooser.choose()

    def _preview(self, place: int) -> None:
        puzzles = self.chooser.puzzles
        self.toolbar.show(
            Download("Download the homework", lambda: self._file("toml"), bool(puzzles), primary=True),
            Download("Download it as a notebook", lambda: self._file("ipynb"), bool(puzzles)),
        )
        set_visible(self._previews, bool(puzzles))
        if puzzles:
            position, goal = puzzles[place].position, puzzles[place].goal
            self._caption.text = f"{place + 1} of {len(puzzles)}. {goal_sentence(position, goal)}"
            self.board.show(scene_of(position, marked=goal.marked))
            self.stepper.show(
                Button("Previous", lambda: self._preview(place - 1), place > 0),
                Button("Next", lambda: self._preview(place + 1), place + 1 < len(puzzles)),
            )

    def _file(self, kind: str) -> tuple[str, str]:
        homework = set_homework(self.chooser.title.value, self.chooser.puzzles, self.turn_boards.value)
        self._on_set(homework)
        write = homework_text if kind == "toml" else homework_notebook
        return f"{file_stem(homework.title, 'homework')}.{kind}", write(homework)
