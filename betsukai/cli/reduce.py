"""Turn a graph into a Slitherlink with one solution for each of its Hamiltonian cycles.

The graph must be planar, with at most three edges at a vertex.

  betsukai reduce graph.txt > puzzle.txt
  betsukai reduce graph.txt --solve

Exit status: 0 done, 2 bad input; with --solve, 3 no cycle, 4 out of time.
"""

from argparse import ArgumentParser, Namespace

import betsukai
from betsukai.cli import options, status
from betsukai.cli.output import notice, say
from betsukai.formats.decode import read_with
from betsukai.formats.problems.graphs import read_edges
from betsukai.formats.record import json_line, puzzle_fields


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("graph", metavar="GRAPH", help="a file with an edge, `a b`, on each line, or - for stdin")
    add("--solve", action="store_true", help="solve the puzzle, and list the Hamiltonian cycles")
    options.add_count(
        parser,
        "--limit",
        help="with --solve, stop at this many cycles; 2 asks whether there is another",
    )
    add("--json", action="store_true", help="print a JSON record, with the graph's drawing")
    options.add_time_limit(parser, None)


def run(args: Namespace) -> int:
    if args.limit and not args.solve:
        raise betsukai.InputError("--limit needs --solve")
    reduction = read_with(lambda text: betsukai.reduce_graph(read_edges(text)), args.graph)
    cycles = reduction.cycles(limit=args.limit, time_limit=args.time_limit) if args.solve else None
    if args.json:
        paths = [{"edge": edge, "points": points} for edge, points in reduction.paths.items()]
        fields = puzzle_fields(reduction.puzzle) | {"points": reduction.points, "paths": paths}
        say(json_line(fields if cycles is None else fields | {"cycles": cycles}))
    elif cycles is None:
        say("\n".join([f"genre: {reduction.puzzle.genre}", *reduction.puzzle.clues]))
    else:
        for cycle in cycles:
            say(" ".join(cycle))
        plural = "s" * (len(cycles) != 1)
        more = ", and there may be more" * (len(cycles) == args.limit)
        notice(f"{len(cycles) or 'No'} Hamiltonian cycle{plural}{more}.")
    return status.NO_SOLUTION if cycles == [] else status.OK
