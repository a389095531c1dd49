"""Choosing a pupil, and taking progress away and bringing it back."""

from collections.abc import Callable
from functools import partial

from blooms_learn.errors import Faults
from blooms_learn.files.disk import File
from blooms_learn.host import on_binder
from blooms_learn.pupils.progress import Event
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.register import BINDER_WARNING, Register
from blooms_learn.rules.words import counted
from blooms_learn.ui.arrange import column
from blooms_learn.ui.controls import Button, Download, Prompt, Upload
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note


class PupilPanel:
    """Put `widget` on a page. `on_change` is called once the pupil or their progress has changed.

    Trouble with the progress file is shown in the panel, or on `alerts` if the panel may be out of sight.
    """

    def __init__(self, pupils: Register, on_change: Callable[[], object], alerts: Note | None = None) -> None:
        self._pupils, self._on_change = pupils, on_change
        self._choosing = False
        self._done_as_guest: tuple[Event, ...] = ()
        self.status, self.note = Note(), Note()
        self._alerts = alerts or self.status
        self.form, self.names = Form(self.note), Form(self.note)
        self.widget = column(self.status, self.form, self.names, self.note)
        self.refresh()

    def refresh(self) -> None:
        """Call this after recording something, since saving it may have failed."""
        store = self._pupils.store
        has_progress = bool(store.load().events)
        self.status.text = f"You are here as {store.pupil}. {BINDER_WARNING if on_binder() else ''}".strip()
        self._alerts.problem = store.notice
        self.form.show(
            change=Button("Change pupil", self._toggle_choice, pressed=self._choosing),
            afresh=Button("Start afresh", self._start_afresh, has_progress),
            download=Download("Download progress", self._pupils.download),
            upload=Upload("Upload progress", self._upload, multiple=True),
            claim=Button("Add what I did as Guest", self._claim, primary=True) if self._done_as_guest else None,
        )
        names = self._pupils.everyone() if self._choosing else []
        known = {one.key: Button(one.name, partial(self._choose, one), pressed=one == store.pupil) for one in names}
        new = Prompt("New name", lambda name: self._choose(Pupil(name)), placeholder="or type a name")
        self.names.show(**known, new=new if self._choosing else None)

    def _toggle_choice(self) -> None:
        self._choosing = not self._choosing
        self.refresh()

    def _choose(self, pupil: Pupil) -> None:
        guests = self._guests_events()
        self._pupils.choose(pupil)
        self._changed("", guests)

    def _start_afresh(self) -> None:
        earlier = self._pupils.store.pupil
        self._pupils.start_afresh()
        self._changed(f'Nothing is lost: to go back, press "Change pupil" and choose {earlier}.')

    def _upload(self, *files: File) -> None:
        guests, faults, reports = self._guests_events(), Faults(), []
        for file in files:
            with faults.caught():
                added = self._pupils.upload(file)
                reports.append(f"{file.name} added {counted(added, 'new result')} for {self._pupils.store.pupil}.")
        if reports:
            self._changed("\n".join(reports), guests)
        else:
            self.note.say()
        faults.refuse_if_any()

    def _claim(self) -> None:
        self._pupils.store.add(self._done_as_guest)
        self._changed(f"Added {counted(len(self._done_as_guest), 'result')} for {self._pupils.store.pupil}.")

    def _guests_events(self) -> tuple[Event, ...]:
        return self._pupils.store.load().events if self._pupils.store.pupil == GUEST else ()

    def _changed(self, report: str, guests: tuple[Event, ...] = ()) -> None:
        """A guest who has just taken a name may want what they did so far; on a shared login it may not be theirs."""
        own = set(self._pupils.store.load().events)
        self._done_as_guest = tuple(event for event in guests if event not in own)
        self.note.say(report, "right")
        self.refresh()
        self._on_change()
