"""Solve a puzzle, or count its solutions.

Exit status: 0 solved or counted, 2 bad input, 3 no solution, 4 stalled or out of time.
"""

from argparse import ArgumentParser, Namespace

import betsukai
from betsukai.checker.reading import find
from betsukai.cli import options, status
from betsukai.cli.each import for_each
from betsukai.cli.output import drawing, notice, say
from betsukai.formats.decode import name_of
from betsukai.formats.sources import Found
from betsukai.model.puzzle import Puzzle

_DEDUCTIVE = {"simple": "SimpleSolver", "probing": "Probing"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=options.SOURCE_HELP)
    parser.add_argument(
        "--solver",
        type=str.lower,
        choices=[*_DEDUCTIVE, "search", "dlx", "brute-force", "cp-sat"],
        help="simple and probing only deduce, and may stall; dlx is for Sudoku "
        "(default: cp-sat, or search to count)",
    )
    parser.add_argument("--count", action="store_true", help="print only how many solutions")
    options.add_limit(parser)
    options.add_time_limit(parser, None)
    options.add_reading(parser)


def run(args: Namespace) -> int:
    def solve(found: Found, is_first: bool) -> int:
        if not is_first and not args.count:
            say()
        try:
            return (_deduce if args.solver in _DEDUCTIVE else _search)(found.entry.puzzle, args)
        except betsukai.TimeLimitError:
            say("undecided" if args.count else "Undecided: the time limit passed.")
            return status.UNDECIDED
        except betsukai.InputError as error:
            notice(f"error: {name_of(args.source)}: {error}")
            return status.BAD_INPUT

    return for_each(find(args.source, options.reading_of(args)), solve, json=False)


def _deduce(puzzle: Puzzle, args: Namespace) -> int:
    result = betsukai.deduce(puzzle, solver=args.solver, time_limit=args.time_limit)
    if result.outcome == "stalled":
        decided = f"{result.decided} decided and {result.open} open"
        stall = f"{_DEDUCTIVE[args.solver]} stalls, with {decided}."
        say("undecided" if args.count else f"{stall}\n{drawing(puzzle, result.progress)}")
        return status.UNDECIDED
    if args.count:
        say("1" if result.solution else "0")
        return status.OK
    say(drawing(puzzle, result.solution) if result.solution else "No solution.")
    return status.OK if result.solution else status.NO_SOLUTION


def _search(puzzle: Puzzle, args: Namespace) -> int:
    solver = {"solver": args.solver} if args.solver else {}
    if args.count:
        count = betsukai.count_solutions(
            puzzle, limit=args.limit, time_limit=args.time_limit, **solver
        )
        say(str(count))
        return status.OK
    found = betsukai.solve(puzzle, limit=args.limit or 1, time_limit=args.time_limit, **solver)
    say("\n\n".join(drawing(puzzle, solution) for solution in found) or "No solution.")
    return status.OK if found else status.NO_SOLUTION
