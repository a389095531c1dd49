"""The trainer's menus: a theme and a difficulty, or one of the puzzles of the user's own file."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ipywidgets import Dropdown

from blooms_learn.features.trainer.modes import OwnFile, Practice, TrainingMode
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.topics import TOPICS
from blooms_learn.ui.arrange import form, set_visible
from blooms_learn.ui.note import Note
from blooms_learn.ui.puzzle_menus import difficulty_menu, theme_menu


class Choices:
    """`on_choice` gets the mode that the user has asked for."""

    def __init__(self, library: Sequence[Puzzle], note: Note, on_choice: Callable[[TrainingMode], object]) -> None:
        self._on_choice = on_choice
        self._file: OwnFile | None = None
        self._following = False
        self.theme, self.difficulty = theme_menu(library), difficulty_menu("At my level")
        self.puzzle = Dropdown(description="Puzzle")
        for menu in (self.theme, self.difficulty, self.puzzle):
            note.watch(menu, self._chosen)
        self.widget = form(self.theme, self.difficulty, self.puzzle).add_class("blooms-choices")

    def follow(self, mode: TrainingMode) -> None:
        """Make the menus show `mode`, which is no choice of the user's."""
        self._following = True
        try:
            practice = mode if isinstance(mode, Practice) else Practice()
            self.theme.value = practice.topic.id if practice.topic else ""
            self.difficulty.value = practice.difficulty or 0
            self._follow_file(mode if isinstance(mode, OwnFile) else None)
        finally:
            self._following = False

    def _follow_file(self, file: OwnFile | None) -> None:
        if file and file is not self._file:
            self.puzzle.options = [(f"{place + 1}. {puzzle.title}", place) for place, puzzle in enumerate(file.puzzles)]
        if file:
            self.puzzle.value = file.place
        self._file = file
        for menu in (self.theme, self.difficulty, self.puzzle):
            set_visible(menu, (menu is self.puzzle) == bool(file))

    def _chosen(self, _value: object) -> None:
        if self._following:
            return
        if self._file:
            self._on_choice(replace(self._file, first=self.puzzle.value))
        else:
            self._on_choice(Practice(TOPICS.get(self.theme.value), self.difficulty.value or None))
