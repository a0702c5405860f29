"""Prove that a puzzle has exactly one solution, and grade it; or show why it hasn't.

A set's folder is proved again, and compared with its records.

Exit status: 0 unique, 1 several solutions, 2 bad input or usage, 3 no solution, 4 undecided in the
time limit. For many puzzles: 2 if any was unreadable, else the highest.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain, islice
from pathlib import Path

from betsukai.checker.clock import Clock
from betsukai.checker.diagnosis.diagnosis import diagnosis_of
from betsukai.checker.reading import find
from betsukai.checker.sets import Repeats, has_same_grader, known_solution, miscounts
from betsukai.checker.verdict import TIME_LIMIT, Case
from betsukai.cli import options, outcomes, status
from betsukai.cli.outcomes import Item, Outcome, Settings
from betsukai.cli.output import notice, notice_if_slow, say
from betsukai.cli.report import reasons_of, verdict_of
from betsukai.errors import InputError
from betsukai.formats.sources import Found
from betsukai.model.english import counted
from betsukai.model.grades import DIFFICULTIES
from betsukai.runtime.progress import progress_bar

_STILL_LOOKING = "Still looking for why, within the --time-limit of {:g} s."
_TOTALS = {
    "unique": "unique",
    "multiple": "with several solutions",
    "none": "with no solution",
    "undecided": "undecided",
    "invalid": "unreadable",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=options.SOURCE_HELP)
    parser.add_argument("--json", action="store_true", help="print a JSON record for each puzzle")
    parser.add_argument("--no-grade", action="store_true", help="give only the verdict")
    parser.add_argument(
        "--why",
        action="store_true",
        help="show what is open or in conflict for many puzzles too, and in --json",
    )
    parser.add_argument(
        "--draw",
        type=Path,
        metavar="FILE",
        help="picture one puzzle's solutions, with their differences, in a .svg or .png",
    )
    options.add_reading(parser)
    options.add_proof(parser)
    options.add_time_limit(parser, TIME_LIMIT)
    options.add_workers(parser)


def run(args: Namespace) -> int:
    settings = Settings(args.proof, not args.no_grade, args.time_limit, args.json, args.why)
    reading = options.reading_of(args)._replace(strays=True)
    items = chain.from_iterable(find(source, reading) for source in args.sources)
    first, *more = islice(items, 2)
    if isinstance(first, InputError) and not more:
        return _tell(outcomes.unreadable(first, settings))
    if args.draw:
        _check_drawable(args.draw, args.sources, is_one=not more)
    if isinstance(first, InputError) or more or (first.manifest and not args.draw):
        return _check_many(chain([first], more, items), settings, args)
    return _check_one(first, settings, args)


def _check_one(found: Found, settings: Settings, args: Namespace) -> int:
    clock = Clock(settings.time_limit)
    known, notices = known_solution(found)
    case = Case(found.entry.puzzle)
    record = case.checked(settings.proof, settings.grade, settings.time_limit, known)
    if args.draw:
        from betsukai.export.ambiguity import draw_ambiguity

        draw_ambiguity(record, args.draw)
    if settings.json:
        diagnosis = diagnosis_of(record, clock, case) if settings.why else None
        say(outcomes.text_of(found, record, diagnosis, settings))
    else:
        say(verdict_of(record))
        sys.stdout.flush()
        with notice_if_slow(_STILL_LOOKING.format(settings.time_limit)):
            diagnosis = diagnosis_of(record, clock, case)
        for paragraph in reasons_of(diagnosis):
            say(paragraph)
    return _tell(outcomes.outcome_of(found, record, settings, None, notices))


def _check_drawable(path: Path, sources: list[str], *, is_one: bool) -> None:
    from betsukai.export.ambiguity import SUFFIXES
    from betsukai.export.destination import Sources, check_target

    if not is_one:
        raise InputError("--draw pictures one puzzle, and there are several")
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a picture's name must end in {' or '.join(SUFFIXES)}")
    check_target(path, Sources(*sources))


def _check_many(items: Iterable[Item], settings: Settings, args: Namespace) -> int:
    from betsukai.runtime.parallel import Workers

    kinds: Counter[str] = Counter()
    levels: Counter[str | None] = Counter()
    codes, sets, faults, differing = set[int](), list[str](), list[str](), 0
    batches = outcomes.batches(_noting_sets(items, sets, faults, settings))
    with (
        Workers(args.jobs, args.scheduler) as workers,
        progress_bar(sys.stderr.isatty(), "puzzles", detail=lambda: _listed(kinds)) as advance,
    ):
        for batch in workers.map(partial(outcomes.outcomes_of, settings), batches):
            with _clear_of_the_bar(batch):
                codes.update(map(_tell, batch))
            kinds.update(outcome.kind for outcome in batch)
            levels.update(outcome.difficulty for outcome in batch)
            differing += sum(outcome.differs for outcome in batch)
            advance(len(batch))
    totals = [f"{counted(kinds.total(), 'puzzle')}: {_listed(kinds)}."]
    if grades := [f"{levels[level]:,} {level}" for level in DIFFICULTIES if levels[level]]:
        totals.append(f"Grades: {', '.join(grades)}.")
    faults += [fault for name in sets for fault in miscounts(Path(name).parent)]
    if faults:
        totals += [f"{fault}." for fault in faults]
        codes.add(status.BAD_INPUT)
    if differing:
        totals.append(f"The stored record is wrong for {counted(differing, 'puzzle')}.")
    elif sets and not faults and not kinds["invalid"] and not kinds["undecided"]:
        totals.append("The stored records agree.")
    (notice if settings.json else say)("\n".join(totals))
    return status.of_many(codes)


def _noting_sets(
    items: Iterable[Item], sets: list[str], faults: list[str], settings: Settings
) -> Iterator[Item]:
    repeats = Repeats()
    for item in items:
        if isinstance(item, Found) and (fault := repeats.fault_of(item)):
            faults.append(fault)
        if isinstance(item, Found) and item.manifest and item.name not in sets:
            sets.append(item.name)
            if settings.grade and not has_same_grader(item):
                folder = Path(item.name).parent
                notice(
                    f"{folder}: another version of the grader made it, so grades are not compared"
                )
        yield item


def _clear_of_the_bar(batch: list[Outcome]) -> AbstractContextManager[object]:
    if not sys.stderr.isatty() or not (sys.stdout.isatty() or any(o.notices for o in batch)):
        return nullcontext()
    from tqdm import tqdm

    return tqdm.external_write_mode()


def _listed(kinds: Counter[str]) -> str:
    return ", ".join(f"{kinds[kind]:,} {words}" for kind, words in _TOTALS.items() if kinds[kind])


def _tell(outcome: Outcome) -> int:
    if outcome.text is not None:
        say(outcome.text)
    for text in outcome.notices:
        notice(text)
    return outcome.code
