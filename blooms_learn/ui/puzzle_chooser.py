"""The form in which a teacher chooses puzzles: from the library, or from a file of their own."""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial

from blooms_learn.errors import whole_number
from blooms_learn.files.archives import keep_open, kept_open
from blooms_learn.files.disk import File
from blooms_learn.language import joined, tr, tr_in, tr_plural
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES
from blooms_learn.puzzles.loader import PuzzleSet, load_puzzles, puzzle_set_from, without_replaced
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.set_titles import our_title
from blooms_learn.puzzles.topics import USUAL_COUNT, Topic, lesson_topics, select_puzzles, topic_named
from blooms_learn.rules.words import typed_number
from blooms_learn.ui.address import AS_TYPED
from blooms_learn.ui.arrange import column
from blooms_learn.ui.controls import Button, Menu, TextBox, Upload, puzzle_menus
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.visit import Visit
from blooms_learn.ui.voice import Thinker


@dataclass(frozen=True)
class ChooserAddress:
    """The start of the address of a page that has a chooser."""

    theme: str = ""
    difficulty: int = 0
    count: int = 0
    seed: int = 0
    title: str = field(default="", metadata=AS_TYPED)
    file: str = ""


class PuzzleChooser:
    """`puzzles` is the current choice, which is empty if nothing matches; `on_change` is called after each change.

    While the library has enough others, it gives no puzzle whose position and goal are among those `used`.
    """

    def __init__(
        self,
        most: int,
        on_change: Callable[[], object],
        visit: Visit,
        on_title: Callable[[], object] = tuple,
        used: Collection[object] = (),
    ) -> None:
        self._most, self._on_change, self._visit, self._on_title = most, on_change, visit, on_title
        self._file: PuzzleSet | None = None
        self._used = used
        self.puzzles: tuple[Puzzle, ...] = ()
        self.title, self._theme, self._difficulty, self._count = "", "", 0, USUAL_COUNT
        self.note = Note()
        self.thinker = Thinker(self.note)
        self.naming, self.filters, self.sources = (Form(self.note) for _ in range(3))
        self.choices = column(self.filters, self.sources, self.note)
        self.widget = column(self.naming, self.choices)

    @property
    def topic(self) -> Topic | None:
        return topic_named(self._theme) if self._theme and not self._file else None

    def resume(self, address: ChooserAddress) -> None:
        """Choose what the address names, or else afresh."""
        self.title, self._count = our_title(address.title[:200]), min(address.count or USUAL_COUNT, self._most)
        self._theme = address.theme and topic_named(address.theme).id
        self._difficulty = whole_number(address.difficulty, tr("the difficulty"), 0, max(DIFFICULTY_NAMES))
        file = kept_open(self._visit.folder, address.file)[0] if address.file else None
        with self.note.guard():
            self.choose(address.seed)
            if file:
                self._upload(file)

    def afresh(self) -> None:
        """Once the choice has been used: others of the same kind, from the library."""
        self.title = ""
        self._use(None)

    def choose(self, seed: int = 0) -> None:
        """Draw from the library afresh, or take all of the file."""
        file, library = self._file, without_replaced(load_puzzles())
        seed = seed or 1 + secrets.randbelow(1_000_000)
        self._visit.update(theme=self._theme, difficulty=self._difficulty, count=self._count, seed=0 if file else seed)
        self._show_title(self.title)
        count = TextBox(tr("How many"), self._set_count, str(self._count), waits=True, is_number=True)
        menus = puzzle_menus(library, self._narrow, self._theme, self._difficulty, tr_in("difficulty", "Any"))
        lessons = {"": tr("Any lesson")} | {it.id: it.name for it in lesson_topics() if any(map(it.covers, library))}
        lesson = self._theme if self._theme in lessons else ""
        practice = Menu(tr("Practice for"), partial(self._narrow, difficulty=0), lessons, lesson)
        menus |= {"theme": None} if lesson else {}
        self.filters.show(**({} if file else {"lesson": practice, **menus, "count": count}))
        again = (
            Button(tr("Use the library"), partial(self._use, None))
            if file
            else Button(tr("Choose others"), self.choose)
        )
        self.sources.show(library=again, file=Upload(tr("Use my puzzle file"), self._upload))
        self.puzzles = ()
        self.note.say()
        try:
            self.puzzles = file.puzzles if file else self._drawn(library, seed)
            self.note.say(self._summary())
        finally:
            self._on_change()

    def _drawn(self, library: Sequence[Puzzle], seed: int) -> tuple[Puzzle, ...]:
        matching = select_puzzles(library, self._theme, self._difficulty or None)
        fresh = [puzzle for puzzle in matching if (puzzle.position, puzzle.goal) not in self._used]
        return select_puzzles(
            fresh if len(fresh) >= min(self._count, len(matching)) else matching, count=self._count, seed=seed
        )

    def _show_title(self, title: str) -> None:
        self.title = title
        self._visit.update(title=title)
        self.naming.show(title=TextBox(tr("Title"), self._set_title, title, placeholder=tr("optional"), waits=True))

    def _set_title(self, title: str) -> None:
        self._show_title(title)
        self._on_title()

    def _narrow(self, theme: str, difficulty: int) -> None:
        self._theme, self._difficulty = theme, difficulty
        self.choose()

    def _set_count(self, typed: str) -> None:
        self._count = min(max(typed_number(typed) or 1, 1), self._most)
        self.choose()

    def _summary(self) -> str:
        count = len(self.puzzles)
        if self._file and self._file.unsettled:
            took = tr_plural("Took one puzzle from your file.", "Took {count} puzzles from your file.", count)
            return joined(" ", (took, self._file.caveat))
        if self._file:
            return tr_plural(
                "Took one puzzle from your file, and proved it.",
                "Took {count} puzzles from your file, and proved them all.",
                count,
            )
        if count < self._count:
            return tr_plural(
                "The library has only one puzzle of that kind.",
                "The library has only {count} puzzles of that kind.",
                count,
            )
        return tr_plural("Chose one puzzle from the library.", "Chose {count} puzzles from the library.", count)

    def _upload(self, file: File) -> None:
        saying = tr("Proving the puzzles\N{HORIZONTAL ELLIPSIS}")
        self.thinker.start_proving(
            partial(puzzle_set_from, file), lambda found: self._use(found, keep_open(self._visit.folder, file)), saying
        )

    def _use(self, file: PuzzleSet | None, kept_as: str = "") -> None:
        self._visit.update(file=kept_as)
        self._file, self.title = file, self.title or (file.title if file else "")
        self.choose()
