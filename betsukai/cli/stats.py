"""Show what a set holds: counts by level, the spread of scores, and clue density."""

from argparse import ArgumentParser, Namespace

import betsukai
from betsukai.cli import status
from betsukai.cli.output import say
from betsukai.formats.record import json_line
from betsukai.model.english import counted, listed


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("set", metavar="SET", help="a set's folder")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(args: Namespace) -> int:
    puzzles = betsukai.open_set(args.set)
    say(json_line(puzzles.statistics) if args.json else table_of(puzzles))
    return status.OK


def table_of(puzzles: "betsukai.PuzzleSet") -> str:
    request, statistics = puzzles.request, puzzles.statistics
    count = counted(statistics["count"], f"{request.get('genre')} puzzle")
    sizes = listed(request.get("sizes") or [f"{request.get('width')}x{request.get('height')}"])
    lines = [
        f"{count}, {'up to ' * ('images' in request)}{sizes}, "
        f"seed {request.get('seed')}, proof {request.get('proof')}",
        "",
        f"{'level':8}{'puzzles':>9}{'score: min':>13}{'median':>8}{'max':>7}{'density':>10}",
    ]
    for name, level in statistics["levels"].items():
        low, median, high = (
            f"{level['score'][figure]:.2f}" if level["score"] else "-"
            for figure in ("min", "median", "max")
        )
        lines.append(
            f"{name:8}{level['count']:>9,}{low:>13}{median:>8}{high:>7}{level['density']:>10.0%}"
        )
    return "\n".join(lines)
