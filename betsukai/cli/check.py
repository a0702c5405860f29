"""Prove that a puzzle has exactly one solution, and grade it.

Exit status: 0 unique, 1 several solutions, 2 bad input or usage, 3 no solution, 4 undecided in the
time limit. For many puzzles: 2 if any was unreadable, else the highest.
"""

from argparse import ArgumentParser, Namespace

import betsukai
from betsukai.checker.verdict import TIME_LIMIT
from betsukai.cli import options, status
from betsukai.cli.output import drawing, notice, say
from betsukai.formats.record import invalid_fields, json_line
from betsukai.formats.sources import read
from betsukai.puzzles.record import Record

_VERDICTS = {
    "unique": "Unique",
    "multiple": "Several solutions",
    "none": "No solution",
    "undecided": "Undecided: the time limit passed",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=options.SOURCE_HELP)
    parser.add_argument("--json", action="store_true", help="print a JSON record for each puzzle")
    parser.add_argument("--no-grade", action="store_true", help="give only the verdict")
    options.add_reading(parser)
    options.add_proof(parser)
    options.add_time_limit(parser, TIME_LIMIT)


def run(args: Namespace) -> int:
    codes = set()
    for source in args.sources:
        for puzzle in read(source, args.genre):
            if isinstance(puzzle, betsukai.InputError):
                notice(f"error: {puzzle}")
                if args.json:
                    say(json_line(invalid_fields(puzzle)))
                codes.add(status.BAD_INPUT)
                continue
            record = betsukai.check(
                puzzle, proof=args.proof, grade=not args.no_grade, time_limit=args.time_limit
            )
            say(betsukai.to_json(record) if args.json else _report(record))
            if record.verdict == "unique" and not record.grade and not args.no_grade:
                notice("The time limit passed while grading.")
            codes.add(status.OF_VERDICT[record.verdict])
    return status.of_many(codes)


def _report(record: Record) -> str:
    parts = [_VERDICTS[record.verdict] + (f" (by {record.proof})." if record.proof else ".")]
    if grade := record.grade:
        parts[0] += f"\nGrade: {grade.difficulty} (logic: {grade.logic}, score {grade.score})."
    parts += [drawing(record.puzzle, grid) for grid in (record.solution, record.another) if grid]
    return "\n\n".join(parts)
