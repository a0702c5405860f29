"""Judge an answer by the rules alone, so that any true solution passes.

In a reply with working or drafts, only the final answer counts.
Exit status: 0 correct, 1 wrong, 2 no answer to read, bad input or usage.
"""

import os
from argparse import ArgumentParser, Namespace

from betsukai.checker.reading import only
from betsukai.checker.sets import known_solution
from betsukai.cli import options, status
from betsukai.cli.output import say
from betsukai.errors import InputError
from betsukai.export.results import to_json
from betsukai.formats.decode import name_of, text_of
from betsukai.training.verification import UNREADABLE, verify


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=options.ONE_SOURCE_HELP)
    parser.add_argument(
        "answer",
        metavar="ANSWER",
        help="a file with the answer as a grid, a list, a drawing or JSON; - for standard input; "
        "or a Sudoku's digits",
    )
    parser.add_argument(
        "--json",
        action="store_true",
        help="print `correct`, `broken_rule`, `readable`, and `credit` from 0 to 1",
    )
    options.add_reading(parser)


def run(args: Namespace) -> int:
    if args.source == args.answer == "-":
        raise InputError("only one of the puzzle and the answer can come from standard input")
    found = only(args.source, options.reading_of(args))
    is_digits = (
        args.answer.isdigit() and len(args.answer) >= 16 and not os.path.lexists(args.answer)
    )
    text = args.answer if is_digits else text_of(args.answer)
    result = verify(found.entry.puzzle, text, solution=known_solution(found)[0])
    if args.json:
        say(to_json(result))
    if not result.readable:
        cause = str(result.broken_rule).removeprefix(UNREADABLE)
        raise InputError(f"{name_of(args.answer)}: {cause}")
    if not args.json:
        say("Correct." if result else f"Wrong: {result.broken_rule}.")
    return status.OK if result else status.FAILED
