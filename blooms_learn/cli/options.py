"""The options that several commands share."""

import argparse
import sys
from pathlib import Path

from blooms_learn.cli.proving import proving
from blooms_learn.errors import BloomsError
from blooms_learn.files.disk import as_path
from blooms_learn.hosting.address import LAST_PORT
from blooms_learn.language import ENGLISH, Language, language_for, on_offer
from blooms_learn.puzzles.loader import load_puzzle_set, load_puzzles, without_replaced
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.topics import USUAL_COUNT, select_puzzles
from blooms_learn.rules.words import listed


def add_choosing_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", metavar="PATH", help="a puzzle file or folder (default: the library)")
    parser.add_argument("--theme", default="", help="only this theme, such as net or capture-in-two")
    parser.add_argument("--difficulty", type=int, metavar="1-5", help="only this estimated difficulty")
    count_help = f"so many, at random (default: all of a file, or {USUAL_COUNT} from the library)"
    parser.add_argument("--count", type=int, help=count_help)
    parser.add_argument("--seed", type=int, help="makes the same random choice again")
    parser.add_argument("--title", default="", help="(default: the file's title)")


def chosen_puzzles(arguments: argparse.Namespace) -> tuple[str, tuple[Puzzle, ...]]:
    """A title, which may be empty, and the puzzles."""
    title, count = arguments.title, arguments.count
    if arguments.path:
        with proving("Proving") as allowance:
            found = load_puzzle_set(arguments.path, allowance)
        if found.caveat:
            print(found.caveat, file=sys.stderr)
        title, puzzles = title or found.title, found.puzzles
    else:
        puzzles, count = tuple(without_replaced(load_puzzles())), USUAL_COUNT if count is None else count
    return title, select_puzzles(puzzles, arguments.theme, arguments.difficulty, count, arguments.seed)


def output_path(name: str, *suffixes: str) -> Path:
    """Insisting on the suffix also keeps a slip from writing over the command's own input."""
    path = as_path(name)
    if path.suffix.lower() not in suffixes:
        raise BloomsError(f"the file's name must end in {listed(suffixes, 'or')}", at=name)
    return path


def add_server_arguments(parser: argparse.ArgumentParser, default_port: int) -> None:
    port_help = "the port to try first; 0 is any free one (default: %(default)s)"
    parser.add_argument("--port", type=_port, default=default_port, metavar="N", help=port_help)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def add_language_argument(parser: argparse.ArgumentParser, usual: Language | None = ENGLISH) -> None:
    """With no `usual` one, it is left to each reader."""
    codes = listed(on_offer(), "or")
    words = (
        f"{codes} (default: {usual.code})" if usual else f"{codes}, until a reader chooses (default: their browser's)"
    )
    parser.add_argument("--language", type=_language, default=usual, metavar="CODE", help=words)


def _language(text: str) -> Language:
    wish = text.lower().replace("-", "_")
    if (language := language_for(text)).code in on_offer() and language.code.lower() in (wish, wish.partition("_")[0]):
        return language
    raise argparse.ArgumentTypeError(f"there is no language {text!r}: the choices are {listed(on_offer())}")


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= LAST_PORT):
        raise argparse.ArgumentTypeError(f"a port is a whole number from 0 to {LAST_PORT}, not {text!r}")
    return int(text)
