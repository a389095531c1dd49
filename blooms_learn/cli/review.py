"""`blooms-learn review`: go over a game, and print the moments that mattered."""

import argparse
from textwrap import fill, indent

from blooms_learn.cli.options import output_path
from blooms_learn.drawing.chart import CHART_WORDS, game_chart
from blooms_learn.drawing.svg import svg_of
from blooms_learn.engine.coach.narration import Seats
from blooms_learn.engine.coach.review import Review, moment_heading, reviewed, summary
from blooms_learn.errors import BloomsError
from blooms_learn.features.games.walk import missed_puzzles
from blooms_learn.files.disk import file_at, write_whole
from blooms_learn.puzzles.file import add_puzzle
from blooms_learn.records.games import read_record
from blooms_learn.records.replay import SetUpNeeded
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.words import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a saved game, an export from Abstract Play, or a list of turns")
    parser.add_argument("--size", type=int, metavar="N", help="the side of the board, for a bare list of turns")
    parser.add_argument("--target", type=int, metavar="N", help="the target, for a bare list of turns")
    parser.add_argument("--player", type=int, choices=(1, 2), help="remark only on this player's turns")
    parser.add_argument("--puzzles", metavar="FILE", help="add each proven miss to this puzzle file, or start one")
    parser.add_argument("--chart", metavar="FILE", help="draw the chances, costs and score, as .png, .svg or .pdf")


def run(arguments: argparse.Namespace) -> None:
    chart = arguments.chart and output_path(arguments.chart, ".png", ".svg", ".pdf")
    try:
        record = read_record(file_at(arguments.file), arguments.size, arguments.target)
    except SetUpNeeded as refusal:
        raise BloomsError(f"{refusal}, as in --size 5 --target 25") from None
    game, seats = record.game, Seats(players=record.players)
    review = reviewed(game, [arguments.player] if arguments.player else [1, 2])
    print(f"Side {game.start.size}, target {game.start.target}, {counted(len(game.turns), 'turn')}.")
    if record.main_line_told:
        print(record.main_line_told)
    print(summary(review, seats))
    for moment in review.moments:
        print(f"\n{moment_heading(moment, seats)}\n")
        print(indent(_lettered(moment.position), "    "), end="\n\n")
        lesson = moment.remark.idea.lesson
        more = f"A better line: {', '.join(map(str, moment.line))}.", f"See lesson {lesson.number}, {lesson.title}."
        for line in (*moment.sentences, *more):
            print(fill(line, 100, initial_indent="  ", subsequent_indent="    "))
    if path := arguments.puzzles:
        saved = [add_puzzle(path, puzzle) for puzzle in missed_puzzles(review)]
        print(f"\nSaved {counted(len(saved), 'puzzle')} in {path}." if saved else "\nThere is no proven miss to save.")
    if chart:
        write_whole(arguments.chart, _chart_file(review, seats, chart.suffix.lower()[1:]))
        print(f"\nSaved the chart as {arguments.chart}.")


def _chart_file(review: Review, seats: Seats, kind: str) -> str | bytes:
    if kind == "svg":
        return svg_of(game_chart(review, seats), CHART_WORDS)
    from blooms_learn.drawing.figure import drawing_bytes  # matplotlib is slow to load

    return drawing_bytes(game_chart(review, seats), kind, dpi=200)


def _lettered(position: Position) -> str:
    rows = zip(reversed(grid(position.size).rows), position.diagram().split("\n"), strict=True)
    return "\n".join(f"{names[0][0]}  {row}" for names, row in rows)
