"""`blooms-learn homework set` and `blooms-learn homework mark`."""

import argparse
import sys

from blooms_learn.cli.options import add_choosing_arguments, add_language_argument, chosen_puzzles, output_path
from blooms_learn.cli.proving import add_seconds_argument, proving
from blooms_learn.drawing.sheet import PAPERS
from blooms_learn.errors import BloomsError, Fault, Faults
from blooms_learn.features.homework.assignment import (
    homework_in_link,
    homework_notebook,
    homework_text,
    read_homework,
    set_homework,
)
from blooms_learn.features.homework.marking import mark_files
from blooms_learn.features.homework.reports import marks_csv, marks_text, mistake_diagrams, mistakes_pdf, no_mistakes
from blooms_learn.files.disk import as_path, file_at, files_under, write_whole
from blooms_learn.files.store import new_name
from blooms_learn.language import reading
from blooms_learn.rules.words import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    jobs = parser.add_subparsers(dest="job", required=True)
    setting = jobs.add_parser("set", help="write a homework file, and the same as a notebook")
    add_choosing_arguments(setting)
    setting.add_argument(
        "--lesson", action="append", default=[], metavar="N", help="a lesson to do too; may be repeated"
    )
    turning_help = "let each pupil's name decide how boards are turned"
    setting.add_argument("--turn-boards", action="store_true", help=turning_help)
    setting.add_argument("-o", "--output", required=True, metavar="FILE", help="a new .toml file")
    add_language_argument(setting)
    marking = jobs.add_parser("mark", help="play the pupils' tries through the engine")
    marking.add_argument("homework", metavar="HOMEWORK", help="the file, the notebook or the link that was given out")
    marking.add_argument("handed_in", nargs="+", metavar="PATH", help="a pupil's file, or a folder or zip of them")
    marking.add_argument("--csv", metavar="FILE", help="write the table for a spreadsheet")
    marking.add_argument("--wrong-tries", metavar="FILE", help="write the commonest wrong tries as a PDF")
    marking.add_argument("--paper", type=str.lower, choices=list(PAPERS), default="a4")
    add_seconds_argument(marking)


def run(arguments: argparse.Namespace) -> int:
    if arguments.job == "mark":
        return _mark(arguments)
    with reading(arguments.language):
        return _set(arguments)


def _set(arguments: argparse.Namespace) -> int:
    file = output_path(arguments.output, ".toml")
    notebook = file.with_suffix(".ipynb")
    for path in (file, notebook):
        if path.exists():
            raise BloomsError(
                "this file exists, and homework that is given out is needed to mark: choose another name", at=path
            )
    homework = set_homework(*chosen_puzzles(arguments), arguments.turn_boards, new_name(), arguments.lesson)
    write_whole(file, homework_text(homework))
    write_whole(notebook, homework_notebook(homework))
    lessons = f", and {counted(len(homework.lessons), 'lesson')}" * bool(homework.lessons)
    print(f"Wrote {file} and {notebook}: {counted(len(homework.puzzles), 'puzzle')}{lessons}.", end=" ")
    print("Keep the first, to mark with.")
    return 0


def _mark(arguments: argparse.Namespace) -> int:
    spreadsheet = arguments.csv and output_path(arguments.csv, ".csv")
    pdf = arguments.wrong_tries and output_path(arguments.wrong_tries, ".pdf")
    is_link = "://" in arguments.homework
    homework = homework_in_link(arguments.homework) if is_link else read_homework(file_at(arguments.homework))
    unreadable, files = Faults(), []
    # The pupils' folder often holds the teacher's own files too.
    given = [] if is_link else [as_path(arguments.homework)]
    given += [path.with_suffix(suffix) for path in given for suffix in (".toml", ".ipynb")]
    own = {path.resolve() for path in (*given, spreadsheet, pdf) if path}
    for name in arguments.handed_in:
        if not (paths := files_under(name, lambda _suffix: True)):
            unreadable.append(Fault("this folder is empty", name))
        for path in paths:
            with unreadable.caught():
                if as_path(path).resolve() not in own:
                    files.append(file_at(path))
    with proving("Marking", arguments.seconds) as allowance:
        marks = mark_files(homework, files, allowance)
    for remark in (*unreadable, *marks.faults, *marks.remarks):
        print(remark, file=sys.stderr)
    if not marks.rows:
        raise BloomsError("There was no pupil's file to mark.")
    print(marks_text(marks))
    diagrams = mistake_diagrams(marks)
    print("\nThe commonest wrong tries:" if diagrams else f"\n{no_mistakes(marks)}")
    for diagram in diagrams:
        print(f"Puzzle {diagram.heading.strip()} {diagram.below}")
    if spreadsheet:
        write_whole(spreadsheet, marks_csv(marks))
    if pdf and diagrams:
        write_whole(pdf, mistakes_pdf(homework.title, diagrams, arguments.paper))
    return 1 if unreadable or marks.faults else 0
