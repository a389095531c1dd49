"""The form in which a teacher chooses puzzles: from the library, or from a file of their own."""

from collections.abc import Callable

from ipywidgets import BoundedIntText, Text

from blooms_learn.files.disk import File
from blooms_learn.puzzles.loader import PuzzleSet, load_puzzles, puzzle_set_from
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.selection import USUAL_COUNT, select_puzzles
from blooms_learn.ui.arrange import column, form, set_visible
from blooms_learn.ui.form import Button, Toolbar, Upload
from blooms_learn.ui.note import Note
from blooms_learn.ui.puzzle_menus import difficulty_menu, theme_menu
from blooms_learn.ui.thinker import Thinker
from blooms_learn.words import counted, listed


class PuzzleChooser:
    """`puzzles` is the current choice, which is empty if nothing matches; `on_change` is called after each change."""

    def __init__(self, most: int, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self._file: PuzzleSet | None = None
        self.puzzles: tuple[Puzzle, ...] = ()
        self.note = Note()
        self.thinker, self.toolbar = Thinker(self.note), Toolbar(self.note)
        self.title = Text(description="Title", placeholder="optional")
        self.theme, self.difficulty = theme_menu(load_puzzles()), difficulty_menu("Any")
        self.count = BoundedIntText(USUAL_COUNT, min=1, max=most, description="How many")
        for control in (self.theme, self.difficulty, self.count):
            self.note.watch(control, lambda _value: self.choose())
        self._filters = form(self.theme, self.difficulty, self.count)
        self.widget = column(form(self.title), self._filters, self.toolbar, self.note)

    def choose(self) -> None:
        """Draw from the library afresh, or take all of the file."""
        file = self._file
        set_visible(self._filters, not file)
        self.toolbar.show(
            Button("Use the library", lambda: self._use(None)) if file else Button("Choose others", self.choose),
            Upload("Use my puzzle file", self._upload),
        )
        self.puzzles = ()
        self.note.say()
        try:
            filters = (self.theme.value, self.difficulty.value or None, self.count.value)
            self.puzzles = file.puzzles if file else select_puzzles(load_puzzles(), *filters)
            self.note.say(self._summary())
        finally:
            self._on_change()

    def _summary(self) -> str:
        chosen = counted(len(self.puzzles), "puzzle")
        if not self._file:
            short = len(self.puzzles) < self.count.value
            return f"The library has only {chosen} of that kind." if short else f"Chose {chosen} from the library."
        if self._file.unsettled:
            return f"Took {chosen} from your file. I could not settle {listed(self._file.unsettled)}."
        return f"Took {chosen} from your file, and proved them all."

    def _upload(self, file: File) -> None:
        self.thinker.start(lambda: puzzle_set_from(file), self._use, "Proving the puzzles\N{HORIZONTAL ELLIPSIS}")

    def _use(self, file: PuzzleSet | None) -> None:
        self._file = file
        if file and not self.title.value:
            self.title.value = file.title
        self.choose()
