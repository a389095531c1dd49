"""The teacher's panel for marking what pupils handed in."""

from functools import partial

from blooms_learn import host
from blooms_learn.drawing.sheet import PAPER_CHOICES, Diagram
from blooms_learn.drawing.svg import scene_svg
from blooms_learn.errors import BloomsError
from blooms_learn.features.homework.assignment import (
    Homework,
    homework_in_link,
    homework_text,
    read_homework,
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
from blooms_learn.language import joined, tr, tr_in, tr_plural
from blooms_learn.ui.arrange import Prose, column, picture
from blooms_learn.ui.controls import Button, Download, Menu, Print, Prompt, Upload
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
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
            self.note.problem = joined(
                " ", [tr("This homework could not be kept here, so keep its file or link to mark with."), str(obstacle)]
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
            tr("Homework that you set"),
            lambda name: self._open(kept_homework(folder, name) if name else None),
            {"": tr_in("homework", "Choose one")} | options,
            chosen,
        )
        self.form.show(
            kept=menu if options else None,
            homework=Upload(
                tr("Open the homework file"), lambda file: self._open(read_homework(file)), primary=not homework
            ),
            link=Prompt(tr("Or paste its link"), lambda link: self._open(homework_in_link(link))),
            add=Upload(tr("Add pupils' files"), self._take, primary=bool(homework), multiple=True),
            clear=Button(tr("Clear pupils' files"), self._clear, once=True) if self._files else None,
        )

    def _choose_paper(self, paper: str) -> None:
        self._paper = paper
        self.paper_menu.show(paper=Menu(tr("Paper for the wrong tries"), self._choose_paper, PAPER_CHOICES, paper))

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
            self.note.say(tr("First open the homework that you gave out: its file, its notebook or its link."))
        elif not files:
            self.note.say(
                tr(
                    "Ready to mark {title}. Add the files that your pupils handed in, or their zip.",
                    title=homework.title,
                )
            )
        else:
            self.note.say()
            self.thinker.start_proving(partial(mark_files, homework, files), self._show, tr("Marking…"))

    def _show(self, marks: Marks) -> None:
        summary = tr_plural("Marked the work of one pupil.", "Marked the work of {count} pupils.", len(marks.rows))
        remarks = [*marks.faults, *marks.remarks]
        self.note.say(joined("\n", [summary, *remarks]), "unsettled" if remarks else "right")
        if not marks.rows:
            return
        self.table.value = marks_html(marks)
        self._show_mistakes(marks, [], "")
        self._results.set_visible(True)
        saying = tr("Drawing the wrong tries…")
        self.thinker.start(partial(_gallery, marks), lambda drawn: self._show_mistakes(marks, *drawn), saying)

    def _show_mistakes(self, marks: Marks, diagrams: list[Diagram], gallery: str) -> None:
        title, self.gallery.value = marks.homework.title, gallery
        stem = file_stem(title, "homework")
        csv = Download(tr("Download the marks (CSV)"), partial(marks_file, marks), primary=True)
        printing = Print(
            tr("Print the wrong tries"), lambda: (f"{stem}-wrong-tries", mistake_sheets(title, diagrams, self._paper))
        )
        pdf = Download(
            tr("Download the wrong tries (PDF)"),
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
