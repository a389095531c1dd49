import os

import pytest
from matplotlib.figure import Figure

from blooms_learn import Position
from blooms_learn.drawing.figure import figure_bytes, scene_picture
from blooms_learn.drawing.fonts import can_be_drawn
from blooms_learn.drawing.scene import scene_of
from blooms_learn.drawing.sheet import Sheet
from blooms_learn.drawing.sheet_files import sheet_picture


def on_a_sheet(text):
    sheet = Sheet(30, 20)
    sheet.write(5, 10, text, 14, bold=True)
    return sheet_picture(sheet, "png", 60)


def on_a_board(text):
    return scene_picture(scene_of(Position.start(3), labels={"c3": text}), inches=2)


def on_a_chart(text):
    figure = Figure((1, 1))
    figure.suptitle(text)
    return figure_bytes(figure, "png")


@pytest.mark.parametrize("picture", [on_a_sheet, on_a_board, on_a_chart])
def test_chinese_letters_are_not_all_the_same_box(picture, caplog):
    if not can_be_drawn("围棋"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chinese font: install fonts-droid-fallback")
    assert picture("围") != picture("棋")
    assert not caplog.records
