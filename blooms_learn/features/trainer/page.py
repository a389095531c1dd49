"""The trainer's page: it wires a `Trainer` to a puzzle panel, menus and the progress view."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from blooms_learn.features.trainer import modes
from blooms_learn.features.trainer.modes import (
    Daily,
    OnThePath,
    OwnFile,
    Placement,
    Practice,
    Streak,
    TrainerAddress,
    TrainingMode,
)
from blooms_learn.features.trainer.panels import ProgressView, path_map
from blooms_learn.features.trainer.trainer import Trainer
from blooms_learn.features.trainer.words import after_the_try, caption, themes_taught
from blooms_learn.files.disk import File
from blooms_learn.files.links import carried_file, is_carried
from blooms_learn.host import on_binder
from blooms_learn.language import joined, tr
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.puzzles.loader import load_puzzles
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.topics import CAPTURE_IN_TWO, topic_named
from blooms_learn.ui.arrange import heading, page, stylesheet
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Controls, Menu, Share, Upload, puzzle_menus, rarely
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.pupil_panel import PupilPanel
from blooms_learn.ui.shown import Shown, shown
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.visit import Visit
from blooms_learn.ui.voice import Thinker


def trainer_page() -> Shown:
    """The puzzle trainer, with the built-in library and the current pupil's progress."""
    return shown(lambda visit: TrainerPage(load_puzzles(), visit).widget, "The puzzle trainer.")


class TrainerPage:
    def __init__(self, library: Sequence[Puzzle], visit: Visit) -> None:
        self.visit, self._pupils, address = visit, visit.register, visit.read(TrainerAddress)
        self._on_progress = "progress" in (address.mode.lower(), address.show)
        self.panel = BoardPanel(
            lambda note: Solving(note, self._judged, self._helped, self._more_actions, on_restart=self._restarted)
        )
        self.solving, stage = self.panel.activity, self.panel.widget.add_class("blooms-whole")
        self.caption, self.lesson, self.file_note = Note(tone="quiet"), Note(), Note()
        self.modes, self.file_reader = Form(self.panel.note).add_class("blooms-tabs"), Thinker(self.file_note)
        self.choices = Form(self.panel.note).add_class("blooms-filters").add_class("blooms-leads-up")
        self.map = Form(self.panel.note).add_class("blooms-map").add_class("blooms-leads-up")
        stage.head.children = (self.caption, *stage.head.children)
        stage.words.children += (self.file_note,)
        stage.extra.children = (self.lesson, self.choices)
        title = heading(tr("Puzzles"), level=1).add_class("blooms-unseen")
        self.widget = page(title, self.modes, stage, self.map, stylesheet("features/trainer/page.css")).drawn_by(
            self._draw
        )
        link = carried_file(address.file) if is_carried(address.file) else None
        asked = TrainerAddress() if link else address
        mode, in_hand = modes.asked_for(asked, visit.folder, library, self._pupils.store.load())
        self.trainer = Trainer(library, self._pupils.store, mode, in_hand=in_hand)
        self._on_progress |= address.mode.lower() == "placement" and not isinstance(mode, Placement)  # it is over
        self._pose(stay=True)
        if link:  # it is proven first, as an upload is
            self._read_file(link)

    @cached_property
    def pupil_panel(self) -> PupilPanel:
        return PupilPanel(self._pupils, self._pupil_changed)

    @cached_property
    def progress(self) -> ProgressView:
        view = ProgressView(
            partial(self._turn_to, progress=False),
            self._start,
            self.pupil_panel.widget.set_visible(not self.visit.is_a_seat),
        )
        self.widget.children += (view.widget,)
        return view

    def _start(self, mode: TrainingMode) -> None:
        def start() -> None:
            self.trainer.start(Streak.under_way(self.trainer.store.load()) if isinstance(mode, Streak) else mode)
            self._pose()

        self.solving.once_judged(start)

    def _go_on(self) -> None:
        def go_on() -> None:
            self._on_progress = self.trainer.has_just_been_placed
            self.trainer.go_on()
            self._pose(stay=True)

        self.solving.once_judged(go_on)

    def _pose(self, stay: bool = False) -> None:
        """Put the trainer's puzzle on the board. With `stay`, the progress view stays in front of it if it is open."""
        trainer, puzzle = self.trainer, self.trainer.showing.puzzle
        self.solving.pose(
            puzzle.position, puzzle.goal, with_help=trainer.allows_help, variation=trainer.showing.variation
        )
        self.solving.carry_on(trainer.showing.half_way)
        self.choices.show(**self._menus(trainer.mode))
        self.file_note.problem = ""
        self._on_progress &= stay

    def _draw(self) -> None:
        self.solving.with_help = self.trainer.allows_help
        reminder = tr("Binder forgets your progress: download it under My progress.") if on_binder() else ""
        self.caption.text = joined("\n", (caption(self.trainer), reminder))
        self.lesson.say(after_the_try(self.trainer), "quiet")
        mode, progress = self.trainer.mode, self.trainer.store.load
        self.map.show(**path_map(mode, progress(), self._start) if isinstance(mode, OnThePath) else {})
        self.caption.problem = self.trainer.store.notice
        self._draw_tabs(self._on_progress)

    def _turn_to(self, progress: bool) -> None:
        self._on_progress = progress

    def _draw_tabs(self, progress: bool) -> None:
        if progress or "progress" in vars(self):
            self.progress.widget.set_visible(progress)
        for part in (self.panel.widget, self.map):
            part.set_visible(not progress)
        if progress:
            self.progress.show(self.trainer.store.load(), self._pupils.games)
        place: dict[str, Any] = {key: value for key, value in self.trainer.query.items() if value}
        self.visit.show(TrainerAddress(**place, show="progress" if progress else ""))
        self.modes.show(
            next=self._mode_button(tr("Next for me"), Practice()),
            capture=self._mode_button(CAPTURE_IN_TWO.name, Practice(CAPTURE_IN_TWO)),
            path=self._mode_button(tr("The path"), OnThePath()),
            streak=self._mode_button(tr("Streak"), Streak()),
            daily=self._mode_button(tr("Puzzle of the day"), Daily()),
            progress=Button(tr("My progress"), partial(self._turn_to, not progress), pressed=progress),
        )

    def _menus(self, mode: TrainingMode) -> Controls:
        if isinstance(mode, OwnFile):
            puzzles = {at: joined(". ", (str(at + 1), puzzle.title)) for at, puzzle in enumerate(mode.puzzles)}
            menu = Menu(tr("Puzzle"), lambda place: self._start(replace(mode, first=place)), puzzles, mode.place)
            return {"puzzle": menu}
        if isinstance(mode, OnThePath):
            titles = {place: f"{place + 1}. " + puzzle.title for place, puzzle in enumerate(mode.puzzles)}
            return {
                "puzzle": Menu(tr("Problem"), lambda place: self._start(replace(mode, place=place)), titles, mode.place)
            }
        practice = mode if isinstance(mode, Practice) else Practice()
        chosen = practice.topic.id if practice.topic else "", practice.difficulty or 0
        return puzzle_menus(self.trainer.library, self._practise, *chosen, no_difficulty=tr("At my level"))

    def _practise(self, topic: str, difficulty: int) -> None:
        self._start(Practice(topic_named(topic) if topic else None, difficulty or None))

    def _mode_button(self, label: str, mode: TrainingMode) -> Button:
        current = self.trainer.mode
        is_current = mode == current if isinstance(mode, Practice) else type(mode) is type(current)

        def press() -> None:
            # A stray press must not end a streak, nor give up a puzzle that has been begun.
            if is_current and (isinstance(current, Streak | OnThePath) or self.trainer.showing.is_under_way):
                self._turn_to(progress=False)
            else:
                self._start(mode)

        return Button(label, partial(self.solving.once_judged, press), pressed=is_current and not self._on_progress)

    def _more_actions(self) -> Controls:
        showing = self.trainer.showing
        link = Share(
            tr("Copy a link to this puzzle"),
            partial(modes.puzzle_address, self.trainer.mode, showing.original, showing.view),
        )
        return self._way_on() | rarely(link=link, open=Upload(tr("Open a puzzle file"), self._read_file))

    def _way_on(self) -> Controls:
        """Skipping has a key of its own, so that a second press of tr("Next puzzle") finds nothing to press."""
        mode, state = self.trainer.mode, self.solving.shown_state
        if isinstance(mode, Streak) and mode.over:
            return {"new_streak": Button(tr("New streak"), self._go_on, primary=state == "solved", once=True)}
        if state == "open" and not self.trainer.showing.result:
            is_rare = not isinstance(mode, Streak)
            return {
                "skip": Button(tr("Skip this one"), self._go_on, self.trainer.can_go_on, once=True, is_rare=is_rare)
            }
        label = tr("See my ratings") if self.trainer.has_just_been_placed else tr("Next puzzle")
        button = Button(label, self._go_on, self.trainer.can_go_on, state == "solved", once=True)
        return {"next": replace(button, is_rare=state == "open")}

    def _judged(self, attempt: Attempt) -> None:
        self.trainer.judged(attempt.state)
        self.trainer.reached(attempt.half_way)
        if attempt.state in ("solved", "failed"):
            self.panel.note.why = joined("\n", [self.panel.note.why, *themes_taught(self.trainer)])

    def _restarted(self) -> None:
        self.trainer.reached(())

    def _helped(self, is_answer: bool) -> None:
        self.trainer.helped(is_answer)

    def _pupil_changed(self, is_another: bool) -> None:
        before = self.trainer
        is_new_streak = isinstance(before.mode, Streak) and not before.mode.length
        if self._pupils.store is not before.store or is_new_streak or not before.showing.result:
            self.trainer = before.for_pupil(self._pupils.store, is_another)
        if is_another or self.trainer.showing.puzzle != before.showing.puzzle:
            self._pose(stay=True)
        elif self.trainer.showing.half_way != before.showing.half_way and not self.solving.attempt.verdicts:
            self.solving.once_judged(partial(self._pose, stay=True))

    def _read_file(self, file: File) -> None:
        self.file_note.problem = ""
        self.file_reader.start_proving(
            partial(modes.own_file, self.visit.folder, file),
            self._start,
            tr("Proving the puzzles of {file}", file=file.name),
        )
