"""List the genres by family, each with its rules in a line, its sizes and its levels."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

import betsukai
from betsukai.cli import status
from betsukai.cli.output import say
from betsukai.formats.record import json_line
from betsukai.formats.schema import record_schema
from betsukai.genres import by_family


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print a line of JSON for each")
    add("--schema", action="store_true", help="print the JSON Schema of their records")


def run(args: Namespace) -> int:
    if args.schema:
        say(json.dumps(record_schema(), indent=1))
    elif args.json:
        say("\n".join(json_line(asdict(info)) for info in betsukai.list_genres()))
    else:
        entries = {info.genre: _entry(info) for info in betsukai.list_genres()}
        for at, (family, genres) in enumerate(by_family().items()):
            heading = "\n" * bool(at) + family.upper()
            say("\n\n".join([heading, *(entries[genre] for genre in genres)]))
    return status.OK


def _entry(info: "betsukai.GenreInfo") -> str:
    made = f"made from {info.smallest_made} to {info.largest_made}"
    return (
        f"{info.genre:13}{info.rules}\n"
        f"{'':13}sides: usually {info.usual_size}; {made}; checked up to {info.largest_checked}\n"
        f"{'':13}levels: {', '.join(info.levels)}"
    )
