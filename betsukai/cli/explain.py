"""Show a whole solve, step by step, always by the easiest rule that applies.

r3c4 is the cell in row 3, column 4. Exit status: as for check-unique.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import betsukai
from betsukai.checker.explaining import explained
from betsukai.checker.verdict import TIME_LIMIT
from betsukai.cli import options, status
from betsukai.cli.output import drawing, notice, say
from betsukai.formats.answers.progress import after, untouched
from betsukai.formats.record import invalid_fields, json_line
from betsukai.formats.sources import read
from betsukai.puzzles.record import Record
from betsukai.puzzles.steps import Step

_STEPS_A_GRID = 15
_ENDINGS = {
    "multiple": "Logic ends here: the puzzle has several solutions.",
    "none": "The puzzle has no solution; check-unique says why.",
    "undecided": "Undecided: the time limit passed.",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=options.SOURCE_HELP)
    parser.add_argument("--json", action="store_true", help="print the record, with its steps")
    options.add_reading(parser)
    options.add_time_limit(parser, TIME_LIMIT)


def run(args: Namespace) -> int:
    codes = set()
    for puzzle in read(args.source, args.genre, args.format):
        if isinstance(puzzle, betsukai.InputError):
            notice(f"error: {puzzle}")
            if args.json:
                say(json_line(invalid_fields(puzzle)))
            codes.add(status.BAD_INPUT)
            continue
        record, is_whole = explained(puzzle, args.time_limit)
        if args.json:
            say(betsukai.to_json(record))
        else:
            say("\n" * bool(codes) + "\n".join(_account(record, is_whole)))
        if not is_whole and record.verdict != "undecided":
            notice("The time limit passed while explaining, so the steps stop short.")
        codes.add(status.OF_VERDICT[record.verdict] if is_whole else status.UNDECIDED)
    return status.of_many(codes)


def lines_of(step: Step, label: str = "") -> Iterator[str]:
    yield f"{label}[{step.rule}] {step.text}"
    yield from (f"{' ' * len(label)}  - {link.text}" for link in step.chain)


def _account(record: Record, is_whole: bool) -> Iterator[str]:
    """The grid is drawn at intervals, and before a probe unless it was just drawn."""
    puzzle, progress, drawn = record.puzzle, untouched(record.puzzle), 0
    steps = record.steps or ()
    yield from (drawing(puzzle), "")
    for done, step in enumerate(steps):
        if done - drawn >= (3 if step.chain else _STEPS_A_GRID):
            progress, drawn = after(puzzle, progress, steps[drawn:done]), done
            yield from ("", drawing(puzzle, progress), "")
        yield from lines_of(step, f"{done + 1:>3}. ")
    if steps:
        is_solved = record.verdict == "unique" and is_whole
        last = record.solution if is_solved else after(puzzle, progress, steps[drawn:])
        yield from ("", drawing(puzzle, last), "")
    if grade := record.grade:
        yield f"Grade: {grade.difficulty} (logic: {grade.logic}, score {grade.score})."
    elif record.verdict in _ENDINGS and (is_whole or record.verdict == "undecided"):
        yield _ENDINGS[record.verdict]
