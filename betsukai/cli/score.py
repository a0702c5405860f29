"""Score a model's replies to a data set: accuracy and credit, with 95% intervals.

REPLIES has a line for each, such as {"id": "...", "reply": "..."} with the id in its task's
metadata, or with "index", the task's position from 0. A JSON list or a CSV file will do too.
A missing or unreadable reply earns 0, and repeated ones earn their mean. All of those are named.

Exit status: 0 scored, 2 bad input or usage.
"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from betsukai.cli import status
from betsukai.cli.output import notice, say
from betsukai.errors import InputError, check_choice
from betsukai.export.destination import Sources, check_target, write_file
from betsukai.formats.record import json_line
from betsukai.model.puzzle import Fields
from betsukai.rendering.images import encoded
from betsukai.training.benchmark import BENCHMARK
from betsukai.training.scoring.marking import PROBLEMS, marks_for
from betsukai.training.scoring.plot import plot_of
from betsukai.training.scoring.report import FACETS, MEASURES, report_of, sections_of

_MOST_NAMED = 10


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("tasks", metavar="TASKS", help="a file of the dataset export, or `benchmark` for our own")
    add("replies", metavar="REPLIES", help="a file, or - for standard input")
    add(
        "--by",
        action="append",
        metavar="FACET,...",
        help=f"group by these together, out of {', '.join(FACETS)}; may be given again "
        "(default: by each in turn)",
    )
    add("--field", metavar="NAME", help="the field or column that has the reply")
    add("--json", action="store_true", help="print the figures, and every problem, as JSON")
    add("--plot", type=Path, metavar="FILE", help="also draw the figures, as a .png or .svg")


def run(args: Namespace) -> int:
    groupings = [[facet.strip() for facet in by.lower().split(",")] for by in args.by or FACETS]
    for facets in groupings:
        for facet in facets:
            check_choice("--by", facet, FACETS)
    if args.tasks == args.replies == "-":
        raise InputError("only one of the tasks and the replies can come from standard input")
    is_ours = args.tasks == "benchmark" and not os.path.isfile(args.tasks)  # noqa: PTH113
    tasks = BENCHMARK if is_ours else args.tasks
    sources = Sources(tasks, args.replies)
    if args.plot:
        check_choice("the plot's suffix", args.plot.suffix.lower(), (".png", ".svg"))
        check_target(args.plot, sources)
    report = report_of(marks_for(tasks, args.replies, args.field), groupings)
    say(json_line(report) if args.json else "\n".join([*_table(report), *_problems(report)]))
    if args.plot:
        picture = encoded(plot_of(report), args.plot.suffix.lower(), "Accuracy and credit", "")
        write_file(args.plot, [picture], sources)
        notice(f"Wrote {args.plot}")
    return status.OK


def _table(report: Fields) -> Iterator[str]:
    sections = sections_of(report)
    room = max(len(name) for name in [*sections, *(n for s in sections.values() for n, _ in s)])
    for heading, groups in sections.items():
        titles = "".join(f"{measure:>11}{'95% interval':>16}" for measure in MEASURES)
        yield "\n" * bool(heading) + f"{heading:{room}}{'tasks':>8}{titles}"
        for name, group in groups:
            figures = (group[measure].values() for measure in MEASURES)
            cells = (
                f"{mean:>11.1%}{f'{low:.1%} to {high:.1%}':>16}" for mean, low, high in figures
            )
            yield f"{name:{room}}{group['tasks']:>8,}{''.join(cells)}"


def _problems(report: Fields) -> Iterator[str]:
    amiss = ", ".join(f"{report[kind]:,} {kind}" for kind in PROBLEMS)
    yield f"\nQuestions {report['questions']}. Replies: {report['replies']:,} read, {amiss}."
    for kind in PROBLEMS:
        for problem in [each for each in report["problems"] if each["kind"] == kind][:_MOST_NAMED]:
            task = problem["id"] and "task {index} ({id})".format(**problem)
            where = ", for ".join(filter(None, [problem["place"], task]))
            yield f"  {kind}: {where}: {problem['reason']}"
        if report[kind] > _MOST_NAMED:
            yield f"  {kind}: {report[kind] - _MOST_NAMED:,} more, which --json names"
