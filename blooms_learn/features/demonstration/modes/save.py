"""Everything that can be downloaded. Saving itself needs no button: each change is saved as it is made."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from blooms_learn.drawing.scene import Scene
from blooms_learn.features.demonstration.document import LONGEST_TITLE, Demonstration
from blooms_learn.features.demonstration.modes.mode import Message, Mode
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.sources import puzzle_slide
from blooms_learn.features.demonstration.words import puzzle_words
from blooms_learn.files.disk import file_stem
from blooms_learn.host import on_binder
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.ui.controls import Button, Controls, Download, Menu, TextBox

_PICTURE_INCHES, _PICTURE_DPI = 8, 200
_COPY = " (copy)"


class SaveWork(Mode):
    name = "Save"
    _picked: Puzzle | None = None

    @property
    def slide(self) -> Slide:
        return (
            puzzle_slide(self._picked)
            if self._picked in self.desk.demonstration.puzzles and self._picked
            else self.desk.slide
        )

    def forget(self) -> None:
        self._picked = None

    def message(self) -> Message:
        if on_binder():
            return Message("Binder keeps your work only while this page is open. Download it, and upload it next time.")
        return Message("Each change is saved on this computer at once. Download it to take it to another.")

    def fields(self) -> Controls:
        demonstration = self.desk.demonstration
        title = TextBox("Title", self._rename, demonstration.title, LONGEST_TITLE)
        if not (puzzles := {puzzle.id: puzzle for puzzle in demonstration.puzzles}):
            return {"title": title}
        options = {name: puzzle_words(puzzle) for name, puzzle in puzzles.items()}
        picked = self._picked.id if self._picked else ""
        return {
            "title": title,
            "puzzles": Menu(
                "In the puzzle file", lambda name: self._pick(puzzles[name]), options, picked, is_open=True
            ),
        }

    def controls(self) -> Controls:
        demonstration, picked = self.desk.demonstration, self._picked
        stem = file_stem(demonstration.title, "demonstration")
        picture = file_stem(self.slide.title, "board")
        controls: Controls = {
            "download": Download(
                "Download demonstration", lambda: (f"{stem}.toml", self.desk.download()), primary=True
            ),
            "duplicate": Button("Make a copy", self._copy),
            "png": self._slow("Picture (PNG)", f"{picture}.png", partial(_picture, self.slide.scene(), "png")),
            "svg": self._slow("Picture (SVG)", f"{picture}.svg", partial(_picture, self.slide.scene(), "svg")),
            "slides_lesson": self._slow(
                "Lesson from the slides", f"{stem}-lesson.ipynb", partial(_slides_lesson, demonstration)
            ),
        }
        if puzzles := demonstration.puzzles:
            controls |= {
                "puzzles_lesson": self._slow(
                    "Lesson from the puzzles", f"{stem}-puzzles.ipynb", partial(_puzzles_lesson, demonstration)
                ),
                "puzzles": Download(
                    "Download puzzle file", lambda: (f"{stem}-puzzles.toml", puzzles_text(puzzles, demonstration.title))
                ),
                "take_out": Button("Take this puzzle out", partial(self._take_out, picked))
                if picked in puzzles
                else None,
            }
        return controls

    def _slow(self, label: str, name: str, make: Callable[[], str | bytes]) -> Button:
        return Button(label, lambda: self.page.think(make, partial(self.page.offer, name)))

    def _rename(self, title: str) -> None:
        self.desk.change(replace(self.desk.demonstration, title=title), "name")

    def _copy(self) -> None:
        demonstration = self.desk.demonstration
        title = demonstration.title[: LONGEST_TITLE - len(_COPY)] + _COPY
        self.desk.start(replace(demonstration, title=title.strip()))

    def _pick(self, puzzle: Puzzle) -> None:
        self._picked = puzzle

    def _take_out(self, unwanted: Puzzle | None) -> None:
        demonstration = self.desk.demonstration
        self.desk.change(
            replace(demonstration, puzzles=tuple(each for each in demonstration.puzzles if each != unwanted))
        )


# matplotlib and nbformat are slow to import, so each waits until a teacher asks for what it makes.


def _picture(scene: Scene, kind: str) -> bytes:
    from blooms_learn.drawing.figure import scene_picture

    return scene_picture(scene, _PICTURE_INCHES, kind, _PICTURE_DPI)


def _slides_lesson(demonstration: Demonstration) -> str:
    from blooms_learn.features.demonstration.as_lesson import demonstration_lesson_text

    return demonstration_lesson_text(demonstration)


def _puzzles_lesson(demonstration: Demonstration) -> str:
    from blooms_learn.features.demonstration.as_lesson import puzzle_lesson_text

    return puzzle_lesson_text(demonstration.puzzles, demonstration.title)
