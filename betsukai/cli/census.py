"""Go through every picture of a size, and count those whose clues have no other solution.

They are counted by the solver that they need: SimpleSolver, probing, or a search. The largest size
has 30 cells, and 10 on a side.
"""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

import betsukai
from betsukai.cli import options, status
from betsukai.cli.output import drawing, say
from betsukai.formats.record import json_line

_LOGICS = {
    "simple": "SimpleSolver finishes",
    "probing": "probing is needed",
    "search": "probing stalls too",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("genre", type=str.lower, metavar="GENRE", help="nonogram")
    add("size", metavar="WxH", help="width and height, or one number for a square")
    add("--json", action="store_true", help="print the figures and examples as JSON")
    options.add_workers(parser)


def run(args: Namespace) -> int:
    census = betsukai.census(progress=True, **options.all_but(args, "json"))
    say(json_line(asdict(census)) if args.json else _report(census))
    return status.OK


def _report(census: "betsukai.Census") -> str:
    def row(label: str, count: int, of: int) -> str:
        return f"{label:26}{count:>14,}{count / of:>10.3%}"

    lines = [
        f"{f'{census.width}x{census.height} pictures':26}{census.images:>14,}",
        row("with unique clues", census.unique, census.images),
    ]
    for logic, label in _LOGICS.items():
        lines.append(row(f"  {label}", getattr(census, logic), census.unique))
    for logic, picture in census.examples.items():
        puzzle = betsukai.Nonogram.from_picture(picture)
        lines += ["", f"One where {_LOGICS[logic]}:", drawing(puzzle, picture)]
    return "\n".join(lines)
