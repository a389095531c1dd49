"""In a browser Python has no matplotlib, Pillow or nbformat. Only a fresh process shows that the pages need none."""

import json
import subprocess
import sys

import nbformat

from tests.support.cases import ROOT

_VISIT = """
import json, os, sys, types

sys.modules.update(matplotlib=None, nbformat=None, PIL=types.ModuleType("PIL"))
sys.modules["PIL"].Image = sys.modules["PIL.Image"] = types.ModuleType("PIL.Image")  # ipycanvas imports it

from blooms_learn import *
from blooms_learn import host
host.in_browser = lambda: True
os.environ["VOILA_REQUEST_URL"] = "http://127.0.0.1/index.html"  # as the site's bridge does

from blooms_learn.course import lesson_files
from blooms_learn.features.homework.panels import MarkingPanel, SettingPanel
from blooms_learn.features.lessons.script import run_lesson
from blooms_learn.features.lessons.steps.guesses import Guess
from blooms_learn.features.paper.page import PaperPage
from blooms_learn.files.disk import file_at
from blooms_learn.ui.address import Address
from blooms_learn.ui.controls import Export
from tests.features.demonstration.teacher import Teacher
from tests.support.cases import SAMPLES
from tests.support.user import settle, use

got = {}

def take_all(form):
    for label in [each.label for each in form.controls.values() if isinstance(each, Export)]:
        form.send = lambda message, buffers: got.update({label: b"".join(buffers).decode()})
        use(form, label)
        assert label in got, form._voice.problem

paper = PaperPage({})
use(paper.chooser.filters, "How many", "1")
take_all(paper.board.form)
take_all(paper.worksheet.form)
got["preview"] = paper.worksheet.image.value

marking = MarkingPanel(Address(), {})
take_all(SettingPanel(marking.suggest, Address(), {}).form)
use(marking.form, "Open the homework file", [file_at(SAMPLES / "homework-1.toml")])
use(marking.form, "Add pupils' files", [file_at(SAMPLES / "tries-1.json")])
take_all(marking.downloads)
got["gallery"] = marking.gallery.value

guesses = []

class Shown(Lesson):
    def _add(self, step):
        slot = super()._add(step)
        slot._repr_mimebundle_()
        if isinstance(step, Guess):
            guesses.append((step, slot))
        return slot

run_lesson(next(path for path in lesson_files() if path.stem.startswith("11")), Shown)
step, slot = guesses[0]
slot.wake()
settle()
use(slot.panel.choices, step.choices[step.answer().choice])
got["chart"] = slot.panel.chart.value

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
