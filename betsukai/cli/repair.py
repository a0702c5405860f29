"""Make the fewest changes that can be found so that a puzzle is unique, and prove it.

Clues are added or, if there is no solution, dropped or changed. A picture has pixels flipped.
An answer in the file is kept to. The input is never overwritten.

Exit status: 0 repaired or already unique, 1 no repair found, 2 bad input or usage, 3 a nonogram
with no solution, 4 out of time. For many puzzles: 2 if any was unreadable, else the highest.
"""

import re
from argparse import ArgumentParser, Namespace
from itertools import chain, islice, product

import betsukai
from betsukai.checker.clock import Clock
from betsukai.checker.diagnosis.diagnosis import diagnosis_of
from betsukai.checker.reading import find
from betsukai.checker.repair.limits import SYMMETRIES
from betsukai.checker.repair.repair import Change, Repair
from betsukai.checker.sets import known_solution
from betsukai.checker.verdict import TIME_LIMIT
from betsukai.cli import options, status
from betsukai.cli.each import for_each
from betsukai.cli.output import notice, say
from betsukai.cli.report import reasons_of, verdict_of
from betsukai.errors import InputError, ShortfallError, TimeLimitError
from betsukai.export.results import diagnosis_fields
from betsukai.formats.record import json_line, record_fields
from betsukai.formats.sources import Found
from betsukai.genres import declared
from betsukai.model.cell_lists import typed_cells
from betsukai.model.english import counted
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import Cell, in_words
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.model.rows import BLANK, FILLED


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", nargs="?", help=options.SOURCE_HELP)
    parser.add_argument(
        "--difficulty",
        type=str.lower,
        choices=DIFFICULTIES,
        help="also make it solvable at this level or lower",
    )
    parser.add_argument(
        "--symmetry",
        nargs="?",
        const=True,
        default=False,
        metavar="KIND",
        help=f"keep the symmetry that the pattern has, or one of: {', '.join(SYMMETRIES)}",
    )
    parser.add_argument(
        "--keep",
        action="append",
        default=[],
        metavar="CELLS",
        help="leave these as they are, such as r1c2,r4c1-r6c3; or `clues` for all that have one",
    )
    options.add_count(parser, "--choices", default=1, help="give up to N repairs")
    parser.add_argument(
        "--trim", action="store_true", help="then drop the clues that the level can do without"
    )
    parser.add_argument(
        "--json", action="store_true", help="print the new puzzle's record, with `changes`"
    )
    options.add_reading(parser)
    options.add_time_limit(parser, TIME_LIMIT)


def run(args: Namespace) -> int:
    if args.source is None and isinstance(args.symmetry, str) and args.symmetry not in SYMMETRIES:
        args.source, args.symmetry = args.symmetry, True  # as in `--symmetry puzzle.txt`
    if args.source is None:
        raise InputError("name a SOURCE to repair (see `betsukai repair --help`)")
    items = find(args.source, options.reading_of(args))
    head = list(islice(items, 2))

    def repair(found: Found, is_first: bool) -> int:
        if len(head) > 1 and not args.json:
            say("\n" * (not is_first) + found.location)
        return _repair(found, args)

    return for_each(chain(head, items), repair, json=args.json)


def _repair(found: Found, args: Namespace) -> int:
    puzzle, answer, *_ = found.entry
    clock = Clock(args.time_limit)
    for text in known_solution(found)[1]:
        notice(text)
    try:
        repair = betsukai.repair(
            puzzle,
            solution=answer,
            difficulty=args.difficulty,
            symmetry=args.symmetry,
            keep=_cells_in(args.keep, puzzle),
            choices=args.choices,
            trim=args.trim,
            time_limit=args.time_limit,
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
    choices = [repair, *repair.alternatives]
    for number, choice in enumerate(choices, 1):
        if args.json:
            say(betsukai.to_json(choice))
        else:
            heading = "\n" * (number > 1) + f"Choice {number}. " * (len(choices) > 1)
            say(heading + _report(choice, args))
    if repair.changes and len(choices) < args.choices:
        notice(f"{found.location}: found only {counted(len(choices), 'choice')}")
    return status.OK


def _cells_in(texts: list[str], puzzle: Puzzle) -> set[Cell]:
    cells: set[Cell] = set()
    for word in re.findall(r"[^\s,;]+", " ".join(texts).lower()):
        if word == "clues":
            clues = puzzle.clue_names() if isinstance(puzzle, GridPuzzle) else ()
            cells.update(place[1:] for place in clues)
        elif re.fullmatch(r"r\d{1,3}c\d{1,3}([-:]r\d{1,3}c\d{1,3})?", word, re.ASCII):
            rows, columns = zip(*typed_cells(word), strict=True)
            down, across = (range(min(ends), max(ends) + 1) for ends in (rows, columns))
            cells.update(product(down, across))
        else:
            raise InputError(f"--keep takes cells such as r1c2 or r4c1-r6c3, not {word!r:.20}")
    return cells


def _report(repair: Repair, args: Namespace) -> str:
    if not repair.changes:
        return f"No change is needed.\n{verdict_of(repair.record)}"
    within = " that keeps what was asked" * bool(args.keep or args.symmetry)
    size = f" No repair{within} is smaller." if repair.smallest else " A smaller repair may exist."
    done, size = ("Trimmed", "") if args.trim and not repair.smallest else ("Repaired", size)
    told = _pixel_change if declared(repair.puzzle.genre).repair == "pixels" else _clue_change
    lines = [f"{done} with {counted(len(repair.changes), 'change')}.{size}"]
    lines += [f"  {in_words((c.row, c.column))}: {told(c)}" for c in repair.changes]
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
