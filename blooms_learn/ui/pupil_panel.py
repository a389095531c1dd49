"""Choosing a pupil, and taking progress away and bringing it back."""

from collections.abc import Callable
from functools import partial

from blooms_learn.errors import Faults
from blooms_learn.files.disk import File
from blooms_learn.host import on_binder
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.register import BINDER_WARNING, Register
from blooms_learn.rules.words import counted
from blooms_learn.ui.arrange import column
from blooms_learn.ui.controls import Button, Download, Prompt, Upload
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note


class PupilPanel:
    """Put `widget` on a page. `on_change` is called once the pupil or their progress has changed.

    It is told whether somebody else may have sat down, which an upload does not suggest.
    """

    def __init__(self, pupils: Register, on_change: Callable[[bool], object]) -> None:
        self._pupils, self._on_change = pupils, on_change
        self._choosing = False
        self._can_claim = False
        self.status, self.note = Note(), Note()
        self.form, self.names = Form(self.note), Form(self.note)
        self.widget = column(self.status, self.form, self.names, self.note).drawn_by(self._draw)

    def _draw(self) -> None:
        store = self._pupils.store
        has_progress = bool(store.load().events) or any(self._pupils.games)
        self.status.text = f"You are here as {store.pupil}. {BINDER_WARNING if on_binder() else ''}".strip()
        self.status.problem = store.notice
        self.form.show(
            change=Button("Change pupil", self._toggle_choice, pressed=self._choosing),
            afresh=Button("Start afresh", self._start_afresh, has_progress),
            download=Download("Download progress", self._pupils.download),
            upload=Upload("Upload progress", self._upload, multiple=True),
            claim=Button("Add what I did as Guest", self._claim, primary=True) if self._can_claim else None,
        )
        names = self._pupils.everyone() if self._choosing else []
        known = {one.key: Button(one.name, partial(self._choose, one), pressed=one == store.pupil) for one in names}
        new = Prompt("New name", lambda name: self._choose(Pupil(name)), placeholder="or type a name")
        self.names.show(**known, new=new if self._choosing else None)

    def _toggle_choice(self) -> None:
        self._choosing = not self._choosing

    def _choose(self, pupil: Pupil) -> None:
        was_guest = self._pupils.store.pupil == GUEST
        self._pupils.choose(pupil)
        self._changed("", was_guest, is_another=True)

    def _start_afresh(self) -> None:
        earlier = self._pupils.store.pupil
        self._pupils.start_afresh()
        self._changed(f'Nothing is lost: to go back, press "Change pupil" and choose {earlier}.', is_another=True)

    def _upload(self, *files: File) -> None:
        was_guest, faults, reports = self._pupils.store.pupil == GUEST, Faults(), []
        for file in files:
            with faults.caught():
                reports.append(f"{file.name} added {self._in_words(*self._pupils.upload(file))}.")
        self._changed("\n".join(reports), was_guest)
        faults.refuse_if_any()

    def _claim(self) -> None:
        self._changed(f"Added {self._in_words(*self._pupils.merge(*self._pupils.only_the_guests()))}.")

    def _in_words(self, results: int, games: int) -> str:
        more = f" and {counted(games, 'game')}" if games else ""
        return f"{counted(results, 'new result')}{more} for {self._pupils.store.pupil}"

    def _changed(self, report: str, was_guest: bool = False, is_another: bool = False) -> None:
        """A guest who has just taken a name may want what they did so far; on a shared login it may not be theirs."""
        self._can_claim = was_guest and any(self._pupils.only_the_guests())
        self.note.say(report, "right")
        self._on_change(is_another)
