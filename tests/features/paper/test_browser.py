"""What the browser's print dialog is given, measured as a PDF."""

import re
import subprocess

import numpy as np
import pytest
from PIL import Image

from blooms_learn.drawing.sheet import MARGIN
from tests.support.board import control

_CATCH_PRINTING = "window.print = () => (top.printed = `<!doctype html>${document.documentElement.outerHTML}`)"


def printed(page, label, pdf):
    """Press the button, and save what it prints. Returns the size of each page in millimetres."""
    page.add_init_script(_CATCH_PRINTING)
    page.evaluate("window.printed = null")
    control(page, label).click()
    paper = page.context.new_page()
    paper.set_content(page.wait_for_function("() => window.printed").json_value())
    paper.pdf(path=pdf, prefer_css_page_size=True)
    paper.close()
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf.read_bytes())
    return np.array(boxes, dtype=float) * 25.4 / 72


def test_print_gives_one_sheet_to_a_page_at_true_size(open_page, tmp_path):
    page, pdf = open_page("paper?paper=letter"), tmp_path / "printed.pdf"
    assert printed(page, "Print the board", pdf) == pytest.approx(np.array([(210, 297)]), abs=0.4)
    subprocess.run(["pdftoppm", "-r", "254", "-gray", "-singlefile", pdf, tmp_path / "board"], check=True)
    ink = np.array(Image.open(tmp_path / "board.pgm")) < 128
    below_the_rulers_line = ink[round((297 - MARGIN - 5) * 10), :1150]
    ticks = np.flatnonzero(np.diff(below_the_rulers_line.astype(int)) == 1) / 10
    assert ticks - ticks[0] == pytest.approx(range(0, 101, 10), abs=0.15)

    page.get_by_label("Theme").select_option("Capture in one move")
    page.get_by_label("How many").fill("1")
    page.get_by_label("Title").fill("<b>For $5</b>")
    page.get_by_label("Title").blur()
    page.get_by_role("img", name="The first page").get_by_text("<b>For $5</b>").wait_for()
    assert printed(page, "Print worksheet and key", pdf) == pytest.approx(np.array([(215.9, 279.4)] * 2), abs=0.4)
    assert "Key: <b>For $5</b>" in subprocess.check_output(["pdftotext", pdf, "-"], text=True)
