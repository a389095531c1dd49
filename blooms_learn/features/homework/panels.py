"""The teacher's panels: setting homework, and marking what pupils handed in."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import partial

from blooms_learn import host
from blooms_learn.course import CourseLesson, Page, course, lesson_named
from blooms_learn.drawing.scene import scene_of
from blooms_learn.drawing.sheet import PAPER_CHOICES, Diagram
from blooms_learn.drawing.svg import scene_svg
from blooms_learn.engine.solver.goals import goal_sentence, score_matters
from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import (
    LONGEST_HOMEWORK,
    Homework,
    homework_in_link,
    homework_notebook,
    homework_text,
    read_homework,
    set_homework,
)
from blooms_learn.features.homework.kept import homework_that_was_set, keep_set_homework, kept_homework
from blooms_learn.features.homework.marking import Marks, likeliest_homework, mark_files
from blooms_learn.features.homework.reports import (
    marks_file,
    marks_html,
    mistake_diagrams,
    mistake_sheets,
    mistakes_pdf,
    no_mistakes,
)
from blooms_learn.files.archives import keep_open, kept_open
from blooms_learn.files.disk import File, file_stem
from blooms_learn.files.links import carried
from blooms_learn.files.store import new_name
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.words import counted
from blooms_learn.ui.address import as_parameter, parameter_items, reading_a_link
from blooms_learn.ui.arrange import Prose, beside, column, picture
from blooms_learn.ui.board import Board
from blooms_learn.ui.controls import Button, Controls, Download, Menu, Print, Prompt, Share, Tick, Upload
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.puzzle_chooser import ChooserAddress, PuzzleChooser
from blooms_learn.ui.templates import rendered
from blooms_learn.ui.visit import Visit
from blooms_learn.ui.voice import Thinker


class MarkingPanel:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._homework: Homework | None = None
        self._files: list[File] = []
        self.note = Note()
        self.form, self.paper_menu = Form(self.note), Form(self.note)
        self.downloads = Form(saving := Note())  # with a note of its own, so that the faults stay in view
        self.thinker, self.table, self.gallery = Thinker(self.note), Prose(), Prose()
        self._choose_paper("a4")
        self._results = column(self.table, self.downloads, saving, self.paper_menu, self.gallery)
        self.widget = column(self.form, self.note, self._results)
        with self.note.guard():
            try:
                if kept := visit.address.marking:
                    given_out, *self._files = kept_open(self._visit.folder, kept)
                    self._homework = read_homework(given_out) if given_out.content else None
            finally:
                self._mark()

    def suggest(self, homework: Homework) -> None:
        """Keep homework that was just set, and mark against it, unless other marking is under way."""
        if not self._files:
            self._homework = homework
            self._mark()
        try:
            keep_set_homework(self._visit.folder, homework)
        except BloomsError as obstacle:
            self.note.problem = (
                f"This homework could not be kept here, so keep its file or link to mark with. {obstacle}"
            )
        self._show_form()

    def _take(self, *files: File) -> None:
        self._homework, self._files = likeliest_homework(self._homework, [*self._files, *files])
        self._mark()

    def _open(self, homework: Homework | None) -> None:
        self._homework = homework
        self._mark()

    def _show_form(self) -> None:
        homework, folder = self._homework, self._visit.folder
        options = homework_that_was_set(folder)
        chosen = homework.name if homework and homework.name in options else ""
        menu = Menu(
            "Homework that you set",
            lambda name: self._open(kept_homework(folder, name) if name else None),
            {"": "Choose one"} | options,
            chosen,
        )
        self.form.show(
            kept=menu if options else None,
            homework=Upload(
                "Open the homework file", lambda file: self._open(read_homework(file)), primary=not homework
            ),
            link=Prompt("Or paste its link", lambda link: self._open(homework_in_link(link))),
            add=Upload("Add pupils' files", self._take, primary=bool(homework), multiple=True),
            clear=Button("Clear pupils' files", self._clear, once=True) if self._files else None,
        )

    def _choose_paper(self, paper: str) -> None:
        self._paper = paper
        self.paper_menu.show(paper=Menu("Paper for the wrong tries", self._choose_paper, PAPER_CHOICES, paper))

    def _clear(self) -> None:
        self._files = []
        self._mark()

    def _mark(self) -> None:
        homework, files = self._homework, list(self._files)
        self.thinker.abandon()
        given_out = File("homework.toml", homework_text(homework) if homework else "")
        self._visit.update(marking=keep_open(self._visit.folder, given_out, *files) if homework or files else "")
        self._results.set_visible(False)
        self._show_form()
        if not homework:
            self.note.say("First open the homework that you gave out: its file, its notebook or its link.")
        elif not files:
            self.note.say(f"Ready to mark {homework.title}. Add the files that your pupils handed in, or their zip.")
        else:
            self.note.say()
            self.thinker.start_proving(
                partial(mark_files, homework, files), self._show, "Marking\N{HORIZONTAL ELLIPSIS}"
            )

    def _show(self, marks: Marks) -> None:
        summary = f"Marked the work of {counted(len(marks.rows), 'pupil')}."
        remarks = [*marks.faults, *marks.remarks]
        self.note.say("\n".join([summary, *remarks]), "unsettled" if remarks else "right")
        if not marks.rows:
            return
        self.table.value = marks_html(marks)
        self._show_mistakes(marks, [], "")
        self._results.set_visible(True)
        saying = "Drawing the wrong tries\N{HORIZONTAL ELLIPSIS}"
        self.thinker.start(partial(_gallery, marks), lambda drawn: self._show_mistakes(marks, *drawn), saying)

    def _show_mistakes(self, marks: Marks, diagrams: list[Diagram], gallery: str) -> None:
        title, self.gallery.value = marks.homework.title, gallery
        stem = file_stem(title, "homework")
        csv = Download("Download the marks (CSV)", partial(marks_file, marks), primary=True)
        printing = Print(
            "Print the wrong tries", lambda: (f"{stem}-wrong-tries", mistake_sheets(title, diagrams, self._paper))
        )
        pdf = Download(
            "Download the wrong tries (PDF)",
            lambda: (f"{stem}-wrong-tries.pdf", mistakes_pdf(title, diagrams, self._paper)),
            is_slow=True,
        )
        self.downloads.show(
            marks=csv,
            print=printing if diagrams else None,
            wrong=pdf if diagrams and host.current().has_jupyter else None,
        )


def _gallery(marks: Marks) -> tuple[list[Diagram], str]:
    diagrams = mistake_diagrams(marks)
    pictures = [picture(scene_svg(diagram.scene)) for diagram in diagrams]
    return diagrams, rendered(
        "homework/mistakes.html", mistakes=list(zip(diagrams, pictures, strict=True)), no_mistakes=no_mistakes(marks)
    )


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
        return {"turn": self._tick("Turn the boards differently for each pupil", "turned")}

    def _actions(self) -> Controls:
        is_ready = bool(self.puzzles or self._lessons)
        return {
            "file": Download("Download the homework", lambda: self._file("toml"), is_ready, primary=True),
            "link": Share("Copy a link to it", self._link, is_ready, is_for_pupils=True),
            "notebook": Download("Download it as a notebook", lambda: self._file("ipynb"), is_ready, is_rare=True),
        }

    def _tick(self, label: str, field: str) -> Tick:
        return Tick(label, lambda is_on: self._visit.update(**{field: is_on}), getattr(self._visit.address, field))

    def _set_lessons(self, lessons: Iterable[CourseLesson]) -> None:
        self._lessons = sorted(set(lessons), key=lambda lesson: lesson.number)
        self._visit.update(lessons=as_parameter(lesson.number for lesson in self._lessons))

    def _lesson_controls(self) -> Controls:
        chosen = self._lessons
        others = {"": "Add a lesson"} | {it.name: f"{it.number}. {it.title}" for it in course() if it not in chosen}
        add = Menu("Lessons to do", lambda name: name and self._set_lessons([*chosen, lesson_named(name)]), others, "")
        taking_out = {
            it.name: Button(
                f"Lesson {it.number}: take it out", partial(self._set_lessons, set(chosen) - {it}), once=True
            )
            for it in chosen
        }
        return {"add": add, **taking_out, "only": self._tick("No puzzles", "only_lessons") if chosen else None}

    def _draw(self) -> None:
        puzzles, place = self.puzzles, self._place
        self.lessons.show(**self._lesson_controls())
        self.options.show(**self._ticks())
        self.form.show(**self._actions())
        self.chooser.choices.set_visible(not (self._lessons and self._visit.address.only_lessons))
        self._previews.set_visible(bool(puzzles))
        if puzzles:
            position, goal = puzzles[place].position, puzzles[place].goal
            self._caption.text = f"{place + 1} of {len(puzzles)}. {goal_sentence(position, goal)}"
            scene = scene_of(position, marked=goal.marked)
            self.board.show(scene if score_matters(position, goal) else scene.but(standing=None))
            self.stepper.show(
                previous=Button("Previous", partial(setattr, self, "_place", place - 1), place > 0),
                next=Button("Next", partial(setattr, self, "_place", place + 1), place + 1 < len(puzzles)),
            )

    def _link(self) -> str:
        return Page.HOMEWORK.address(homework=carried(File(*self._file("toml"))))

    def _file(self, kind: str) -> tuple[str, str]:
        self._on_set(homework := self.homework)
        write = homework_text if kind == "toml" else homework_notebook
        return f"{file_stem(homework.title, 'homework')}.{kind}", write(homework)
