"""Judge an answer by the rules alone, so that any true solution passes.

Exit status: 0 correct, 1 wrong, 2 bad input or usage.
"""

import os
from argparse import ArgumentParser, Namespace

from betsukai.checker.answers import judged
from betsukai.cli import options, status
from betsukai.cli.output import say
from betsukai.errors import InputError
from betsukai.formats.decode import name_of, text_of
from betsukai.formats.record import json_line
from betsukai.formats.sources import only


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=options.ONE_SOURCE_HELP)
    parser.add_argument(
        "answer",
        metavar="ANSWER",
        help="a file with the answer as a grid, a drawing or JSON; - for standard input; or a "
        "Sudoku's digits",
    )
    parser.add_argument("--json", action="store_true", help="print `correct` and `broken_rule`")
    options.add_reading(parser)


def run(args: Namespace) -> int:
    if args.source == args.answer == "-":
        raise InputError("only one of the puzzle and the answer can come from standard input")
    puzzle = only(args.source, args.genre, args.format).entry.puzzle
    is_digits = (
        args.answer.isdigit() and len(args.answer) >= 16 and not os.path.lexists(args.answer)
    )
    text = args.answer if is_digits else text_of(args.answer)
    try:
        result = judged(puzzle, text)
    except InputError as error:
        raise InputError(f"{name_of(args.answer)}: {error}") from None
    if args.json:
        say(json_line({"correct": result.correct, "broken_rule": result.broken_rule}))
    else:
        say("Correct." if result else f"Wrong: {result.broken_rule}.")
    return status.OK if result else status.FAILED
