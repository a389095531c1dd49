"""`blooms-learn site`: build the course as static files, for any web host."""

import argparse

from blooms_learn.cli.options import add_language_argument, add_server_arguments
from blooms_learn.files.disk import as_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="a new folder, or one that holds an earlier build")
    add_help = "a lesson notebook or puzzle file of your own, or a folder of them; give it as often as you like"
    parser.add_argument("--add", action="append", default=[], metavar="PATH", help=add_help)
    add_language_argument(parser, usual=None)
    parser.add_argument("--serve", action="store_true", help="then serve it on 127.0.0.1")
    add_server_arguments(parser, default_port=8867)


def run(arguments: argparse.Namespace) -> None:
    from blooms_learn.hosting.site.build import build_site  # slow to import, which `--help` need not wait for
    from blooms_learn.hosting.site.serve import serve_site

    folder = as_path(arguments.folder)
    build_site(folder, list(map(as_path, arguments.add)), arguments.language)
    print(f"Built the site in {folder}. Copy all of it to any web host.", flush=True)
    if arguments.serve:
        serve_site(folder, arguments.port, open_browser=not arguments.no_browser)
