"""Compile the solvers now, so that no later run on these genres waits for it.

They are kept in ~/.cache/betsukai, or under $BETSUKAI_CACHE or $XDG_CACHE_HOME.
"""

from argparse import ArgumentParser, Namespace

import betsukai
from betsukai.cli import status
from betsukai.cli.output import say
from betsukai.generator.warming import genres_in
from betsukai.genres import GENRES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "genres", nargs="*", metavar="GENRE", help=f"any of {', '.join(GENRES)} (default: all)"
    )


def run(args: Namespace) -> int:
    for genre in genres_in(args.genres or None):
        betsukai.warm_up(genre)
        say(f"{genre} is ready.")
    return status.OK
