"""Give the next step from a part-solved grid: any mistake in it, or else the easiest move.

r3c4 is the cell in row 3, column 4. How to type GRID:
  digits         the digits so far, and . for an empty cell
  shaded cells   # painted (or * for a star), x blank, . open
  lines          + for each dot or cell, - and | for lines, x for crosses

Exit status: 0 a hint or solved, 1 a mistake, 2 bad input, 4 out of time.
"""

from argparse import ArgumentParser, Namespace

import betsukai
from betsukai.checker.reading import only
from betsukai.checker.verdict import TIME_LIMIT
from betsukai.cli import options, status
from betsukai.cli.explain import lines_of
from betsukai.cli.output import drawing, notice, say
from betsukai.errors import InputError
from betsukai.formats.answers.progress import after, read_progress, untouched
from betsukai.formats.decode import name_of, text_of
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="one puzzle: a file, URL or id, or -")
    parser.add_argument(
        "grid",
        nargs="?",
        metavar="GRID",
        help="a file of the progress so far (default: a saved game's)",
    )
    parser.add_argument("--json", action="store_true", help="print the hint as JSON")
    options.add_reading(parser)
    options.add_time_limit(parser, TIME_LIMIT)


def run(args: Namespace) -> int:
    puzzle = (entry := only(args.source, options.reading_of(args)).entry).puzzle
    progress = entry.progress or untouched(puzzle)
    if args.grid is not None:
        progress = _progress(puzzle, args.grid)
    elif entry.progress:
        notice("This goes on from the moves in the saved game.")
    hint = betsukai.hint(puzzle, progress, time_limit=args.time_limit)
    if args.json:
        say(betsukai.to_json(hint))
    elif hint.mistakes:
        more = len(hint.mistakes) - 1
        say(f"Mistake: {hint.steps[0].text}" + (f" That leaves {more} more." if more else ""))
    elif hint.steps:
        say("\n".join(line for step in hint.steps for line in lines_of(step)))
        if hint.lines:
            names = (f"{kind} {row + column + 1}" for kind, row, column in hint.lines)
            say(f"Determinable lines: {', '.join(names)}.")
        say(f"\n{drawing(puzzle, after(puzzle, progress, hint.steps))}")
    else:
        say("Solved: there is nothing left to do.")
    return status.FAILED if hint.mistakes else status.OK


def _progress(puzzle: Puzzle, source: str) -> Grid:
    text = text_of(source)
    try:
        return read_progress(puzzle, text)
    except InputError as error:
        raise InputError(f"{name_of(source)}: {error}") from None
