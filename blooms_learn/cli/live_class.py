"""`blooms-learn class`: the demonstration board, and a page on which pupils answer it."""

import argparse

from blooms_learn.cli.options import add_server_arguments
from blooms_learn.hosting.address import CLASS_PORT, EVERY_ADDRESS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    host_help = "the address of this computer at which pupils join (default: all that it has)"
    parser.add_argument("--host", default=EVERY_ADDRESS, metavar="H", help=host_help)
    certificate_help = "serve HTTPS, with the certificate and its private key in this PEM file"
    parser.add_argument("--certificate", default="", metavar="FILE", help=certificate_help)
    add_server_arguments(parser, default_port=CLASS_PORT)


def run(arguments: argparse.Namespace) -> None:
    from blooms_learn.hosting.live.server import serve_class  # slow to import, which `--help` need not wait for

    serve_class(
        arguments.host.strip(" []") or EVERY_ADDRESS, arguments.port, not arguments.no_browser, arguments.certificate
    )
