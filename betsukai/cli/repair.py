"""Make the fewest changes that can be found so that a puzzle is unique, and prove it.

Clues are added or, if there is no solution, dropped or changed. A picture has pixels flipped.
An answer in the file is kept to. The input is never overwritten.

Exit status: 0 repaired or already unique, 1 no repair found, 2 bad input or usage, 3 a nonogram
with no solution, 4 out of time. For many puzzles: 2 if any was unreadable, else the highest.
"""

from argparse import ArgumentParser, Namespace
from itertools import chain, islice

import betsukai
from betsukai.checker.clock import Clock
from betsukai.checker.diagnosis.diagnosis import diagnosis_of
from betsukai.checker.repair.repair import Change, Repair
from betsukai.checker.sets import known_solution
from betsukai.checker.verdict import TIME_LIMIT
from betsukai.cli import options, status
from betsukai.cli.output import notice, say
from betsukai.cli.report import diagnosis_fields, reasons_of, verdict_of
from betsukai.errors import InputError, ShortfallError, TimeLimitError
from betsukai.formats.record import invalid_fields, json_line, record_fields
from betsukai.formats.sources import Found, find
from betsukai.genres import declared
from betsukai.grid.rows import BLANK, FILLED
from betsukai.grid.words import counted
from betsukai.puzzles.grades import DIFFICULTIES
from betsukai.puzzles.record import Record


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=options.SOURCE_HELP)
    parser.add_argument(
        "--difficulty",
        type=str.lower,
        choices=DIFFICULTIES,
        help="also make it solvable at this level or lower",
    )
    parser.add_argument(
        "--json", action="store_true", help="print the new puzzle's record, with `changes`"
    )
    options.add_reading(parser)
    options.add_time_limit(parser, TIME_LIMIT)


def run(args: Namespace) -> int:
    items = find(args.source, args.genre, args.format)
    head = list(islice(items, 2))
    codes: set[int] = set()
    for item in chain(head, items):
        if isinstance(item, InputError):
            notice(f"error: {item}")
            if args.json:
                say(json_line(invalid_fields(item)))
            codes.add(status.BAD_INPUT)
            continue
        if len(head) > 1 and not args.json:
            say("\n" * bool(codes) + item.location)
        codes.add(_repair(item, args))
    return status.of_many(codes)


def _repair(found: Found, args: Namespace) -> int:
    puzzle, answer, *_ = found.entry
    clock = Clock(args.time_limit)
    for text in known_solution(found)[1]:
        notice(text)
    try:
        repair = betsukai.repair(
            puzzle, solution=answer, difficulty=args.difficulty, time_limit=args.time_limit
        )
    except TimeLimitError as error:
        notice(f"error: {found.location}: {error}; raise --time-limit")
        if args.json:
            say(json_line(record_fields(Record(puzzle, "undecided")) | {"changes": []}))
        return status.UNDECIDED
    except ShortfallError as error:
        diagnosis = diagnosis_of(record := error.made[0], clock)
        if args.json:
            say(json_line(record_fields(record) | diagnosis_fields(diagnosis) | {"changes": []}))
        else:
            say("\n".join([verdict_of(record), *reasons_of(diagnosis)]))
        notice(f"{found.location}: not repaired: {error}")
        return status.NO_SOLUTION if record.verdict == "none" else status.FAILED
    if args.json:
        changes = [change._asdict() for change in repair.changes]
        say(
            json_line(
                record_fields(repair.record) | {"changes": changes, "smallest": repair.smallest}
            )
        )
    else:
        say(_report(repair))
    return status.OK


def _report(repair: Repair) -> str:
    if not repair.changes:
        return f"No change is needed.\n{verdict_of(repair.record)}"
    size = "No repair is smaller." if repair.smallest else "A smaller repair may exist."
    in_words = _pixel_change if declared(repair.puzzle.genre).repair == "pixels" else _clue_change
    lines = [f"Repaired with {counted(len(repair.changes), 'change')}. {size}"]
    lines += [f"  row {c.row + 1}, column {c.column + 1}: {in_words(c)}" for c in repair.changes]
    return "\n".join([*lines, "", verdict_of(repair.record)])


def _clue_change(change: Change) -> str:
    if change.before == BLANK:
        return f"add the clue {change.after}"
    if change.after == BLANK:
        return f"drop the clue {change.before}"
    return f"change the clue {change.before} to {change.after}"


def _pixel_change(change: Change) -> str:
    return {BLANK: "clear it", FILLED: "paint it"}.get(
        change.after, f"paint it in colour {change.after}"
    )
