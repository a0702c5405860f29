"""Give the next step from a part-solved grid: any mistake in it, or else the easiest move.

r3c4 is the cell in row 3, column 4. How to type GRID:
  digits         the digits so far, and . for an empty cell
  shaded cells   # painted (or * for a star), x blank, . open
  lines          + for each dot or cell, - and | for lines, x for crosses

Exit status: 0 a hint or solved, 1 a mistake, 2 bad input, 4 out of time.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import partial

import betsukai
from betsukai.checker.reading import only
from betsukai.checker.verdict import TIME_LIMIT
from betsukai.cli import options, status
from betsukai.cli.output import drawing, notice, say
from betsukai.formats.answers.progress import after, read_progress, untouched
from betsukai.formats.decode import read_with
from betsukai.words import solves
from betsukai.words.language import language_of


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="one puzzle: a file, URL or id, or -")
    parser.add_argument(
        "grid",
        nargs="?",
        metavar="GRID",
        help="a file of the progress so far (default: a saved game's)",
    )
    parser.add_argument("--json", action="store_true", help="print the hint as JSON")
    options.add_language(parser)
    options.add_reading(parser)
    options.add_time_limit(parser, TIME_LIMIT)


def run(args: Namespace) -> int:
    language = language_of(args.language)
    puzzle = (entry := only(args.source, options.reading_of(args)).entry).puzzle
    progress = entry.progress or untouched(puzzle)
    if args.grid is not None:
        progress = read_with(partial(read_progress, puzzle), args.grid)
    elif entry.progress:
        notice(language.say(solves.FROM_A_SAVED_GAME))
    hint = betsukai.hint(puzzle, progress, time_limit=args.time_limit)
    hint = replace(hint, steps=tuple(solves.in_language(step, language) for step in hint.steps))
    if args.json:
        say(betsukai.to_json(hint))
    elif hint.mistakes:
        say(solves.mistake_in(hint, language))
    elif hint.steps:
        say("\n".join(line for step in hint.steps for line in solves.lines_of(step, language)))
        if hint.lines:
            say(solves.determinable_lines(hint, language))
        say(f"\n{drawing(puzzle, after(puzzle, progress, hint.steps))}")
    else:
        say(language.say(solves.SOLVED))
    return status.FAILED if hint.mistakes else status.OK
