"""The panel in which a teacher marks what pupils handed in."""

from html import escape

from ipywidgets import Dropdown

from blooms_learn.drawing.diagram_pages import Diagram
from blooms_learn.drawing.figure import figure_bytes, scene_figure
from blooms_learn.drawing.sheet import PAPER_CHOICES
from blooms_learn.drawing.speech import describe
from blooms_learn.errors import Faults
from blooms_learn.features.homework.assignment import Homework, read_homework
from blooms_learn.features.homework.marking import Marks, mark_files
from blooms_learn.features.homework.mistakes import mistake_diagrams, mistakes_pdf
from blooms_learn.features.homework.reports import marks_csv, marks_html
from blooms_learn.files.disk import File, file_stem
from blooms_learn.ui.arrange import column, form, picture, prose, set_visible
from blooms_learn.ui.form import Button, Download, Toolbar, Upload
from blooms_learn.ui.note import Note
from blooms_learn.ui.thinker import Thinker
from blooms_learn.words import counted


class MarkingPanel:
    def __init__(self) -> None:
        self._homework: Homework | None = None
        self._files: list[File] = []
        self.note = Note()
        self.toolbar, self.downloads, self.thinker = Toolbar(self.note), Toolbar(self.note), Thinker(self.note)
        self.table, self.gallery = prose(), prose()
        self.paper = Dropdown(description="Paper for the wrong tries", options=PAPER_CHOICES)
        self._results = column(self.table, self.downloads, form(self.paper), self.gallery)
        self.widget = column(self.toolbar, self.note, self._results)
        self._mark()

    def suggest(self, homework: Homework) -> None:
        """Mark against homework that was just set, unless other marking is under way."""
        if not self._files:
            self._homework = homework
            self._mark()

    def _take(self, *files: File) -> None:
        """The homework may come in with the pupils' files, as when a whole folder is selected."""
        faults = Faults()
        for file in files:
            if file.name.lower().endswith(".toml"):
                with faults.caught():
                    self._homework = read_homework(file)
            else:
                self._files.append(file)
        self._mark()
        faults.refuse_if_any()

    def _take_homework(self, file: File) -> None:
        self._homework = read_homework(file)
        self._mark()

    def _clear(self) -> None:
        self._files = []
        self._mark()

    def _mark(self) -> None:
        homework, files = self._homework, list(self._files)
        self.thinker.abandon()
        set_visible(self._results, False)
        self.toolbar.show(
            Upload("Open the homework file", self._take_homework, primary=not homework),
            Upload("Add pupils' files", self._take, primary=bool(homework), multiple=True),
            Button("Clear pupils' files", self._clear) if files else None,
        )
        if not homework:
            self.note.say("First open the homework file that you gave out.")
        elif not files:
            self.note.say(f"Ready to mark {homework.title}. Add the files that your pupils handed in, all at once.")
        else:
            self.note.say()
            self.thinker.start(
                lambda: mark_files(homework, files, self._advance), self._show, "Marking\N{HORIZONTAL ELLIPSIS}"
            )

    def _advance(self, share: float) -> None:
        if self.thinker.busy:
            self.note.progress = share

    def _show(self, marks: Marks) -> None:
        summary = f"Marked the work of {counted(len(marks.rows), 'pupil')}."
        self.note.say("\n".join([summary, *marks.remarks]), "unsettled" if marks.remarks else "right")
        if not marks.rows:
            return
        stem = file_stem(marks.homework.title, "homework")
        spreadsheet = Download(
            "Download the marks (CSV)", lambda: (f"{stem}-marks.csv", marks_csv(marks)), primary=True
        )

        def show_mistakes(found: tuple[list[Diagram], str]) -> None:
            diagrams, self.gallery.value = found
            pdf = Download(
                "Download the wrong tries (PDF)",
                lambda: (f"{stem}-wrong-tries.pdf", mistakes_pdf(marks.homework.title, diagrams, self.paper.value)),
            )
            self.downloads.show(spreadsheet, pdf if diagrams else None)

        self.table.value, self.gallery.value = marks_html(marks), ""
        self.downloads.show(spreadsheet)
        set_visible(self._results, True)
        self.thinker.start(lambda: _gallery(marks), show_mistakes, "Drawing the wrong tries\N{HORIZONTAL ELLIPSIS}")


def _gallery(marks: Marks) -> tuple[list[Diagram], str]:
    diagrams = mistake_diagrams(marks)
    figures = "".join(
        f"<figure>{picture(figure_bytes(scene_figure(diagram.scene, 6), 'png'), describe(diagram.scene))}<figcaption>"
        f"<strong>Puzzle {escape(diagram.heading)}</strong><br>{escape(diagram.below)}</figcaption></figure>"
        for diagram in diagrams
    )
    gallery = f'<div class="blooms-gallery tex2jax_ignore mathjax_ignore">{figures}</div>'
    return diagrams, f"<h3>The commonest wrong tries</h3>{gallery}" if diagrams else "<p>Nobody made a wrong try.</p>"
