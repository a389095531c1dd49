"""The options by which `print worksheet` and `homework set` choose puzzles."""

import argparse

from blooms_learn.puzzles.loader import load_puzzle_set, load_puzzles
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.selection import USUAL_COUNT, select_puzzles


def add_choosing_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", metavar="PATH", help="a puzzle file or folder (default: the library)")
    parser.add_argument("--theme", default="", help="only this theme, such as net or capture-in-two")
    parser.add_argument("--difficulty", type=int, metavar="1-5", help="only this estimated difficulty")
    parser.add_argument(
        "--count", type=int, help=f"so many, at random (default: all of a file, or {USUAL_COUNT} from the library)"
    )
    parser.add_argument("--seed", type=int, help="makes the same random choice again")
    parser.add_argument("--title", default="", help="(default: the file's title)")


def chosen_puzzles(arguments: argparse.Namespace) -> tuple[str, tuple[Puzzle, ...]]:
    """A title, which may be empty, and the puzzles."""
    title, count = arguments.title, arguments.count
    if arguments.path:
        found = load_puzzle_set(arguments.path)
        title, puzzles = title or found.title, found.puzzles
    else:
        puzzles, count = load_puzzles(), USUAL_COUNT if count is None else count
    return title, select_puzzles(puzzles, arguments.theme, arguments.difficulty, count, arguments.seed)
