"""The `blooms-learn` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from blooms_learn.errors import BloomsError
from blooms_learn.host import command_name

_DEFAULT = "serve"
_COMMANDS = {
    _DEFAULT: "open the course in a browser (what happens with no command)",
    "lab": "open your own copy of the notebooks in JupyterLab",
    "class": "hold a live class, in which every pupil answers on a device of their own",
    "site": "build the course as static files, which need no server",
    "check": "prove the puzzles in files or folders",
    "mine": "find new puzzles in games that the computer plays",
    "review": "go over a game",
    "homework": "set and mark homework",
    "print": "make a board or a worksheet to print",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that `argv` names, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, _DEFAULT)
    parser = argparse.ArgumentParser(prog=command_name(), description="Learn and teach Blooms, a game by Nick Bentley.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:  # the others' imports would only slow it down
            module = import_module(f"blooms_learn.cli.{'live_class' if name == 'class' else name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may not have every letter of a user's title
    try:
        return arguments.run(arguments) or 0  # only a command that can fail without a refusal returns a status
    except BloomsError as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except BrokenPipeError:
        return 1
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 130
