"""The `blooms-learn` command. Each of its commands is a module with `add_arguments(parser)` and `run(arguments)`."""

from blooms_learn.cli.commands import main

__all__ = ["main"]
