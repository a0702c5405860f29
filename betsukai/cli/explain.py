"""Show a whole solve, step by step, always by the easiest rule that applies.

r3c4 is the cell in row 3, column 4. Exit status: as for check-unique.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import betsukai
from betsukai.checker.explaining import explained
from betsukai.checker.reading import find, only
from betsukai.checker.verdict import TIME_LIMIT
from betsukai.cli import options, status
from betsukai.cli.each import for_each
from betsukai.cli.output import drawing, notice, say
from betsukai.formats.answers.progress import after, untouched
from betsukai.formats.sources import Found
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.words.language import Language, language_of
from betsukai.words.solves import CUT_SHORT, ending_of, in_language, lines_of

_STEPS_A_GRID = 15


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=options.SOURCE_HELP)
    parser.add_argument("--json", action="store_true", help="print the record, with its steps")
    parser.add_argument(
        "--draw",
        type=Path,
        metavar="FILE",
        help="also make an illustrated walk-through of one puzzle, as a .pdf or .html",
    )
    parser.add_argument(
        "--page", metavar="SIZE", help="its PDF's page, as for export (default: A4)"
    )
    parser.add_argument(
        "--font", metavar="FILE", help="a TrueType font, for a title that its PDF's own font lacks"
    )
    options.add_language(parser)
    options.add_reading(parser)
    options.add_time_limit(parser, TIME_LIMIT)


def run(args: Namespace) -> int:
    if args.draw:
        return _draw(args)
    if args.page or args.font:
        raise betsukai.InputError(f"{'--page' if args.page else '--font'} needs --draw")
    language = language_of(args.language)

    def explain(found: Found, is_first: bool) -> int:
        record, is_whole = _explained(found.entry.puzzle, args, language)
        return _tell(record, is_whole, args, language, is_first=is_first)

    return for_each(find(args.source, options.reading_of(args)), explain, json=args.json)


def _draw(args: Namespace) -> int:
    from betsukai.export.destination import Sources, check_target, write_file
    from betsukai.printing.walkthrough.document import format_of, walkthrough_of
    from betsukai.rendering.design import Design

    design = Design(page=args.page, font=args.font, language=args.language)
    format, language = format_of(args.draw, design), design.words
    found = only(args.source, options.reading_of(args))
    sources = Sources(args.source, found.name, args.font or "", args.language or "")
    check_target(args.draw, sources)
    record, is_whole = _explained(found.entry.puzzle, args, language)
    cut = [language.say(CUT_SHORT)] * _is_cut(record, is_whole)
    ending = " ".join([*ending_of(record, is_whole, language), *cut])
    write_file(args.draw, [walkthrough_of(record, ending, format, design)], sources)
    code = _tell(record, is_whole, args, language, is_first=True)
    notice(f"Wrote {args.draw}")
    return code


def _explained(puzzle: Puzzle, args: Namespace, language: Language) -> tuple[Record, bool]:
    record, is_whole = explained(puzzle, args.time_limit)
    steps = tuple(in_language(step, language) for step in record.steps or ())
    return replace(record, steps=steps), is_whole


def _tell(
    record: Record, is_whole: bool, args: Namespace, language: Language, *, is_first: bool
) -> int:
    if args.json:
        say(betsukai.to_json(record))
    else:
        say("\n" * (not is_first) + "\n".join(_account(record, is_whole, language)))
    if _is_cut(record, is_whole):
        notice(language.say(CUT_SHORT))
    return status.OF_VERDICT[record.verdict] if is_whole else status.UNDECIDED


def _is_cut(record: Record, is_whole: bool) -> bool:
    return not is_whole and record.verdict != "undecided"


def _account(record: Record, is_whole: bool, language: Language) -> Iterator[str]:
    """The grid is drawn at intervals, and before a probe unless it was just drawn."""
    puzzle, progress, drawn = record.puzzle, untouched(record.puzzle), 0
    steps = record.steps or ()
    yield from (drawing(puzzle), "")
    for done, step in enumerate(steps):
        if done - drawn >= (3 if step.chain else _STEPS_A_GRID):
            progress, drawn = after(puzzle, progress, steps[drawn:done]), done
            yield from ("", drawing(puzzle, progress), "")
        yield from lines_of(step, language, f"{done + 1:>3}. ")
    if steps:
        is_solved = record.verdict == "unique" and is_whole
        last = record.solution if is_solved else after(puzzle, progress, steps[drawn:])
        yield from ("", drawing(puzzle, last), "")
    yield from ending_of(record, is_whole, language)
