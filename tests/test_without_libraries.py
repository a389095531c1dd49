"""In a browser Python has no Jupyter, matplotlib or Pillow. Only a fresh process shows that the pages need none."""

import json
import subprocess
import sys

import nbformat

from tests.support.cases import ROOT

_VISIT = """
import json, sys

absent = "anywidget ipycanvas ipywidgets IPython matplotlib nbformat PIL traitlets"
sys.modules.update(dict.fromkeys(absent.split()))

from blooms_learn import Lesson, host

class WithoutJupyter(host.Host):
    has_jupyter, serves_pages = False, True

in_charge = WithoutJupyter().in_charge()
in_charge.__enter__()

from blooms_learn.course import lesson_files
from blooms_learn.features.homework.page import MarkingPage
from blooms_learn.features.lessons.script import run_lesson
from blooms_learn.features.lessons.steps.guesses import Guess
from blooms_learn.features.paper.page import PaperPage
from blooms_learn.files.disk import file_at
from blooms_learn.ui.controls import Export
from tests.features.demonstration.teacher import Teacher
from tests.support.cases import SAMPLES
from tests.support.user import on_page, settle, use, viewed

got = {}

def take_all(form):
    for label in [each.label for each in form.controls.values() if isinstance(each, Export)]:
        form.send = lambda message, buffers: got.update({label: b"".join(buffers).decode()})
        use(form, label)
        assert label in got, form._voice.problem

paper = on_page(PaperPage, {})
use(paper.chooser.filters, "How many", "1")
take_all(paper.board.form)
take_all(paper.worksheet.form)
got["preview"] = paper.worksheet.image.value

page = on_page(MarkingPage, {})
marking = page.marking
take_all(page.setting.form)
use(marking.form, "Open the homework file", [file_at(SAMPLES / "homework-1.toml")])
use(marking.form, "Add pupils' files", [file_at(SAMPLES / "tries-1.json")])
take_all(marking.downloads)
got["gallery"] = marking.gallery.value

guesses = []

class Shown(Lesson):
    def _show(self, step):
        slot = viewed(super()._show(step), None)
        if isinstance(step, Guess):
            guesses.append((step, slot))
        return slot

run_lesson(next(path for path in lesson_files() if path.stem.startswith("11")), Shown)
step, slot = guesses[0]
slot.wake()
settle()
use(slot.panel.choices, step.choices[step.answer().choice])
got["chart"] = slot.panel.chart.children[0].value

puzzles = file_at(SAMPLES / "puzzles-1.toml")
take_all(Teacher().upload("puzzles.toml", puzzles.content).press("Save").page.tools)
print(json.dumps(got))
"""


def test_pages_print_draw_and_download_with_only_what_a_browser_has():
    visit = subprocess.run([sys.executable, "-c", _VISIT], cwd=ROOT, capture_output=True, text=True, check=False)
    assert visit.returncode == 0, visit.stderr
    got = json.loads(visit.stdout)
    pictures = {
        "Print the board": "Side 5. Capture",
        "Print worksheet and key": "Key: ",
        "preview": "First turn",
        "Print the wrong tries": "Wrong tries: Week 1",
        "gallery": "<polygon",
        "chart": "Average turns each (an estimate)</text>",
        "Picture (SVG)": "<polygon",
    }
    assert [name for name, part in pictures.items() if "<svg" not in got[name] or part not in got[name]] == []
    notebooks = ["Download it as a notebook", "Lesson from the slides", "Lesson from the puzzles"]
    for label in notebooks:
        nbformat.validate(json.loads(got[label]))
    others = ["Download the homework", "Download the marks (CSV)", "Download demonstration", "Download puzzle file"]
    assert got.keys() == {*pictures, *notebooks, *others}
