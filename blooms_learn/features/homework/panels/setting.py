"""The teacher's panel for setting homework."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import partial

from blooms_learn.course import CourseLesson, Page, course, lesson_named
from blooms_learn.drawing.scene import scene_of
from blooms_learn.engine.solver.goals import goal_sentence, score_matters
from blooms_learn.features.homework.assignment import (
    LONGEST_HOMEWORK,
    Homework,
    homework_file,
    homework_notebook,
    set_homework,
)
from blooms_learn.files.disk import File
from blooms_learn.files.links import carried
from blooms_learn.files.store import new_name
from blooms_learn.language import joined, tr, tr_in
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.ui.address import as_parameter, parameter_items, reading_a_link
from blooms_learn.ui.arrange import Prose, beside, column
from blooms_learn.ui.board import Board
from blooms_learn.ui.controls import Button, Controls, Download, Menu, Share, Tick
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.puzzle_chooser import ChooserAddress, PuzzleChooser
from blooms_learn.ui.templates import rendered
from blooms_learn.ui.visit import Visit


@dataclass(frozen=True)
class SettingAddress(ChooserAddress):
    turned: bool = False
    lessons: str = ""  # their numbers
    only_lessons: bool = False
    occasion: str = ""  # of this setting, so that a reload gives out the same homework and a new visit does not


class SettingPanel:
    """Choosing work, with a look at each puzzle. `on_set` gets any homework that is taken away."""

    def __init__(self, on_set: Callable[[Homework], object], visit: Visit, used: Collection[object] = ()) -> None:
        self._on_set, self._visit, self._place = on_set, visit, 0
        self.note, self._caption = Note(), Note()
        self.chooser = PuzzleChooser(LONGEST_HOMEWORK, partial(setattr, self, "_place", 0), visit, used=used)
        self.options, self.lessons, self.stepper, self.form = (Form(self.note) for _ in range(4))
        self.board = Board(self.note)
        visit.update(occasion=visit.address.occasion or new_name())
        with reading_a_link():
            self._set_lessons(map(lesson_named, parameter_items(visit.address.lessons)))
        self._previews = column(self._caption, self.board, self.stepper)
        choices = column(self.chooser.widget, self.lessons, self.options, self.form, self.note, self._advice())
        self.widget = beside(choices, self._previews).drawn_by(self._draw)
        self.chooser.resume(visit.address)

    @property
    def puzzles(self) -> tuple[Puzzle, ...]:
        return () if self._visit.address.only_lessons and self._lessons else self.chooser.puzzles

    @property
    def homework(self) -> Homework:
        address, lessons = self._visit.address, (lesson.name for lesson in self._lessons)
        homework = set_homework(self._title(), self.puzzles, address.turned, address.occasion, lessons)
        return replace(homework, id=homework.name)  # new with any change

    def _title(self) -> str:
        return self.chooser.title

    def _advice(self) -> Prose:
        visit = self._visit
        address = visit.link_for_others(Page.HOMEWORK.address()) if visit.has_other_users else ""
        return Prose(rendered("homework/advice.html", address=address))

    def _ticks(self) -> Controls:
        return {"turn": self._tick(tr("Turn the boards differently for each pupil"), "turned")}

    def _actions(self) -> Controls:
        is_ready = bool(self.puzzles or self._lessons)
        return {
            "file": Download(tr("Download the homework"), lambda: self._file("toml"), is_ready, primary=True),
            "link": Share(tr("Copy a link to it"), self._link, is_ready, is_for_pupils=True),
            "notebook": Download(tr("Download it as a notebook"), lambda: self._file("ipynb"), is_ready, is_rare=True),
        }

    def _tick(self, label: str, field: str) -> Tick:
        return Tick(label, lambda is_on: self._visit.update(**{field: is_on}), getattr(self._visit.address, field))

    def _set_lessons(self, lessons: Iterable[CourseLesson]) -> None:
        self._lessons = sorted(set(lessons), key=lambda lesson: lesson.number)
        self._visit.update(lessons=as_parameter(lesson.number for lesson in self._lessons))

    def _lesson_controls(self) -> Controls:
        chosen = self._lessons
        others = {"": tr("Add a lesson")} | {
            it.name: f"{it.number}. " + it.title for it in course() if it not in chosen
        }
        add = Menu(
            tr("Lessons to do"),
            lambda name: self._set_lessons([*chosen, *(it for it in course() if it.name == name)]),
            others,
            "",
        )
        taking_out = {
            it.name: Button(
                tr("Lesson {number}: take it out", number=it.number),
                partial(self._set_lessons, set(chosen) - {it}),
                once=True,
            )
            for it in chosen
        }
        return {"add": add, **taking_out, "only": self._tick(tr("No puzzles"), "only_lessons") if chosen else None}

    def _draw(self) -> None:
        puzzles, place = self.puzzles, self._place
        self.lessons.show(**self._lesson_controls())
        self.options.show(**self._ticks())
        self.form.show(**self._actions())
        self.chooser.choices.set_visible(not (self._lessons and self._visit.address.only_lessons))
        self._previews.set_visible(bool(puzzles))
        if puzzles:
            position, goal = puzzles[place].position, puzzles[place].goal
            self._caption.text = joined(
                " ", [tr("{number} of {total}.", number=place + 1, total=len(puzzles)), goal_sentence(position, goal)]
            )
            scene = scene_of(position, marked=goal.marked)
            self.board.show(scene if score_matters(position, goal) else scene.but(standing=None))
            self.stepper.show(
                previous=Button(tr_in("puzzle", "Previous"), partial(setattr, self, "_place", place - 1), place > 0),
                next=Button(
                    tr_in("puzzle", "Next"), partial(setattr, self, "_place", place + 1), place + 1 < len(puzzles)
                ),
            )

    def _link(self) -> str:
        return Page.HOMEWORK.address(homework=carried(self._file("toml")))

    def _file(self, kind: str) -> File:
        self._on_set(homework := self.homework)
        file = homework_file(homework)
        return file if kind == "toml" else File(f"{file.name.removesuffix('toml')}{kind}", homework_notebook(homework))
