"""`blooms-learn`: open the course in a browser."""

import argparse

from blooms_learn.cli.options import add_server_arguments
from blooms_learn.host import shipped_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_server_arguments(parser, default_port=8866)


def run(arguments: argparse.Namespace) -> None:
    from blooms_learn.hosting.course_server import serve  # slow to import, which `--help` need not wait for

    serve(shipped_folder("notebooks"), arguments.port, open_browser=not arguments.no_browser)
