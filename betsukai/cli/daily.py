"""Make a static site with new puzzles each day, from one file, for any web host.

Start with `betsukai daily --new`. More days never change an earlier one, and nothing repeats.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import betsukai
from betsukai.cli import options, status
from betsukai.cli.options import DEFAULT_PARENT
from betsukai.cli.output import say


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="daily.toml", metavar="FILE", help="(default: daily.toml)")
    add("--until", metavar="DATE", help="publish no later day: 2027-01-31, today or tomorrow")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--out", metavar="DIR", help=f"(default: under {DEFAULT_PARENT}/, named after the file)")
    add("--new", action="store_true", help="write a commented FILE that works as it stands")
    options.add_overwrite(parser)
    options.add_workers(parser)
    group = parser.add_argument_group("for a paper")
    group.add_argument(
        "--figures", metavar="DIR", help="also write each day's, with the last answers"
    )
    options.add_figure(group)


def run(args: Namespace) -> int:
    file = Path(args.file)
    if args.new:
        from betsukai.web.daily.starting import write_site_file

        write_site_file(file)
        say(f"Wrote {file}. Change what you like, and run: betsukai daily {file} --out site")
        return status.OK
    out = Path(DEFAULT_PARENT, file.stem) if args.out is None else args.out
    asked = options.all_but(args, "file", "new", "out")
    index, *_ = betsukai.daily(file, out=out, progress=True, **asked)
    say(f"Wrote the site in {index.parent}. Open {index}, or copy the folder to a web host.")
    if args.figures:
        say(f"The figures are in {args.figures}.")
    return status.OK
