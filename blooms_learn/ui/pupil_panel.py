"""Choosing a pupil, and taking progress away and bringing it back."""

from collections.abc import Callable
from functools import partial

from blooms_learn.errors import Faults
from blooms_learn.files.disk import File
from blooms_learn.host import on_binder
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.register import BINDER_WARNING, Register
from blooms_learn.rules.words import counted, listed
from blooms_learn.ui.arrange import column
from blooms_learn.ui.controls import Button, Controls, Download, Prompt, Upload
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
        self._in_doubt: Pupil | None = None  # a new name that is probably one that is here already
        self._to_remove: Pupil | None = None
        self.status, self.question, self.note = Note(), Note(tone="question"), Note()
        self.form, self.names = Form(self.note), Form(self.note)
        self.widget = column(self.status, self.form, self.question, self.names, self.note).drawn_by(self._draw)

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
            **{
                f"unsaved-{one.key}": Download(
                    f"Download {one}'s unsaved progress", partial(self._pupils.download, one)
                )
                for one in self._pupils.others_unsaved()
            },
        )
        self.names.show(**(self._choices() if self._choosing else {}))

    def _choices(self) -> Controls:
        if leaving := self._to_remove:
            remove = Button(f"Remove {leaving} for good", partial(self._remove, leaving), once=True)
            return {"keep": Button(f"Keep {leaving}", self._ask, primary=True), "confirm": remove}
        if typed := self._in_doubt:
            alike = self._pupils.alike(typed)
            known: Controls = {one.key: Button(f"Yes, I am {one}", partial(self._choose, one)) for one in alike}
            return known | {"other": Button(f"No, add {typed}", partial(self._choose, typed))}
        here = self._pupils.store.pupil
        return {
            **{
                one.key: Button(str(one), partial(self._choose, one), pressed=one == here)
                for one in self._pupils.everyone()
            },
            "new": Prompt("New name", self._take_name, placeholder="or type a name"),
            "remove": Button(f"Remove {here}", partial(self._ask_to_remove, here), here != GUEST, once=True),
        }

    def _toggle_choice(self) -> None:
        self._choosing = not self._choosing
        self._ask()

    def _ask(self, question: str = "", in_doubt: Pupil | None = None, to_remove: Pupil | None = None) -> None:
        self._in_doubt, self._to_remove = in_doubt, to_remove
        self.question.text, self.note.text = question, ""

    def _take_name(self, name: str) -> None:
        if alike := self._pupils.alike(pupil := Pupil(name)):
            self._ask(f"There is already a pupil called {listed(map(str, alike), 'or')}. Is that you?", in_doubt=pupil)
        else:
            self._choose(pupil)

    def _ask_to_remove(self, pupil: Pupil) -> None:
        question = f"Remove {pupil}, with all their progress, games and homework tries here? This cannot be undone."
        self._ask(question, to_remove=pupil)

    def _remove(self, pupil: Pupil) -> None:
        self._pupils.remove(pupil)
        self._changed(f"{pupil} has been removed.", is_another=True)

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
        self._ask()
        self.note.say(report, "right")
        self._on_change(is_another)
