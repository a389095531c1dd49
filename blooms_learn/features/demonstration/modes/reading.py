"""What the two boards' Open modes share: reading pasted text or a file, and asking what a bare list was played on."""

from contextlib import suppress
from functools import partial

from blooms_learn.engine.budget import Allowance
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.modes.lay_out import LARGEST_LISTED, SIDES
from blooms_learn.features.demonstration.modes.mode import Mode
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.demonstration.sources import read_anything
from blooms_learn.files.disk import File
from blooms_learn.language import tr, tr_in
from blooms_learn.records.replay import SetUpNeeded
from blooms_learn.ui.activity import Words
from blooms_learn.ui.controls import Button, Controls, Menu, TextBox

_LONGEST_PASTE = 2_000_000
_NOT_CHOSEN = {0: "?"}
_TARGETS = {target: str(target) for target in range(1, LARGEST_LISTED + 1)}


class Reading(Mode):
    name = tr_in("tab", "Open")
    reader = staticmethod(read_anything)
    box_label, example = tr("Text"), ""
    _pasted = ""
    _bare_list: File | None = None  # turns that wait for a side and a target
    _size = _target = 0

    def words(self) -> Words:
        """For a bare list."""
        return Words(tr("This list of turns does not say what it was played on. Choose the side and the target."))

    def fields(self) -> Controls:
        if self._bare_list:
            return {
                "side": Menu(tr_in("of a board", "Side"), self.setter("_size"), _NOT_CHOSEN | SIDES, self._size),
                "target": Menu(tr("Target"), self.setter("_target"), _NOT_CHOSEN | _TARGETS, self._target),
            }
        keep = self.setter("_pasted")
        box = TextBox(self.box_label, keep, self._pasted, _LONGEST_PASTE, is_open=True, placeholder=self.example)
        return {"text": box}

    def actions(self) -> Controls:
        if self._bare_list:
            read = partial(self.read, self._bare_list, self._size, self._target)
            return {"game": Button(tr("Open the game"), read, bool(self._size and self._target), primary=True)}
        read = partial(self.read, File(tr("The pasted text"), self._pasted))
        return {"text": Button(tr("Use this text"), read, bool(self._pasted.strip()), primary=True)}

    def read(self, file: File, size: int | None = None, target: int | None = None) -> None:
        def work(allowance: Allowance) -> Demonstration | Slide | None:
            with suppress(SetUpNeeded):
                return self.reader(file, size, target, allowance)
            return None

        def done(found: Demonstration | Slide | None) -> None:
            self._bare_list, self._size, self._target = None if found else file, 0, 0
            if found:
                self._take(found)

        self.thinker.start_proving(work, done, tr("Reading\N{HORIZONTAL ELLIPSIS}"))

    def _take(self, found: Demonstration | Slide) -> None:
        raise NotImplementedError
