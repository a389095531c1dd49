"""`blooms-learn print board` and `blooms-learn print worksheet`."""

import argparse

from blooms_learn.cli.options import add_choosing_arguments, add_language_argument, chosen_puzzles, output_path
from blooms_learn.cli.proving import proving
from blooms_learn.drawing.sheet import PAPERS
from blooms_learn.drawing.sheet_files import pdf_of, sheet_picture
from blooms_learn.features.paper.play_board import board_sheet
from blooms_learn.features.paper.worksheet import worksheet_sheets
from blooms_learn.files.disk import write_whole
from blooms_learn.language import reading
from blooms_learn.rules.words import counted

_PICTURE_DPI = 150


def add_arguments(parser: argparse.ArgumentParser) -> None:
    things = parser.add_subparsers(dest="thing", required=True)
    board = things.add_parser("board", help="a print-and-play board with scoring tracks")
    board.add_argument("--size", type=int, default=5, help="spaces a side (default: %(default)s)")
    board.add_argument("--target", type=int, help="the length of the scoring tracks (default: the side's usual target)")
    board.add_argument("--paper", type=str.lower, choices=[*PAPERS, "full"], default="a4")
    board.add_argument("-o", "--output", required=True, metavar="FILE", help="a .pdf, .svg or .png file")
    worksheet = things.add_parser("worksheet", help="puzzles with room to answer, then their key")
    add_choosing_arguments(worksheet)
    worksheet.add_argument("--paper", type=str.lower, choices=list(PAPERS), default="a4")
    worksheet.add_argument("-o", "--output", required=True, metavar="FILE", help="a .pdf file")
    for thing in (board, worksheet):
        add_language_argument(thing)


def run(arguments: argparse.Namespace) -> None:
    with reading(arguments.language):
        _print(arguments)


def _print(arguments: argparse.Namespace) -> None:
    if arguments.thing == "board":
        kind = output_path(arguments.output, ".pdf", ".svg", ".png").suffix[1:].lower()
        sheet = board_sheet(arguments.size, arguments.paper, arguments.target)
        write_whole(arguments.output, sheet_picture(sheet, kind, _PICTURE_DPI))
        print(f"Wrote {arguments.output}: one sheet, {sheet.width:.0f} by {sheet.height:.0f} mm.")
    else:
        output_path(arguments.output, ".pdf")
        title, puzzles = chosen_puzzles(arguments)
        with proving("Making the key") as allowance:
            write_whole(arguments.output, pdf_of(worksheet_sheets(puzzles, title, arguments.paper, allowance)))
        print(f"Wrote {arguments.output}: {counted(len(puzzles), 'puzzle')}, then the key on pages of its own.")
