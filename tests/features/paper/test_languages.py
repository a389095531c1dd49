"""Paper and pictures in the reader's language, with words that still fit."""

import re
from itertools import combinations

import pytest

from blooms_learn import Position, load_puzzles
from blooms_learn.drawing.lettering import text_width
from blooms_learn.drawing.scene import scene_of
from blooms_learn.drawing.sheet import MARGIN, POINT
from blooms_learn.drawing.svg import scene_svg
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.engine.solver.goals import Best
from blooms_learn.features.paper.play_board import board_sheet
from blooms_learn.features.paper.worksheet import worksheet_sheets
from blooms_learn.language import language_for, reading


def sheets_in(code):
    """With the easiest puzzle of each kind of goal. An estimate has the longest words."""
    puzzles = {type(each.goal): each for each in sorted(load_puzzles(), key=lambda each: -(each.difficulty or 0))}
    assert Best in puzzles
    with reading(language_for(code)):
        return [*worksheet_sheets(list(puzzles.values()), "", "a4"), board_sheet(5, "a4")]


def lines_on(sheet):
    for texts in sheet.writing:
        [((x, y), words)] = texts.items
        width = text_width(words, texts.bold) * texts.height
        left = x - width * {"left": 0, "center": 0.5, "right": 1}[texts.align]
        yield words, texts.height, (left, left + width), (y - texts.height / 2, y + texts.height / 2)


@pytest.mark.parametrize("code", ["es", "de"])
def test_every_line_is_whole_and_legible_and_clear_of_the_others(code):
    for sheet in sheets_in(code):
        lines = list(lines_on(sheet))
        for words, height, (_, right), _ in lines:
            assert "\N{HORIZONTAL ELLIPSIS}" not in words
            assert height / POINT > 6.4, words
            assert right < sheet.width - MARGIN + 0.01, words
        for (first, _, *box), (second, _, *other) in combinations(lines, 2):
            assert any(a[1] <= b[0] or b[1] <= a[0] for a, b in zip(box, other, strict=True)), (first, second)


def test_no_english_is_left_on_paper():
    words = " ".join(line[0] for sheet in sheets_in("qps") for line in lines_on(sheet))
    assert set(re.findall(r"\b[A-Za-z]{3,}\b", words)) == {"Blooms"}


@pytest.mark.parametrize(("you", "caption"), [(1, "Du bist dran"), (None, "Mia ist dran")])
def test_the_track_and_its_description_agree_with_whoever_is_to_play(you, caption):
    with reading(language_for("de")):
        svg = scene_svg(scene_of(Position.start(4), names=Seats(you, players=("Mia", "Ben")).names))
    assert f">{caption}</text>" in svg
    assert f"{caption}, mit Gelb und Rot." in svg
