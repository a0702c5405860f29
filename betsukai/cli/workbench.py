"""Make, check and set puzzles on one page in the browser, with no need of a terminal.

It prints its address, and serves it to this machine alone until Ctrl-C. Each thing that it makes
gets a new folder inside its own.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from betsukai.cli import serving
from betsukai.cli.main import parser_of
from betsukai.cli.options import DEFAULT_PARENT
from betsukai.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    usual = f"{DEFAULT_PARENT}/workbench"
    parser.add_argument(
        "--out", default=usual, metavar="DIR", help=f"its folder (default: {usual})"
    )
    serving.add_arguments(parser)


def run(args: Namespace) -> int:
    from betsukai.web.workbench.bench import Workbench

    if not args.out:
        raise InputError("'' is not a folder, and the workbench needs one")
    worker = [sys.executable, "-P", "-m", "betsukai.cli.worker"]
    bench = Workbench(folder := Path(args.out).resolve(), parser_of, worker, args.time_limit)
    greeting = f"The workbench is at that address, and writes in {folder}. Ctrl-C ends it."
    return serving.serve(bench, args, greeting)
