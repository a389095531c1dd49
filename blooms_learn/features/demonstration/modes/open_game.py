"""Opening a game on the analysis board: pasted, from a file, or played here."""

from functools import partial
from typing import cast

from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.modes.reading import Reading
from blooms_learn.features.demonstration.scratch_desk import ScratchDesk, analysis_slide
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.sources import read_anything
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened
from blooms_learn.language import tr
from blooms_learn.records.replay import GameRecord
from blooms_learn.rules.game import Game
from blooms_learn.ui.activity import Words
from blooms_learn.ui.controls import Button, Controls, Menu, Upload

_HOW = tr("Paste a game or a diagram, or open a file. Variations in brackets are kept, and remarks are not.")
_EXAMPLE = "side: 5\ntarget: 20\n1. Ye5\n2. Te3 Kc4 (2. Td4 Kf4)"


class OpenGame(Reading):
    lists_turns = False
    reader = staticmethod(partial(read_anything, as_slide=analysis_slide))
    box_label, example = tr("Paste a game"), _EXAMPLE
    desk: ScratchDesk
    _played: dict[str, tuple[str, Game]]  # by name, each with its words in the list

    def arrive(self) -> None:
        games = (each for each in self.page.visit.register.games if each.played.game.turns)
        self._played = {each.name: (each.label(), each.played.game) for each in games}

    def leave(self) -> None:
        self._bare_list = None

    def words(self) -> Words:
        return super().words() if self._bare_list else Words(_HOW)

    def fields(self) -> Controls:
        if self._bare_list or not self._played:
            return super().fields()
        options = {"": tr("Choose a game")} | {name: words for name, (words, _) in self._played.items()}
        return super().fields() | {"played": Menu(tr("Or a game played here"), self._take_played, options, "")}

    def actions(self) -> Controls:
        other = Button(tr("Cancel"), self.leave) if self._bare_list else Upload(tr("Open a game file"), self.read)
        return super().actions() | {"other": other}

    def read(self, file: File, size: int | None = None, target: int | None = None) -> None:
        with opened(file, FileKind.GAME):  # it names the page for a demonstration or for puzzles
            pass
        super().read(file, size, target)

    def _take_played(self, name: str) -> None:
        if name:
            self._take(analysis_slide(GameRecord(self._played[name][1])))

    def _take(self, found: Demonstration | Slide) -> None:
        self.desk.take_up(cast(Slide, found))
        self.page.finish()
