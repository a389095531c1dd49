"""Everything that can be downloaded. Saving itself needs no button: each change is saved as it is made."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from blooms_learn import host
from blooms_learn.course import Page
from blooms_learn.drawing.scene import Scene
from blooms_learn.drawing.svg import scene_svg
from blooms_learn.features.demonstration.address import SlideAddress
from blooms_learn.features.demonstration.as_lesson import demonstration_lesson_text, puzzle_lesson_text
from blooms_learn.features.demonstration.document import LONGEST_TITLE
from blooms_learn.features.demonstration.file import demonstration_text
from blooms_learn.features.demonstration.modes.mode import Mode
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.sources import puzzle_slide
from blooms_learn.features.demonstration.words import behind_words, puzzle_words
from blooms_learn.files.disk import File, file_stem
from blooms_learn.files.links import carried
from blooms_learn.host import BINDER_FORGETS, on_binder
from blooms_learn.language import joined, tr, tr_in
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.ui.activity import Words
from blooms_learn.ui.controls import Button, Controls, Download, Menu, Share, TextBox

_PICTURE_INCHES, _PICTURE_DPI = 8, 200


class SaveWork(Mode):
    name = tr_in("tab", "Save")
    _picked = ""  # a puzzle's id

    @property
    def slide(self) -> Slide:
        return puzzle_slide(self._puzzles[self._picked]) if self._picked in self._puzzles else self.desk.slide

    @property
    def _puzzles(self) -> dict[str, Puzzle]:
        return {puzzle.id: puzzle for puzzle in self.desk.demonstration.puzzles}

    def query(self) -> dict[str, str]:
        return {"picked": self._picked}

    def resume(self, address: SlideAddress) -> None:
        self._picked = address.picked

    def forget(self) -> None:
        self._picked = ""

    def words(self) -> Words:
        if behind := behind_words(self.desk.demonstration):
            return Words(behind, "unsettled")
        if on_binder():
            return Words(joined(" ", [BINDER_FORGETS, tr("Download your work, and upload it next time.")]))
        return Words(tr("Each change is saved on this computer at once. Download it to take it to another."))

    def fields(self) -> Controls:
        title = TextBox(tr("Title"), self._rename, self.desk.demonstration.title, LONGEST_TITLE)
        options = {each.id: f"{number}. " + puzzle_words(each) for number, each in enumerate(self._puzzles.values(), 1)}
        puzzles = Menu(tr("In the puzzle file"), self.setter("_picked"), options, self._picked, is_open=True)
        return {"title": title, "puzzles": puzzles if options else None}

    def actions(self) -> Controls:
        desk, title, puzzles = self.desk, self.desk.demonstration.title, self.desk.demonstration.puzzles
        stem, picture = file_stem(title, "demonstration"), file_stem(self.slide.title, "board")
        scene, lesson = self.slide.scene(), partial(demonstration_lesson_text, desk.demonstration)
        controls: Controls = {
            "download": Download(tr("Download demonstration"), lambda: (f"{stem}.toml", desk.download()), primary=True),
            "link": Share(tr("Copy a link"), self._link),
            "duplicate": Button(tr("Make a copy"), self._copy, once=True),
            "png": _slow(tr("Picture (PNG)"), f"{picture}.png", partial(_png, scene))
            if host.current().has_jupyter
            else None,
            "svg": Download(tr("Picture (SVG)"), lambda: (f"{picture}.svg", scene_svg(scene))),
            "slides_lesson": _slow(tr("Lesson from the slides"), f"{stem}-lesson.ipynb", lesson),
        }
        for_puzzles: Controls = {
            "puzzles_lesson": _slow(
                tr("Lesson from the puzzles"), f"{stem}-puzzles.ipynb", partial(puzzle_lesson_text, puzzles, title)
            ),
            "puzzles": Download(
                tr("Download puzzle file"), lambda: (f"{stem}-puzzles.toml", puzzles_text(puzzles, title))
            ),
            "puzzles_link": Share(tr("Copy a link to the puzzles"), self._puzzles_link, is_for_pupils=True),
            "take_out": Button(tr("Take this puzzle out"), self._take_out, once=True)
            if self._picked in self._puzzles
            else None,
        }
        return controls | for_puzzles if puzzles else controls

    def _link(self) -> str:
        file = File(tr("This demonstration"), demonstration_text(self.desk.demonstration))
        return Page.DEMONSTRATION.address(open="new", file=carried(file))

    def _puzzles_link(self) -> str:
        whole = self.desk.demonstration
        return Page.PUZZLES.address(file=carried(File(tr("The puzzle file"), puzzles_text(whole.puzzles, whole.title))))

    def _rename(self, title: str) -> None:
        self.desk.change(replace(self.desk.demonstration, title=title), "name")

    def _copy(self) -> None:
        whole, shelf = self.desk.demonstration, self.desk.shelf
        self.desk.start(replace(whole, title=shelf.copy_title(whole.title)))
        shelf.notice = tr('This is now the copy, "{title}".', title=self.desk.demonstration.title)

    def _take_out(self) -> None:
        others = tuple(puzzle for name, puzzle in self._puzzles.items() if name != self._picked)
        self.desk.change(replace(self.desk.demonstration, puzzles=others))
        self._picked = ""


def _slow(label: str, name: str, make: Callable[[], str | bytes]) -> Download:
    return Download(label, lambda: (name, make()), is_slow=True)


def _png(scene: Scene) -> bytes:
    from blooms_learn.drawing.figure import scene_picture  # matplotlib is slow to load, and a browser has none

    return scene_picture(scene, _PICTURE_INCHES, _PICTURE_DPI)
