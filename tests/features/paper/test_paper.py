import re
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.text import Text
from PIL import Image

from blooms_learn import BloomsError, load_puzzles
from blooms_learn.cli import main
from blooms_learn.drawing.fonts import missing_letters_as_boxes
from blooms_learn.drawing.palette import PRINTED_STONES
from blooms_learn.drawing.sheet import INCH, MARGIN
from blooms_learn.drawing.sheet_files import sheet_figure, sheet_picture
from blooms_learn.drawing.svg import sheet_svg
from blooms_learn.features.paper.page import PaperPage
from blooms_learn.features.paper.play_board import board_sheet
from blooms_learn.features.paper.worksheet import worksheet_sheets
from blooms_learn.files.disk import file_at
from blooms_learn.puzzles.topics import select_puzzles
from tests.features.homework.homework_class import HOMEWORK
from tests.support.cases import SAMPLES
from tests.support.user import on_page, query_of, settle, use


def ink(sheet, dpi):
    return np.array(Image.open(BytesIO(sheet_picture(sheet, "png", dpi))).convert("L")) < 128


def words_on(sheet):
    return " ".join(text.get_text() for text in sheet_figure(sheet).findobj(Text))


def page_sizes(pdf):
    boxes = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+) \]", pdf.read_bytes())
    return [(round(float(width)), round(float(height))) for width, height in boxes]


@pytest.mark.parametrize("size", [4, 5, 6])
def test_a_backgammon_piece_fits_each_full_size_space(size):
    dpi = 50
    picture = ink(board_sheet(size, "full"), dpi)
    # Only the widest row of the board, and no track, has upright lines at both margins for a long stretch.
    margin = round(MARGIN / INCH * dpi)
    rows = np.flatnonzero(picture[:, margin - 1 : margin + 2].any(1) & picture[:, -margin - 2 : -margin + 1].any(1))
    row = min(rows, key=lambda row: abs(row - len(picture) / 2 + 0.4 * dpi))
    gaps = np.diff(np.flatnonzero(picture[row])) / dpi
    spaces = gaps[gaps > 0.2]
    assert len(spaces) == 2 * size - 1
    assert 1.75 <= spaces.min() <= spaces.max() < 1.9


def test_the_ruler_is_true():
    dpi, sheet = 254, board_sheet(5, "a4")
    below_the_line = ink(sheet, dpi)[round((sheet.height - MARGIN - 5) * 10), :1150]
    ticks = np.flatnonzero(np.diff(below_the_line.astype(int)) == 1) / 10
    assert np.allclose(ticks - ticks[0], range(0, 101, 10), atol=0.15)


@pytest.mark.parametrize(("size", "paper", "target"), [(4, "letter", 100), (6, "a4", None), (10, "letter", None)])
def test_a_board_keeps_clear_of_the_papers_edge(size, paper, target):
    picture = ink(board_sheet(size, paper, target), dpi=50)
    edge = round(8 / INCH * 50)
    assert picture[edge:-edge, edge:-edge].sum() == picture.sum() > 1000


def test_the_key_has_pages_of_its_own_and_titles_stay_text():
    puzzles = [replace(HOMEWORK.puzzles[0], title=r"$\oops$ 囲碁")] * 7
    sheets = list(worksheet_sheets(puzzles, "Only $5^$", "a4"))
    assert ["Tc4 Ke3" in words_on(sheet) for sheet in sheets] == [False, False, True, True]
    assert r"1. $\oops$" in words_on(sheets[0])
    assert ink(sheets[0], 40).any()


@pytest.mark.parametrize("word", ["WWW ", "围棋", "Élève ", "Широкая доска ", "ill fit "])
def test_long_titles_are_printed_whole_and_clear_of_other_words(word):
    title = (word * 200)[:197] + "end"
    for sheet in worksheet_sheets([replace(HOMEWORK.puzzles[0], title=title)] * 2, title, "letter"):
        assert words_on(sheet).replace(" ", "").count(title.replace(" ", "")) == 3
        with missing_letters_as_boxes():
            boxes = [text.get_window_extent(dpi=600) for text in sheet_figure(sheet).axes[0].texts]
        assert max(box.x1 for box in boxes) / 600 * INCH < sheet.width - MARGIN + 1
        assert not any(one.padded(-8).overlaps(other.padded(-8)) for one, other in combinations(boxes, 2))


def test_a_sheet_in_svg_has_its_true_size_and_a_title_stays_text():
    title = "</text><script>&amp;"
    svg = ElementTree.fromstring(sheet_svg(next(worksheet_sheets(HOMEWORK.puzzles, f"{title}\x01", "letter")), title))
    assert (svg.get("width"), svg.get("height"), svg.get("aria-label")) == ("215.90mm", "279.40mm", title)
    assert f"{title} " in svg.itertext()


def test_a_sheet_says_when_no_font_has_a_letter():
    sheets = (
        next(worksheet_sheets(HOMEWORK.puzzles, title, "a4")) for title in ("Ελένη", "\U00013000\U0001e900\U00018b00")
    )
    assert ["no font on this computer" in words_on(sheet) for sheet in sheets] == [False, True]


def test_in_grey_the_players_stones_are_light_and_dark():
    yellow, red, teal, black = (
        Image.new("RGB", (1, 1), c).convert("L").getpixel((0, 0)) for c in PRINTED_STONES.values()
    )
    assert yellow - 40 > red > 170 > 110 > teal > black + 40


def test_puzzles_are_chosen_by_theme_and_difficulty_and_a_seed_repeats_the_choice():
    library = load_puzzles()
    chosen = select_puzzles(library, "Last liberties", count=4, seed=1)
    assert (
        chosen
        == select_puzzles(library, "last-liberties", count=4, seed=1)
        != select_puzzles(library, "last-liberties", count=4, seed=2)
    )
    assert all("last-liberties" in puzzle.themes for puzzle in chosen)
    assert {puzzle.difficulty for puzzle in select_puzzles(library, difficulty=2)} == {2}
    with pytest.raises(BloomsError, match="no puzzle has that theme"):
        select_puzzles(HOMEWORK.puzzles, "net")


def test_the_page_downloads_what_was_chosen_last(tmp_path):
    page, saved = on_page(PaperPage, {}), []
    page.board.form.send = page.worksheet.form.send = lambda message, buffers: saved.append((message, *buffers))
    use(page.chooser.filters, "How many", "1")
    use(page.worksheet.menus, "Paper for the worksheet", "letter")
    use(page.chooser.naming, "Title", "Week 1")
    use(page.worksheet.form, "Download worksheet and key")
    use(page.board.menus, "Spaces a side", 4)
    use(page.board.menus, "Paper for the board", "letter")
    use(page.board.form, "Download the board")
    assert [message["download"] for message, _ in saved] == ["week-1-worksheet.pdf", "blooms-board-4-letter.pdf"]
    (tmp_path / "out.pdf").write_bytes(saved[0][1])
    assert page_sizes(tmp_path / "out.pdf") == [(612, 792)] * 2
    assert "Side 4. Capture" in page.board.image.value


def test_too_many_puzzles_are_refused_and_leave_no_old_preview():
    printout = on_page(PaperPage, {}).worksheet
    assert "<svg" in printout.image.value
    printout.offer("long", lambda _: worksheet_sheets(HOMEWORK.puzzles[:1] * 201, "", "a4"))
    assert ("at most 200" in printout.note.problem, printout.image.value) == (True, "")


def test_the_print_command_writes_pages_of_the_size_asked_for(tmp_path, capsys):
    pdf = tmp_path / "out.pdf"
    assert main(["print", "board", "--size", "6", "--paper", "Letter", "-o", str(pdf)]) == 0
    assert page_sizes(pdf) == [(612, 792)]
    assert main(["print", "worksheet", str(SAMPLES / "puzzles-1.toml"), "--count", "2", "-o", str(pdf)]) == 0
    assert page_sizes(pdf) == [(595, 842)] * 2
    assert main(["print", "board", "--size", "11", "-o", str(pdf)]) == 1
    assert main(["print", "board", "-o", str(tmp_path / "out.docx")]) == 1
    assert re.search("from 3 to 10(.|\n)*must end in .pdf", capsys.readouterr().err)


def test_the_choices_survive_a_reload():
    page = on_page(PaperPage, {})
    use(page.board.menus, "Spaces a side", 7)
    use(page.worksheet.menus, "Paper for the worksheet", "letter")
    assert on_page(PaperPage, query_of(page)).chooser.puzzles == page.chooser.puzzles
    use(page.chooser.sources, "Use my puzzle file", [file_at(SAMPLES / "puzzles-1.toml")])
    again = on_page(PaperPage, query_of(page))
    settle()
    assert (again.chooser.puzzles, query_of(again)) == (page.chooser.puzzles, query_of(page))
    assert (query_of(again)["side"], query_of(again)["paper"], len(again.chooser.puzzles)) == ("7", "letter", 5)
