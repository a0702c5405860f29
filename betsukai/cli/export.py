"""Write puzzles as a book, a worksheet, figures, a page to play, pictures or data.

A set's puzzles are taken as stored. Any other is checked and graded first, and is left out unless
it has exactly one solution. A format with a file a puzzle makes a folder for several.
"""

import shutil
import sys
from argparse import ArgumentParser, Namespace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import betsukai
from betsukai.checker.verdict import TIME_LIMIT
from betsukai.cli import options, status
from betsukai.cli.output import say
from betsukai.export.names import FORMATS
from betsukai.model.english import counted, listed
from betsukai.rendering.design import FORMATS_OF, PAGES, SYMBOLS, USUAL_DPI


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "formats:\n" + "\n".join(f"  {f:11}{FORMATS[f].summary}" for f in FORMATS)
    add = parser.add_argument
    add("sources", nargs="+", metavar="SOURCE", help=options.SOURCE_HELP)
    add(
        "--format",
        type=str.lower,
        choices=FORMATS,
        metavar="F",
        help="see below (default: the suffix of --out)",
    )
    add("--out", required=True, metavar="PATH", help="a file, a folder, or - for standard output")
    add("--difficulty", metavar="LEVEL,...", help="only puzzles of these levels")
    options.add_order(parser, "the puzzles")
    add("--keep-non-unique", action="store_true", help="export puzzles that aren't unique too")
    options.add_overwrite(parser)
    options.add_genre_and_text(parser)
    options.add_proof(parser)
    options.add_time_limit(parser, TIME_LIMIT)

    _add_design(parser)

    add = parser.add_argument_group("for dataset").add_argument
    add("--images", action="store_true", help="add a PNG of each puzzle, named in its task")
    add(
        "--no-grid",
        dest="grid",
        action="store_false",
        help="leave the grid out of the question, so that only the image has it",
    )
    add(
        "--split",
        type=float,
        metavar="SHARE",
        help="write train and test, with this share in the test, such as 0.1; the answer decides",
    )
    add(
        "--lists",
        action="store_true",
        help="ask for a list of cells, of bridges or of a loop's cells, where the genre has one",
    )
    add("--worked", action="store_true", help="add each puzzle's explanation, as a worked solution")
    add("--next-step", action="store_true", help="ask for one move from a part-solved position")

    pictures = parser.add_argument_group("for png, and a dataset's images")
    options.add_count(
        pictures, "--dpi", help=f"dots to an inch (default: {USUAL_DPI}; print needs 300)"
    )


def _add_design(parser: ArgumentParser) -> None:
    """Each option goes under a heading that names its formats."""
    group = cache(lambda formats: parser.add_argument_group(f"for {listed(formats)}"))

    def add(flag: str, **more: Any) -> None:
        group(FORMATS_OF[flag[2:].replace("-", "_")]).add_argument(flag, **more)

    add("--title", metavar="TEXT", help="(default: after the genre)")
    options.add_language(group(FORMATS_OF["language"]))
    add("--rename", metavar="GENRE=NAME,...", help="the name to print for a genre")
    add("--author", metavar="TEXT", help="a name to print with the title")
    add(
        "--page",
        type=options.Among(PAGES),
        metavar="SIZE",
        help=f"{', '.join(PAGES)} (default: A4; with --kdp, 8.5x11)",
    )
    options.add_count(
        group(FORMATS_OF["per_page"]),
        "--per-page",
        help="(default: as many as are comfortable to write in)",
    )
    add("--large-print", action="store_true", help="all text at least 16 pt, and black")
    add("--font", metavar="FILE", help="a TrueType font for titles, names and credits")
    add("--kdp", action="store_true", help="follow the print rules of Amazon's KDP")
    add("--tips", action="store_true", help="a page of tips for each genre, and tables of sums")
    add(
        "--symbols",
        type=str.lower,
        choices=SYMBOLS,
        help="what a Sudoku of up to 9x9 is filled with (default: digits)",
    )
    options.add_figure(group(FORMATS_OF["width"]))


def run(args: Namespace) -> int:
    if args.out != "-":
        written = _export(args, args.out)
        say(f"Wrote {_in_words(written, args.out)}")
        return status.OK
    with TemporaryDirectory() as folder:
        written = _export(args, Path(folder, "out"))
        if len(written) > 1:
            raise betsukai.InputError(f"that makes {len(written)} files, so --out must be a path")
        with written[0].open("rb") as file:
            shutil.copyfileobj(file, sys.stdout.buffer)
    return status.OK


def _in_words(written: list[Path], out: str) -> str:
    if len(written) < 3:
        return " and ".join(map(str, written))
    if tasks := [str(path) for path in written if path.suffix == ".jsonl"]:
        images = counted(len(written) - len(tasks), "image")
        return listed([*tasks, f"{images} in {written[-1].parent}"])
    return f"{len(written)} files in {out}"


def _export(args: Namespace, out: str | Path) -> list[Path]:
    format = args.format or Path(args.out).suffix[1:].lower()
    if format not in FORMATS:
        raise betsukai.InputError(f"give a --format: one of {', '.join(FORMATS)}")
    asked = options.all_but(args, "sources", "format", "out")
    return betsukai.export(args.sources, format=format, out=out, progress=True, **asked)
