"""Choosing a pupil, and taking progress away and bringing it back."""

from collections.abc import Callable
from functools import partial

from blooms_learn.errors import Faults
from blooms_learn.files.disk import File
from blooms_learn.host import on_binder
from blooms_learn.language import joined, listed, tr, tr_plural
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.register import BINDER_WARNING, Register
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
        self.status.text = joined(
            " ", (tr("You are here as {pupil}.", pupil=store.pupil), BINDER_WARNING * on_binder())
        )
        self.status.problem = store.notice
        self.form.show(
            change=Button(tr("Change pupil"), self._toggle_choice, pressed=self._choosing),
            afresh=Button(tr("Start afresh"), self._start_afresh, has_progress),
            download=Download(tr("Download progress"), self._pupils.download),
            upload=Upload(tr("Upload progress"), self._upload, multiple=True),
            claim=Button(tr("Add what I did as Guest"), self._claim, primary=True) if self._can_claim else None,
            **{
                f"unsaved-{one.key}": Download(
                    tr("Download {pupil}'s unsaved progress", pupil=one), partial(self._pupils.download, one)
                )
                for one in self._pupils.others_unsaved()
            },
        )
        self.names.show(**(self._choices() if self._choosing else {}))

    def _choices(self) -> Controls:
        if leaving := self._to_remove:
            remove = Button(tr("Remove {pupil} for good", pupil=leaving), partial(self._remove, leaving), once=True)
            return {"keep": Button(tr("Keep {pupil}", pupil=leaving), self._ask, primary=True), "confirm": remove}
        if typed := self._in_doubt:
            alike = self._pupils.alike(typed)
            known: Controls = {
                one.key: Button(tr("Yes, I am {pupil}", pupil=one), partial(self._choose, one)) for one in alike
            }
            return known | {"other": Button(tr("No, add {pupil}", pupil=typed), partial(self._choose, typed))}
        here = self._pupils.store.pupil
        return {
            **{
                one.key: Button(str(one), partial(self._choose, one), pressed=one == here)
                for one in self._pupils.everyone()
            },
            "new": Prompt(tr("New name"), self._take_name, placeholder=tr("or type a name")),
            "remove": Button(
                tr("Remove {pupil}", pupil=here), partial(self._ask_to_remove, here), here != GUEST, once=True
            ),
        }

    def _toggle_choice(self) -> None:
        self._choosing = not self._choosing
        self._ask()

    def _ask(self, question: str = "", in_doubt: Pupil | None = None, to_remove: Pupil | None = None) -> None:
        self._in_doubt, self._to_remove = in_doubt, to_remove
        self.question.text, self.note.text = question, ""

    def _take_name(self, name: str) -> None:
        if alike := self._pupils.alike(pupil := Pupil(name)):
            names = listed(map(str, alike), "or")
            self._ask(tr("There is already a pupil called {names}. Is that you?", names=names), in_doubt=pupil)
        else:
            self._choose(pupil)

    def _ask_to_remove(self, pupil: Pupil) -> None:
        question = tr(
            "Remove {pupil}, with all their progress, games and homework tries here? This cannot be undone.",
            pupil=pupil,
        )
        self._ask(question, to_remove=pupil)

    def _remove(self, pupil: Pupil) -> None:
        self._pupils.remove(pupil)
        self._changed(tr("{pupil} has been removed.", pupil=pupil), is_another=True)

    def _choose(self, pupil: Pupil) -> None:
        was_guest = self._pupils.store.pupil == GUEST
        self._pupils.choose(pupil)
        self._changed("", was_guest, is_another=True)

    def _start_afresh(self) -> None:
        earlier = self._pupils.store.pupil
        self._pupils.start_afresh()
        report = tr('Nothing is lost: to go back, press "Change pupil" and choose {pupil}.', pupil=earlier)
        self._changed(report, is_another=True)

    def _upload(self, *files: File) -> None:
        was_guest, faults, reports = self._pupils.store.pupil == GUEST, Faults(), []
        for file in files:
            with faults.caught():
                news, pupil = _in_words(*self._pupils.upload(file)), self._pupils.store.pupil
                reports.append(tr("{file} added {news} for {pupil}.", file=file.name, news=news, pupil=pupil))
        self._changed(joined("\n", reports), was_guest)
        faults.refuse_if_any()

    def _claim(self) -> None:
        news = _in_words(*self._pupils.merge(*self._pupils.only_the_guests()))
        self._changed(tr("Added {news} for {pupil}.", news=news, pupil=self._pupils.store.pupil))

    def _changed(self, report: str, was_guest: bool = False, is_another: bool = False) -> None:
        """A guest who has just taken a name may want what they did so far; on a shared login it may not be theirs."""
        self._can_claim = was_guest and any(self._pupils.only_the_guests())
        self._ask()
        self.note.say(report, "right")
        self._on_change(is_another)


def _in_words(results: int, games: int) -> str:
    news = tr_plural("one new result", "{count} new results", results)
    return listed((news, tr_plural("one game", "{count} games", games))) if games else news
